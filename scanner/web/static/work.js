// The work: what the user has done to one grid. It is plain JSON, so that it can be kept on the device.

import { parametersOf } from "./changes.js";
import { code } from "./places.js";

export const [WHERE, HOW, WHOLE] = [1, 2, 3]; // the stages of a hint

export const NO_WORK = Object.freeze({
  changes: [], // as in changes.js
  reading: "", // the puzzle as it was last read and corrected
  readingOf: null, // the corrections, as parameters, that gave it
  hints: {}, // the steps taken, by reading: a correction sets them aside, and Undo brings them back
  stage: WHERE, // of the hint that is shown
  near: null, // the cell that hints should lead to
  revealed: [], // codes of cells
  answerShown: false,
  mistakesShown: false,
});

export const stepsOf = (work) => work.hints[work.reading] ?? [];

const withSteps = (work, steps) => ({ hints: { ...work.hints, [work.reading]: steps } });

/** What changes when a hint is taken. */
export function taking(work, { shade, keep }) {
  const arrived = work.near && [...shade, ...keep].map(code).includes(code(work.near));
  const steps = [...stepsOf(work), { shade, keep, near: work.near }];
  return { ...withSteps(work, steps), stage: WHERE, near: arrived ? null : work.near };
}

/** What changes on going back to the hint before. */
export function takingBack(work) {
  return { ...withSteps(work, stepsOf(work).slice(0, -1)), stage: WHOLE, near: stepsOf(work).at(-1).near };
}

/** The marks that the hints so far have put down, by cell code. */
export function takenMarks(work) {
  const marks = (cells, mark) => cells.map((cell) => [code(cell), mark]);
  return Object.fromEntries(stepsOf(work).flatMap(({ shade, keep }) => [...marks(shade, "shaded"), ...marks(keep, "kept")]));
}

/** The parameters of the request for a view. */
export function questionOf(work, mode) {
  if (mode !== "hint") return parametersOf(work.changes);
  const question = parametersOf([...work.changes, { marks: takenMarks(work) }]);
  if (work.near) question.set("near", code(work.near));
  return question;
}

/** The parameters with which a saved picture gives away as much as the screen does, and no more. */
export function limitsOf({ stage, mistakesShown }, mode) {
  if (mode === "hint") return { reveal: { [WHERE]: "where", [HOW]: "technique", [WHOLE]: "cells" }[stage] };
  return mode === "check" ? { count: !mistakesShown } : {};
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** "3 hints, 1 correction", or nothing for grids that were only looked at. */
export function progressOf(works) {
  const total = (count) => works.reduce((sum, work) => sum + count(work), 0);
  const counts = {
    hint: total((work) => stepsOf(work).length + (work.stage > WHERE)),
    correction: total((work) => work.changes.length),
    "revealed cell": total((work) => work.revealed.length),
  };
  return Object.entries(counts).flatMap(([noun, count]) => (count ? [counted(count, noun)] : [])).join(", ");
}
