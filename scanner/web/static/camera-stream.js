// The device's camera: turning it on and off, its torch, and its frames.

import { Failure } from "./failure.js";

const LARGEST = { width: { ideal: 4096 }, height: { ideal: 3072 } }; // A browser gives the nearest size that it has.
const REFUSED = "The camera was not allowed. Allow it in the browser’s settings for this site, or choose a picture.";
const MISSING = "No camera was found. Choose a picture instead.";
const BUSY = "The camera cannot be used now, perhaps as another app has it. Close that app, or choose a picture.";
const WHY = { NotAllowedError: REFUSED, SecurityError: REFUSED, NotFoundError: MISSING, OverconstrainedError: MISSING };

/** Over plain HTTP, a browser gives the camera only to a page from the same device. */
export const mayUseCamera = Boolean(navigator.mediaDevices?.getUserMedia);

/** Show the rear camera in `video` until `signal` is aborted. `onLost(failure)` is called if it ends sooner. */
export async function startCamera(video, signal, onLost) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", ...LARGEST } }).catch((error) => {
    throw new Failure(WHY[error.name] ?? BUSY);
  });
  const [track] = stream.getVideoTracks();
  const stop = () => {
    track.stop();
    if (video.srcObject === stream) video.srcObject = null;
  };
  if (signal.aborted) stop(); // The user left while the browser was asking.
  signal.throwIfAborted();
  signal.addEventListener("abort", stop);
  track.addEventListener("ended", () => onLost(new Failure(BUSY)), { signal });
  video.srcObject = stream;
  await video.play().catch(() => Promise.reject(new Failure(BUSY)));
  return {
    hasTorch: [track.getCapabilities?.().torch].flat().includes(true),
    setTorch: (torch) => track.applyConstraints({ ...track.getConstraints(), advanced: [{ torch }] }),
  };
}

/** An ImageBitmap of what the video shows now, at most `longest` pixels long. */
export function frameOf(video, longest = Infinity) {
  const zoom = longest / Math.max(video.videoWidth, video.videoHeight);
  if (zoom >= 1) return createImageBitmap(video);
  const [resizeWidth, resizeHeight] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * zoom));
  return createImageBitmap(video, { resizeWidth, resizeHeight, resizeQuality: "medium" });
}

export function jpegOfFrame(bitmap) {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d", { alpha: false }).drawImage(bitmap, 0, 0);
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 }).finally(() => (canvas.width = canvas.height = 0));
}
