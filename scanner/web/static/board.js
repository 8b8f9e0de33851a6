// The board: figures drawn through a lattice, over cells that a finger, a keyboard or a screen reader can reach.

import { html, svg } from "./dom.js";
import { cellName, code } from "./work.js";

export const UNIT = 100; // the side of a cell in the drawing
export const DIRECTIONS = { ArrowLeft: [0, -1], ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowDown: [1, 0] };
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

  text(kind, row, col, words) {
    const [x, y] = this.at(row, col);
    return svg("text", { class: kind, x, y, dy: "0.35em" }, words);
  }
}

/** Each figure has its own shape as well as its colour, and words for the key and for a screen reader. */
const FIGURES = {
  shaded: ["shaded", (pen, cell) => [pen.box("shaded", cell)]],
  possible: ["shaded in this solution only", (pen, cell) => [pen.box("possible", cell)]],
  white: ["white", (pen, cell) => [pen.dot("white", cell)]],
  shade: ["shade this", (pen, cell) => [pen.box("shaded now", cell)]],
  keep: ["keep this white", (pen, cell) => [pen.box("keep", cell), pen.dot("white", cell)]],
  because: ["the reason", (pen, cell) => [pen.box("because", cell, 0.1)]],
  mistake: ["mistake", (pen, cell) => [pen.ring("mistake", cell), pen.cross("mistake", cell)]],
  clash: ["clashing clue", (pen, cell) => [pen.box("clash", cell)]],
  doubt: ["doubtful", (pen, place) => [pen.ring("doubt", place)]],
  repair: ["repaired by the rules", (pen, place) => [pen.ring("repair", place)]],
  unclear: ["unclear mark", (pen, cell) => [pen.box("doubt", cell)]],
  markShaded: ["your shading", (pen, [r, c]) => [pen.box("mark", [r + 0.26, c + 0.26], 0.35)]],
  markKept: ["your dot", (pen, cell) => [pen.dot("mark hollow", cell)]],
};

function keyItem(name) {
  const [words, figure] = FIGURES[name];
  const pen = Pen.square(1, 1);
  const picture = svg("svg", { viewBox: "-12 -12 124 124", "aria-hidden": true }, pen.box("paper", [0, 0], 0));
  picture.append(...figure(pen, [0, 0]));
  return html("li", {}, picture, words);
}

export class Board {
  #root;
  #ink = svg("g", { "aria-hidden": true });
  #pointer = svg("g", { "aria-hidden": true });
  #cells = new Map();
  #layout = null;
  cursor = [0, 0];

  /** `acts` has `use(cell, event)` for a tap, Enter or Space, and may have `move(cell)` and `key(cell, event)`. */
  constructor(root, acts) {
    this.#root = root;
    root.addEventListener("click", (event) => {
      const place = event.target.dataset.cell;
      if (place) acts.use(JSON.parse(place), event);
    });
    root.addEventListener("focusin", ({ target }) => {
      if (!target.dataset.cell) return;
      this.#point(JSON.parse(target.dataset.cell));
      acts.move?.(this.cursor);
    });
    root.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (acts.key?.(this.cursor, event) || this.#key(event, acts)) event.preventDefault();
    });
  }

  /**
   * Lay out a puzzle, unless `layout` names the one that is there, whose cells then keep the focus.
   * `make` gives the `pen` (null for no cells), the `view` as [x, y, width, height], and the `picture`.
   */
  lay(layout, label, make) {
    if (layout === this.#layout) return;
    const { pen, view, picture } = make();
    [this.#layout, this.pen] = [layout, pen];
    this.#cells = new Map(pen?.cells.map((cell) => [code(cell), this.#cell(cell)]));
    const cells = [...this.#cells.values()];
    const rows = Array.from({ length: pen?.rows ?? 0 }, (_, row) =>
      svg("g", { role: "row" }, ...cells.slice(row * pen.cols, (row + 1) * pen.cols)),
    );
    picture.setAttribute("aria-hidden", true);
    this.clear();
    this.#pointer.replaceChildren();
    this.#root.replaceChildren(picture, this.#pointer, this.#ink, ...rows);
    this.#root.setAttribute("viewBox", view.join(" "));
    this.#root.setAttribute("role", pen ? "grid" : "img");
    this.#root.setAttribute("aria-label", label);
    this.#root.style.setProperty("--aspect", view[2] / view[3]);
    this.#root.style.setProperty("--cols", pen?.cols ?? 1);
    if (pen) this.#point(pen.has(this.cursor) ? this.cursor : [0, 0]);
  }

  /**
   * Draw `places`, which maps names of FIGURES to cells or edges, over the elements `under`.
   * `describe(cell)` gives the words for what is printed there. The result is the items of the key.
   */
  draw(places, describe, under = []) {
    const used = Object.entries(places).filter(([, list]) => list.length);
    const words = new Map(this.pen.cells.map((cell) => [code(cell), [cellName(cell), ...describe(cell)]]));
    for (const [name, list] of used) {
      for (const [row, col, row2] of list) {
        const edge = row2 === undefined ? "" : row2 > row ? "edge below " : "edge on the right ";
        words.get(code([row, col])).push(edge + FIGURES[name][0]);
      }
    }
    for (const [name, cell] of this.#cells) cell.setAttribute("aria-label", words.get(name).join(", "));
    const figures = used.flatMap(([name, list]) => list.flatMap((place) => FIGURES[name][1](this.pen, place)));
    this.#ink.replaceChildren(...under, ...figures);
    return used.map(([name]) => keyItem(name));
  }

  clear() {
    if (this.pen) this.draw({}, () => []);
    else this.#ink.replaceChildren();
  }

  focus(cell = this.cursor) {
    this.#cells.get(code(cell))?.focus();
  }

  #cell(cell) {
    const element = this.pen.box("cell", cell, 0);
    element.setAttribute("role", "gridcell");
    element.setAttribute("tabindex", -1);
    element.dataset.cell = JSON.stringify(cell);
    return element;
  }

  /** The Tab key stops at one cell only. */
  #point(cell) {
    this.#cells.get(code(this.cursor))?.setAttribute("tabindex", -1);
    this.#cells.get(code(cell)).setAttribute("tabindex", 0);
    this.#pointer.replaceChildren(this.pen.box("cursor", cell, 0.11));
    this.cursor = cell;
  }

  #key(event, acts) {
    const [row, col] = this.cursor;
    const leaps = { Home: [0, -col], End: [0, this.pen.cols - 1 - col] };
    const step = DIRECTIONS[event.key] ?? leaps[event.key];
    if (step) this.focus([row + step[0], col + step[1]]);
    else if (event.key === "Enter" || event.key === " ") acts.use(this.cursor, event);
    else return false;
    return true;
  }
}

/** Where the report's `doubts` or `repairs` lie. */
export const placesOf = (doubts) => doubts.map((doubt) => doubt.cell ?? doubt.edge);

/** The cells that have `sign` in rows such as a solution's. */
export function cellsWith(rows, sign) {
  return (rows ?? []).flatMap((line, row) => [...line].flatMap((each, col) => (each === sign ? [[row, col]] : [])));
}

/** What a screen reader is told of a cell's clue and of its walls. `isWall` takes an edge. */
export function printedWords([row, col], clue, isWall) {
  return [
    ...(clue === null ? [] : [clue === "?" ? "hidden number" : `number ${clue}`]),
    ...(isWall([row, col, row, col + 1]) ? ["wall on the right"] : []),
    ...(isWall([row, col, row + 1, col]) ? ["wall below"] : []),
  ];
}
