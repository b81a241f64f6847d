// Keeping the app for use offline. A new version is fetched unseen, and takes over when a page is
// next opened. All that the user has done is in the link or the browser's storage, so none is lost.

const LONGEST_WAIT = 3000; // milliseconds

const { serviceWorker } = navigator;

/** If a new version is waiting, this does not return: the page is opened again in that version. */
async function changeToANewVersion() {
  if (!serviceWorker?.controller || window !== top) return;
  const waiting = (await serviceWorker.getRegistration())?.waiting;
  if (!waiting) return;
  // The change can take half a minute. Whoever has begun by then keeps the page that they have.
  const unused = new AbortController();
  for (const event of ["pointerdown", "keydown"]) addEventListener(event, () => unused.abort());
  serviceWorker.addEventListener("controllerchange", () => location.reload(), {
    signal: unused.signal,
  });
  waiting.postMessage("take over");
  await new Promise(() => {});
}

// The engine waits for this, since a browser puts the change off while files are being asked for.
export const upToDate = Promise.race([
  changeToANewVersion().catch(() => {}),
  new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT)),
]);

/**
 * This fails offline, and on a page that came without HTTPS. The app works all the same.
 * @param {Promise<unknown>} started The rest waits for this, so as not to share the line with it.
 */
export function keepOffline(started) {
  started
    .then(() => serviceWorker.register(new URL("../keeper.js", import.meta.url)))
    .then((registration) => registration.update())
    .catch(() => {});
}
