// Asking the engine in this browser. In the app this takes the place of server.js.

import { html } from "./dom.js";
import { keepOffline, upToDate } from "./keeping.js";
import { Engine } from "./wordgrid.js";

const bar = html("progress", { id: "loading", "aria-label": "Loading the engine", max: 1 });
document.body.prepend(bar);

/** @param {number | null} share */
function showProgress(share) {
  bar.hidden = share === null;
  // Once all has arrived, Python takes a moment to start, and the bar shows no share.
  if (share === null || share >= 1) bar.removeAttribute("value");
  else bar.value = share;
}

const engine = upToDate.then(() => new Engine(showProgress));

/** @type {Engine["call"]} */
const call = async (job, request, options) => (await engine).call(job, request, options);

/** @param {string} path */
const jobOf = (path) => path.replace(/^api\/|\?.*/g, "");

/** @type {typeof import("./server.js").post} */
export const post = (path, body, signal) => call(jobOf(path), body, { signal });

/** @type {typeof import("./server.js").download} */
export const download = (path, body, signal) => call(jobOf(path), body, { signal });

/** @type {typeof import("./server.js").upload} */
export function upload(path, file, signal) {
  const request = Object.fromEntries(new URLSearchParams(path.split("?")[1]));
  return call(jobOf(path), request, { signal, file });
}

keepOffline(engine.then(({ ready }) => ready));
