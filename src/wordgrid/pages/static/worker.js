// The engine's worker. It runs wordgrid's own Python under Pyodide, one job at a time.

import built from "./built.js";
import { fetchPack, install, startPython, unzipped } from "./python.js";

const FOLDER = new URL(`../${built.folder}/`, import.meta.url).href;
const FIRST_FILES = ["pyodide.asm.wasm", "python.pack", "core.pack"];

/** @param {WorkerMessage} message */
const tell = (message) => postMessage(message);

// Pyodide fetches some files for itself. This counts those too, and unzips any that is a pack.
const plainFetch = fetch;
/** @type {Map<string, number>} */
const arrived = new Map(FIRST_FILES.map((name) => [name, 0]));
globalThis.fetch = async (resource, options) => {
  const response = await plainFetch(resource, options);
  const name = response.url.slice(FOLDER.length);
  if (!response.ok || !(name in built.sizes)) return response;
  count(name, response.clone());
  return name.endsWith(".pack") ? unzipped(response) : response;
};

/**
 * @param {string} name
 * @param {Response} response
 */
async function count(name, response) {
  const reader = response.body?.getReader();
  let bytes = 0;
  while (reader) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) return;
    bytes += value.length;
    arrived.set(name, bytes);
    const sum = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => a + b, 0);
    const wanted = sum([...arrived.keys()].map((each) => built.sizes[each]));
    tell({ kind: "progress", share: sum([...arrived.values()]) / wanted });
  }
}

/**
 * Python holds this thread, so no message can arrive, and a static host sends none of the headers
 * that shared memory needs. So the page makes an address for each job, and revokes it to stop that.
 * @param {string} address
 */
function isWanted(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

const started = startPython(FOLDER, (name) => import(FOLDER + name), ["core"], "wordgrid.browser");
started.then(
  () => tell({ kind: "ready" }),
  (error) => tell({ kind: "broken", reply: String(error) }),
);
const installed = new Set(["core"]);

/**
 * @param {WorkerCall} call
 * @returns {Promise<WorkerMessage>}
 */
async function answer(call) {
  const { pyodide, module: browser } = await started;
  const { job, request, file, address } = call;
  const bytes = file && new Uint8Array(await file.arrayBuffer());
  tell({ kind: "working", seconds: browser.seconds_for(job) });
  const buffer = bytes && pyodide.toPy(bytes);
  const data = buffer?.tobytes();
  const result = browser.answer(job, request, data, () => isWanted(address));
  const [kind, reply] = result.toJs();
  for (const proxy of [result, data, buffer]) proxy?.destroy();
  if (kind !== "lacks") return { kind: "answer", type: kind, reply };

  const pack = Object.keys(built.modules).find((name) => built.modules[name].includes(reply));
  if (!pack || installed.has(pack)) throw new Error(`the module ${reply} is missing`);
  tell({ kind: "fetching" });
  arrived.clear();
  const contents = await fetchPack(FOLDER, pack).catch(() => null);
  if (!contents) return { kind: "answer", type: "unreachable", reply: "" };
  install(pyodide, contents);
  installed.add(pack);
  return answer(call);
}

addEventListener("message", ({ data }) => {
  answer(data).then(tell, (error) => tell({ kind: "broken", reply: String(error) }));
});
