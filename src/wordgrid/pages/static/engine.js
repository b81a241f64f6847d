// Asking the engine in this browser. In the app this takes the place of server.js.

import { html } from "./dom.js";
import { Engine } from "./wordgrid.js";

const bar = html("progress", { id: "loading", "aria-label": "Loading the engine", max: 1 });
document.body.prepend(bar);
const engine = new Engine((share) => {
  bar.hidden = share === null;
  // Once all has arrived, Python takes a moment to start, and the bar shows no share.
  if (share === null || share >= 1) bar.removeAttribute("value");
  else bar.value = share;
});

/** @param {string} path */
const jobOf = (path) => path.replace(/^api\/|\?.*/g, "");

/** @type {typeof import("./server.js").post} */
export const post = (path, body, signal) => engine.call(jobOf(path), body, { signal });

/** @type {typeof import("./server.js").download} */
export const download = (path, body, signal) => engine.call(jobOf(path), body, { signal });

/** @type {typeof import("./server.js").upload} */
export function upload(path, file, signal) {
  const request = Object.fromEntries(new URLSearchParams(path.split("?")[1]));
  return engine.call(jobOf(path), request, { signal, file });
}

/**
 * Keeps the app for use offline. A new version is fetched unseen, and takes over when a page is
 * next opened. All that the user has done is in the link or the browser's storage, so none is lost.
 */
async function keepOffline() {
  const { serviceWorker } = navigator;
  const waiting = (await serviceWorker.getRegistration())?.waiting;
  if (waiting && serviceWorker.controller) {
    serviceWorker.addEventListener("controllerchange", () => location.reload());
    waiting.postMessage("take over");
  }
  await engine.ready; // so that the first answer does not share the line
  const registration = await serviceWorker.register(new URL("../keeper.js", import.meta.url));
  await registration.update();
}

// This fails offline, and on a page that came without HTTPS. The app works all the same.
keepOffline().catch(() => {});
