// The app's service worker, which keeps one version of it whole. `make app` defines KEPT above this.

const keeper = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `wordgrid app ${keeper.registration.scope} `;
const OWN_CACHE = PREFIX + KEPT.version;

/**
 * The engine's folder is named after its contents, so any copy of a file in it will do.
 * @param {string} path
 */
const isOfTheEngine = (path) => path.startsWith("engine-");

/** @param {string} path */
async function copyOf(path) {
  const kept = isOfTheEngine(path) && (await caches.match(path));
  if (kept) return kept;
  const response = await fetch(path, { cache: isOfTheEngine(path) ? "force-cache" : "no-cache" });
  if (!response.ok) throw new Error(`${path} cannot be kept: status ${response.status}`);
  // A page cannot be opened from a reply that was redirected, so the copy is a new one.
  return new Response(response.body, { headers: response.headers });
}

async function keepAll() {
  const cache = await caches.open(OWN_CACHE);
  await Promise.all(KEPT.paths.map(async (path) => cache.put(path, await copyOf(path))));
}

// The version before this one stays, since a page of it may be open and may yet want a pack.
async function dropOldVersions() {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && name !== OWN_CACHE,
  );
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
}

/**
 * @param {string} path
 * @param {Request} request
 */
async function keptOrFetched(path, request) {
  const among = isOfTheEngine(path) ? {} : { cacheName: OWN_CACHE };
  return (await caches.match(path, among)) ?? fetch(request);
}

keeper.addEventListener("install", (event) => event.waitUntil(keepAll()));
keeper.addEventListener("message", () => keeper.skipWaiting());
keeper.addEventListener("activate", (event) => {
  event.waitUntil(dropOldVersions().then(() => keeper.clients.claim()));
});
keeper.addEventListener("fetch", (event) => {
  const { scope } = keeper.registration;
  const [address] = event.request.url.split(/[?#]/);
  if (event.request.method !== "GET" || !address.startsWith(scope)) return;
  const name = address.slice(scope.length) || "index.html";
  // Some hosts serve play.html as play. The folder may have other pages, which are left alone.
  const path = KEPT.paths.find((each) => each === name || each === `${name}.html`);
  if (path || isOfTheEngine(name)) event.respondWith(keptOrFetched(path ?? name, event.request));
});
