// The part of a drawing that is in view: dragged, pinched, wheeled, or aimed at some of it.

import { UNIT } from "./figures.js";

const READABLE = 28 / UNIT; // pixels a unit, from which a grid is left whole
const CLOSE = 44 / UNIT; // to which a smaller one is enlarged
const CLOSEST = 120 / UNIT;
const SLOP = 8; // pixels that a tap may slide
const GLIDE = 240; // milliseconds
const calm = matchMedia("(prefers-reduced-motion: reduce)");

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const middle = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
const spread = (points) => (points.length > 1 ? Math.hypot(points[0][0] - points[1][0], points[0][1] - points[1][1]) : 1);

/** The box [left, top, right, bottom] round some [x, y], with a margin. */
export function boxAround(points, margin = 0) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs) - margin, Math.min(...ys) - margin, Math.max(...xs) + margin, Math.max(...ys) + margin];
}

export class Zoom {
  #svg;
  #onMove;
  #bounds = [0, 0, 1, 1];
  #size = [1, 1];
  #aim = null; // the box to keep in view, until the user moves; null for none
  #whole = true; // whether to show everything, at any size
  #scaleFor = null; // gives the scale at which to show the aim
  #takeDrag;
  #taken = null; // the drag that the drawing's owner has taken
  #pointers = new Map();
  #dragged = false;
  #frame = 0;
  /** The [x, y] in the middle, and the pixels for one unit. */
  pose = { x: 0, y: 0, scale: 1 };

