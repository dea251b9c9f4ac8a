// Keeps one release of the page for use offline. The site's writer puts the release's RELEASE in front of this text.
//
// All that a page loads lies in a folder named after its release, so two releases cannot mix. The tables are not
// handled here, since a service worker would slow each of their many small reads.

/* global RELEASE */

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = scope.registration.scope;
/** Several sites may share an origin, and so its caches. */
const CACHE_PREFIX = `morris-page ${SITE} `;
const CACHE = CACHE_PREFIX + RELEASE.folder;
/** How long the network has to give the newest page, before the kept one will do. */
const PAGE_MILLISECONDS = 2500;

async function install() {
  const cache = await caches.open(CACHE);
  const page = await fetch(SITE, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE.folder))
    throw new Error("the page is of another release");
  await cache.addAll(RELEASE.files);
  await cache.put(SITE, page);
  await scope.skipWaiting();
}

/** Removes the site's earlier pages, and any kept tables that this release does not have. */
async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await scope.clients.claim();
  const own = RELEASE.keptPrefix + SITE;
  for (const { name = "" } of await indexedDB.databases()) {
    if (name.startsWith(`${own}tables/`) && !RELEASE.tables.includes(name.slice(own.length)))
      indexedDB.deleteDatabase(name);
  }
}

/** @param {Request} request */
async function newestPage(request) {
  const kept = await caches.match(SITE, { cacheName: CACHE });
  if (!kept) return fetch(request);
  const signal = AbortSignal.timeout(PAGE_MILLISECONDS);
  try {
    const newest = await fetch(SITE, { cache: "no-cache", signal });
    return newest.ok ? new Response(await newest.blob(), newest) : kept;
  } catch {
    return kept;
  }
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => {
  const { request } = event;
  const file = request.url.replace(/[?#].*/, "");
  if (request.mode === "navigate" && [SITE, `${SITE}index.html`].includes(file))
    event.respondWith(newestPage(request));
  else if (file.startsWith(SITE + RELEASE.folder))
    event.respondWith(caches.match(file, { cacheName: CACHE }).then((kept) => kept ?? fetch(request)));
});
