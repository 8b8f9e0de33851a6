// The board: figures over a picture, in cells that a finger, a keyboard or a screen reader can reach.

import { button, html, icon, svg } from "./dom.js";
import { FIGURES, UNIT, keyItem } from "./figures.js";
import { DIRECTIONS, cellName, code } from "./places.js";
import { Zoom, boxAround } from "./zoom.js";

const LABEL_GAP = 19; // pixels that the number of a row or column needs
const CONTEXT = 0.8; // cells that are shown round those in question

export class Board {
  #svg = svg("svg", { class: "board" });
  #ink = svg("g", { "aria-hidden": true });
  #pointer = svg("g", { "aria-hidden": true });
  #rulers = ["columns", "rows"].map((name) => html("div", { class: `ruler ${name}`, "aria-hidden": true }));
  #cells = new Map();
  #layers = new Map(); // by the name of a figure: its `group`, and the elements that are `drawn` in it, by place
  #under = svg("g");
  #over = svg("g");
  #said = new Map(); // what the label of each cell says of its figures
  #printed = null; // the last `describe`, and its `words` for each cell
  #layout = null;
  #inQuestion = [];
  #zoom;
  /** What to put in the page. It takes the room that it is given. */
  element = html("div", { class: "stage" }, ...this.#rulers, html("div", { class: "window" }, this.#svg));
  /** To put beside the board, since on it the button would cover a cell. */
  zoomButton = button({ class: "small zoom", hidden: "" }, () => this.#switchZoom());
  cursor = [0, 0];

  /**
   * `acts` has `use(cell, event)` for a tap, Enter or Space. It may have `move(cell)`, `key(cell, event)`, and
   * `drag(event)`, which is the `takeDrag` of zoom.js.
   */
  constructor(acts) {
    this.#zoom = new Zoom(this.#svg, () => this.#moved(), acts.drag);
    this.#svg.addEventListener("click", (event) => {
      const place = event.target.dataset.cell;
      if (place) acts.use(JSON.parse(place), event);
    });
    // A drag that starts on a cell must not choose it.
    this.#svg.addEventListener("mousedown", (event) => event.preventDefault());
    this.#svg.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (acts.key?.(this.cursor, event) || this.#key(event, acts)) event.preventDefault();
    });
    for (const name of ["focusin", "point"]) {
      this.element.addEventListener(name, ({ target }) => {
        if (!target.dataset.cell) return;
        this.#point(JSON.parse(target.dataset.cell));
        acts.move?.(this.cursor);
      });
    }
  }

  /** Whether its cells are large enough for a finger. */
  get readable() {
    return this.#zoom.readable;
  }

  /** Whether only a part of it is in view. */
  get zoomed() {
    return this.#zoom.zoomed;
  }

  /**
   * Lay out a puzzle, unless `layout` names the one that is there. The result says whether it is new.
   * `make` gives the `pen` (null for no cells), the `bounds` as [left, top, right, bottom], and the `picture`.
   */
  lay(layout, label, make) {
    if (layout === this.#layout) return false;
    const { pen, bounds, picture } = make();
    [this.#layout, this.pen, this.#inQuestion] = [layout, pen, []];
    this.#cells = new Map(pen?.cells.map((cell) => [code(cell), this.#cell(cell)]));
    const cells = [...this.#cells.values()];
    const rows = Array.from({ length: pen?.rows ?? 0 }, (_, row) =>
      svg("g", { role: "row" }, ...cells.slice(row * pen.cols, (row + 1) * pen.cols)),
    );
    picture.setAttribute("aria-hidden", true);
    for (const kept of [this.#layers, this.#said]) kept.clear();
    this.#printed = null;
    this.#ink.replaceChildren();
    this.#pointer.replaceChildren();
    this.#svg.replaceChildren(picture, this.#pointer, this.#ink, ...rows);
    this.#svg.setAttribute("role", pen ? "grid" : "img");
    this.#svg.setAttribute("aria-label", label);
    this.element.classList.toggle("bare", !pen);
    [pen?.cols ?? 0, pen?.rows ?? 0].forEach((length, axis) =>
      this.#rulers[axis].replaceChildren(...Array.from({ length }, (_, n) => html("span", {}, n + 1))),
    );
    if (pen) this.#point([0, 0]);
    this.#zoom.reset(bounds);
    return true;
  }

  /**
   * Draw `places`, which maps names of FIGURES to cells or edges, and give the items of the key.
   * `describe(cell)` gives the words for what is printed there. The elements `under` go beneath the figures, and
   * those `over` on top. Only what has changed is touched, as a move on a large grid must show at once.
   */
  draw(places, { describe = () => [], under = [], over = [] } = {}) {
    if (!this.pen) return [];
    const used = Object.entries(places).filter(([, list]) => list.length);
    this.#label(used, describe);
    this.#under.replaceChildren(...under);
    this.#over.replaceChildren(...over);
    const groups = [this.#under, ...used.map(([name, list]) => this.#layer(name, list)), this.#over];
    for (const group of [...this.#ink.children]) if (!groups.includes(group)) group.remove();
    groups.forEach((group, index) => this.#ink.children[index] === group || this.#ink.insertBefore(group, this.#ink.children[index] ?? null));
    return used.filter(([name]) => name !== "chosen").map(([name]) => keyItem(name));
  }

  /** Slide as little as brings a cell into view. */
  keepInView(cell) {
    this.#zoom.keep(this.#boxOf([cell], CONTEXT));
  }

  /** Bring cells or edges into view at a readable size, or with none the whole grid. The rulers stress them if `asked`. */
  lookAt(places, asked = true) {
    this.#inQuestion = asked ? places : [];
    this.#zoom.aim(places.length ? this.#boxOf(places, CONTEXT) : null);
  }

  /** Move the cursor to a cell, if there is such a one, and keep it in view. */
  goTo(cell) {
    this.focus(cell);
    this.keepInView(this.cursor);
  }

  /** Put the cursor, and the keyboard's focus, on a cell. */
  focus(cell = this.cursor) {
    const element = this.#cells.get(code(cell));
    element?.focus({ preventScroll: true });
    element?.dispatchEvent(new Event("point", { bubbles: true })); // A window in the background gets no focusin.
  }

  /** The [x, y] in the drawing of a click. */
  positionOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#svg.getScreenCTM().inverse());
    return [x, y];
  }

  /** Tell a screen reader what is printed and drawn in each cell. */
  #label(used, describe) {
    if (describe !== this.#printed?.describe) {
      const words = new Map(this.pen.cells.map((cell) => [code(cell), [cellName(cell), ...describe(cell)].join(", ")]));
      this.#printed = { describe, words };
      this.#said.clear();
    }
    const drawn = new Map();
    for (const [name, list] of used) {
      for (const [row, col, row2] of list) {
        const edge = row2 === undefined ? "" : row2 > row ? "edge below " : "edge on the right ";
        const [cell, words] = [code([row, col]), `, ${edge}${FIGURES[name][0]}`];
        const before = drawn.get(cell) ?? "";
        if (!before.endsWith(words)) drawn.set(cell, before + words);
      }
    }
    for (const [cell, element] of this.#cells) {
      const words = drawn.get(cell) ?? "";
      if (words === this.#said.get(cell)) continue;
      element.setAttribute("aria-label", this.#printed.words.get(cell) + words);
      this.#said.set(cell, words);
    }
  }

  /** The group that holds one kind of figure, at just these places. */
  #layer(name, list) {
    const { group, drawn } = this.#layers.get(name) ?? { group: svg("g"), drawn: new Map() };
    const wanted = new Map(list.map((place) => [code(place), place]));
    for (const [key, elements] of drawn) {
      if (wanted.has(key)) continue;
      for (const element of elements) element.remove();
      drawn.delete(key);
    }
    for (const [key, place] of wanted) {
      if (drawn.has(key)) continue;
      drawn.set(key, FIGURES[name][1](this.pen, place));
      group.append(...drawn.get(key));
    }
    this.#layers.set(name, { group, drawn });
    return group;
  }

  #switchZoom() {
    const places = this.#inQuestion.length ? this.#inQuestion : [this.cursor];
    this.#zoom.aim(this.#zoom.zoomed ? null : this.#boxOf(places, CONTEXT), true);
  }

  #boxOf(places, margin) {
    const corners = ([row, col, row2 = row, col2 = col]) => [this.pen.at(row, col), this.pen.at(row2 + 1, col2 + 1)];
    return boxAround(places.flatMap(corners), margin * UNIT);
  }

  #cell(cell) {
    const element = this.pen.box("cell", cell, 0);
    element.setAttribute("role", "gridcell");
    element.setAttribute("tabindex", -1);
    element.setAttribute("aria-label", cellName(cell));
    element.dataset.cell = JSON.stringify(cell);
    return element;
  }

  /** The Tab key stops at one cell only. */
  #point(cell) {
    this.#cells.get(code(this.cursor))?.setAttribute("tabindex", -1);
    this.#cells.get(code(cell)).setAttribute("tabindex", 0);
    this.#pointer.replaceChildren(this.pen.box("cursor", cell, 0.08));
    this.cursor = cell;
  }

  #key(event, acts) {
    const [row, col] = this.cursor;
    const leaps = { Home: [0, -col], End: [0, this.pen.cols - 1 - col] };
    const step = DIRECTIONS[event.key] ?? leaps[event.key];
    if (step) this.goTo([row + step[0], col + step[1]]);
    else if (event.key === "Enter" || event.key === " ") acts.use(this.cursor, event);
    else return false;
    return true;
  }

  #moved() {
    const { zoomed, readable } = this.#zoom;
    const label = zoomed ? "Show the whole grid" : "Zoom in";
    this.zoomButton.hidden = !this.pen || (!zoomed && readable);
    if (this.zoomButton.title !== label) this.zoomButton.replaceChildren(icon(zoomed ? "whole" : "closer"));
    this.zoomButton.title = this.zoomButton.ariaLabel = label;
    if (this.pen) for (const axis of [0, 1]) this.#number(axis);
  }

  /**
   * Set the numbers of a ruler; where cells are small, only every few. A photo's lines are not parallel, so each is
   * set level with the cells in question, or else with where its line comes into view.
   */
  #number(axis) {
    const { view, pose } = this.#zoom;
    const at = (line, depth) => (axis ? this.pen.at(line + 0.5, depth) : this.pen.at(depth, line + 0.5));
    const depths = axis ? this.pen.cols : this.pen.rows;
    const every = [1, 2, 5].find((count) => count * UNIT * pose.scale >= LABEL_GAP) ?? 10;
    const asked = this.#inQuestion;
    const level = asked.length ? asked.reduce((sum, place) => sum + place[axis] + 0.5, 0) / asked.length : 0;
    const lines = new Set(asked.map((place) => place[1 - axis]));
    [...this.#rulers[axis].children].forEach((label, line) => {
      let depth = level;
      const beyond = (deep) => at(line, deep)[1 - axis] - view[1 - axis];
      while (depth < depths && beyond(depth + 1) < 0) depth++;
      while (depth > 0 && beyond(depth - 1) > view[3 - axis]) depth--;
      label.classList.toggle("asked", lines.has(line));
      label.hidden = (line + 1) % every !== 0;
      label.style[axis ? "top" : "left"] = `${(at(line, depth)[axis] - view[axis]) * pose.scale}px`;
    });
  }
}
