// The puzzle's screen: the board and its panel, or the editor, for whatever a session holds.

import { Board } from "./board.js";
import { $, button, enable, html, icon, onChoice, onUse, press, rest, say, segments, show, touch } from "./dom.js";
import { Editor, merged } from "./editor.js";
import { closeUp } from "./photo.js";
import { code, printedWords } from "./places.js";
import { known, sceneOf } from "./scene.js";
import { Verdict } from "./verdict.js";
import { WHOLE } from "./work.js";

const PATIENCE = 250; // milliseconds for which the old scene stays, so that a quick answer does not flicker
const NO_ANSWER = { solution: null, forced: null, mistakes: [] };
const NO_POINTER = { chosen: null, shownCase: null };
const BUTTONS = ["back", "other", "main"];

export class PuzzleScreen {
  #commands;
  #session;
  #scene = {};
  #pointer = NO_POINTER;
  #seen = {}; // what was drawn last, by which changes are noticed
  #patience = 0; // the timer that ends it
  #board = new Board({ use: (cell) => this.#choose(cell) });
  #verdict = new Verdict();
  #editor;
  #editorWaits = button({ class: "small" }, () => this.#run(this.#scene.main));

  /** `commands` has `edit`, `leaveEditor`, `save`, `nextPage` and `setMode(mode)`. */
  constructor(commands) {
    this.#commands = {
      ...commands,
      leaveCell: () => this.#point(NO_POINTER),
      cancel: () => this.#session.cancel(),
      retry: () => this.#session.refresh(),
    };
    this.#editor = new Editor({ onChange: (changes) => this.#session.change({}, { changes }), onDone: commands.leaveEditor });
    this.#editor.element.querySelector(".heading").append(this.#editorWaits);
    $("workspace").prepend(this.#board.element);
    $("workspace").after(this.#editor.element);
    $("panel").prepend(this.#verdict.heading);
    this.#verdict.heading.append($("stages"), $("cases"));
    $("notice").after(this.#verdict.lines);
    // The scene that is still in sight while a view is awaited belongs to older work.
    for (const name of BUTTONS) onUse($(name), () => this.#seen.current && this.#run(this.#scene[name]));
    onChoice($("tabs"), (mode) => {
      this.#pointer = NO_POINTER;
      commands.setMode(mode);
    });
  }

  /** Whether there is a view on show, and it is not an answer that is still covered. */
  get savable() {
    return Boolean(this.#session.view?.found && !this.#scene.covered);
  }

  focus() {
    this.#verdict.focus();
  }

  render(session) {
    const grid = [session.picture, session.grid].join();
    if (grid !== this.#seen.grid) [this.#seen, this.#pointer] = [{ grid }, NO_POINTER];
    this.#session = session;
    const editing = Boolean(session.editing && session.latest && session.view?.found !== null);
    const entering = editing !== Boolean(this.#seen.editing);
    $("workspace").hidden = editing;
    this.#editor.element.hidden = !editing;
    document.body.classList.toggle("editing", editing);
    $("puzzle").ariaBusy = Boolean(session.waiting);
    press($("tabs"), (mode) => mode === session.record.mode);
    this.#seen.editing = editing;

    clearTimeout(this.#patience);
    const early = !session.view && session.waiting ? session.waiting.since + PATIENCE - performance.now() : 0;
    if (early > 0) this.#patience = setTimeout(() => session.onChange(), early);
    this.#seen.current = early <= 0 || entering || !this.#seen.drawn;
    if (this.#seen.current) this.#scene = this.#sceneNow();
    if (editing) this.#showEditor(entering);
    else if (this.#seen.current) this.#showScene();
    if (entering) rest(editing ? this.#editor.element : $("panel"));
    if (entering && !editing) this.focus();
    this.#seen.drawn = true;
  }

  #sceneNow() {
    const { scan, view, mode, work, waiting, failure, latest } = this.#session;
    if (!scan.grids.length) {
      const verdict = { tone: "warn", headline: "No puzzle on this page", lines: [scan.message] };
      return { verdict, main: scan.page < scan.page_count && { label: "Next page", command: "nextPage" } };
    }
    if (view) return sceneOf(view, mode, work, this.#pointer);
    const places = latest && mode !== "solve" ? known({ ...latest, ...NO_ANSWER }, mode, work) : {};
    if (waiting) {
      const share = waiting.share === undefined ? "" : ` ${Math.round(100 * waiting.share)}%`;
      const verdict = { tone: "wait", headline: "Working…", lines: waiting.words ? [waiting.words + share] : [] };
      return { verdict, places, main: { label: "Cancel", command: "cancel", quiet: true } };
    }
    const lines = [failure?.message ?? "You cancelled the request.", "Your work is kept."];
    const other = latest && !failure?.passing && { label: "Correct the reading", command: "edit" };
    return { verdict: { tone: "warn", headline: "No answer yet", lines }, places, other, main: { label: "Try again", command: "retry" } };
  }

  #showEditor(entering) {
    const { view, latest, work, flat, mode, record } = this.#session;
    const hidden = work.mistakesShown ? {} : { mistakes: [] };
    const found = view ? { ...view.found, ...hidden } : { ...latest, ...NO_ANSWER };
    const verdict = view && mode === "solve" ? view : this.#scene.verdict;
    const answer = record.mode === "solve" && work.answerShown;
    this.#editor.show({ name: this.#seen.grid, found, verdict, changes: work.changes, picture: flat, answer });
    this.#editorWaits.hidden = Boolean(view) || !this.#seen.current;
    say(this.#editorWaits, this.#scene.main?.label ?? "");
    if (entering) this.#editor.focus(mode === "check" ? "mark" : "number");
  }

  #showScene() {
    const [scene, { mode, view }] = [this.#scene, this.#session];
    const verdict = { ...scene.verdict, lines: [...(scene.verdict.lines ?? []), ...(scene.advice ?? [])] };
    const changed = this.#verdict.show(verdict);
    if (changed || scene.notice) $("words").scrollTop = 0;
    say($("notice"), scene.notice || "");
    const key = this.#draw();
    $("legend").replaceChildren(...(scene.plain ? [] : key));
    $("choices").replaceChildren(...(scene.choices ?? []).map((each) => button({ class: "small" }, () => this.#run(each), each.label)));
    say($("tip"), `${touch.matches ? "Tap" : "Click"} a cell to ask about just that one.`);
    show({ tip: mode !== "solve" && view?.found?.solution && !view.found.finished && scene.stage !== WHOLE });
    this.#showStages();
    this.#showButtons(changed);
  }

  #draw() {
    const [{ picture, scan, record, view, work }, { places = {}, order, lookAt = [] }] = [this.#session, this.#scene];
    this.#board.lay(this.#seen.grid, "Your picture", () => closeUp(picture, scan, record.index));
    if (view && String(lookAt) !== this.#seen.lookAt) {
      this.#seen.lookAt = String(lookAt);
      this.#board.lookAt(lookAt);
    }
    if (!view?.found) return this.#board.draw(places);
    const { pen } = this.#board;
    const { clues } = view.found.puzzle;
    const [walls, typed] = [new Set(view.found.walls.map(code)), merged(work.changes).clues];
    const describe = ([row, col]) => printedWords([row, col], clues[row][col], (edge) => walls.has(code(edge)));
    const corrected = pen.cells.filter((cell) => code(cell) in typed);
    const under = corrected.map(([row, col]) => pen.text("clue", row + 0.73, col + 0.27, clues[row][col] ?? "–"));
    return this.#board.draw(places, { describe, under, order });
  }

  /** Beside the heading: how far the hint has been given, or at its end a switch between its cases. */
  #showStages() {
    const { stage, cases = 0 } = this.#scene;
    show({ stages: stage && !cases, cases });
    $("stages").ariaLabel = `Step ${stage} of ${WHOLE}`;
    [...$("stages").children].forEach((pip, n) => pip.classList.toggle("reached", n < stage));
    if (this.#seen.cases !== cases) {
      const letters = Array.from({ length: cases }, (_, n) => [`case${n}`, String.fromCharCode(65 + n)]);
      const pick = (value) => this.#point({ shownCase: value === "all" ? null : Number(value.slice(4)) });
      $("cases").replaceChildren(segments("Cases", { all: "Result", ...Object.fromEntries(letters) }, pick));
      this.#seen.cases = cases;
    }
    press($("cases"), (value) => value === (this.#pointer.shownCase === null ? "all" : `case${this.#pointer.shownCase}`));
  }

  #showButtons(changed) {
    const hadFocus = $("buttons").contains(document.activeElement);
    const before = $("buttons").textContent;
    for (const name of BUTTONS) {
      const [element, offer] = [$(name), this.#scene[name]];
      element.hidden = !offer;
      element.replaceChildren(offer?.icon ? icon(offer.icon) : offer?.label || "");
      if (offer?.icon) element.title = element.ariaLabel = offer.label;
      enable(element, offer?.work || offer?.command);
    }
    $("main").classList.toggle("primary", !this.#scene.main?.quiet);
    show({ buttons: BUTTONS.some((name) => this.#scene[name]) });
    if (hadFocus && !document.activeElement.closest("#buttons:not([hidden]) > :not([hidden])")) {
      if (this.#scene.main) $("main").focus();
      else this.focus();
    }
    if (changed || before !== $("buttons").textContent) rest($("buttons"));
  }

  #run({ work, mode, command, stay }) {
    if (command) return this.#commands[command]();
    if (!stay) this.#pointer = NO_POINTER;
    this.#session.change(mode ? { mode } : {}, work);
  }

  #point(pointer) {
    this.#pointer = { ...this.#pointer, ...pointer };
    this.#session.onChange();
  }

  #choose(cell) {
    const { mode, view } = this.#session;
    this.#board.focus(cell);
    if (!this.#board.readable) this.#board.lookAt([cell]);
    if (mode === "solve" || !view?.found?.solution) return;
    this.#point({ chosen: this.#pointer.chosen && code(this.#pointer.chosen) === code(cell) ? null : cell });
  }
}
