// The JSON that the pages get from Python. Unless a comment names another source, each shape is the
// TypedDict of the same name in src/wordgrid/jobs/replies.py, which explains its fields.

/** A row and a column. */
type Cell = number[];
type Path = Cell[];
/** A hole is null. */
type Rows = (string | null)[][];

declare namespace Reply {
  interface Noted {
    note?: string;
  }

  interface Look {
    label: string;
    value: number | null;
    bonus: string;
  }

  interface LeftOut {
    kind: string;
    count: number;
    texts: string[];
    lines: (number | null)[];
  }

  interface Read {
    board: Rows | null;
    words: string[] | null;
    title: string | null;
    left_out: LeftOut[] | null;
    clues?: Record<string, string>;
    unsure?: Cell[];
    settled?: Cell[];
    game?: string | null;
  }

  interface ReadTheme {
    title: string;
    words: string[];
    clues: Record<string, string>;
    message: string | null;
    difficulty: string | null;
    note: string | null;
    size: string | null;
    drawing?: string | null;
  }

  interface Choice {
    option: string;
    values: string[];
    titles: string[];
  }

  interface Pasted extends Read {
    tiles: Rows | null;
    one_word: boolean | null;
    themes: ReadTheme[];
    layout: string | null;
    parts: string[];
    note: string;
    hint: string | null;
    problem: string | null;
    choice: Choice | null;
    offers: Choice[];
  }

  interface Pictured extends Pasted {
    board: Rows;
    unsure: Cell[];
    image: string;
    centres: number[][][];
  }

  interface Match {
    word: string;
    points: number;
    path: Path;
    entries?: string[];
    rare?: boolean;
    again?: Path[];
  }

  interface Near {
    entry: string;
    spelled: string;
    path: Path;
  }

  interface Solution extends Noted {
    board: Rows;
    rules: string;
    score: number;
    words: Match[];
    count?: number;
    missing?: string[];
    near?: Near[];
    leftover?: string;
    unsure?: Cell[];
    hint?: string;
    left_out?: LeftOut[];
    written?: Record<string, string>;
    looks?: Record<string, Look>;
  }

  interface Rolled {
    board: Rows;
    required?: Match[];
    bonus?: Match[];
    starts?: number[][];
    uses?: number[][];
    difficulty?: number;
  }

  interface Routed {
    points: number;
    path: Path;
  }

  interface PlayableWord extends Match {
    near?: string[];
    plainest?: Routed;
    starts?: number[];
    uses?: number[];
  }

  interface Playable {
    board: Rows;
    looks: Record<string, Look>;
    shortest: number;
    moves: Cell[];
    worths: Record<string, [number, number]>;
    rates: [number, number][];
    required: PlayableWord[];
    bonus: PlayableWord[];
  }

  interface Roll extends Noted {
    seed: number;
    boards: Rolled[];
  }

  interface SentList {
    words: string;
    count: number;
    note: string;
  }

  interface Hidden {
    word: string;
    path: Path;
    entry: string;
    clue?: string;
    secret?: boolean;
  }

  interface Puzzle {
    board: Rows;
    words: Hidden[];
    seed: number;
    message?: string;
    repeated?: string[];
    rude?: string[];
    filler?: boolean;
    title?: string;
    difficulty?: string;
    fact?: string;
  }

  interface Sheets extends Puzzle, Noted {
    sheets: Puzzle[];
    cautions: string[];
    pages: string[];
    link: string;
  }

  interface Themes extends Noted {
    themes: { name: string; title: string; group: string; words: string[]; drawing: string }[];
  }

  interface Book extends Noted {
    puzzles: Puzzle[];
    title: string;
    summary: string;
    cautions: string[];
    fault: string;
    pages: string[];
    cover: string;
  }

  interface Step {
    kind: StepKind;
    line: number;
    path: Path;
    text: string;
    why: string;
    cell: Cell | null;
    node: number | null;
    word?: string;
  }

  interface Takeaway {
    title: string;
    text: string;
  }

  interface Trace extends Noted {
    board: Rows;
    rules: string;
    neighbours: number;
    words: string[];
    one_word: boolean;
    prune: boolean;
    steps: Step[];
    nodes: TrieNode[];
    found: string[];
    truncated: boolean;
    notice: string | null;
    costs: Costs;
    takeaways: Takeaway[];
    code: CodeLine[][];
    looks: Record<string, Look>;
  }

  interface Refusal {
    detail: string;
    field?: string;
    choice?: Choice;
  }

  // These are the parts of a `Trace` that replies.py leaves loose. See learn/trace.py.

  type StepKind = "grow" | "insert" | "enter" | "reject" | "found" | "backtrack" | "prune" | "done";

  interface TrieNode {
    letter: string;
    parent: number | null;
  }

  interface CodeLine {
    number: number;
    text: string;
  }

  /** A cost is null if it passed the `limit`. */
  interface Costs {
    word_by_word: number | null;
    trie: number | null;
    pruned_trie: number | null;
    limit: number;
  }

  // These are a run of a learner's own code, from `Run.to_json` in the learn package.

  interface Run extends Bench.Blame {
    file: string;
    code: string[];
    board: string[][];
    words: string[];
    one_word: boolean;
    steps: RunStep[];
    calls: Call[];
    found: string[];
    expected: string[];
    missing: string[];
    faults: Fault[];
    right: boolean;
    verdict: string[];
    origin: string | null;
    case: string;
    notice: string | null;
    truncated: boolean;
  }

  interface RunStep {
    line: number;
    call: number | null;
    kind: string;
    text: string;
    why: string;
    cell: Cell | null;
    path: Path;
    marked: Cell[];
    reads: Cell[];
    variables: Record<string, string>;
    words: string[];
  }

  interface Call {
    parent: number | null;
    function: string;
    arguments: string;
    cell: Cell | null;
  }

  interface Fault {
    step: number;
    kind: string;
    title: string;
    text: string;
    path: Path;
    line: number | null;
  }

  // These are what the pages offer, from jobs/api/menus.py.

  interface Menus {
    rules: Record<string, Game>;
    languages: Record<string, { name: string; labels: string }>;
    lists: string[];
    default_list: string;
    themes: Record<string, { title: string; themes: Record<string, string> }>;
    colours: string[];
    forms: Record<"puzzle" | "book", Control[]>;
  }

  interface Game {
    title: string;
    about: string;
    straight: boolean;
    values: boolean;
    bonuses: boolean;
    shortest: number;
    qu: boolean;
    moves: Cell[];
    size: string | null;
  }

  interface Control {
    name: string;
    label: string;
    help: string;
    type: "boolean" | "number" | "text";
    default: string | number | boolean | null;
    /** The default, in words. */
    usual: string | null;
    /** Each value, with its title. */
    choices: [string | number, string][];
  }

  /** The reply to a request of JSON, by its path. See jobs/api/routes.py. */
  interface ToPost {
    "api/book": Book;
    "api/explain": Trace;
    "api/play": Playable;
    "api/puzzle": Sheets;
    "api/read": Pasted;
    "api/roll": Roll;
    "api/solve": Solution;
    "api/themes": Themes;
  }

  /** The reply to a file, by its path. */
  interface ToUpload {
    "api/lists": SentList;
    "api/picture": Pictured;
  }
}
