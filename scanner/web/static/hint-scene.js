// The scenes of a hint and of a check, which go on from the game as it stands. See scene.js.

import { asked, hintMove, lastMove, played, revealMove, undone } from "./game.js";
import { cellName, code, truthOf } from "./places.js";
import { helpUsed } from "./play-scene.js";
import { knowsLoops } from "./preferences.js";
import { HOW, WHERE, WHOLE, counted } from "./work.js";

export const CORRECT = { label: "Correct the reading", command: "edit" };

/** The button that undoes every move since the last position with no mistake, if there was one. */
function goingBack({ last_right: done }, { game }) {
  return Number.isInteger(done) ? [{ label: "Go back to the last right position", work: { game: { ...game, done } }, mode: "play" }] : [];
}

/** The verdict of a view, which at the end of the game says how much help it took. */
function ending(view, work) {
  return view.position?.finished && work.game.moves.length ? { ...view, lines: [...view.lines, helpUsed(work.game)] } : view;
}

export function hint(view, work) {
  const [step] = view.found.steps;
  const taken = view.position.hints;
  const before = lastMove(work.game) === "hint" ? { game: undone(work.game), stage: WHOLE, part: null } : null;
  const back = { label: "Previous hint", icon: "undo", work: before };
  const anyCell = { label: "Hints for any cell", work: { near: null, stage: WHERE } };
  if (!step) return { verdict: ending(view, work), back: before && back, main: work.near && anyCell };

  const headline = { hint: `Hint ${taken + 1}`, warn: `${view.headline}: hint ${taken + 1}` }[view.tone] ?? view.headline;
  const aim = work.near ? [`This is on the way to ${code(work.near)}.`] : [];
  const verdict = (lines, remarks = []) => ({ tone: view.tone, headline, lines, remarks: [...remarks, ...aim, ...view.cautions, ...view.remarks] });
  const common = { back, stage: work.stage, choices: [...goingBack(view, work), ...(work.near ? [anyCell] : [])] };
  if (work.stage === WHOLE) return { ...common, ...inParts(view, work, verdict) };

  const part = knowsLoops.on ? step.parts.findIndex((each) => !each.example) : 0;
  const to = (stage, label) => ({ label, work: { game: asked(work.game), stage, part } });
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

/** The last stage of a hint: one of its parts, with just the state that the part speaks of. */
function inParts({ found, position }, work, verdict) {
  const [step] = found.steps;
  const last = step.parts.length - 1;
  const index = Math.min(work.part ?? last, last);
  const part = step.parts[index];
  const places = step.technique === "mistake" ? { mistake: [...part.shade, ...part.keep] } : partPlaces(step, part, position);
  const { ifShaded, ifWhite, recalled, ...inQuestion } = places;
  const named = !position.hints && part.text.match(/\br(\d+)c(\d+)\b/);
  const turn = (label, to) => ({ label, work: { part: to }, learns: part.example && !step.parts[to].example });
  const arrived = work.near && [...step.shade, ...step.keep].map(code).includes(code(work.near));
  const taking = { game: played(work.game, hintMove(found, step)), near: arrived ? null : work.near };
  return {
    verdict: verdict(part.text.split("\n"), named ? [`${named[0]} means row ${named[1]}, column ${named[2]}.`] : []),
    places,
    lookAt: [...Object.values(inQuestion).flat(), ...(part.new.length ? [] : [...part.if_shaded, ...part.if_white])],
    example: part.example,
    count: last && `${index + 1} of ${last + 1}`,
    ...(index && { back: { ...turn("Previous part", index - 1), icon: "left" } }),
    other: index < last ? turn("Skip to the end", last) : { label: "Play on", work: taking, mode: "play" },
    main: index < last ? turn("Go on", index + 1) : { label: "Next hint", work: taking },
  };
}

function partPlaces({ recalled }, part, { marks }) {
  const isShaded = ([row, col]) => marks[row][col] === "#";
  return {
    because: part.because.filter((cell) => !isShaded(cell)),
    becauseShaded: part.because.filter(isShaded),
    recalled: part.example ? [] : recalled,
    cutOff: part.cut_off,
    ifShaded: part.if_shaded,
    ifWhite: part.if_white,
    added: part.new,
    breaks: part.contradiction,
    loop: part.loops,
    shade: part.shade,
    keep: part.keep,
    tried: part.tried,
  };
}

export function check(view, work) {
  const { mistakes } = view.found;
  if (!mistakes.length) return { verdict: ending(view, work) };
  const [headline, choices] = [counted(mistakes.length, "mistake"), goingBack(view, work)];
  if (work.mistakesShown) {
    const other = { label: "Hide them", work: { mistakesShown: false } };
    const main = choices.length ? { label: "Play on", work: {}, mode: "play" } : CORRECT;
    return { verdict: { ...view, headline }, places: { mistake: mistakes }, lookAt: mistakes, choices, other, main };
  }
  const lines = [`Look for ${mistakes.length > 1 ? "them" : "it"} yourself, or ask where.`];
  const verdict = { ...view, headline, lines, remarks: [...view.cautions, ...view.remarks] };
  return { verdict, choices, main: { label: "Show where", work: { mistakesShown: true } } };
}

/** A tap gives nothing away. It offers a hint that leads to the cell, or the cell itself. */
export function aboutCell(scene, { found, position }, work, cell) {
  const name = code(cell);
  const revealed = work.game.moves[work.game.done - 1] === revealMove(cell);
  const truth = { "#": "is shaded", o: "stays white" }[truthOf(found, cell)] ?? "can be either";
  const doubt = found.status === "uncertain" ? ", if the reading is right" : "";
  const open = !found.forced && position.marks[cell[0]][cell[1]] === ".";
  return {
    ...scene,
    places: { ...scene.places, chosen: [cell] },
    notice: revealed && `${cellName(cell)} ${truth}${doubt}.`,
    back: { label: "Leave this cell", icon: "bad", command: "leaveCell" },
    other: !revealed && { label: `Reveal ${name}`, work: { game: played(work.game, revealMove(cell)) }, stay: true },
    main: open && { label: `Hint for ${name}`, work: { near: cell, stage: WHERE }, mode: "hint" },
  };
}
