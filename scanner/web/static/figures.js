// The figures that are drawn on a grid, and the pen that lays them through a lattice.

import { html, svg } from "./dom.js";

export const UNIT = 100; // the side of a cell in the drawing
const clamp = (value, most) => Math.min(Math.max(value, 0), most);

/** Makes figures in the rows and columns of a lattice of [x, y], following its perspective and curl. */
export class Pen {
  constructor(lattice) {
    this.lattice = lattice;
    this.rows = lattice.length - 1;
    this.cols = lattice[0].length - 1;
  }

  static square(rows, cols) {
    const line = (row) => Array.from({ length: cols + 1 }, (_, col) => [col * UNIT, row * UNIT]);
    return new Pen(Array.from({ length: rows + 1 }, (_, row) => line(row)));
  }

  get cells() {
    return Array.from({ length: this.rows * this.cols }, (_, n) => [Math.floor(n / this.cols), n % this.cols]);
  }

  has([row, col]) {
    return row >= 0 && col >= 0 && row < this.rows && col < this.cols;
  }

  /** The [x, y] of a grid position, which may be a fraction or lie outside the frame. */
  at(row, col) {
    const [r, c] = [clamp(Math.floor(row), this.rows - 1), clamp(Math.floor(col), this.cols - 1)];
    const between = (a, b, share) => a.map((value, axis) => value + (b[axis] - value) * share);
    const along = (line) => between(line[c], line[c + 1], col - c);
    return between(along(this.lattice[r]), along(this.lattice[r + 1]), row - r);
  }

  /** A path through each list of grid positions. */
  path(kind, lines, closed = false) {
    const d = lines.map((line) => `M${line.map((place) => this.at(...place)).join("L")}${closed ? "Z" : ""}`);
    return svg("path", { class: kind, d: d.join("") });
  }

  box(kind, [row, col], inset = 0.07) {
    const [near, far] = [inset, 1 - inset];
    const corners = [[near, near], [near, far], [far, far], [far, near]];
    return this.path(kind, [corners.map(([down, across]) => [row + down, col + across])], true);
  }

  /** An oval round a grid position, with radii in cells. */
  oval(kind, row, col, down, across = down) {
    const angles = Array.from({ length: 32 }, (_, n) => (n * Math.PI) / 16);
    return this.path(kind, [angles.map((a) => [row + down * Math.sin(a), col + across * Math.cos(a)])], true);
  }

  /** A ring round a cell, or round an edge. */
  ring(kind, [row, col, row2 = row, col2 = col]) {
    return this.oval(kind, (row + row2 + 1) / 2, (col + col2 + 1) / 2, row2 > row ? 0.26 : 0.55, col2 > col ? 0.26 : 0.55);
  }

  /** A dot clear of a number in the middle or top left of the cell. */
  dot(kind, [row, col]) {
    return this.oval(kind, row + 0.75, col + 0.75, 0.11);
  }

  cross(kind, [row, col]) {
    const stroke = (from, to) => [[row + 0.27, col + from], [row + 0.73, col + to]];
    return this.path(kind, [stroke(0.27, 0.73), stroke(0.73, 0.27)]);
  }

  /** Slanting lines across a cell. */
  hatch(kind, [row, col]) {
    const slant = (high, low) => [[row + high, col + low], [row + low, col + high]];
    return this.path(kind, [slant(0.04, 0.5), slant(0.04, 0.96), slant(0.5, 0.96)]);
  }

  /** A sign in a disc, in a corner that neither a clue nor a dot takes. */
  tag(kind, [row, col], sign) {
    return [this.oval(kind, row + 0.21, col + 0.79, 0.19), this.text("tag-sign", row + 0.21, col + 0.79, sign)];
  }

  text(kind, row, col, words) {
    const [x, y] = this.at(row, col);
    return svg("text", { class: kind, x, y, dy: "0.35em" }, words);
  }
}

