// The puzzle's screen: the board and its panel, for whatever a session holds.

import { Board } from "./board.js";
import { $, button, enable, icon, onChoice, onUse, press, rest, say, segments, show, touch } from "./dom.js";
import { layOut } from "./photo.js";
import { code } from "./places.js";
import { sceneOf, unanswered } from "./scene.js";
import { Transcript } from "./transcript.js";
import { Verdict } from "./verdict.js";
import { WHOLE } from "./work.js";

const NO_POINTER = { chosen: null, shownCase: null };
const BUTTONS = ["back", "other", "main"];

export class PuzzleScreen {
  #commands;
  #session;
  #scene = {};
  #pointer = NO_POINTER;
  #seen = {}; // what was drawn last, by which changes are noticed
  #board = new Board({ use: (cell) => this.#choose(cell) });
  #verdict = new Verdict();
  element = $("workspace");

  /** `commands` has `edit`, `adjust`, `save`, `nextPage` and `setMode(mode)`. */
  constructor(commands) {
    this.#commands = {
      ...commands,
      leaveCell: () => this.#point(NO_POINTER),
      cancel: () => this.#session.cancel(),
      retry: () => this.#session.refresh(),
    };
    this.element.prepend(this.#board.element);
    $("panel").prepend(this.#verdict.heading);
    this.#verdict.heading.append($("stages"), this.#board.zoomButton);
    $("notice").after(this.#verdict.lines);
    for (const name of BUTTONS) onUse($(name), () => this.#run(this.#scene[name]));
    onChoice($("tabs"), (mode) => {
      this.#pointer = NO_POINTER;
      commands.setMode(mode);
    });
  }

  /** Whether there is a view on show, and it is not an answer that is still covered. */
  get savable() {
    return Boolean(this.#session?.view?.found && !this.#scene.covered);
  }

  /** Take back the last hint where one is shown, and otherwise the last correction. */
  undo() {
    const { mode, work } = this.#session;
    if (mode === "hint" && this.#scene.back?.work) this.#run(this.#scene.back);
    else if (mode !== "hint" && work.corrections.length > 1) this.#session.change({}, { corrections: work.corrections.slice(0, -1) });
  }

  /** Leave the chosen cell, and say whether there was one. */
  escape() {
    const { chosen } = this.#pointer;
    if (chosen) this.#point(NO_POINTER);
    return Boolean(chosen);
  }

  render(session, entering) {
    const { record, layout, view, mode, work, waiting } = (this.#session = session);
    const grid = [record.id, layout].join();
    if (grid !== this.#seen.grid) [this.#seen, this.#pointer] = [{ grid }, NO_POINTER];
    press($("tabs"), (each) => each === record.mode);
    this.#seen.current = Boolean(view || !waiting?.early || entering || !this.#seen.drawn);
    if (!this.#seen.current) return;
    this.#scene = view ? sceneOf(view, mode, work, this.#pointer) : unanswered(session);
    this.#showScene();
    if (entering) this.#verdict.focus();
    this.#seen.drawn = true;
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
    const [{ view, corrections }, { places = {}, order, lookAt = [] }] = [this.#session, this.#scene];
    if (layOut(this.#board, this.#session)) this.#seen.lookAt = null;
    if (view && String(lookAt) !== this.#seen.lookAt) {
      this.#seen.lookAt = String(lookAt);
      this.#board.lookAt(lookAt);
    }
    const transcript = view?.found && new Transcript(view.found, corrections);
    return this.#board.draw(places, { describe: (cell) => transcript?.words(cell) ?? [], order });
  }

  /** How far the hint has been given, or at its end a switch between its cases. */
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
      else this.#verdict.focus();
    }
    if (changed || before !== $("buttons").textContent) for (const id of ["buttons", "choices"]) rest($(id));
  }

  /** The scene that is still in sight while a view is awaited belongs to older work, so its buttons do nothing. */
  #run({ work, mode, command, stay }) {
    if (!this.#seen.current) return;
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
