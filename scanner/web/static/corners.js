// The whole page, with a handle on each corner of a grid. A magnifier shows what is under the finger.

import { button, html, icon, svg } from "./dom.js";
import { distance } from "./outlines.js";
import { pageImage } from "./photo.js";
import { DIRECTIONS } from "./places.js";
import { Zoom, boxAround } from "./zoom.js";

const NAMES = ["Top left corner", "Top right corner", "Bottom right corner", "Bottom left corner"];
const PAGE_SIDE = 2400; // units of the drawing
const BEYOND = 0.08; // of the page: the room round it, since a corner may lie outside
const AROUND = 0.5; // of the grid: how much is shown round it at first
const CLOSE = 0.15; // likewise, when zoomed in
const LENS = 116; // pixels across, as in editor.css
const POWER = 3;
const STEP = 3; // pixels on the screen that an arrow key moves a corner; with Shift, ten times as many

/** The map from the unit square to four corners, in perspective. It takes shares down and across. */
function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [sx, sy, turn] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3, (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)];
  const [g, h] = [(sx * (y3 - y2) - (x3 - x2) * sy) / turn, ((x1 - x2) * sy - sx * (y1 - y2)) / turn];
  const along = (a, b, d, v, u) => ((b - a + g * b) * u + (d - a + h * d) * v + a) / (g * u + h * v + 1);
  return (v, u) => [along(x0, x1, x3, v, u), along(y0, y1, y3, v, u)];
}

/** Whether the corners go clockwise round a shape with no dent. */
export function isConvex(corners) {
  return corners.every(([x, y], n) => {
    const [[xa, ya], [xb, yb]] = [corners.at(n - 2), corners.at(n - 1)];
    return (xb - xa) * (y - yb) > (yb - ya) * (x - xb);
  });
}

function evenLattice(corners, [rows, cols]) {
  const at = perspective(corners);
  return Array.from({ length: rows + 1 }, (_, row) => Array.from({ length: cols + 1 }, (_, col) => at(row / rows, col / cols)));
}

const pathOf = (lines) => lines.map((line) => `M${line.join("L")}`).join("");

/** The page with a grid's lines on it. */
class Drawing {
  #lines = svg("path", { class: "placed" });
  #frame = svg("path", { class: "placed frame" });
  element = svg("g");

