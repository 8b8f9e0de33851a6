// The site's engine: the functions of scanner/web/static/engine.js, whose place it takes, over a Web Worker.

import { Failure } from "./failure.js";
import { unreadable } from "./pictures.js";
import { Reader } from "./reader.js";

export const PRIVACY = "Pictures are read on this device, and never leave it.";

const MAX_TEXT = 10_000_000; // bytes, past which the core refuses puzzle text
const NO_PDFS = "The part that opens PDFs did not load. Connect, reload the page, and try again.";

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

/** The file as puzzle text, or null if it is none. Pictures have bytes near their start that no text has. */
async function textOf(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const decoder = new TextDecoder({ "255,254": "utf-16le", "254,255": "utf-16be" }[[first, second]] ?? "utf-8");
  const head = decoder.decode(await file.slice(0, 1024).arrayBuffer());
  if (/<svg|[\0-\x08\x0e-\x1a]/.test(head)) return null;
  return decoder.decode(await file.slice(0, MAX_TEXT + 1).arrayBuffer());
}

/** The worker's job that opens this page of the file. A file that is of no use is refused with no wait for the worker. */
async function jobFor(file, page, watch) {
  if ((await file.slice(0, 1024).text()).includes("%PDF-")) {
    watch.onProgress("Opening the PDF…");
    const { pdfPage } = await import("./pdfs.js").catch(() => Promise.reject(new Failure(NO_PDFS, { passing: true })));
    const { image, size, pageCount } = await pdfPage(file, page, watch.signal);
    return ["read", image, size, page, pageCount];
  }
  const text = await textOf(file);
  return text === null ? ["read", file, await sizeOf(file), 1, 1] : ["readText", text];
}

export async function read(file, page, watch) {
  const job = await jobFor(file, page, watch);
  return reader.use(watch, "Reading the puzzle…", async (worker) => {
    const found = await worker.call(...job);
    last = { key: Symbol(), worker };
    return { key: last.key, ...found };
  });
}

export function ask(key, name, body, watch) {
  return reader.use(watch, name === "drawn" ? "Drawing the picture…" : null, (worker) => {
    if (key && (last?.key !== key || last.worker !== worker)) throw new Failure("The picture must be read again.", { forgotten: true });
    return worker.call("ask", name, JSON.stringify(body));
  });
}

export function frame(key, name, bitmap, body, watch) {
  return reader.use(watch, null, async (worker) => ({ ...(await worker.call("frame", !key, name, bitmap, JSON.stringify(body))), key: true }));
}
