// Pictures in and out, which on the site is the browser's work: decoding, reducing, painting and encoding.
//
// A photo's pixels are the largest thing in memory. So each copy is freed as soon as it has served, and not when the
// garbage is next collected, and Python is given only the reduced copies that it asks for.

import { Failure } from "./failure.js";

const MOST_PIXELS = 4096 * 4096; // of a canvas on an iPhone; a larger picture is halved until it fits
const SHOWN_SIDE = 2600; // pixels, at most, of the picture on the page, as in scans.py
const STRIP = 128; // rows of pixels that are copied at a time

export const unreadable = (file) =>
  new Failure(
    `${file.name} is not a picture that this browser can open. For a TIFF or a HEIC file, ` +
      "take a screenshot of the puzzle, or run `shadescan solve FILE` on a computer.",
  );

const halvingsTo = (ratio) => Math.max(Math.ceil(Math.log2(ratio)), 0);
const halved = (size, times) => size.map((side) => Math.ceil(side / 2 ** times));
const sizeOf = (source) => [source.displayWidth ?? source.width, source.displayHeight ?? source.height];

/** Free a bitmap, a frame or a canvas. */
function free(source) {
  if (source.close) source.close();
  else source.width = source.height = 0;
}

function canvasOf(size) {
  return new OffscreenCanvas(...size).getContext("2d", { alpha: false, willReadFrequently: true });
}

/** Draw on white, as a picture may be transparent. */
function lay(context, source, ...box) {
  context.fillStyle = "#fff";
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.drawImage(source, ...box);
  return context.canvas;
}

const copyOf = (source, size) => lay(canvasOf(size), source, 0, 0, ...size);

async function jpegOf(canvas, quality) {
  return canvas.convertToBlob({ type: "image/jpeg", quality }).finally(() => free(canvas));
}

/** A huge JPEG is decoded at the smaller size, where the browser can do that, so that it is never whole in memory. */
async function decoded(file, size) {
  const times = halvingsTo(Math.sqrt((size[0] * size[1]) / MOST_PIXELS));
  const [resizeWidth, resizeHeight] = halved(size, times);
  if (!times) return createImageBitmap(file);
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first !== 0xff || second !== 0xd8 || !globalThis.ImageDecoder) {
    return createImageBitmap(file, { resizeWidth, resizeHeight, resizeQuality: "medium" });
  }
  // These sides come before the EXIF turn, and only their product counts.
  const decoder = new ImageDecoder({ data: file.stream(), type: "image/jpeg", desiredWidth: resizeWidth, desiredHeight: resizeHeight });
  const { image } = await decoder.decode().finally(() => decoder.close());
  const canvas = copyOf(image, [resizeWidth, resizeHeight]);
  free(image);
  return canvas;
}

/** An upright picture, and its halvings as they are needed. Close it after use. */
export class Picture {
  #copies;

  constructor(source) {
    this.#copies = [source];
    [this.width, this.height] = sizeOf(source);
    /** The halvings of the copy that the page shows. */
    this.shownAt = halvingsTo(Math.max(this.width, this.height) / SHOWN_SIDE);
  }

  /** `size` is the file's [width, height], upright. */
  static async of(file, size) {
    return new Picture(await decoded(file, size).catch(() => Promise.reject(unreadable(file))));
  }

  /** A white page of that [width, height]. */
  static blank(size) {
    const context = canvasOf(size);
    context.fillStyle = "#fff";
    context.fillRect(0, 0, ...size);
    return new Picture(context.canvas);
  }

  /** Write the RGB of the picture, halved so many times, into a Python buffer of that size. */
  fill(buffer, halvings) {
    const source = this.#copy(halvings);
    const [width, height] = sizeOf(source);
    const [strip, view] = [canvasOf([width, STRIP]), buffer.getBuffer("u8")];
    // Chromium frees a strip's pixels at once only if they are sent away, so they go to a port that is closed.
    const { port1: bin, port2: nowhere } = new MessageChannel();
    nowhere.close();
    for (let top = 0, to = 0, rgb = view.data; top < height; top += STRIP) {
      lay(strip, source, 0, -top);
      const { data } = strip.getImageData(0, 0, width, Math.min(STRIP, height - top));
      for (let from = 0; from < data.length; from += 4) {
        rgb[to++] = data[from];
        rgb[to++] = data[from + 1];
        rgb[to++] = data[from + 2];
      }
      bin.postMessage(null, [data.buffer]);
    }
    bin.close();
    view.release();
    free(strip.canvas);
  }

  /** A JPEG for the page. */
  shown() {
    const source = this.#copy(this.shownAt);
    return jpegOf(copyOf(source, sizeOf(source)), 0.82);
  }

  /** A JPEG of it with shapes on it: each a Patch or a Lettering of scanner/draw/shapes.py. It is closed by this. */
  painted(shapes) {
    const context = copyOf(this.#copies[0], [this.width, this.height]).getContext("2d");
    this.close();
    for (const shape of shapes) {
      const [red, green, blue, opacity] = shape.colour;
      context.fillStyle = `rgb(${red} ${green} ${blue} / ${opacity / 255})`;
      context.setTransform(1, 0, 0, 1, 0.5, 0.5); // A shape's whole numbers are the centres of pixels.
      if (shape.outlines) context.fill(new Path2D(shape.outlines.map((outline) => `M${outline.join("L")}Z`).join("")), "evenodd");
      else write(context, shape);
    }
    return jpegOf(context.canvas, 0.92);
  }

  close() {
    this.#copies.splice(0).forEach(free);
  }

  /** At half the size, a canvas takes the mean of four pixels, as the core does. */
  #copy(halvings) {
    return (this.#copies[halvings] ??= copyOf(this.#copy(halvings - 1), halved([this.width, this.height], halvings)));
  }
}

function write(context, { text, centre, along: [x, y], size, room }) {
  context.transform(x, y, -y, x, ...centre);
  Object.assign(context, { font: `600 ${size}px system-ui, sans-serif`, textAlign: "center" });
  context.fillText(text, 0, 0.36 * size, room);
}

/** A JPEG of a NumPy array in RGBA, which is then freed. */
export function encoded(array) {
  const view = array.getBuffer("u8clamped");
  const [height, width] = view.shape;
  const context = canvasOf([width, height]);
  context.putImageData(new ImageData(view.data.slice(), width, height), 0, 0);
  view.release();
  array.destroy();
  return jpegOf(context.canvas, 0.82);
}
