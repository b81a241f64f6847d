// A site's service worker. It keeps what has been fetched, so that the game works with no network.

const CACHE = `wordgrid ${registration.scope}`;
const PATIENCE = 1500; // milliseconds, before a copy is used in place of a slow reply
const SLOW_SPELL = 20_000; // for so long after that, copies are used at once
const OWN_PATHS = /^(|index\.html|days\.json|days\/[\d-]+\.json|static\/[\w.-]+)([?#]|$)/;

let slowUntil = 0;

async function fetched(request) {
  const response = await fetch(request, { cache: "no-cache" });
  if (response.ok) {
    // A page cannot be opened from a reply that was redirected, so the copy is a new one.
    const copy = new Response(response.clone().body, { headers: response.headers });
    // A browser whose storage is full can still play online.
    await (await caches.open(CACHE)).put(request, copy).catch(() => {});
  }
  return response;
}

// The network is asked first, so that a player has whatever the site has now.
async function answer(request) {
  const kept = await (await caches.open(CACHE)).match(request, { ignoreSearch: true });
  if (!kept) return fetched(request);
  const fresh = fetched(request).then(
    (response) => (response.status < 500 ? response : kept),
    () => kept,
  );
  // A page's files load in turn, and each must not wait afresh for a line that hangs.
  if (Date.now() < slowUntil) return kept;
  const response = await Promise.race([
    fresh,
    new Promise((resolve) => setTimeout(resolve, PATIENCE)),
  ]);
  if (!response) slowUntil = Date.now() + SLOW_SPELL;
  return response ?? kept;
}

// The page names the files that it will need, since it had loaded before this could see them.
// The maker may yet replace a day that has not come, so those are fetched again.
async function keep({ settled, coming }) {
  const cache = await caches.open(CACHE);
  const once = settled.map(async (url) => (await cache.match(url)) ?? fetched(url));
  await Promise.allSettled([...once, ...coming.map(fetched)]);
}

// The site may share its folder with other pages, which are left alone.
function isOurs({ method, url }) {
  const { scope } = registration;
  return method === "GET" && url.startsWith(scope) && OWN_PATHS.test(url.slice(scope.length));
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  if (isOurs(event.request)) event.respondWith(answer(event.request));
});
addEventListener("message", (event) => {
  event.waitUntil(keep(event.data).then(() => event.source.postMessage("kept")));
});
