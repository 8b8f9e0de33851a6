// Keeps work on the paper that it was made for, when a page is read again and its grids come out otherwise.
//
// Work is filed under "PAGE,INDEX". The index is that of a grid that was found, or a word for one that the user placed.

import { placementOf } from "./corrections.js";
import { progressOf } from "./work.js";

const NEAR = 0.5; // cells between two corners that are taken for the same

export const cornersOf = (lattice) => [lattice[0][0], lattice[0].at(-1), lattice.at(-1).at(-1), lattice.at(-1)[0]];
export const outlineOf = (lattice) => ({ corners: cornersOf(lattice), size: [lattice.length - 1, lattice[0].length - 1] });
export const distance = ([x, y], [x2, y2]) => Math.hypot(x - x2, y - y2);

/** The side of a cell, in pixels. */
function pitchOf({ corners, size: [rows, cols] }) {
  return corners.reduce((sum, corner, n) => sum + distance(corner, corners.at(n - 1)), 0) / (2 * (rows + cols));
}

/** Whether each corner is about where the outline has it. */
export const liesOn = (corners, outline) => corners.every((corner, n) => distance(corner, outline.corners[n]) < NEAR * pitchOf(outline));

/** Format 1 kept corners for the open page only. */
function matches({ corners, size }, lattice) {
  const outline = outlineOf(lattice);
  return String(size) === String(outline.size) && (!corners || liesOn(corners, outline));
}

/** The work as if the user had placed its grid where it was once found. */
function pinned({ outline, corrections, games, ...rest }) {
  const { "": game, ...others } = games;
  const pin = (value) => (value.corners ? value : { ...value, ...outline });
  return { ...rest, corrections: corrections.map(pin), games: { ...others, ...(game && { [placementOf(outline)]: game }) } };
}

/** The `works` and chosen `index` of a record, filed anew for this scan of one of its pages. */
export function refiled({ works, index: chosen }, scan) {
  const result = { works: {}, index: chosen };
  for (const [name, work] of Object.entries(works)) {
    const [page, old] = name.split(",");
    if (Number(page) !== scan.page || !work.outline) {
      result.works[name] = work;
      continue;
    }
    const fits = (n) => scan.grids[n] && !result.works[[page, n]] && matches(work.outline, scan.grids[n].lattice);
    const found = [Number(old), ...(work.outline.corners ? scan.grids.keys() : [])].find(fits);
    if (found === undefined && !progressOf([work])) continue;
    const index = found ?? `was${work.outline.size.join("x")}at${work.outline.corners?.[0].join("x") ?? old}`;
    result.works[[page, index]] = found === undefined ? pinned(work) : work;
    if (old === String(chosen)) result.index = index;
  }
  return result;
}
