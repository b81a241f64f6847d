// A site's service worker. It keeps what has been fetched, so that the game works with no network.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const CACHE = `wordgrid ${worker.registration.scope}`;
// A copy is used in place of a reply that takes longer than this, in milliseconds.
const PATIENCE = 1500;
// For this long after a slow reply, copies are used at once.
const SLOW_SPELL = 20_000;
const OWN_PATHS = /^(|index\.html|days\.json|days\/[\d-]+\.json|static\/[\w.-]+)([?#]|$)/;

let slowUntil = 0;

/** @param {Request | string} request */
async function fetched(request) {
  const response = await fetch(request, { cache: "no-cache" });
  if (response.ok) {
    // A page cannot be opened from a reply that was redirected, so the copy is a new one.
    const copy = new Response(response.clone().body, { headers: response.headers });
    const cache = await caches.open(CACHE);
    // A browser whose storage is full can still play online.
    await cache.put(request, copy).catch(() => {});
  }
  return response;
}

/**
 * The network is asked first, so that a player has whatever the site has now.
 * @param {Request} request
 */
async function answer(request) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request, { ignoreSearch: true });
  if (!kept) return fetched(request);
  const fresh = fetched(request).then(
    (response) => (response.status < 500 ? response : kept),
    () => kept,
  );
  // A page's files load in turn, and each must not wait afresh for a line that hangs.
  if (Date.now() < slowUntil) return kept;
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fresh, timeout]);
  if (!response) slowUntil = Date.now() + SLOW_SPELL;
  return response ?? kept;
}

/**
 * The page names the files that it will need, since it had loaded before this could see them. The
 * maker may yet replace a day that has not come, so those are fetched again.
 * @param {{settled: string[], coming: string[]}} addresses
 */
async function keep({ settled, coming }) {
  const cache = await caches.open(CACHE);
  const once = settled.map(async (url) => (await cache.match(url)) ?? fetched(url));
  await Promise.allSettled([...once, ...coming.map(fetched)]);
}

/**
 * The site may share its folder with other pages, which are left alone.
 * @param {Request} request
 */
function isOurs({ method, url }) {
  const { scope } = worker.registration;
  return method === "GET" && url.startsWith(scope) && OWN_PATHS.test(url.slice(scope.length));
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  if (isOurs(event.request)) event.respondWith(answer(event.request));
});
worker.addEventListener("message", (event) => {
  event.waitUntil(keep(event.data).then(() => event.source?.postMessage("kept")));
});
