// The scene of Play, and the figures of a game's marks, which Hint and Check show too. See scene.js.

import { touch } from "./dom.js";
import { progressOfGame } from "./game.js";
import { cellsWith } from "./places.js";
import { counted } from "./work.js";

const MOST_TOLD = 3; // broken rules; all are drawn

/** The marks of a position. On a photo, pencil that has been taken back is covered. */
export function markPlaces({ marks, unclear, opening, finished }, onPhoto) {
  const changed = (sign) => cellsWith(opening.marks, sign).filter(([row, col]) => marks[row][col] !== sign);
  return {
    erased: onPhoto ? [...changed("#"), ...changed("o")] : [],
    shaded: cellsWith(marks, "#"),
    white: cellsWith(marks, "o"),
    unclear: finished ? [] : unclear,
  };
}

/** "You used 2 hints and 1 revealed cell." */
export function helpUsed(game) {
  const { move, ...help } = progressOfGame(game);
  const used = Object.entries(help).flatMap(([noun, count]) => (count ? [counted(count, noun)] : []));
  return `You used ${used.join(" and ") || "no hints"}.`;
}

function howToPlay() {
  if (!touch.matches) return "Click to shade, again for a dot, or drag. Keys: arrows, S, D and Delete.";
  return "Tap to shade, again for a dot. Hold, then drag, to mark many.";
}

/** `pointer` has the `position`, any `trouble` with it, and the `area` of a hint that is being tried. */
export function play(view, work, { position, trouble, failed, area = [] }) {
  const { verdict, broken, finished, pending } = position;
  const cellsOf = (cutOff) => broken.filter(({ rule }) => (rule === "connected") === cutOff).flatMap(({ cells }) => cells);
  const places = { area, cutOff: cellsOf(true), breaks: cellsOf(false) };
  const doubted = view.found.status !== "solved";
  const remarks = doubted ? view.lines.slice(0, 1) : [];
  const choices = doubted ? [{ label: "Correct the reading", command: "edit" }] : [];
  if (trouble) {
    const retry = failed ? [{ label: "Try again", command: "retryPosition" }] : [];
    return { verdict: { tone: failed ? "warn" : "wait", headline: failed ? "Not checked" : "Your move", lines: [trouble] }, choices: retry, plain: true };
  }
  if (finished && !pending) {
    const saves = [{ label: "Save the picture", command: "save" }, { label: "Download the puzzle", command: "download" }];
    return { verdict: { ...verdict, lines: [`${verdict.lines[0]} ${helpUsed(work.game)}`] }, choices: saves, plain: true };
  }
  if (broken.length) return { verdict: { ...verdict, lines: verdict.lines.slice(0, MOST_TOLD), remarks }, places, choices, plain: true };
  const unclear = position.unclear.length ? ["Pencil in a dashed box was unclear: mark those cells again."] : [];
  const tip = [...remarks, ...unclear, howToPlay()];
  return { verdict: { tone: "play", headline: "Your move", remarks: tip }, places, choices, plain: true };
}
