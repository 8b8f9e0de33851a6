// The game on one grid: its list of `moves`, of which the first `done` are made and the rest can be redone.
//
// A move is a few words, and scanner/play/moves.py says what each does. Only the list is handled here.
//   mark #r1c1 or1c2 .r2c2     shade, keep and clear cells
//   hint 9f3a01bc #r1c1 or1c2  take a hint for the reading with that tag
//   asked                      look at a hint without taking it
//   reveal r3c4                be given a cell

import { code } from "./places.js";

export const NO_GAME = Object.freeze({ moves: [], done: 0 });

export const ASKED = "asked";
const kindOf = (move) => move?.split(" ", 1)[0];
const isHint = (move) => move === ASKED || kindOf(move) === "hint";
const isHelp = (move) => isHint(move) || kindOf(move) === "reveal";
const signed = (sign, cells) => cells.map((cell) => sign + code(cell));

/** The CRC-32 of a reading, which is a puzzle's corridor rule and then its file. */
function tagOf(reading) {
  let sum = ~0;
  for (const byte of new TextEncoder().encode(reading)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return (~sum >>> 0).toString(16).padStart(8, "0");
}

export const hintFor = (reading, { shade, keep }) => ["hint", tagOf(reading), ...signed("#", shade), ...signed("o", keep)].join(" ");

export const markMove = (sign, cells) => ["mark", ...signed(sign, cells)].join(" ");
export const hintMove = (found, step) => hintFor(found.corridor + found.file, step);
export const revealMove = (cell) => `reveal ${code(cell)}`;

/** Each [sign, cell] of the player's own move, and none for any other. */
export function marksIn(move) {
  const words = kindOf(move) === "mark" ? [...move.matchAll(/(.)r(\d+)c(\d+)/g)] : [];
  return words.map(([, sign, row, col]) => [sign, [row - 1, col - 1]]);
}

/** The moves up to the last that did anything, so that looking at a hint asks the engine nothing new. */
export const madeMoves = (game) => game.moves.slice(0, (undone(game)?.done ?? -1) + 1);
export const lastMove = (game) => kindOf(madeMoves(game).at(-1));

/** The game after a move. What was undone is dropped, but help that has been seen still counts. */
export function played({ moves, done }, move) {
  const made = moves.slice(0, done);
  const seen = moves.slice(done).filter((each) => isHelp(each) && each !== move);
  if (isHint(move) && made.at(-1) === ASKED) made.pop();
  const after = [...made, ...seen.map(() => ASKED), move];
  return { moves: after, done: after.length };
}

/** The game once a hint has been looked at. Looking again before the next move does not count. */
export function asked(game) {
  const { moves, done } = game;
  if (moves[done - 1] === ASKED || isHint(moves[done])) return game;
  return { moves: [...moves.slice(0, done), ASKED, ...moves.slice(done)], done: done + 1 };
}

/** The game one move back, or null at its start. */
export function undone({ moves, done }) {
  const last = moves.slice(0, done).findLastIndex((move) => move !== ASKED);
  return last < 0 ? null : { moves, done: last };
}

/** The game one move on, or null at its end. */
export function redone({ moves, done }) {
  const next = moves.findIndex((move, index) => index >= done && move !== ASKED);
  return next < 0 ? null : { moves, done: next + 1 };
}

/** How many of each there have been, by their nouns. Help counts even where it was undone. */
export function progressOfGame(game) {
  return {
    move: madeMoves(game).filter((move) => kindOf(move) === "mark").length,
    hint: game.moves.filter(isHint).length,
    "revealed cell": game.moves.filter((move) => kindOf(move) === "reveal").length,
  };
}
