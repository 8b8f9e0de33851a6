// Brings a recent puzzle from format 1, which release 0.3.0 stored, to the present format.

import { amended } from "./corrections.js";
import { ASKED, hintFor } from "./game.js";
import { cornersOf } from "./outlines.js";

/** Format 1 kept each change by itself, with the genre and corridor under `rules`. */
function correctionsOf(changes) {
  const list = [{}];
  for (const { rules, ...change } of changes) list.push(amended(list.at(-1), { ...change, ...rules }));
  return list;
}

/** The game in the work that format 1 stored for a grid: the hints for each reading, and the revealed cells. */
function gameOf({ hints = {}, reading, revealed = [], stage = 1 }) {
  const takenFor = (each) => (hints[each] ?? []).map((step) => hintFor(each, step));
  const moves = [
    ...Object.keys(hints).filter((each) => each !== reading).flatMap(takenFor),
    ...revealed.map((cell) => `reveal ${cell}`),
    ...takenFor(reading),
    ...(stage > 1 ? [ASKED] : []),
  ];
  return { moves, done: moves.length };
}

/** Its work was filed by page, index, and the count of lines each way. The last view is dropped, and asked for again. */
export function fromFormat1({ works, last, ...record }) {
  const filed = Object.entries(works).flatMap(([name, work]) => {
    const [page, index, down, across] = name.split(",").map(Number);
    if (!down) return [];
    const lattice = page === record.scan?.page && record.scan.grids[index]?.lattice;
    const outline = { size: [down - 1, across - 1], ...(lattice && { corners: cornersOf(lattice) }) };
    const { changes, hints, reading, readingOf, revealed, ...shown } = work;
    return [[[page, index], { ...shown, outline, corrections: correctionsOf(changes), games: { "": gameOf(work) } }]];
  });
  return { ...record, works: Object.fromEntries(filed), revision: "first" };
}
