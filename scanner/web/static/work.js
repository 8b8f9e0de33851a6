// The work: what the user has done to one grid. It is plain JSON, so that it can be kept on the device.

import { placementOf } from "./corrections.js";
import { NO_GAME, madeMoves, progressOfGame } from "./game.js";
import { code } from "./places.js";
import { noUniqueness } from "./preferences.js";

export const [WHERE, HOW, WHOLE] = [1, 2, 3]; // the stages of a hint

const NO_WORK = Object.freeze({
  corrections: [{}], // as in corrections.js
  games: {}, // as in game.js, by placement: placing the grid anew sets its game aside, and Undo brings it back
  outline: null, // the {corners, size} of the grid as it was found, by which a later reading is matched to it
  draft: null, // the corners or size that the editor has not had read yet, as in placer.js
  stage: WHERE, // of the hint that is shown
  part: null, // the index of the part that is shown at its last stage, or null for the last
  near: null, // the cell that hints should lead to
  answerShown: false,
  mistakesShown: false,
  clean: false, // whether the game is played on a clean grid, and not on the photo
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
    ...(game && { games: { ...work.games, [placement(work)]: game }, stage: WHERE, mistakesShown: false }),
    ...change,
  };
}

/** The body of the request for a view. That of Play is the same after every move, so a move needs no new one. */
export function questionOf({ corrections, game, near }, mode) {
  const moves = (mode === "hint" || mode === "check") && { moves: madeMoves(game) };
  const limits = mode === "hint" && { ...(near && { near: [code(near)] }), "no-uniqueness": noUniqueness.on };
  return { mode, corrections: corrections.at(-1), ...moves, ...limits };
}

/** What to add to a question so that a saved picture shows as much as the screen does, and no more. */
export function limitsOf({ stage, part, mistakesShown, game, clean }, mode) {
  const reveal = { [WHERE]: "where", [HOW]: "technique", [WHOLE]: "cells" }[stage];
  return {
    play: { clean, moves: madeMoves(game) },
    hint: { clean, reveal, ...(stage === WHOLE && part !== null && { part: part + 1 }) },
    check: { clean, count: !mistakesShown },
  }[mode];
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
