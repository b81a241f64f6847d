// Where a learner's code runs: in a worker, within a frame that has no origin and may load nothing.
// So the code can reach neither the network nor the app's storage, and it can always be stopped.

import built from "./built.js";
import { html } from "./dom.js";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:";
const SCRIPTS = ["python.js", "sandbox-frame.js", "sandbox-worker.js"];
const ENGINE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"];
const PACKS = ["python.pack", "core.pack", "library.pack", "text.pack"];
const LONGEST_SILENCE = 75_000; // which is more than the judge allows a case
const UNREACHABLE = "Python cannot be loaded. Is this device online?";
const TOO_DEEP =
  "Python itself failed, most likely since the code recurses deeper than this browser allows. " +
  "That is no verdict. If the code is right, wordgrid practice judge in a terminal will say so.";

/** @param {string} address */
async function blobAt(address) {
  const response = await fetch(new URL(address, import.meta.url));
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  return response.blob();
}

/** @returns {Promise<Record<string, Blob>>} */
async function fetchFiles() {
  const addresses = [
    ...SCRIPTS,
    ...[...ENGINE, ...PACKS].map((name) => `../${built.folder}/${name}`),
  ];
  const blobs = await Promise.all(addresses.map(blobAt));
  return Object.fromEntries(addresses.map((each, at) => [each.split("/").at(-1), blobs[at]]));
}

async function openFrame() {
  const files = await fetchFiles();
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  const srcdoc = `${policy}<script>${await files["sandbox-frame.js"].text()}</script>`;
  const frame = html("iframe", { sandbox: "allow-scripts", hidden: "", srcdoc });
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.body.append(frame);
  });
  return { frame, files };
}

export class Sandbox {
  /** @type {ReturnType<typeof openFrame> | null} */
  #frame = null;
  /** @type {Promise<MessagePort> | null} */
  #worker = null;

  /** Starts Python, if it has not started. */
  prepare() {
    this.#worker ??= this.#startWorker().catch((cause) => {
      this.#worker = null;
      throw new Error(UNREACHABLE, { cause });
    });
    return this.#worker;
  }

  /** @returns {Promise<MessagePort>} */
  async #startWorker() {
    this.#frame ??= openFrame().catch((error) => {
      this.#frame = null;
      throw error;
    });
    const { frame, files } = await this.#frame;
    const { port1, port2 } = new MessageChannel();
    frame.contentWindow?.postMessage(files, "*", [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => (data.kind === "ready" ? resolve(port1) : reject(data.cause));
    });
  }

  #restart() {
    this.#worker = null;
    this.prepare().catch(() => {}); // the next run says why
  }

  /**
   * @param {string} task
   * @param {string} source
   * @param {(news: Bench.Progress | Bench.Result) => void} onNews
   * @param {AbortSignal} signal
   * @returns {Promise<Bench.Result>}
   */
  async run(task, source, onNews, signal) {
    const port = await this.prepare();
    signal.throwIfAborted();
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let watchdog;
    try {
      return await new Promise((resolve, reject) => {
        const wait = () => {
          clearTimeout(watchdog);
          const late = new Error("The code blocked, and was stopped. Does it sleep or wait?");
          watchdog = setTimeout(reject, LONGEST_SILENCE, late);
        };
        signal.addEventListener("abort", () => reject(signal.reason));
        port.onmessage = (/** @type {MessageEvent<Bench.Message>} */ { data }) => {
          wait();
          if (data.kind === "broken") reject(new Error(TOO_DEEP, { cause: data.cause }));
          else if (data.kind === "result") resolve(data);
          else onNews(data);
        };
        port.postMessage({ task, source });
        wait();
      });
    } catch (error) {
      this.#restart();
      throw error;
    } finally {
      clearTimeout(watchdog);
      port.onmessage = null;
    }
  }
}
