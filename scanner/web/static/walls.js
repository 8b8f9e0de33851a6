// Which walls a tap or a drag on the editor's board means.

import { UNIT } from "./figures.js";
import { code } from "./places.js";

const REACH = 0.35; // cells from an edge or a crossing, within which the finger means it

/** The side of a cell that is nearest to [x, y], as the name of an arrow key; or null in the middle of the cell. */
export function sideNear([row, col], [x, y]) {
  const [down, across] = [y / UNIT - row, x / UNIT - col];
  const gaps = { ArrowLeft: across, ArrowUp: down, ArrowRight: 1 - across, ArrowDown: 1 - down };
  const [side, gap] = Object.entries(gaps).sort((a, b) => a[1] - b[1])[0];
  return gap < REACH ? side : null;
}

/**
 * A drag from crossing to crossing, as zoom.js takes one; or null if it starts at none. It builds walls, or takes them
 * away if its first edge is one. `preview` and `finish` take them by edge code, and `finish` null if there are none.
 */
export function wallDrag(board, transcript, start, preview, finish) {
  const crossingAt = (event) => {
    const place = board.positionOf(event).map((value) => value / UNIT).reverse();
    return place.every((value) => Math.abs(value - Math.round(value)) < REACH) ? place.map(Math.round) : null;
  };
  const walls = {};
  let [at, builds] = [crossingAt(start), null];
  const move = (event) => {
    const to = crossingAt(event);
    if (!to || (to[0] === at[0]) === (to[1] === at[1])) return;
    while (String(at) !== String(to)) {
      const next = at.map((value, axis) => value + Math.sign(to[axis] - value));
      const cell = at.map((value, axis) => Math.min(value, next[axis]));
      const edge = board.pen.has(cell) && transcript.edge(cell, at[0] === next[0] ? "ArrowUp" : "ArrowLeft");
      if (edge) walls[code(edge)] = builds ??= !transcript.isWall(edge);
      at = next;
    }
    preview(walls);
  };
  return at && { move, end: (whole) => builds !== null && finish(whole ? walls : null) };
}
