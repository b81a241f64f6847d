// The types that the pages' modules share. They are global because pages/files.py finds a module's
// imports by a pattern, which would also match an import of types in a comment.

/** A container that a page keeps filled with one kind of element. */
interface Holding<Child extends Element> extends HTMLElement {
  readonly children: HTMLCollectionOf<Child>;
  readonly firstChild: Child;
  readonly lastChild: Child;
}

/** The elements that are more than an HTMLElement, by their ids on any of the pages. */
interface ElementsById {
  board: SVGSVGElement;
  "cover-picture": HTMLInputElement;
  faults: Holding<HTMLButtonElement>;
  /** On the page of a learner's code this is plain text. */
  file: HTMLInputElement;
  fuse: Holding<HTMLElement>;
  games: Holding<Holding<HTMLAnchorElement>>;
  height: HTMLInputElement;
  lobby: HTMLFormElement;
  options: HTMLMetaElement;
  pages: Holding<HTMLImageElement>;
  photo: SVGSVGElement;
  "photo-file": HTMLInputElement;
  pruning: HTMLFieldSetElement;
  question: HTMLFormElement;
  scrub: HTMLInputElement;
  settings: HTMLDetailsElement;
  shared: HTMLTextAreaElement;
  size: HTMLSelectElement;
  speed: HTMLSelectElement;
  sure: HTMLDialogElement;
  task: HTMLSelectElement;
  tiles: Holding<HTMLElement>;
  trail: SVGSVGElement & { firstChild: SVGPolylineElement };
  typed: HTMLInputElement;
  theme: HTMLSelectElement;
  which: HTMLSelectElement;
  "play-link": HTMLAnchorElement;
  viewer: HTMLDialogElement;
  width: HTMLInputElement;
  working: HTMLProgressElement;
}

type ElementById<Id> = (Id extends keyof ElementsById ? ElementsById[Id] : HTMLElement) & {
  parentElement: HTMLElement;
};

/** A form's controls that are more than an input, by their names on any of the pages. */
interface ControlsByName {
  board: HTMLTextAreaElement;
  language: HTMLSelectElement;
  list: HTMLSelectElement;
  rules: HTMLSelectElement;
  game: HTMLSelectElement;
  words: HTMLTextAreaElement;
  make: RadioNodeList;
  method: RadioNodeList;
  neighbours: RadioNodeList;
  pruning: RadioNodeList;
  time: RadioNodeList;
}

type Fields = ControlsByName & Record<string, HTMLInputElement>;

/** The text of a form's controls or of a link, by name. */
type Values = Record<string, string>;

/** What a link holds, which includes numbers such as the step. */
type LinkState = Record<string, string | number | null>;

interface Entry {
  word: string;
  clue: string;
  theme: string;
}

/** What a page is about. Its title and its options are the values of its form. */
interface Content {
  board: Rows | null;
  /** The cells, counted row by row, that a picture left in doubt. */
  unsure: number[];
  entries: Entry[];
  /** By a theme's title, its message, difficulty, note and size. */
  details: Record<string, Record<string, string>>;
  /** The texts that were read, but are no entries. */
  leftOut: string[];
  /** The title that came with the entries. Any other is the user's own. */
  readTitle: string;
}

type Attributes = Record<string, string | number | boolean>;
type Child = Node | string | number;

/** What Python writes into a page. The service gives the menus, and pages/site.py the rest. */
interface PageOptions extends Reply.Menus, SiteOptions {
  /** The game's phrases, in the page's language. */
  say: Record<string, string>;
  /** The request that the page opens on, from pages/examples.py. */
  example: { board: Rows; words: string[]; title: string };
  /** What the page of a word search says, by language. */
  phrases: Record<string, Record<string, string>>;
  /** The pages of the puzzle maker's example, on the other size of paper. */
  example_on_letter?: string[];
  /** The workbench's tasks. */
  course: Bench.Task[];
  /** Only the app has it, since a server's comes at once. */
  example_reply?: Reply.Solution & Reply.Trace & Reply.Sheets;
}

interface SiteOptions {
  id?: string | null;
  url: string | null;
  time: number;
  files: string[];
  folds: Record<string, string>;
}

/** An error from server.js. It is `refused` if the question is to blame. */
interface Failure {
  message: string;
  refused?: boolean;
  field?: string | null;
  choice?: Reply.Choice;
}

/** What a round is played on. Its `time` is in seconds, or 0 for no clock. */
interface Terms {
  game: string;
  board: string;
  time: number;
  day?: string;
  /** A friend's score. */
  beat?: number;
}

/** A round as the browser keeps it. Older releases saved fewer fields. */
interface RoundRecord extends Terms {
  words: string[];
  routes?: Record<string, Reply.Routed>;
  started: boolean;
  startedOn?: string;
  endsAt?: number | null;
  ended: boolean;
  /** Whether the player has seen this board in another round. */
  replay?: boolean;
  /** Whether a word was found before the board's day was over. */
  onTheDay?: boolean;
  /** The words whose first letters the player has asked to see. */
  peeked?: string[];
  /** The player has `got` so many `of` the required words. */
  got?: number;
  of?: number;
}

// TypeScript's own library lacks these.

declare namespace Intl {
  interface Locale {
    /** Older browsers have this in place of `getWeekInfo`. */
    weekInfo?: { firstDay: number };
  }
}
