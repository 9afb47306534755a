// The service worker. It keeps one whole version of the site, and answers from that.

/** @type {{version: string, files: string[]}} */
const BUILD = JSON.parse("{}"); // build.py fills this in

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const OWN = `tilefall ${scope} `; // other sites may share this origin
const CACHE = OWN + BUILD.version;

/** The files are stored all or none, so a failed download leaves the old version in place. */
async function install() {
  // A version's own files never change, so the browser's cache may supply them.
  const requests = BUILD.files.map(
    (file) => new Request(file, { cache: file.startsWith(BUILD.version) ? "default" : "no-cache" }),
  );
  try {
    await (await caches.open(CACHE)).addAll(requests);
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await worker.skipWaiting();
}

/** The version before this one stays, for any page that is still open on it. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(OWN) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const [path] = request.url.slice(scope.length).split(/[?#]/);
  const file = ["", "index.html"].includes(path) ? `${BUILD.version}/index.html` : path;
  const stored = (await caches.match(file, { cacheName: CACHE })) ?? (await caches.match(file));
  if (!stored) return fetch(request);
  // Some hosts redirect index.html to its folder, and a browser shows no page that was redirected
  // on its way to a service worker. A new response has no such past.
  return stored.redirected ? new Response(stored.body, stored) : stored;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
