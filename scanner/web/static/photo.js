// What lies under a board: the user's picture, turned and cropped to one grid, or a clean grid. And the picture in small.

import { html, svg } from "./dom.js";
import { Pen, UNIT } from "./figures.js";
import { Transcript } from "./transcript.js";
import { boxAround } from "./zoom.js";

const MARGIN = 0.35; // cells of the photo around the grid
const THUMBNAIL = 112; // pixels

/** A lattice's whole numbers are the centres of pixels. */
export const pageImage = (href, { width, height }) =>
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

function framing(scan, lattice) {
  return lattice ? levelled(lattice) : { matrix: new DOMMatrix(), pen: null, bounds: [0, 0, scan.width, scan.height] };
}

/** The layout of a board for a puzzle as a magazine would print it. */
function cleanLayout(found, corrections = {}) {
  const pen = Pen.square(found.puzzle.rows, found.puzzle.cols);
  const bounds = boxAround(pen.lattice.flat(), MARGIN * UNIT);
  const paper = svg("rect", { x: bounds[0], y: bounds[1], width: bounds[2] - bounds[0], height: bounds[3] - bounds[1], fill: "#fff" });
  return { pen, bounds, picture: svg("g", { class: "clean" }, paper, ...new Transcript(found, corrections).figures(pen, true)) };
}

/** Lay a session's grid on a board: on the photo, with what the user has corrected, or else `clean` or typed. */
export function layOut(board, { picture, scan, layout, lattice, latest, corrections }, clean = false) {
  const found = latest?.found;
  const name = JSON.stringify([picture, clean, layout, Boolean(lattice), found?.file, corrections.clues]);
  return board.lay(name, picture && !clean ? "Your picture" : "Your puzzle", () => {
    if ((clean || !picture) && found) return cleanLayout(found, corrections);
    const { matrix, pen, bounds } = framing(scan, lattice);
    const photo = picture ? [svg("g", { transform: matrix }, pageImage(picture, scan))] : [];
    return { pen, bounds, picture: svg("g", {}, ...photo, ...(found ? new Transcript(found, corrections).patches(pen) : [])) };
  });
}

/** The whole page in small, with one grid marked. */
export function pageMap(href, scan, corners) {
  const attributes = { viewBox: `0 0 ${scan.width} ${scan.height}`, "aria-hidden": true };
  return svg("svg", attributes, ...(href ? [pageImage(href, scan)] : []), svg("polygon", { points: corners.join(" ") }));
}

/** A small square of one grid, from the Blob of its page, as a data URL. */
export async function thumbnail(picture, scan, lattice) {
  const { matrix, bounds } = framing(scan, lattice);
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
