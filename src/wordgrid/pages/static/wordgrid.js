// wordgrid's jobs, for any page. docs/app.md is the manual.
//
//   const wg = await start();
//   const { words } = await wg.call("solve", { board: "ca/ts" });

// A job that does not stop by itself has so many milliseconds more. Then its worker is ended.
const GRACE = 1500;
const UNREACHABLE = "wordgrid’s engine cannot be loaded. Is this device online?";

/**
 * @typedef {object} Job
 * @property {WorkerCall} call
 * @property {(reply: any) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** @typedef {(share: number | null) => void} OnProgress It is given null once all has loaded. */

export class Engine {
  #onProgress;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Job | null} */
  #running = null;
  #isWorking = false; // as opposed to loading, which has no time limit
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #watchdog;
  /** @type {Promise<void>} */
  ready = Promise.resolve();

  /** @param {OnProgress} [onProgress] */
  constructor(onProgress = () => {}) {
    this.#onProgress = onProgress;
    this.#start();
  }

  /**
   * A job has the name, the request and the reply of its route in the service. A file is a Blob.
   * @param {string} job
   * @param {object} [request]
   * @param {{signal?: AbortSignal, file?: Blob}} [options] `file` is for the job `lists`.
   * @returns {Promise<any>}
   */
  call(job, request = {}, { signal, file } = {}) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const call = { job, request: JSON.stringify(request), file, address: "" };
      const waiting = { call, resolve, reject };
      signal?.addEventListener("abort", () => this.#abort(waiting, signal.reason));
      this.#waiting.push(waiting);
      this.#next();
    });
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker = worker;
    this.#onProgress(0);
    this.ready = new Promise((resolve, reject) => {
      /** @param {string} cause */
      const fail = (cause) => {
        const error = new Error(this.#isWorking ? `wordgrid failed: ${cause}` : UNREACHABLE, {
          cause,
        });
        reject(error);
        this.#end(error);
      };
      worker.addEventListener("error", ({ message }) => fail(message));
      worker.addEventListener("message", (/** @type {MessageEvent<WorkerMessage>} */ { data }) => {
        if (worker !== this.#worker) return;
        if (data.kind === "ready") resolve();
        if (data.kind === "broken") fail(data.reply);
        else this.#hear(data);
      });
    });
    this.ready.catch(() => {}); // each job is told too
  }

  /** @param {WorkerMessage} message */
  #hear(message) {
    if (message.kind === "progress") {
      this.#onProgress(message.share);
      return;
    }
    clearTimeout(this.#watchdog);
    this.#isWorking = message.kind === "working";
    this.#onProgress(message.kind === "fetching" ? 0 : null);
    if (message.kind === "working") {
      const isWanted = Boolean(this.#running?.call.address);
      this.#allow(isWanted ? message.seconds * 1000 : 0);
    } else if (message.kind === "answer") {
      settle(this.#finish(), message.type, message.reply);
      this.#next();
    }
  }

  /** @param {number} milliseconds */
  #allow(milliseconds) {
    clearTimeout(this.#watchdog);
    const late = new Error("this took too long for a browser, and is undecided");
    this.#watchdog = setTimeout(() => this.#end(late), milliseconds + GRACE);
  }

  #next() {
    if (this.#running || !this.#waiting.length) return;
    if (!this.#worker) this.#start();
    const [job] = this.#waiting.splice(0, 1);
    job.call.address = URL.createObjectURL(new Blob());
    this.#running = job;
    this.#worker?.postMessage(job.call);
  }

  #finish() {
    const job = this.#running;
    this.#running = null;
    if (job) URL.revokeObjectURL(job.call.address);
    return job;
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #abort(job, reason) {
    job.reject(reason);
    this.#waiting = this.#waiting.filter((each) => each !== job);
    if (job !== this.#running) return;
    URL.revokeObjectURL(job.call.address);
    job.call.address = "";
    if (this.#isWorking) this.#allow(0);
  }

  /**
   * Only the job that is running fails. The next gets a new worker.
   * @param {Error} error
   */
  #end(error) {
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    this.#worker = null;
    this.#isWorking = false;
    this.#onProgress(null);
    this.#finish()?.reject(error);
    this.#next();
  }
}

/**
 * An error that is the request's fault is marked `refused`, and may have a `field` and a `choice`.
 * @param {Job | null} job
 * @param {string} type
 * @param {any} reply
 */
function settle(job, type, reply) {
  if (type === "json") {
    job?.resolve(JSON.parse(reply));
  } else if (type === "unreachable") {
    job?.reject(new Error(UNREACHABLE));
  } else if (type === "refused" || type === "undecided") {
    const { detail, ...more } = JSON.parse(reply);
    job?.reject(Object.assign(new Error(detail), more, { refused: type === "refused" }));
  } else {
    job?.resolve(new Blob([reply], { type }));
  }
}

/**
 * Loads the engine.
 * @param {{onProgress?: OnProgress}} [options]
 */
export async function start({ onProgress } = {}) {
  const engine = new Engine(onProgress);
  await engine.ready;
  return engine;
}
