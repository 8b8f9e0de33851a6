// The engine, which reads and solves: here, the server. The site has a Web Worker behind the same functions.
//
// Each takes a `watch` last: {signal, onProgress(words, share)}, where `share` is left out if it is not known.
// Each throws a Failure, or the signal's reason.
// Every address is relative, so each carries the token that the page's own address has.

import { jpegOfFrame } from "./camera-stream.js";
import { Failure } from "./failure.js";

export const PRIVACY = "Pictures are read on your own computer. Recent ones are kept in this browser, and nowhere else.";

const MAX_UPLOAD = 50_000_000; // bytes, as in uploads.py
const GONE = 410;
const FINAL = [400, 413, 422]; // statuses that blame the request itself, so that it can never succeed
const UNREACHABLE = "Shadescan cannot be reached. Check that it is still running, and that you are on its network.";

/** One page of a file: {key, scan, picture}. `scan` is the JSON of `views.scan_view`, and `picture` a Blob to show, or null for text. */
export async function read(file, page, { signal, onProgress }) {
  if (file.size > MAX_UPLOAD) {
    throw new Failure(`${file.name} is over the limit of ${MAX_UPLOAD / 1e6} MB; make a smaller copy.`);
  }
  const onUpload = (share) => (share < 1 ? onProgress("Sending the picture…", share) : onProgress("Reading the puzzle…"));
  const upload = () => {
    onUpload(0);
    return send("POST", `scans/pages/${page}?${new URLSearchParams({ name: file.name })}`, file, signal, onUpload);
  };
  const turn = () => {
    onUpload(1);
    return send("POST", `scans/${keys.get(file)}/pages/${page}`, null, signal).catch((error) => {
      if (error.forgotten) return upload();
      throw error;
    });
  };
  const { key, ...scan } = await json(await (keys.has(file) ? turn() : upload()));
  if (scan.typed) return { key, scan, picture: null };
  keys.set(file, key);
  return { key, scan, picture: await send("GET", `scans/${key}/shown.jpg`, null, signal) };
}

/** One of the requests in scanner/web/requests.py: its JSON, or a JPEG as a Blob. `key` is null if it needs no file. */
export async function ask(key, name, body, { signal }) {
  const request = new Blob([JSON.stringify(body)], { type: "application/json" });
  const reply = await send("POST", key ? `scans/${key}/${name}` : `requests/${name}`, request, signal);
  return reply.type === "image/jpeg" ? reply : json(reply);
}

/** One of the requests in scanner/web/frames.py, about an ImageBitmap: its JSON, and with a `trailer` the frame's JPEG as `photo`.
 *
 * `key` is null for the first frame, and then the one in the last reply.
 */
export async function frame(key, name, bitmap, body, { signal }) {
  const photo = await jpegOfFrame(bitmap);
  const query = new URLSearchParams({ key: key ?? "", body: JSON.stringify(body) });
  return { ...(await json(await send("POST", `frames/${name}?${query}`, photo, signal))), photo };
}

const keys = new WeakMap(); // of each file's last page, so that another page needs no second upload
const json = async (blob) => JSON.parse(await blob.text());

/** XMLHttpRequest, since fetch does not tell how far an upload has come. */
function send(method, address, body, signal, onUpload) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open(method, address);
    request.responseType = "blob";
    if (onUpload) request.upload.onprogress = ({ loaded, total }) => onUpload(loaded / total);
    request.onerror = request.onabort = () => reject(signal.reason ?? new Failure(UNREACHABLE, { passing: true }));
    request.onload = () => (request.status === 200 ? resolve(request.response) : failure(request).then(reject));
    signal.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}

async function failure({ response, status }) {
  // What is not a report comes from something in between, such as a proxy.
  const report = await json(response).catch(() => null);
  const kind = { passing: !report || !FINAL.includes(status), forgotten: status === GONE };
  return new Failure(report?.error ?? `${UNREACHABLE} (HTTP ${status})`, kind);
}
