// The scene: what to show and offer for a view, given how much the user has asked to know. It touches no element.
//
// A scene has a `verdict`; the `places` and `order` to draw; the cells to `lookAt`; up to three buttons, `back`,
// `other` and `main`; and `choices`, which are smaller. A button has a `label`, and either the `work` that it changes
// or a `command`. An answer that is held back is `covered`, and has no picture to save.

import { corrected } from "./corrections.js";
import { hintMove, madeMoves, played, revealMove } from "./game.js";
import { GENRES } from "./genres.js";
import { answerPlaces, cellName, code, placesOf, truthOf } from "./places.js";
import { HOW, WHERE, WHOLE, counted, hintsTaken } from "./work.js";

export const NO_ANSWER = { solution: null, forced: null, mistakes: [] };
const CORRECT = { label: "Correct the reading", command: "edit" };
const ADJUST = { label: "Adjust the grid", command: "adjust" };
const SAVE = { label: "Save the picture", command: "save" };
const EXPLAINS_CODES = /^\(r\d+c\d+ means/;

const correction = (label, work, change) => ({ label, work: { corrections: corrected(work.corrections, change) } });
const cellsOf = (found) => found.puzzle.clues.flatMap((line, row) => line.map((_, col) => [row, col]));

const beforeLastHint = (game) => ({ ...game, done: madeMoves(game).findLastIndex((move) => move.startsWith("hint ")) });
const isRevealed = (work, cell) => madeMoves(work.game).includes(revealMove(cell));

/** The scene of a view. `pointer` may have the `chosen` cell and the `shownCase` of a hint. */
export function sceneOf(view, mode, work, pointer = {}) {
  const { found } = view;
  if (!found) return withOffers({ verdict: view }, view, work);
  const own = { solve: answer, hint, check }[mode](view, work, pointer);
  const doubts = { repair: placesOf(found.repairs), doubt: found.finished ? [] : placesOf(found.doubts) };
  const places = { ...(mode !== "solve" && known(found, mode, work)), ...own.places, ...doubts };
  const mending = found.status === "solved" || found.finished || own.main ? {} : mend(view, work);
  const scene = withOffers({ ...own, ...mending, places: { ...places, ...mending.places } }, view, work);
  return pointer.chosen ? aboutCell(scene, found, work, pointer.chosen) : scene;
}

/** The scene while a session has no view: no grid was found, the engine is at work, or it has failed. */
export function unanswered({ scan, located, mode, work, waiting, failure, latest }) {
  if (!located) {
    const place = { label: "Place a grid", command: "adjust" };
    const next = scan.page < scan.page_count && !scan.grids.length && { label: "Next page", command: "nextPage" };
    const [headline, line] = scan.grids.length ? ["No grid here yet", "Place one, or choose another grid above."] : ["No puzzle on this page", scan.message];
    return { verdict: { tone: "warn", headline, lines: [line] }, other: next && place, main: next || place };
  }
  const places = latest?.found && mode !== "solve" ? known({ ...latest.found, ...NO_ANSWER }, mode, work) : {};
  if (waiting) {
    const share = waiting.share === undefined ? "" : ` ${Math.round(100 * waiting.share)}%`;
    const verdict = { tone: "wait", headline: "Working…", lines: waiting.words ? [waiting.words + share] : [] };
    return { verdict, places, main: { label: "Cancel", command: "cancel", quiet: true } };
  }
  const lines = [failure?.message ?? "You cancelled the request.", "Your work is kept."];
  const undo = work.corrections.length > 1 && { label: "Undo", work: { corrections: work.corrections.slice(0, -1) } };
  const other = !failure?.passing && (latest ? CORRECT : undo);
  return { verdict: { tone: "warn", headline: "No answer yet", lines }, places, other, main: { label: "Try again", command: "retry" } };
}

/** What is known without the view: the hints taken, the cells revealed, and the marks that the user has entered. */
function known(found, mode, work) {
  const taken = mode === "hint" ? Object.assign({}, ...hintsTaken(work.game, found)) : {};
  const [cells, entered] = [cellsOf(found), work.corrections.at(-1).marks ?? {}];
  const told = (mark, sign) => cells.filter((cell) => taken[code(cell)] === mark || (isRevealed(work, cell) && truthOf(found, cell) === sign));
  const marked = (mark) => cells.filter((cell) => entered[code(cell)] === mark && !taken[code(cell)]);
  return {
    shaded: told("shaded", "#"),
    white: told("kept", "o"),
    markShaded: marked("shaded"),
    markKept: marked("kept"),
    unclear: found.finished ? [] : found.unsure_marks,
  };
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

function hint(view, work, { shownCase }) {
  const [step] = view.found.steps;
  const taken = hintsTaken(work.game, view.found).length;
  const back = { label: "Previous hint", icon: "undo", work: taken ? { game: beforeLastHint(work.game), stage: WHOLE } : null };
  const anyCell = { label: "Hints for any cell", work: { near: null, stage: WHERE } };
  if (!step) return { verdict: view, back: taken && back, main: work.near && anyCell };

  const headline = { hint: `Hint ${taken + 1}`, warn: `${view.headline}: hint ${taken + 1}` }[view.tone] ?? view.headline;
  const aim = work.near ? [`This is on the way to ${code(work.near)}.`] : [];
  const verdict = (lines) => ({ tone: view.tone, headline, lines, remarks: [...aim, ...view.cautions, ...view.remarks] });
  const to = (stage, label) => ({ label, work: { stage } });
  const common = { back, stage: work.stage, choices: work.near ? [anyCell] : [] };
  if (work.stage < WHOLE) {
    const asksHow = work.stage === WHERE && step.technique !== "mistake";
    return {
      ...common,
      verdict: verdict(work.stage === WHERE ? [step.look] : [`${step.name}. ${step.idea}`, step.look]),
      places: { area: step.area },
      lookAt: step.area,
      other: asksHow && to(WHOLE, "Show all"),
      main: asksHow ? to(HOW, "Which technique?") : to(WHOLE, "Show the cells"),
    };
  }
  const lines = view.lines.filter((line) => !view.cautions.includes(line) && !(taken && EXPLAINS_CODES.test(line)));
  const { places, order } = step.cases[shownCase] ? caseFigures(step.cases[shownCase]) : stepFigures(step);
  const arrived = work.near && [...step.shade, ...step.keep].map(code).includes(code(work.near));
  const caseCells = step.cases.flatMap((each) => Object.values(each).flat());
  return {
    ...common,
    verdict: verdict(lines),
    places,
    order,
    lookAt: [...Object.values(stepFigures(step).places).flat(), ...caseCells],
    cases: step.cases.length > 1 ? step.cases.length : 0,
    main: { label: "Next hint", work: { game: played(work.game, hintMove(view.found, step)), stage: WHERE, near: arrived ? null : work.near } },
  };
}

/** Mistakes are red here as in a check. A chain shows what is supposed, which is not what its cells turn out to be. */
function stepFigures({ technique, shade, keep, because, chain, contradiction }) {
  if (technique === "mistake") return { places: { mistake: [...shade, ...keep] } };
  const supposed = (shaded) => chain.filter((link) => link.shaded === shaded).map((link) => link.cell);
  const apart = (cells) => cells.filter((cell) => !chain.some((link) => code(link.cell) === code(cell)));
  const settled = chain.length ? { turnsShaded: shade, turnsWhite: keep } : { shade, keep };
  const places = { because: apart(because), broken: contradiction, ...settled, ifShaded: supposed(true), ifWhite: supposed(false) };
  const end = chain.length && contradiction.length ? [{ cell: contradiction.at(-1), number: chain.at(-1).number + 1, last: true }] : [];
  return { places, order: [...chain, ...end] };
}

function caseFigures({ shade, keep, contradiction }) {
  return { places: { broken: contradiction, ifShaded: shade, ifWhite: keep } };
}

function check(view, work) {
  const { mistakes } = view.found;
  if (!mistakes.length) return { verdict: view };
  const headline = counted(mistakes.length, "mistake");
  if (work.mistakesShown) {
    const other = { label: "Hide them", work: { mistakesShown: false } };
    return { verdict: { ...view, headline }, places: { mistake: mistakes }, lookAt: mistakes, other, main: CORRECT };
  }
  const lines = [`Look for ${mistakes.length > 1 ? "them" : "it"} yourself, or ask where.`];
  const verdict = { ...view, headline, lines, remarks: [...view.cautions, ...view.remarks] };
  return { verdict, main: { label: "Show where", work: { mistakesShown: true } } };
}

/** A tap gives nothing away. It offers a hint that leads to the cell, or the cell itself. */
function aboutCell(scene, found, work, cell) {
  const name = code(cell);
  const revealed = isRevealed(work, cell);
  const truth = { "#": "is shaded", o: "stays white" }[truthOf(found, cell)] ?? "can be either";
  const doubt = found.status === "uncertain" ? ", if the reading is right" : "";
  const open = !revealed && !found.forced && found.marks[cell[0]][cell[1]] === ".";
  return {
    ...scene,
    places: { ...scene.places, chosen: [cell] },
    notice: revealed && `${cellName(cell)} ${truth}${doubt}.`,
    back: { label: "Leave this cell", icon: "bad", command: "leaveCell" },
    other: !revealed && { label: `Reveal ${name}`, work: { game: played(work.game, revealMove(cell)) }, stay: true },
    main: open && { label: `Hint for ${name}`, work: { near: cell, stage: WHERE }, mode: "hint" },
  };
}
