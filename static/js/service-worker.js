// @ts-check
// With no signal, the worker opens Just count, or the offline page in place of any other. Pages always come from the
// host when it answers, and each names its own release's files, so nothing cached here can outlive an upgrade.

const PATIENCE_MS = 6000;
// The cached count page is as good as the host's, so a weak signal isn't worth waiting for.
const COUNT_PATIENCE_MS = 1000;
const STAND_IN = "/offline";
const COUNT = "/count";

const worker = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));

/** Looks in every release's cache, since a newer worker may have replaced this one's. @param {string} path */
const kept = (path) => caches.match(path, { ignoreVary: true });

/** Fetches both pages, with the files that they name. Without a language the host picks the reader's. */
async function fill(language = "") {
  const [count, standIn] = await Promise.all([COUNT, STAND_IN].map((path) => fetch(`${path}?lang=${language}`)));
  if (![count, standIn].every((page) => page.ok && page.headers.get("X-Release") === RELEASE.name)) {
    throw new Error("The host is away, or has been upgraded meanwhile.");
  }
  const cache = await caches.open(RELEASE.name);
  await cache.addAll(RELEASE.files);
  await cache.put(COUNT, count);
  await cache.put(STAND_IN, standIn);
}

/** @param {string} language */
async function speak(language) {
  const page = await kept(STAND_IN);
  if (page?.headers.get("Content-Language") !== language) await fill(language);
}

async function dropOlder() {
  for (const name of await caches.keys()) if (name !== RELEASE.name) await caches.delete(name);
}

// Chromium restarts the old worker for a request that comes while it is stopping, and the new one then waits for
// minutes despite skipWaiting. So the caches are upgraded before that call, and either worker can serve them.
async function install() {
  await fill();
  await dropOlder();
  await worker.skipWaiting();
}

/** @param {Request} request */
async function pageOrStandIn(request) {
  const counting = new URL(request.url).pathname === COUNT;
  const asked = fetch(request);
  /** @type {Promise<null>} */
  const tooLong = new Promise((giveUp) => setTimeout(giveUp, counting ? COUNT_PATIENCE_MS : PATIENCE_MS, null));
  const reply = await Promise.race([asked.catch(() => null), tooLong]);
  // A proxy sends 502 or 504 when the host is down.
  if (reply && (counting ? reply.ok : reply.status !== 502 && reply.status !== 504)) return reply;
  return (await kept(counting ? COUNT : STAND_IN)) ?? asked;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim().then(dropOlder)));
worker.addEventListener("message", (event) => event.waitUntil(speak(event.data).catch(() => {})));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const download = /\.\w+$/.test(pathname);
  if (request.mode === "navigate" && request.method === "GET" && !download) event.respondWith(pageOrStandIn(request));
  else if (/^\/static\/.*\.(css|js|svg)$/.test(pathname)) {
    event.respondWith(kept(request.url).then((file) => file ?? fetch(request)));
  }
});
