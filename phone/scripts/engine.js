// The site's engine: the four functions of scanner/web/static/engine.js, whose place it takes, over a Web Worker.

import { Failure } from "./failure.js";
import { unreadable } from "./pictures.js";
import { Reader } from "./reader.js";

export const PRIVACY = "Pictures are read on this device, and never leave it.";

export const reader = new Reader();
let last = null; // the picture that a worker remembers: its `key`, and that `worker`

/** The [width, height] of a picture, upright. An <img> tells it without decoding. */
function sizeOf(file) {
  const image = new Image();
  return new Promise((resolve, reject) => {
    image.onload = () => resolve([image.naturalWidth, image.naturalHeight]);
    image.onerror = () => reject(unreadable(file));
    image.src = URL.createObjectURL(file);
  }).finally(() => URL.revokeObjectURL(image.src));
}

export async function read(file, page, watch) {
  const size = await sizeOf(file); // before any wait for the worker, so that a PDF is refused at once
  return reader.use(watch, "Reading the puzzle…", async (worker) => {
    const found = await worker.call("read", file, size);
    last = { key: Symbol(), worker };
    return { key: last.key, ...found };
  });
}

export function view(key, index, mode, question, watch) {
  return ask(key, watch, null, "view", index, mode, String(question));
}

export function drawn(key, index, mode, question, watch) {
  return ask(key, watch, "Drawing the picture…", "drawn", index, mode, String(question));
}

export function flat(key, index, watch) {
  return ask(key, watch, null, "flat", index);
}

function ask(key, watch, words, ...job) {
  return reader.use(watch, words, (worker) => {
    if (last?.key !== key || last.worker !== worker) throw new Failure("The picture must be read again.", { forgotten: true });
    return worker.call(...job);
  });
}
