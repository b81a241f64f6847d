// Starting Python from the app's packs. Both workers use this, and it imports nothing, since the
// sandbox can load a module only from a Blob.

const PACKAGES = "/packages";
// fpdf2 warns that it can place no picture, which the user is told if they ask for one.
const ENVIRONMENT = { PYTHONPATH: PACKAGES, PYTHONWARNINGS: "ignore" };

/** @param {Response} pack */
export const unzipped = (pack) =>
  new Response(pack.body?.pipeThrough(new DecompressionStream("gzip")));

/**
 * The worker's `fetch` must give each pack `unzipped`.
 * @param {string} folder
 * @param {string} name
 */
export async function fetchPack(folder, name) {
  const response = await fetch(`${folder}${name}.pack`);
  if (!response.ok) throw new Error(`${name}.pack: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * A pack is a line of JSON with each file's path and size, and then their contents.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {Uint8Array} pack
 */
export function install(pyodide, pack) {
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

/**
 * @param {string} folder
 * @param {(name: string) => Promise<any>} importFrom It imports one of the folder's modules.
 * @param {string[]} packs
 * @param {string} entry The Python module that is wanted.
 */
export async function startPython(folder, importFrom, packs, entry) {
  /** @type {Promise<import("pyodide").PyodideAPI>} */
  const loading = importFrom("pyodide.mjs").then(({ loadPyodide }) =>
    loadPyodide({
      indexURL: folder,
      stdLibURL: `${folder}python.pack`,
      env: ENVIRONMENT,
      // Pyodide fetches its WebAssembly while this is on its way.
      createPyodideModule: async (/** @type {object} */ settings) =>
        (await importFrom("pyodide.asm.mjs")).default(settings),
    }),
  );
  const fetching = Promise.all(packs.map((name) => fetchPack(folder, name)));
  const [pyodide, contents] = await Promise.all([loading, fetching]);
  for (const pack of contents) install(pyodide, pack);
  // Importing makes a great many objects and no garbage, so looking for any is time lost.
  const collector = pyodide.pyimport("gc");
  collector.disable();
  const module = pyodide.pyimport(entry);
  collector.freeze();
  collector.enable();
  return { pyodide, module };
}