  lay(page, matrix) {
    this.element.setAttribute("transform", matrix);
    this.element.replaceChildren(pageImage(page.href, page), this.#lines, this.#frame);
  }

  draw(lattice) {
    const [across, down] = [lattice, lattice[0].map((_, col) => lattice.map((line) => line[col]))];
    this.#lines.setAttribute("d", pathOf([...across.slice(1, -1), ...down.slice(1, -1)]));
    this.#frame.setAttribute("d", pathOf([across[0], across.at(-1), down[0], down.at(-1)]));
  }
}

export class Corners {
  #onMove;
  #drawings = [new Drawing(), new Drawing()];
  #svg = svg("svg", { class: "board", role: "img", "aria-label": "The page" }, this.#drawings[0].element);
  #lens = svg("svg", { "aria-hidden": true }, this.#drawings[1].element);
  #magnifier = html("div", { class: "magnifier", hidden: "" }, this.#lens);
  #handles = NAMES.map((name, n) => this.#handle(name, n));
  #window = html("div", { class: "window" }, this.#svg, ...this.#handles, this.#magnifier);
  #zoom = new Zoom(this.#svg, () => this.#moved());
  #matrix = new DOMMatrix(); // from the page's pixels to the drawing
  #laid = null;
  #bounds;
  #corners = [];
  element = html("div", { class: "stage bare corners" }, this.#window);
  zoomButton = button({ class: "small zoom" }, () => (this.#zoom.zoomed ? this.#zoom.aim(null) : this.#frame(CLOSE, true)));

  /** `onMove(corners, goesOn)` takes the new corners. It `goesOn` with the same drag, or the same run of keys. */
  constructor(onMove) {
    this.#onMove = onMove;
  }

  /**
   * Show `page`, which is {href, width, height}, so that the grid is about upright. Its lines are those of `lattice`,
   * or else spread evenly for `size`, or else left out. `name` tells this grid from others.
   */
  show({ name, page, corners, size, lattice, dragged }) {
    const moved = String(corners) !== String(this.#corners);
    this.#corners = corners;
    const [dx, dy] = [0, 1].map((axis) => corners[1][axis] - corners[0][axis] + corners[2][axis] - corners[3][axis]);
    const quarters = Math.round((2 * Math.atan2(dy, dx)) / Math.PI) & 3;
    const laid = [name, page.href, quarters].join();
    if (laid !== this.#laid && !dragged) this.#lay(page, quarters, laid);
    else if (moved && !dragged && !this.#zoom.holds(this.#box(0))) this.#frame(CLOSE, true);
    const plain = [[corners[0], corners[1]], [corners[3], corners[2]]];
    const lines = lattice ?? (size && isConvex(corners) ? evenLattice(corners, size) : plain);
    for (const drawing of this.#drawings) drawing.draw(lines);
    this.#moved();
  }

  focus() {
    this.#handles[0].focus({ preventScroll: true });
  }

  #lay(page, quarters, laid) {
    const { width, height } = page;
    [this.#laid, this.#matrix] = [laid, new DOMMatrix().scale(PAGE_SIDE / Math.max(width, height)).rotate(-90 * quarters)];
    for (const drawing of this.#drawings) drawing.lay(page, this.#matrix);
    this.#bounds = boxAround([[0, 0], [width, height], ...this.#corners].map((point) => this.#drawn(point)), BEYOND * PAGE_SIDE);
    this.#zoom.reset(this.#bounds);
    this.#frame(AROUND);
  }

  #box(margin) {
    const points = this.#corners.map((point) => this.#drawn(point));
    return boxAround(points, (margin * distance(points[0], points[2])) / Math.SQRT2);
  }

  #frame(margin, glide) {
    this.#zoom.frame(this.#box(margin).map((side, n) => (n < 2 ? Math.max : Math.min)(side, this.#bounds[n])), glide);
  }

  #drawn([x, y]) {
    const point = this.#matrix.transformPoint({ x, y });
    return [point.x, point.y];
  }

  /** Where a point of the page is in the window, in pixels. */
  #onScreen(point) {
    const { view, pose } = this.#zoom;
    return this.#drawn(point).map((value, axis) => (value - view[axis]) * pose.scale);
  }

  #moved() {
    this.#corners.forEach((corner, n) => {
      const [left, top] = this.#onScreen(corner);
      Object.assign(this.#handles[n].style, { left: `${left}px`, top: `${top}px` });
    });
    const label = this.#zoom.zoomed ? "Show the whole page" : "Zoom in";
    if (this.zoomButton.title !== label) this.zoomButton.replaceChildren(icon(this.#zoom.zoomed ? "whole" : "closer"));
    this.zoomButton.title = this.zoomButton.ariaLabel = label;
  }

  /** Put a corner at a place in the window, or as near as the window and the room round the page allow. */
  #put(n, place, goesOn) {
    const { view, pose } = this.#zoom;
    const [x, y] = place.map((pixels, axis) => {
      const [least, most] = [Math.max(view[axis], this.#bounds[axis]), Math.min(view[axis] + view[axis + 2], this.#bounds[axis + 2])];
      return Math.min(Math.max(view[axis] + pixels / pose.scale, least), most);
    });
    const point = this.#matrix.inverse().transformPoint({ x, y });
    this.#onMove(this.#corners.with(n, [point.x, point.y].map((value) => Math.round(10 * value) / 10)), goesOn);
    this.#magnify(n);
  }

  /** The magnifier stands above the finger, or beside it where there is no room above. */
  #magnify(n) {
    const [[x, y], [left, top]] = [this.#drawn(this.#corners[n]), this.#onScreen(this.#corners[n])];
    const [side, { clientWidth }] = [LENS / (POWER * this.#zoom.pose.scale), this.#window];
    this.#lens.setAttribute("viewBox", [x - side / 2, y - side / 2, side, side].join(" "));
    const within = (value, most) => Math.min(Math.max(value, LENS / 2), most - LENS / 2);
    const across = top > 1.4 * LENS ? left : left + (left < clientWidth / 2 ? LENS : -LENS);
    Object.assign(this.#magnifier.style, { left: `${within(across, clientWidth)}px`, top: `${within(top - 0.9 * LENS, Infinity)}px` });
    this.#magnifier.hidden = false;
  }

  #handle(name, n) {
    const handle = html("button", { class: "handle repeats", "aria-label": name, "aria-description": "Drag it, or use the arrow keys." });
    let grip = null; // from the finger to the corner, which so does not jump when it is taken
    let goesOn = false;
    const release = () => ([grip, goesOn, this.#magnifier.hidden] = [null, false, true]);
    handle.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
      const [left, top] = this.#onScreen(this.#corners[n]);
      [grip, goesOn] = [[left - clientX, top - clientY], false];
      handle.setPointerCapture(pointerId);
      this.#magnify(n);
    });
    handle.addEventListener("pointermove", ({ clientX, clientY }) => {
      if (!grip) return;
      this.#put(n, [clientX + grip[0], clientY + grip[1]], goesOn);
      goesOn = true;
    });
    handle.addEventListener("keydown", (event) => {
      if (!(event.key in DIRECTIONS) || event.altKey) return;
      event.preventDefault();
      const [down, across] = DIRECTIONS[event.key].map((way) => way * STEP * (event.shiftKey ? 10 : 1));
      this.#zoom.keep(boxAround([this.#drawn(this.#corners[n])], 20 * STEP / this.#zoom.pose.scale), false);
      const [left, top] = this.#onScreen(this.#corners[n]);
      this.#put(n, [left + across, top + down], goesOn);
      goesOn = true;
    });
    handle.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false }); // as in zoom.js
    handle.addEventListener("lostpointercapture", release);
    handle.addEventListener("blur", () => grip || release());
    return handle;
  }
}