  /**
   * `takeDrag(event)` is asked at each first finger. It may give {move(event), end(whole, lifted)} to have that drag
   * for itself, and `move` may give false to hand it back. A second finger breaks it off; only then is `lifted` false.
   * It is `whole` if the finger moved before it was lifted.
   */
  constructor(svg, onMove, takeDrag) {
    [this.#svg, this.#onMove, this.#takeDrag] = [svg, onMove, takeDrag];
    new ResizeObserver(() => this.#settle(false)).observe(svg.parentElement);
    svg.addEventListener("pointerdown", (event) => this.#down(event));
    svg.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => this.#up(event));
    svg.addEventListener("click", (event) => this.#dragged && event.stopImmediatePropagation(), true);
    // Or Chromium takes a quick drag for a fling, and the next tap for the finger that stops it.
    svg.addEventListener("touchmove", (event) => this.#dragged && event.preventDefault(), { passive: false });
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  get zoomed() {
    return this.pose.scale > this.#fit(this.#bounds) * 1.01;
  }

  /** Whether cells are large enough to read and to hit. */
  get readable() {
    return this.pose.scale >= READABLE;
  }

  /** The [x, y, width, height] in view. */
  get view() {
    const { x, y, scale } = this.pose;
    const [width, height] = this.#size.map((side) => side / scale);
    return [x - width / 2, y - height / 2, width, height];
  }

  /** Start on a new drawing, with all of its box in view. */
  reset(bounds) {
    [this.#bounds, this.#aim, this.#whole] = [bounds, null, true];
    this.#settle(false);
  }

  /** Bring a box into view, or with null the whole drawing. If it is too large to read so, `closer` shows its middle. */
  aim(box, closer = false) {
    [this.#aim, this.#whole] = [box, !box];
    this.#scaleFor = () => (this.#fit(this.#bounds) >= READABLE ? 0 : clamp(this.#fit(box), closer ? READABLE : 0, CLOSE));
    this.#settle(true);
  }

  /** Fill the view with a box. */
  frame(box, glide = false) {
    [this.#aim, this.#whole, this.#scaleFor] = [box, false, () => this.#fit(box)];
    this.#settle(glide);
  }

  /** Whether all of a box is in view. */
  holds([left, top, right, bottom]) {
    const [x, y, width, height] = this.view;
    return left >= x && top >= y && right <= x + width && bottom <= y + height;
  }

  /** Slide as little as brings the box into view. */
  keep(box, glide = true) {
    const [x, y, width, height] = this.view;
    const shift = (low, high, from, length) => Math.min(low - from, 0) + Math.max(high - from - length, 0);
    const [across, down] = [shift(box[0], box[2], x, width), shift(box[1], box[3], y, height)];
    if (this.zoomed && (across || down)) this.#take({ ...this.pose, x: this.pose.x + across, y: this.pose.y + down }, glide);
  }

  #fit([left, top, right, bottom]) {
    return Math.min(this.#size[0] / (right - left), this.#size[1] / (bottom - top));
  }

  #settle(glide) {
    const { width, height } = this.#svg.getBoundingClientRect();
    if (!width || !height) return;
    this.#size = [width, height];
    let pose = this.#whole ? { ...this.pose, scale: 0 } : this.pose;
    if (this.#aim) {
      const [x, y] = middle([this.#aim.slice(0, 2), this.#aim.slice(2)]);
      pose = { x, y, scale: this.#scaleFor() };
    }
    this.#go(pose, glide);
  }

  /** A move of the user's own, which a change of size then leaves alone. */
  #take(pose, glide = false) {
    [this.#aim, this.#whole] = [null, pose.scale <= this.#fit(this.#bounds)];
    this.#go(pose, glide);
  }

  #limit(scale) {
    const fit = this.#fit(this.#bounds);
    return clamp(scale, fit, Math.max(CLOSEST, 2 * fit));
  }

  #go(wanted, glide) {
    const scale = this.#limit(wanted.scale);
    const [x, y] = [wanted.x, wanted.y].map((value, axis) => {
      const [low, high, half] = [this.#bounds[axis], this.#bounds[axis + 2], this.#size[axis] / scale / 2];
      return 2 * half >= high - low ? (low + high) / 2 : clamp(value, low + half, high - half);
    });
    const [from, start] = [this.pose, performance.now()];
    const step = () => {
      const time = glide && !calm.matches ? Math.min((performance.now() - start) / GLIDE, 1) : 1;
      const between = (a, b) => b + (a - b) * (1 - time) ** 3;
      this.pose = { x: between(from.x, x), y: between(from.y, y), scale: between(from.scale, scale) };
      this.#svg.setAttribute("viewBox", this.view.join(" "));
      this.#onMove();
      if (time < 1) this.#frame = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.#frame);
    step();
  }

  /** Enlarge by `factor`, so that what was under the screen position `from` comes to lie under `to`. */
  #shift(from, to, factor) {
    const { left, top, width, height } = this.#svg.getBoundingClientRect();
    const centre = [left + width / 2, top + height / 2];
    const scale = this.#limit(this.pose.scale * factor);
    const moved = (axis) => (from[axis] - centre[axis]) / this.pose.scale - (to[axis] - centre[axis]) / scale;
    this.#take({ x: this.pose.x + moved(0), y: this.pose.y + moved(1), scale });
  }

  #down(event) {
    if (event.button) return;
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    this.#dragged = this.#pointers.size > 1;
    this.#taken?.end(false);
    this.#taken = this.#dragged ? null : this.#takeDrag?.(event);
  }

  #up({ pointerId, type }) {
    this.#pointers.delete(pointerId);
    const taken = this.#taken;
    this.#taken = null;
    taken?.end(this.#dragged && type === "pointerup", type === "pointerup");
  }

  #drag(event) {
    const { pointerId, clientX, clientY } = event;
    const [last, now] = [this.#pointers.get(pointerId), [clientX, clientY]];
    if (!last || (!this.#dragged && spread([last, now]) < SLOP)) return;
    this.#dragged = true;
    this.#svg.setPointerCapture(pointerId);
    const before = [...this.#pointers.values()];
    const after = [...this.#pointers.set(pointerId, now).values()];
    if (this.#taken?.move(event) === false) this.#taken = null;
    if (!this.#taken) this.#shift(middle(before), middle(after), spread(after) / (spread(before) || 1));
  }

  /** A touchpad's pinch arrives as the wheel with Ctrl, in smaller steps. */
  #wheel(event) {
    event.preventDefault();
    const at = [event.clientX, event.clientY];
    this.#shift(at, at, Math.exp(-clamp(event.deltaY * (event.ctrlKey ? 0.01 : 0.002), -0.3, 0.3)));
  }
}
