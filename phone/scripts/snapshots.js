// Keeps snapshots of the memory of Python and of ONNX Runtime on the device, from which a later visit starts much sooner.
//
// They are made on the device, as they would add much to the download. They are only ever a short cut: where the
// browser has no room for one, or has lost it, that part starts from nothing. They lie in the site's private file
// system, which a worker reads faster than a cache.

import { VENDOR_HASH } from "./release.js";

const FOLDER = `shadescan ${encodeURIComponent(new URL("../", import.meta.url).pathname)}`;
const LABEL = 1024; // bytes of JSON at the start of a file. It is written last, so a part of a file never has one.

// Chromium never answers a call on a handle that is collected as garbage meanwhile.
const handles = [];
const held = (handle) => handles.push(handle) && handle;

/** What `act(file)` gives; or undefined if that fails, as it does while another tab has the file open. */
async function withFile(name, act) {
  try {
    const root = held(await navigator.storage.getDirectory());
    const folder = held(await root.getDirectoryHandle(FOLDER, { create: true }));
    const file = await held(await folder.getFileHandle(name, { create: true })).createSyncAccessHandle();
    try {
      return act(file);
    } finally {
      file.close();
    }
  } catch {}
}

/** The {memory, facts} that this release has kept under the name, or undefined. */
export const keptSnapshot = (name) =>
  withFile(name, (file) => {
    const label = new Uint8Array(LABEL);
    file.read(label, { at: 0 });
    const { hash, length, facts } = JSON.parse(new TextDecoder().decode(label));
    const memory = hash === VENDOR_HASH && new Uint8Array(length);
    return memory && file.read(memory, { at: LABEL }) === length ? { memory, facts } : undefined;
  });

export const keepSnapshot = (name, { memory, facts }) =>
  withFile(name, (file) => {
    file.truncate(0);
    if (file.write(memory, { at: LABEL }) !== memory.length) return file.truncate(0);
    file.flush();
    const label = JSON.stringify({ hash: VENDOR_HASH, length: memory.length, facts });
    file.write(new TextEncoder().encode(label.padEnd(LABEL)), { at: 0 });
  });
