// The worker that runs a learner's code. It is given the engine's files, since it can fetch none.

const NOWHERE = "https://sandbox.invalid/";

/**
 * @param {Record<string, Blob>} files
 * @param {MessagePort} port
 */
async function serve(files, port) {
  /** @param {string} name */
  const importFrom = (name) =>
    import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  /** @type {typeof import("./python.js")} */
  const { startPython, unzipped } = await importFrom("python.js");
  globalThis.fetch = async (resource) => {
    const name = String(resource).replace(NOWHERE, "");
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    const response = new Response(files[name], { headers: { "Content-Type": type } });
    return name.endsWith(".pack") ? unzipped(response) : response;
  };
  // A sandbox can start only a classic worker, which Pyodide refuses if it finds this.
  Object.assign(globalThis, { importScripts: undefined });
  const packs = ["core", "library", "text"];
  const { module } = await startPython(NOWHERE, importFrom, packs, "wordgrid.browser.workbench");
  const tell = (/** @type {string} */ json) => port.postMessage(JSON.parse(json));
  port.onmessage = ({ data: { task, source } }) => {
    try {
      tell(module.run(task, source, tell));
    } catch (error) {
      port.postMessage({ kind: "broken", cause: String(error) });
    }
  };
  port.postMessage({ kind: "ready" });
}

addEventListener(
  "message",
  ({ data, ports: [port] }) =>
    serve(data, port).catch((error) => port.postMessage({ kind: "broken", cause: String(error) })),
  { once: true },
);
