// Darkens a pale picture for the editor, where the user has to see its lines and numbers.

import { html } from "./dom.js";

const PALE = 90; // levels between the darkest and lightest print, under which a picture is darkened
const STRAYS = 0.005; // the share of pixels at each end that are taken for specks
const [GLANCE, LARGEST] = [400, 2600]; // pixels on the long side, to judge a picture and to show it

function pixelsOf(image, side) {
  const zoom = Math.min(side / Math.max(image.naturalWidth, image.naturalHeight), 1);
  const canvas = html("canvas", { width: Math.ceil(zoom * image.naturalWidth), height: Math.ceil(zoom * image.naturalHeight) });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return [context.getImageData(0, 0, canvas.width, canvas.height), context];
}

const greyAt = (data, at) => (data[at] + data[at + 1] + data[at + 2]) / 3;

/** A Blob of the picture in grey, with its levels spread from black to white; or null if it is not pale. */
async function darkened(href) {
  const image = html("img", { src: href });
  await image.decode();
  const [{ data: glance }] = pixelsOf(image, GLANCE);
  const levels = Uint8Array.from({ length: glance.length / 4 }, (_, n) => greyAt(glance, 4 * n)).sort();
  const [low, high] = [STRAYS, 1 - STRAYS].map((share) => levels[Math.floor(share * levels.length)]);
  if (high - low >= PALE || high === low) return null;
  const [pixels, context] = pixelsOf(image, LARGEST);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) data[at] = data[at + 1] = data[at + 2] = (255 * (greyAt(data, at) - low)) / (high - low);
  context.putImageData(pixels, 0, 0);
  return new Promise((resolve) => context.canvas.toBlob(resolve, "image/jpeg"));
}

/** A function from a picture's address to the address to show. `onReady` is called when that has become a darker copy's. */
export function legible(onReady) {
  let [original, copy] = [null, null];
  const take = (href, blob) => {
    if (!blob || href !== original) return;
    copy = URL.createObjectURL(blob);
    onReady();
  };
  return (href) => {
    if (href && href !== original) {
      URL.revokeObjectURL(copy);
      [original, copy] = [href, null];
      darkened(href).then((blob) => take(href, blob), () => {}); // If that fails, the picture is shown as it is.
    }
    return href && (copy ?? href);
  };
}
