// The service worker: it keeps every file of one release on the device, and answers the page from them.
//
// The build puts `FILES` above this: {path: {hash, size, type}}. So any change to the site changes this script,
// which is how a browser learns of a release. A file is kept under its hash, so an update fetches only what changed,
// a download that broke off goes on, and the old release stays whole until the new one starts.

const SCOPE = registration.scope;
const CACHE = `shadescan ${SCOPE}`;
const SHARED = "shadescan-shared"; // as in site.js
const LARGE = 1e6; // bytes; such files are fetched one at a time, to spare the memory
const REPORT_EVERY = 100; // milliseconds

const keyOf = (path) => new URL(`${path}?${encodeURIComponent(FILES[path].hash)}`, SCOPE).href;

/** The file, checked against its hash. */
async function download(path, onBytes) {
  const { hash, size, type } = FILES[path];
  const response = await fetch(new URL(path === "index.html" ? "./" : path, SCOPE), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  const headers = { "Content-Type": type };
  if (path === "index.html") return new Response(await response.blob(), { headers }); // Some hosts add to a page.
  const [bytes, stream] = [new Uint8Array(size), response.body.getReader()];
  for (let filled = 0, piece; (piece = (await stream.read()).value); ) {
    bytes.set(piece, filled);
    filled += piece.length;
    onBytes(piece.length);
  }
  // A host in the middle of a deployment may give files of two releases.
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (btoa(String.fromCharCode(...digest)) !== hash) throw new Error(`${path} is of another release.`);
  return new Response(bytes, { headers });
}

async function install() {
  const cache = await caches.open(CACHE);
  const total = Object.values(FILES).reduce((sum, file) => sum + file.size, 0);
  let [done, reported] = [0, 0];
  const onBytes = async (count) => {
    done += count;
    if (Date.now() - reported < REPORT_EVERY) return;
    reported = Date.now();
    for (const page of await clients.matchAll({ includeUncontrolled: true })) page.postMessage({ share: Math.min(done / total, 1) });
  };
  const keep = async (path) => {
    if (await cache.match(keyOf(path))) onBytes(FILES[path].size);
    else await cache.put(keyOf(path), await download(path, onBytes));
  };
  const large = (path) => FILES[path].size > LARGE;
  await Promise.all(Object.keys(FILES).filter((path) => !large(path)).map(keep));
  for (const path of Object.keys(FILES).filter(large)) await keep(path);
}

/** Files of older releases go, unless a still newer one is being kept beside this. */
async function activate() {
  const [cache, wanted] = [await caches.open(CACHE), new Set(Object.keys(FILES).map(keyOf))];
  const stale = registration.installing || registration.waiting ? [] : (await cache.keys()).filter(({ url }) => !wanted.has(url));
  await Promise.all(stale.map((request) => cache.delete(request)));
  await clients.claim();
}

/** What another app shares is posted here, as the manifest says. The page takes it from the cache.
 *
 * A share that holds no file, or that cannot be read or kept, sends the page to an address that says so.
 */
async function receive(request) {
  try {
    const file = (await request.formData()).get("picture");
    if (file?.size) {
      await caches.delete(SHARED);
      await (await caches.open(SHARED)).put(`${SCOPE}shared?${new URLSearchParams({ name: file.name })}`, new Response(file));
      return Response.redirect(SCOPE, 303);
    }
  } catch {}
  return Response.redirect(`${SCOPE}?shared=nothing`, 303);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", ({ data }) => data === "activate" && skipWaiting());
addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  const path = address.startsWith(SCOPE) ? address.slice(SCOPE.length) || "index.html" : null;
  if (request.method === "POST" && path === "share") event.respondWith(receive(request));
  else if (request.method === "GET" && Object.hasOwn(FILES, path)) {
    event.respondWith(caches.match(keyOf(path), { cacheName: CACHE }).then((kept) => kept ?? fetch(request)));
  }
});
