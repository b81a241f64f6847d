// The engine's worker. It runs wordgrid's own Python under Pyodide, one job at a time.

import built from "./built.js";

const FOLDER = new URL(`../${built.folder}/`, import.meta.url).href;
const PACKAGES = "/packages";
// fpdf2 warns that it can place no picture, which the user is told if they ask for one.
const ENVIRONMENT = { PYTHONPATH: PACKAGES, PYTHONWARNINGS: "ignore" };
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
  if (!name.endsWith(".pack")) return response;
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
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

/** @param {string} name */
async function fetchPack(name) {
  const response = await fetch(`${FOLDER}${name}.pack`);
  if (!response.ok) throw new Error(`${name}.pack: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * A pack is a line of JSON with each file's path and size, and then their contents.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {Uint8Array} pack
 */
function install(pyodide, pack) {
  let at = pack.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const files = JSON.parse(new TextDecoder().decode(pack.subarray(0, at)));
  const folders = new Set(files.map(([path]) => `${PACKAGES}/${path}`.replace(/\/[^/]*$/, "")));
  for (const folder of folders) pyodide.FS.mkdirTree(folder);
  for (const [path, size] of files) {
    // The file is a view of the pack, so nothing is copied.
    const contents = pack.subarray(at, at + size);
    pyodide.FS.writeFile(`${PACKAGES}/${path}`, contents, /** @type {{}} */ ({ canOwn: true }));
    at += size;
  }
  // importlib.invalidate_caches would do, but takes a while to import what it needs.
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
}

async function startPython() {
  /** @type {Promise<typeof import("pyodide")>} */
  const loader = import(`${FOLDER}pyodide.mjs`);
  const [pyodide, core] = await Promise.all([
    loader.then(({ loadPyodide }) =>
      loadPyodide({ stdLibURL: `${FOLDER}python.pack`, env: ENVIRONMENT }),
    ),
    fetchPack("core"),
  ]);
  install(pyodide, core);
  // Importing makes a great many objects and no garbage, so looking for any is time lost.
  const collector = pyodide.pyimport("gc");
  collector.disable();
  const browser = pyodide.pyimport("wordgrid.browser");
  collector.freeze();
  collector.enable();
  return { pyodide, browser };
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

const started = startPython();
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
  const { pyodide, browser } = await started;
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
  const contents = await fetchPack(pack).catch(() => null);
  if (!contents) return { kind: "answer", type: "unreachable", reply: "" };
  install(pyodide, contents);
  installed.add(pack);
  return answer(call);
}

addEventListener("message", ({ data }) => {
  answer(data).then(tell, (error) => tell({ kind: "broken", reply: String(error) }));
});
