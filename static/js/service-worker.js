// @ts-check
// With no signal, opens a stand-in for the page that was asked for. Pages always come from the host when it answers,
// and each names its own release's files, so nothing kept here can outlive an upgrade.

const PATIENCE_MS = 6000;
const STAND_IN = "/offline";

const worker = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));

/** @param {string} path */
const kept = (path) => caches.match(path, { cacheName: RELEASE.name, ignoreVary: true });

/** Fetches the stand-in, in the reader's language, with the files that it names. */
async function fill() {
  const [cache, page] = await Promise.all([caches.open(RELEASE.name), fetch(STAND_IN)]);
  if (page.headers.get("X-Release") !== RELEASE.name) throw new Error("The host has been upgraded meanwhile.");
  await cache.addAll(RELEASE.files);
  await cache.put(STAND_IN, page);
}

/** @param {string} language */
async function speak(language) {
  const page = await kept(STAND_IN);
  if (page?.headers.get("Content-Language") !== language) await fill();
}

async function dropOlder() {
  for (const name of await caches.keys()) if (name !== RELEASE.name) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function pageOrStandIn(request) {
  const asked = fetch(request);
  /** @type {Promise<null>} */
  const tooLong = new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS, null));
  const reply = await Promise.race([asked.catch(() => null), tooLong]);
  // A proxy answers so when the host is away.
  if (reply && reply.status !== 502 && reply.status !== 504) return reply;
  return (await kept(STAND_IN)) ?? asked;
}

worker.addEventListener("install", (event) => event.waitUntil(fill().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
worker.addEventListener("message", (event) => event.waitUntil(speak(event.data).catch(() => {})));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const download = /\.\w+$/.test(pathname);
  if (request.mode === "navigate" && request.method === "GET" && !download) event.respondWith(pageOrStandIn(request));
  else if (RELEASE.files.includes(pathname)) {
    event.respondWith(kept(pathname).then((file) => file ?? fetch(request)));
  }
});
