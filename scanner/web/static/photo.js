// The user's picture: turned and cropped to one grid for the board, or in small.

import { boxAround } from "./camera.js";
import { html, svg } from "./dom.js";
import { Pen, UNIT } from "./figures.js";

const MARGIN = 0.35; // cells of the photo around the grid
const THUMBNAIL = 112; // pixels

/** A lattice's whole numbers are the centres of pixels. */
const pageImage = (href, { width, height }) =>
  svg("image", { href, x: -0.5, y: -0.5, width, height, preserveAspectRatio: "none" });

/** The turn and zoom after which the grid's rows run level, and a cell is about UNIT wide; and the lattice then. */
function levelled(lattice) {
  const [dx, dy] = [0, 1].map((axis) => lattice.reduce((sum, line) => sum + line.at(-1)[axis] - line[0][axis], 0));
  const zoom = (UNIT * lattice.length * (lattice[0].length - 1)) / Math.hypot(dx, dy);
  const matrix = new DOMMatrix().scale(zoom).rotate((-Math.atan2(dy, dx) * 180) / Math.PI);
  const { a, b, c, d } = matrix;
  const pen = new Pen(lattice.map((line) => line.map(([x, y]) => [a * x + c * y, b * x + d * y])));
  return { matrix, pen, bounds: boxAround(pen.lattice.flat(), MARGIN * UNIT) };
}

function framing(scan, index) {
  const lattice = scan.grids[index]?.lattice;
  return lattice ? levelled(lattice) : { matrix: new DOMMatrix(), pen: null, bounds: [0, 0, scan.width, scan.height] };
}

/** The layout of a board for one grid of the picture at `href`, or for the whole page if there is no such grid. */
export function closeUp(href, scan, index) {
  const { matrix, pen, bounds } = framing(scan, index);
  return { pen, bounds, picture: svg("g", { transform: matrix }, pageImage(href, scan)) };
}

/** The whole page in small, with one grid marked. */
export function pageMap(href, scan, lattice) {
  const corners = [lattice[0][0], lattice[0].at(-1), lattice.at(-1).at(-1), lattice.at(-1)[0]];
  const attributes = { viewBox: `0 0 ${scan.width} ${scan.height}`, "aria-hidden": true };
  return svg("svg", attributes, pageImage(href, scan), svg("polygon", { points: corners.join(" ") }));
}

/** A small square of one grid, from the Blob of its page, as a data URL. */
export async function thumbnail(picture, scan, index) {
  const { matrix, bounds } = framing(scan, index);
  const [left, top, right, bottom] = bounds;
  const zoom = THUMBNAIL / Math.min(right - left, bottom - top);
  const canvas = html("canvas", { width: THUMBNAIL, height: THUMBNAIL });
  const [context, bitmap] = [canvas.getContext("2d", { willReadFrequently: true }), await createImageBitmap(picture)];
  context.imageSmoothingQuality = "high";
  context.setTransform(new DOMMatrix().scale(zoom).translate(-left, -top).multiply(matrix));
  context.drawImage(bitmap, 0, 0, scan.width, scan.height);
  const address = canvas.toDataURL("image/jpeg");
  bitmap.close();
  canvas.width = 0; // or it would hold the whole picture until the garbage is collected
  return address;
}
