// The puzzle's screen: the board and its panel, for whatever a session holds.

import { Board } from "./board.js";
import { $, button, enable, icon, onChoice, onUse, press, rest, say, show, touch } from "./dom.js";
import { examplePicture } from "./figures.js";
import { marksIn, played, redone, undone } from "./game.js";
import { layOut } from "./photo.js";
import { code } from "./places.js";
import { markPlaces } from "./play-scene.js";
import { Player } from "./player.js";
import { Positions, withMarks } from "./position.js";
import { knowsLoops, noUniqueness } from "./preferences.js";
import { sceneOf, unanswered } from "./scene.js";
import { Transcript } from "./transcript.js";
import { Verdict } from "./verdict.js";
import { WHERE, WHOLE } from "./work.js";

const NO_POINTER = { chosen: null };
const BUTTONS = ["back", "other", "main"];
const MODE_KEYS = { p: "play", h: "hint", c: "check" };
const TOO_SMALL = 18; // pixels: a finger cannot choose among narrower cells

export class PuzzleScreen {
  #commands;
  #session;
  #scene = {};
  #pointer = NO_POINTER;
  #seen = {}; // what was drawn last, by which changes are noticed
  #position = null; // of the game, in every mode but that of the answer
  #positions = new Positions(() => this.#session.onChange());
  #board = new Board({
    use: (cell, event) => (this.#playing ? this.#tap(cell, event) : this.#choose(cell)),
    key: (cell, event) => this.#key(cell, event),
    drag: (event) => (this.#playing && !this.#tooSmall(event) ? this.#player.drag(event, this.#board.zoomed) : null),
  });
  #player = new Player({
    markAt: ([row, col]) => this.#position.marks[row][col],
    play: (move) => this.#session.change({}, { game: played(this.#session.work.game, move), near: null }),
    undo: () => this.undo(),
    redo: () => this.redo(),
    redraw: () => this.#session.onChange(),
  });
  #paper = button({ class: "small" }, () => this.#session.change({}, { clean: !this.#session.work.clean }));
  #verdict = new Verdict();
  element = $("workspace");

  /** `commands` has `edit`, `adjust`, `save`, `download`, `nextPage` and `setMode(mode)`. */
  constructor(commands) {
    this.#commands = {
      ...commands,
      leaveCell: () => this.#point(NO_POINTER),
      cancel: () => this.#session.cancel(),
      retry: () => this.#session.refresh(),
      retryPosition: () => this.#positions.retry(),
    };
    this.element.prepend(this.#board.element);
    $("panel").prepend(this.#verdict.heading);
    this.#verdict.heading.append($("stages"), $("count"), this.#paper, this.#board.zoomButton);
    $("notice").after(this.#verdict.lines);
    $("buttons").after(this.#player.element);
    for (const name of BUTTONS) onUse($(name), () => this.#run(this.#scene[name]));
    onChoice($("tabs"), (mode) => this.#setMode(mode));
    onUse($("uniqueness"), () => {
      noUniqueness.on = !noUniqueness.on;
      $("actions").close();
      this.#session.change({}, { stage: WHERE });
    });
    this.#board.element.addEventListener("contextmenu", (event) => {
      if (!this.#playing) return;
      event.preventDefault();
      if (event.button === 2 && event.target.dataset.cell) this.#player.tap(JSON.parse(event.target.dataset.cell), event, "dot");
    });
  }

  /** The puzzle file, with the marks of the game if it is on show and has any. */
  get file() {
    const [{ file }, marks] = [this.#session.view.found, this.#position?.marks];
    return /[#o]/.test(marks ?? "") ? JSON.stringify({ ...JSON.parse(file), marks }) : file;
  }

  /** Whether there is a view on show, and it is not an answer that is still covered. */
  get savable() {
    return Boolean(this.#session?.view?.found && !this.#scene.covered);
  }

  /** Take back the last move where the game is on show. Under the answer or a check, it may be a correction. */
  undo() {
    const { mode, work } = this.#session;
    const game = mode !== "solve" && undone(work.game);
    if (game) this.#step(game, work.game.moves[game.done]);
    else if (["solve", "check"].includes(mode) && work.corrections.length > 1) this.#session.change({}, { corrections: work.corrections.slice(0, -1) });
  }

  redo() {
    const game = this.#session.mode !== "solve" && redone(this.#session.work.game);
    if (game) this.#step(game, game.moves[game.done - 1]);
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
    this.#position = this.#positions.of(session);
    const { trouble, failed } = this.#positions;
    const area = this.#seen.area?.moves === String(work.game.moves) ? this.#seen.area.cells : [];
    const game = { position: this.#position, trouble, failed, area };
    this.#scene = view ? sceneOf(view, mode, work, { ...this.#pointer, ...game }) : unanswered(session);
    if (mode === "hint") this.#seen.area = { cells: this.#scene.places?.area, moves: String(work.game.moves) };
    this.#showScene();
    if (entering) this.#verdict.focus();
    if (this.#playing && !this.#seen.playing && !touch.matches) this.#board.focus();
    this.#seen.playing = this.#playing;
    this.#seen.drawn = true;
  }

  get #playing() {
    return this.#session.mode === "play" && Boolean(this.#session.view?.found && this.#position);
  }

  #showScene() {
    const [scene, { mode, view }] = [this.#scene, this.#session];
    const verdict = { ...scene.verdict, lines: [...(scene.verdict.lines ?? []), ...(scene.advice ?? [])] };
    const changed = this.#verdict.show(verdict);
    if (changed || scene.notice) $("words").scrollTop = 0;
    say($("notice"), scene.notice || "");
    if (changed) $("words").querySelector(".example")?.remove();
    if (changed && scene.example) $("words").prepend(examplePicture(scene.example));
    this.#showTools();
    const key = this.#draw();
    $("legend").replaceChildren(...(scene.plain ? [] : key));
    $("choices").replaceChildren(...(scene.choices ?? []).map((each) => button({ class: "small" }, () => this.#run(each), each.label)));
    say($("tip"), `${touch.matches ? "Tap" : "Click"} a cell to ask about just that one.`);
    show({ tip: ["hint", "check"].includes(mode) && view?.found?.solution && !view.found.finished && scene.stage !== WHOLE });
    this.#showStages();
    this.#showButtons(changed && !this.#playing);
  }

  #showTools() {
    const { work, picture } = this.#session;
    $("panel").classList.toggle("playing", this.#playing);
    this.#player.element.hidden = !this.#playing;
    this.#player.show(work.game);
    this.#paper.hidden = !(this.#playing && picture);
    say(this.#paper, work.clean ? "Photo" : "Clean grid");
    say($("uniqueness").lastChild, `${noUniqueness.on ? "Allow" : "Forbid"} hints from uniqueness`);
  }

  #draw() {
    const [{ view, corrections, picture, work, mode }, { places = {}, lookAt = [] }] = [this.#session, this.#scene];
    const [board, { stroke }, clean] = [this.#board, this.#player, work.clean && mode !== "solve"];
    if (layOut(board, this.#session, clean)) this.#seen.lookAt = null;
    const sight = this.#playing ? "play" : String(lookAt);
    if (view && sight !== this.#seen.lookAt) {
      // In Play the view is the user's to move. It only starts out large enough for a finger.
      if (!this.#playing) board.lookAt(lookAt);
      else if (!board.zoomed || !board.readable) board.lookAt([board.cursor], false);
      this.#seen.lookAt = sight;
    }
    const position = stroke ? withMarks(this.#position, [stroke]) : this.#position;
    const marks = position && board.pen?.rows === position.marks.length ? markPlaces(position, picture && !clean) : {};
    if (view?.found !== this.#seen.printed?.found) {
      const transcript = view?.found && new Transcript(view.found, corrections);
      this.#seen.printed = { found: view?.found, transcript, describe: (cell) => transcript?.words(cell) ?? [] };
    }
    const { transcript, describe } = this.#seen.printed ?? {};
    const over = (transcript ? marks.erased ?? [] : []).map(([row, col]) => board.pen.text("printed", row + 0.5, col + 0.5, transcript.symbol([row, col]) ?? ""));
    return board.draw({ ...marks, ...places }, { describe, over });
  }

  /** How far the hint has been given, or at its end which part is shown. */
  #showStages() {
    const { stage, count } = this.#scene;
    show({ stages: stage && !count, count });
    say($("count"), count || "");
    $("panel").classList.toggle("stepping", Boolean(count));
    $("stages").ariaLabel = `Step ${stage} of ${WHOLE}`;
    [...$("stages").children].forEach((pip, n) => pip.classList.toggle("reached", n < stage));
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
  #run({ work, mode, command, stay, learns }) {
    if (!this.#seen.current) return;
    if (learns) knowsLoops.on = true;
    if (command) return this.#commands[command]();
    if (!stay) this.#pointer = NO_POINTER;
    this.#session.change(mode ? { mode } : {}, work);
  }

  #setMode(mode) {
    this.#pointer = NO_POINTER;
    this.#commands.setMode(mode);
  }

  /** Go to another place in the game, and show where `move` was made or taken back. */
  #step(game, move) {
    this.#session.change({}, { game });
    const [[, cell] = []] = marksIn(move);
    if (cell && this.#board.pen?.has(cell)) this.#board.keepInView(cell);
  }

  #tooSmall({ target, pointerType }) {
    return pointerType === "touch" && target.getBoundingClientRect().width < TOO_SMALL;
  }

  #tap(cell, event) {
    this.#board.focus(cell);
    if (this.#tooSmall(event)) this.#board.lookAt([cell], false);
    else this.#player.tap(cell, event);
  }

  #key(cell, event) {
    const mode = this.#session.mode !== "solve" && MODE_KEYS[event.key.toLowerCase()];
    if (mode) this.#setMode(mode);
    return Boolean(mode) || (this.#playing && this.#player.key(cell, event));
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
