// What the app's page, its engine's worker and its service worker say to each other.

interface WorkerCall {
  job: string;
  /** As JSON. */
  request: string;
  file?: Blob;
  /** It can be fetched for as long as the answer is wanted. */
  address: string;
}

type WorkerMessage =
  | { kind: "ready" | "fetching" }
  | { kind: "progress"; share: number }
  | { kind: "working"; seconds: number }
  | { kind: "answer"; type: string; reply: string | Uint8Array }
  | { kind: "broken"; reply: string };

/** The app's version, and the paths of all its files. */
declare const KEPT: { version: string; paths: string[] };
