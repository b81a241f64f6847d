// The script of the sandbox's frame. Each message ends the last worker, and starts another.

/** @type {Worker | undefined} */
let sandboxed;
addEventListener("message", ({ source, data: files, ports }) => {
  if (source !== parent) return;
  sandboxed?.terminate();
  sandboxed = new Worker(URL.createObjectURL(files["sandbox-worker.js"]));
  sandboxed.postMessage(files, [...ports]);
});
