// Draws a page of a PDF, with PDF.js. This module, and so PDF.js, is loaded only once a PDF has been chosen.

import { GlobalWorkerOptions, PasswordException, getDocument } from "../vendor/pdf.js";
import { Failure } from "./failure.js";
import { unpacked } from "./packs.js";

const VENDOR = new URL("../vendor/", import.meta.url);
const PIXELS_A_POINT = 300 / 72; // as in scanner/files/pdf.py
const LONG_SIDE = [2000, 4096]; // pixels; a canvas on an iPhone can be no larger

GlobalWorkerOptions.workerSrc = new URL("pdf.worker.js", VENDOR).href;

/** Gives PDF.js the character maps, fonts and picture decoders that it asks for. */
class BinaryDataFactory {
  #files;

  async fetch({ filename }) {
    const bytes = (await (this.#files ??= fetch(new URL("pdf.bin", VENDOR)).then(unpacked))).get(filename);
    if (!bytes) throw new Error(`The site holds no ${filename}.`);
    return bytes.slice();
  }
}

async function drawn(page) {
  const { width, height } = page.getViewport({ scale: 1 });
  const points = Math.max(width, height);
  const viewport = page.getViewport({ scale: Math.min(Math.max(points * PIXELS_A_POINT, LONG_SIDE[0]), LONG_SIDE[1]) / points });
  const size = [viewport.width, viewport.height].map((side) => Math.max(Math.round(side), 1));
  const canvas = new OffscreenCanvas(...size);
  try {
    await page.render({ canvas, viewport }).promise;
    return { image: await canvas.convertToBlob(), size };
  } finally {
    canvas.width = canvas.height = 0;
  }
}

/** The page with this number, from 1: {image, size, pageCount}, where `image` is a PNG. */
export async function pdfPage(file, number, signal) {
  const task = getDocument({ data: await file.arrayBuffer(), BinaryDataFactory, useWorkerFetch: false });
  const stop = () => task.destroy();
  signal.addEventListener("abort", stop);
  try {
    const pdf = await task.promise;
    if (number > pdf.numPages) throw new Failure(`There is no page ${number}: ${file.name} has ${pdf.numPages}.`);
    return { ...(await drawn(await pdf.getPage(number))), pageCount: pdf.numPages };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof Failure) throw error;
    if (error instanceof PasswordException) throw new Failure(`${file.name} is locked; save a copy without a password.`);
    throw new Failure(`${file.name} is damaged or cut short; download it again, or open it in a viewer and save it again.`);
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
  }
}
