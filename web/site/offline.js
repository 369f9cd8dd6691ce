// Keeps one version of the site in the browser, so that it works offline. A new version takes over once no tab has
// the old one open. scripts/site fills in the two lines below.
const VERSION = '';
const FILES = [['', '']]; // each with its hash, so that a half-finished upload is not kept

const scope = /** @type {any} */ (self); // TypeScript cannot check a window and a service worker together
const FAMILY = `oddsmith ${scope.registration.scope} `;

async function store() {
  const cache = await caches.open(FAMILY + VERSION);
  await cache.addAll(FILES.map(([file, integrity]) => new Request(file, {cache: 'no-cache', integrity})));
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + VERSION);
  await Promise.all(older.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
const find = async (request) =>
  (await caches.match(request, {cacheName: FAMILY + VERSION, ignoreSearch: true})) ?? fetch(request);

scope.addEventListener('install', (/** @type {any} */ event) => event.waitUntil(store()));
scope.addEventListener('activate', (/** @type {any} */ event) => event.waitUntil(takeOver()));
scope.addEventListener('fetch', (/** @type {any} */ event) => event.respondWith(find(event.request)));
