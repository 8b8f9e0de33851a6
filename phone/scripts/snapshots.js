// Keeps a snapshot of Python's memory on the device, from which a later visit starts much sooner.
//
// It is made on the device, as it would add a quarter to the download. It is only ever a short cut: where the
// browser has no room for it, or has lost it, Python starts from nothing.

import { PYTHON_HASH } from "./release.js";

const CACHE = `shadescan snapshot ${new URL("../", import.meta.url)}`;
const KEY = new URL(`snapshot?${PYTHON_HASH}`, import.meta.url);

/** Its Response, or undefined. */
export async function keptSnapshot() {
  try {
    return await caches.match(KEY, { cacheName: CACHE });
  } catch {}
}

/** In place of any from an earlier release. */
export async function keepSnapshot(bytes) {
  try {
    await caches.delete(CACHE);
    await (await caches.open(CACHE)).put(KEY, new Response(bytes));
  } catch {}
}
