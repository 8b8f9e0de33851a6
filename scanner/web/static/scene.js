// The scene: what to show and offer for a view, given how much the user has asked to know. It touches no element.
//
// A scene has a `verdict`; the `places` to draw; the cells to `lookAt`; up to three buttons, `back`,
// `other` and `main`; and `choices`, which are smaller. A button has a `label`, and either the `work` that it changes
// or a `command`. An answer that is held back is `covered`, and has no picture to save. The marks of the game are no
// part of a scene, and are drawn under it.

import { corrected } from "./corrections.js";
import { GENRES } from "./genres.js";
import { CORRECT, aboutCell, check, hint } from "./hint-scene.js";
import { answerPlaces, code, placesOf } from "./places.js";
import { play } from "./play-scene.js";

export const NO_ANSWER = { solution: null, forced: null, mistakes: [] };
const ADJUST = { label: "Adjust the grid", command: "adjust" };
const SAVE = { label: "Save the picture", command: "save" };

const correction = (label, work, change) => ({ label, work: { corrections: corrected(work.corrections, change) } });

/** The scene of a view. `pointer` may have the `chosen` cell, and in Play has what play-scene.js needs. */
export function sceneOf(view, mode, work, pointer = {}) {
  const { found } = view;
  if (!found) return withOffers({ verdict: view }, view, work);
  const own = { solve: answer, play, hint, check }[mode](view, work, pointer);
  const places = { ...own.places, repair: placesOf(found.repairs), doubt: found.finished ? [] : placesOf(found.doubts) };
  if (mode === "play") return { ...own, places };
  const mending = found.status === "solved" || found.finished || own.main ? {} : mend(view, work);
  const scene = withOffers({ ...own, ...mending, places: { ...places, ...mending.places } }, view, work);
  return pointer.chosen ? aboutCell(scene, view, work, pointer.chosen) : scene;
}

/** The scene while a session has no view: no grid was found, the engine is at work, or it has failed. */
export function unanswered({ scan, located, work, waiting, failure, latest }) {
  if (!located) {
    const place = { label: "Place a grid", command: "adjust" };
    const next = scan.page < scan.page_count && !scan.grids.length && { label: "Next page", command: "nextPage" };
    const [headline, line] = scan.grids.length ? ["No grid here yet", "Place one, or choose another grid above."] : ["No puzzle on this page", scan.message];
    return { verdict: { tone: "warn", headline, lines: [line] }, other: next && place, main: next || place };
  }
  if (waiting) {
    const share = waiting.share === undefined ? "" : ` ${Math.round(100 * waiting.share)}%`;
    const verdict = { tone: "wait", headline: "Working…", lines: waiting.words ? [waiting.words + share] : [] };
    return { verdict, main: { label: "Cancel", command: "cancel", quiet: true } };
  }
  const lines = [failure?.message ?? "You cancelled the request.", "Your work is kept."];
  const undo = work.corrections.length > 1 && { label: "Undo", work: { corrections: work.corrections.slice(0, -1) } };
  const other = !failure?.passing && (latest ? CORRECT : undo);
  return { verdict: { tone: "warn", headline: "No answer yet", lines }, other, main: { label: "Try again", command: "retry" } };
}

/** Add the controls that get past a view's messages. The best is the main button, if the scene has none. */
function withOffers(scene, { offers = [] }, work) {
  const controls = {
    correct: [CORRECT],
    place: [ADJUST],
    turn: [ADJUST],
    confirm: [correction("The reading is right", work, { confirm: true })],
    genre: Object.entries(GENRES).map(([genre, { title }]) => correction(`Read as ${title}`, work, { genre })),
  };
  const offered = [...new Set(offers.flatMap((offer) => controls[offer]))];
  const main = scene.main || offered.find((each) => each.command) || (scene.mending && CORRECT);
  const rest = [...offered, ...(scene.mending && !offered.includes(CORRECT) ? [CORRECT] : [])].filter((each) => each !== main);
  return { ...scene, main, choices: [...(scene.choices ?? []), ...rest] };
}

/** The next step for a puzzle that is not solved: a look at the reading, and what would mend a misprint. */
function mend({ found, mends = [], advice = [] }, work) {
  const { genre, symbols } = found.puzzle;
  const choices = mends.map(({ cell, clue }) =>
    correction(`Try ${symbols?.[clue] ?? clue} at ${code(cell)}`, work, { clues: { [code(cell)]: clue }, genre }),
  );
  return { mending: true, choices, advice, places: { clash: found.conflict ?? [] }, lookAt: found.conflict ?? [] };
}

function answer(view, work) {
  const { found } = view;
  const solved = found.status === "solved";
  if (found.solution && !work.answerShown) {
    const lines = [...view.lines, "The answer stays covered until you ask for it."];
    const main = { label: "Show the answer", work: { answerShown: true } };
    return { verdict: { ...view, lines }, main, covered: true };
  }
  const cover = found.solution && { label: "Cover it", work: { answerShown: false } };
  return { verdict: view, places: answerPlaces(found), other: cover, main: solved && SAVE, plain: solved && !found.repairs.length };
}
