// The flattened picture under the editor's transcript.
//
// The print in each numbered cell is drawn smaller, up and to the right. That frees a corner for the number that was
// read, so that the two stand side by side wherever in its cell the print lies.

import { svg } from "./dom.js";
import { UNIT } from "./figures.js";

const INSET = 0.06 * UNIT; // of a cell, which is left out as it holds the lines
const SHRUNK = 0.64 * UNIT;

export class Underlay {
  #shown = null;
  element = svg("g", { class: "underlay" });

  /** `href` may be missing. `bounds` is where the picture lies, as [left, top, right, bottom]. */
  show(href, bounds, cells) {
    const shown = JSON.stringify([href, bounds, cells]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const [left, top, right, bottom] = bounds;
    const picture = () => svg("image", { href, x: left, y: top, width: right - left, height: bottom - top, preserveAspectRatio: "none" });
    const shrunk = ([row, col]) => {
      const [x, y, side] = [col * UNIT + INSET, row * UNIT + INSET, UNIT - 2 * INSET];
      const place = { x: x + side - SHRUNK, y, width: SHRUNK, height: SHRUNK, viewBox: [x, y, side, side].join(" ") };
      return [svg("rect", { x, y, width: side, height: side, fill: "#fff" }), svg("svg", place, picture())];
    };
    this.element.replaceChildren(...(href ? [picture(), ...cells.flatMap(shrunk)] : []));
  }
}
