// Keeping the app for use offline. A new version is fetched unseen, and takes over when a page is
// next opened. All that the user has done is in the link or the browser's storage, so none is lost.

/** @param {Promise<unknown>} started */
async function register(started) {
  const { serviceWorker } = navigator;
  const waiting = (await serviceWorker.getRegistration())?.waiting;
  if (waiting && serviceWorker.controller && window === top) {
    // The change can take half a minute. Whoever has begun by then keeps the page that they have.
    const unused = new AbortController();
    for (const event of ["pointerdown", "keydown"]) addEventListener(event, () => unused.abort());
    serviceWorker.addEventListener("controllerchange", () => location.reload(), {
      signal: unused.signal,
    });
    waiting.postMessage("take over");
  }
  await started;
  const registration = await serviceWorker.register(new URL("../keeper.js", import.meta.url));
  await registration.update();
}

/**
 * This fails offline, and on a page that came without HTTPS. The app works all the same.
 * @param {Promise<unknown>} started The rest waits for this, so as not to share the line with it.
 */
export function keepOffline(started) {
  Promise.all([started, register(started)]).catch(() => {});
}
