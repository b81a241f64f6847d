// What the workbench is given by jobs/api/course.py, and told by browser/workbench.py.

declare namespace Bench {
  type State = "met" | "broken" | "open" | "unreported" | "terminal" | "unjudged";
  type Criterion = [text: string, state: State];

  interface Task {
    name: string;
    file: string;
    title: string;
    problem: string;
    output?: string;
    limits?: string;
    example?: [input: string, output: string];
    hints: string[];
    criteria: Criterion[];
    starter: string;
  }

  /** As a folder's progress.json holds it. */
  interface Record {
    "wordgrid practice": number;
    /** The names of the files. */
    passed: string[];
    hints: { [task: string]: number };
  }

  interface Repair {
    kind: "change" | "insert" | "move" | "delete";
    line: number;
    text: string;
    diff: string[];
  }

  interface Blame {
    /** The line that raised an exception. */
    raised?: number | null;
    repair?: Repair | null;
  }

  interface Progress {
    kind: "progress";
    share: number;
    label: string;
  }

  /** A `verdict` comes before the search for a repair, and the `result` after it. */
  interface Result extends Blame {
    kind: "verdict" | "result";
    passed: boolean;
    headline: string;
    details: string[];
    comparison?: { [heading: string]: string[] };
    criteria?: Criterion[];
    /** The learner's own run on the failing case. */
    run?: Reply.Run | null;
    /** Failing that, the case as a link to the textbook's. */
    link?: string;
  }

  type Message = Progress | Result | { kind: "broken"; cause: string };
}

interface Window {
  /** The workbench leaves it for the visualizer in its frame. */
  watchedRun?: Reply.Run;
}
