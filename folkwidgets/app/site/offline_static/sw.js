// @ts-check
// The service worker. Each version of the site has a cache of its own, and takes over only once that is whole.
// Nothing here touches a visitor's work, which is in the browser's storage and not in a cache.

/**
 * @typedef {{integrity: string, size: number, lazy: boolean, stamped: boolean}} Listed
 * @typedef {{version: string, files: Record<string, Listed>, notKept: Record<string, string>}} Site
 * @typedef {Event & {waitUntil(work: Promise<unknown>): void}} Extendable
 * @typedef {{id: string}} Client
 * @typedef {object} Events
 * @property {Extendable} install
 * @property {Extendable} activate
 * @property {Extendable & {request: Request, respondWith(response: Promise<Response>): void}} fetch
 * @property {Extendable & MessageEvent<{version: string, everything: boolean}> & {source: Client}} message
 * @typedef {object} Scope TypeScript cannot load its worker types beside those of a page.
 * @property {ServiceWorkerRegistration} registration
 * @property {{claim(): Promise<void>, matchAll(): Promise<Client[]>}} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {<K extends keyof Events>(name: K, listener: (event: Events[K]) => void) => void} addEventListener
 */

/** @type {Site} The build writes it here. */
const SITE = JSON.parse("SITE");
const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
// A host's sites share their caches. No address holds a space, so one site's prefix never begins another's.
const PREFIX = `folkwidgets ${ROOT} `;
const CACHE = PREFIX + SITE.version;
const WANTS_EVERYTHING = `${ROOT}?everything`;
const ALL = Object.keys(SITE.files);
const CORE = ALL.filter((path) => !SITE.files[path].lazy);
const LAZY = ALL.filter((path) => SITE.files[path].lazy);

/** @param {string} path */
const address = (path) => ROOT + path.split("/").map(encodeURIComponent).join("/");
/** A file is kept under its content's hash, so that another version's is taken only if it is the same.
 * @param {string} path */
const key = (path) => `${address(path)}?${encodeURIComponent(SITE.files[path].integrity)}`;
const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** @param {string} url @param {CacheQueryOptions} [options] */
async function fromAnyVersion(url, options) {
  for (const cacheName of await ourCaches()) {
    const found = await caches.match(url, { ...options, cacheName });
    if (found) return found;
  }
  return undefined;
}

/** This version's copy of a file. Rejects if the host has another. @param {string} path @param {RequestCache} cache */
async function download(path, cache) {
  const { integrity, stamped } = SITE.files[path];
  // Some hosts add to the pages that they serve, so a page is known by its stamp.
  const response = await fetch(address(path), { cache, mode: "same-origin", integrity: stamped ? "" : integrity });
  const body = await response.blob();
  if (!response.ok || (stamped && !(await body.text()).includes(SITE.version))) {
    throw new Error(`${path} is not of version ${SITE.version}`);
  }
  // A new response, because one that was redirected cannot answer a navigation.
  const type = response.headers.get("Content-Type") ?? "";
  return new Response(body, { headers: { "Content-Type": type, "Content-Length": String(body.size) } });
}

/** @param {string} path */
const obtain = (path) => download(path, "force-cache").catch(() => download(path, "reload"));

/** @param {string[]} paths */
async function missing(paths) {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map((request) => request.url));
  return paths.filter((path) => !kept.has(key(path)));
}

/** One file at a time, and none while a page is starting Python. @param {string[]} paths */
async function keep(paths) {
  const cache = await caches.open(CACHE);
  for (const path of await missing(paths)) {
    await navigator.locks.request(`${PREFIX}starting`, () => {});
    await cache.put(key(path), (await fromAnyVersion(key(path))) ?? (await obtain(path)));
  }
}

/** Lazy files that the device has already: from an older version, or fetched before this worker began. */
async function keepWhatWasUsed() {
  const cache = await caches.open(CACHE);
  for (const path of await missing(LAZY)) {
    const found = (await fromAnyVersion(key(path))) ?? (await download(path, "only-if-cached").catch(() => undefined));
    if (found) await cache.put(key(path), found);
  }
}

async function keepEverything() {
  await (await caches.open(CACHE)).put(WANTS_EVERYTHING, new Response());
  await keep(ALL);
}

async function install() {
  await keep(CORE);
  await keepWhatWasUsed();
  if (await fromAnyVersion(WANTS_EVERYTHING)) await keepEverything();
  await worker.skipWaiting();
}

/** Older versions go once no page can need them. @param {Client} page @param {string} version that page's */
async function dropOlderVersions(page, version) {
  const alone = (await worker.clients.matchAll()).every((open) => open.id === page.id);
  const names = await ourCaches();
  if (version !== SITE.version || !alone || worker.registration.installing || worker.registration.waiting) return;
  // Names come in the order of their making. A later one is half an update, which the next try completes.
  for (const name of names.slice(0, Math.max(0, names.indexOf(CACHE)))) await caches.delete(name);
}

/** @param {string} path @param {Request} request */
async function serve(path, request) {
  const kept = await caches.match(key(path), { cacheName: CACHE });
  if (kept) return kept;
  try {
    const response = await obtain(path);
    // A full device can still be shown the file.
    await (await caches.open(CACHE)).put(key(path), response.clone()).catch(() => {});
    return response;
  } catch {
    return fetch(request).catch(() => notKept(path, request));
  }
}

/** @param {string} path @param {Request} request */
function notKept(path, request) {
  if (request.mode !== "navigate") return Response.error();
  const said = SITE.notKept[path.split("/")[0]] ?? SITE.notKept.en;
  return new Response(said, { status: 503, headers: { "Content-Type": "text/plain; charset=utf-8" } });
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.split(/[?#]/)[0];
  if (request.method !== "GET" || !url.startsWith(ROOT)) return;
  const asked = decodeURIComponent(url.slice(ROOT.length));
  // Some hosts take ".html" off an address.
  const path = [asked, `${asked}.html`, `${asked}index.html`].find((name) => Object.hasOwn(SITE.files, name));
  if (path) {
    event.respondWith(serve(path, request));
  } else if (asked.startsWith("assets/")) {
    // A page of an older version is open. An asset's name holds its hash, so the name alone finds the right one.
    event.respondWith(fromAnyVersion(address(asked), { ignoreSearch: true }).then((kept) => kept ?? fetch(request)));
  }
});

worker.addEventListener("message", (event) => {
  const answer = async () => {
    let failed = false;
    try {
      await keepWhatWasUsed();
      await dropOlderVersions(event.source, event.data.version);
      await (event.data.everything ? keepEverything() : keep(CORE));
    } catch {
      failed = true;
    }
    const left = (await missing(ALL)).reduce((sum, path) => sum + SITE.files[path].size, 0);
    event.ports[0].postMessage({ failed, left });
  };
  event.waitUntil(answer());
});
