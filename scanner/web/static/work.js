// The work: what the user has done to one grid. It is plain JSON, so that it can be kept on the device.

import { amended, placementOf } from "./corrections.js";
import { NO_GAME, hintMove, madeMoves, progressOfGame } from "./game.js";
import { code } from "./places.js";

export const [WHERE, HOW, WHOLE] = [1, 2, 3]; // the stages of a hint

export const NO_WORK = Object.freeze({
  corrections: [{}], // as in corrections.js
  games: {}, // as in game.js, by placement: placing the grid anew sets its game aside, and Undo brings it back
  outline: null, // the {corners, size} of the grid as it was found, by which a later reading is matched to it
  stage: WHERE, // of the hint that is shown
  near: null, // the cell that hints should lead to
  answerShown: false,
  mistakesShown: false,
});

const placement = (work) => placementOf(work.corrections.at(-1));

/** Stored work with all its defaults, and with the `game` of the grid as it is placed now. */
export function opened(stored) {
  const work = { ...NO_WORK, ...stored };
  return { ...work, game: work.games[placement(work)] ?? NO_GAME };
}

/** The work to store after a change, which may give a new `game`. */
export function changed(stored, { game, ...change }) {
  const work = { ...NO_WORK, ...stored };
  const moved = change.corrections && placement(change) !== placement(work);
  return {
    ...work,
    ...(change.corrections && { stage: WHERE }),
    ...(moved && { near: null }),
    ...(game && { games: { ...work.games, [placement(work)]: game } }),
    ...change,
  };
}

/** The marks of each hint that was taken for this puzzle, by cell code. */
export function hintsTaken(game, found) {
  const start = found && `${hintMove(found, { shade: [], keep: [] })} `;
  const marks = (words) => Object.fromEntries(words.map((word) => [word.slice(1), word[0] === "#" ? "shaded" : "kept"]));
  return madeMoves(game).flatMap((move) => (start && move.startsWith(start) ? [marks(move.split(" ").slice(2))] : []));
}

/** The body of the request for a view. `found` is the puzzle as it was last read, if it has been. */
export function questionOf({ corrections, game, near }, mode, found) {
  if (mode !== "hint") return { mode, corrections: corrections.at(-1) };
  const marks = Object.assign({}, ...hintsTaken(game, found));
  return { mode, corrections: amended(corrections.at(-1), { marks }), ...(near && { near: [code(near)] }) };
}

/** What to add to a question so that a saved picture gives away as much as the screen does, and no more. */
export function limitsOf({ stage, mistakesShown }, mode) {
  if (mode === "hint") return { reveal: { [WHERE]: "where", [HOW]: "technique", [WHOLE]: "cells" }[stage] };
  return mode === "check" ? { count: !mistakesShown } : {};
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** "3 hints, 1 correction", or nothing for grids that were only looked at. */
export function progressOf(works) {
  const all = works.map(opened);
  const games = all.flatMap((work) => Object.values(work.games).map(progressOfGame));
  const totals = {};
  for (const counts of [...games, ...all.map((work) => ({ correction: work.corrections.length - 1 }))]) {
    for (const [noun, count] of Object.entries(counts)) totals[noun] = (totals[noun] ?? 0) + count;
  }
  return Object.entries(totals).flatMap(([noun, count]) => (count ? [counted(count, noun)] : [])).join(", ");
}