/** Each figure has its own shape as well as its colour, and words for the key and for a screen reader. */
export const FIGURES = {
  shaded: ["shaded", (pen, cell) => [pen.box("shaded", cell)]],
  possible: ["shaded in this solution only", (pen, cell) => [pen.box("possible", cell)]],
  white: ["white", (pen, cell) => [pen.dot("white", cell)]],
  area: ["look here", (pen, cell) => [pen.box("area", cell, 0)]],
  shade: ["shade this", (pen, cell) => [pen.box("shaded now", cell)]],
  keep: ["keep this white", (pen, cell) => [pen.box("keep", cell), pen.dot("white", cell)]],
  because: ["the reason", (pen, cell) => [pen.box("because", cell, 0.1)]],
  becauseShaded: ["shading that matters", (pen, cell) => [pen.box("matters", cell, 0.1)]],
  ifShaded: ["supposed shaded", (pen, cell) => [pen.box("if-shaded", cell, 0.14)]],
  ifWhite: ["supposed white", (pen, [row, col]) => [pen.oval("if-white", row + 0.5, col + 0.5, 0.34)]],
  added: ["new in this line", (pen, cell) => [pen.box("added", cell, 0.04)]],
  recalled: ["white already", (pen, cell) => [pen.dot("mark hollow", cell)]],
  tried: ["what if shaded?", (pen, cell) => pen.tag("tag", cell, "?")],
  cutOff: ["cut off", (pen, cell) => [pen.hatch("hatch", cell)]],
  loop: ["a loop", (pen, [row, col]) => [pen.oval("loop", row + 1, col + 1, 0.14)]],
  breaks: ["breaks a rule", (pen, cell) => [pen.box("broken", cell, 0.04), ...pen.tag("tag alarm", cell, "!")]],
  erased: ["pencil taken back", (pen, cell) => [pen.box("erased", cell, 0.05)]],
  mistake: ["mistake", (pen, cell) => [pen.ring("mistake", cell), pen.cross("mistake", cell)]],
  clash: ["clashing clue", (pen, cell) => [pen.box("clash", cell)]],
  doubt: ["doubtful", (pen, place) => [pen.ring("doubt", place)]],
  repair: ["repaired by the rules", (pen, place) => [pen.ring("repair", place)]],
  unclear: ["unclear mark", (pen, cell) => [pen.box("doubt", cell)]],
  markShaded: ["your shading", (pen, [r, c]) => [pen.box("mark", [r + 0.26, c + 0.26], 0.35)]],
  markKept: ["your dot", (pen, cell) => [pen.dot("mark hollow", cell)]],
  chosen: ["chosen", (pen, cell) => [pen.box("chosen", cell, 0.03)]],
};

/** A small grid that teaches what a loop is: its unshaded cells are joined into a net, whose holes are numbered. */
export function examplePicture({ shading, loops }) {
  const pen = Pen.square(shading.length, shading[0].length);
  const isWhite = ([row, col]) => shading[row]?.[col] === ".";
  const middles = (cells) => cells.map(([row, col]) => [row + 0.5, col + 0.5]);
  const joins = pen.cells.flatMap(([row, col]) => [[[row, col], [row, col + 1]], [[row, col], [row + 1, col]]]);
  const hole = ([top, left, bottom, right]) => pen.path("hole", [middles([[top, left], [top, right], [bottom, right], [bottom, left]])], true);
  const label = `A small grid with ${loops.length} ${loops.length === 1 ? "loop" : "loops"}`;
  return svg(
    "svg",
    { class: "example", viewBox: `-2 -2 ${pen.cols * UNIT + 4} ${pen.rows * UNIT + 4}`, role: "img", "aria-label": label },
    ...pen.cells.map((cell) => pen.box("paper", cell, 0)),
    ...loops.map(hole),
    ...pen.cells.filter((cell) => !isWhite(cell)).map((cell) => pen.box("block", cell, 0.12)),
    pen.path("net", joins.filter((pair) => pair.every(isWhite)).map(middles)),
    ...loops.map(([top, left], index) => pen.text("", top + 0.85, left + 0.85, index + 1)),
  );
}

/** The line of the key that explains a figure. */
export function keyItem(name) {
  const [words, figure] = FIGURES[name];
  const pen = Pen.square(1, 1);
  const picture = svg("svg", { viewBox: "-12 -12 124 124", "aria-hidden": true }, pen.box("paper", [0, 0], 0));
  picture.append(...figure(pen, name === "loop" ? [-0.5, -0.5] : [0, 0]));
  return html("li", {}, picture, words);
}
