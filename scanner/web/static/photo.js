// The photo, turned and cropped to one puzzle, with the answer, a hint or the mistakes drawn on it.

import { Board, Pen, UNIT, cellsWith, placesOf, printedWords } from "./board.js";
import { $, svg } from "./dom.js";
import { cellName, code } from "./work.js";

const MARGIN = 0.95; // cells of the photo around the grid
const RULER = 0.48; // cells between the frame and the numbers of its rows and columns

/** A lattice's whole numbers are the centres of pixels. */
const pageImage = (scan) =>
  svg("image", { href: scan.picture, x: -0.5, y: -0.5, width: scan.width, height: scan.height, preserveAspectRatio: "none" });

/** The layout in which the grid's rows run level, and a cell is about UNIT wide. */
function closeUp(scan, lattice) {
  const [dx, dy] = [0, 1].map((axis) => lattice.reduce((sum, line) => sum + line.at(-1)[axis] - line[0][axis], 0));
  const zoom = (UNIT * lattice.length * (lattice[0].length - 1)) / Math.hypot(dx, dy);
  const matrix = new DOMMatrix().scale(zoom).rotate((-Math.atan2(dy, dx) * 180) / Math.PI);
  const { a, b, c, d } = matrix;
  const pen = new Pen(lattice.map((line) => line.map(([x, y]) => [a * x + c * y, b * x + d * y])));
  const [xs, ys] = [0, 1].map((axis) => pen.lattice.flat().map((point) => point[axis]));
  const [left, top] = [xs, ys].map((values) => Math.min(...values) - MARGIN * UNIT);
  const [right, bottom] = [xs, ys].map((values) => Math.max(...values) + MARGIN * UNIT);
  return { pen, view: [left, top, right - left, bottom - top], picture: svg("g", { transform: matrix }, pageImage(scan)) };
}

/** The whole page in small, with one grid marked. */
export function thumbnail(scan, lattice) {
  const corners = [lattice[0][0], lattice[0].at(-1), lattice.at(-1).at(-1), lattice.at(-1)[0]];
  const attributes = { viewBox: `0 0 ${scan.width} ${scan.height}`, "aria-hidden": true };
  return svg("svg", attributes, pageImage(scan), svg("polygon", { points: corners.join(" ") }));
}

/** Hints and mistakes name cells as r3c4, so the rows and columns are numbered. */
function rulers(pen) {
  const counts = (length) => Array.from({ length }, (_, n) => n);
  return [
    ...counts(pen.rows).map((row) => pen.text("ruler", row + 0.5, -RULER, row + 1)),
    ...counts(pen.cols).map((col) => pen.text("ruler", -RULER, col + 0.5, col + 1)),
  ];
}

/** "#", "o", or nothing where the solutions differ or there is none. */
function truthOf(found, [row, col]) {
  if (found.forced) return found.forced[row][col].replace(".", "");
  return found.solution?.[row][col].replace(".", "o") ?? "";
}

export function revealedWords(found, cell) {
  const truth = { "#": "is shaded", o: "stays white" }[truthOf(found, cell)] ?? "can be either";
  return `${cellName(cell)} ${truth}${found.status === "uncertain" ? ", if the reading is right" : ""}.`;
}

export function answerPlaces(found) {
  const shaded = cellsWith(found.solution, "#");
  return {
    shaded: shaded.filter((cell) => truthOf(found, cell) === "#"),
    possible: shaded.filter((cell) => truthOf(found, cell) !== "#"),
    white: cellsWith(found.forced, "o"),
    clash: found.conflict ?? [],
  };
}

/** Only what the user has asked to know: the hints so far, the mistakes, and the cells tapped. */
function coachingPlaces(pen, found, mode, work) {
  const step = found.steps?.[0];
  const taken = mode === "hint" ? work.taken : {};
  const known = (mark, sign) =>
    pen.cells.filter((cell) => taken[code(cell)] === mark || (work.revealed.has(code(cell)) && truthOf(found, cell) === sign));
  return {
    shaded: known("shaded", "#"),
    white: known("kept", "o"),
    because: step?.because ?? [],
    shade: step?.shade ?? [],
    keep: step?.keep ?? [],
    mistake: found.mistakes ?? [],
    unclear: found.finished ? [] : found.unsure_marks,
  };
}

export class Photo {
  #board;

  constructor(reveal) {
    this.#board = new Board($("photo"), { use: reveal });
  }

  /** Draw the page, or one grid of it with what was `found` there, if anything. The result is the key. */
  draw(scan, index, found, mode, work) {
    const lattice = scan.grids[index]?.lattice;
    const whole = () => ({ pen: null, view: [0, 0, scan.width, scan.height], picture: pageImage(scan) });
    this.#board.lay([scan.key, index].join(), "Your picture", () => (lattice ? closeUp(scan, lattice) : whole()));
    if (!found) {
      this.#board.clear();
      return [];
    }
    const { pen } = this.#board;
    const places = {
      ...(mode === "solve" ? answerPlaces(found) : coachingPlaces(pen, found, mode, work)),
      repair: placesOf(found.repairs),
      doubt: found.finished ? [] : placesOf(found.doubts),
    };
    const walls = new Set(found.walls.map(code));
    const describe = ([row, col]) => printedWords([row, col], found.puzzle.clues[row][col], (edge) => walls.has(code(edge)));
    const plain = mode === "solve" && found.status === "solved" && !found.repairs.length;
    const key = this.#board.draw(places, describe, plain ? [] : rulers(pen));
    return plain ? [] : key;
  }
}
