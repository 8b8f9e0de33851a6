// The editor: a grid's transcript over its flattened picture, with the tools to correct it.
//
// It asks no server and keeps no corrections: it shows what it is given, and reports each change. Link
// editor.css, and put `element` in a box of a fixed height:
//
//   const editor = new Editor({ onChange(changes) { /* keep them, solve again, and call show */ }, onDone() {} });
//   box.append(editor.element);
//   editor.show({ name: "p3-1", found: view.found, verdict: view, changes: [], picture: "flat.jpg" });
//   editor.focus();
//
// `view` is the JSON of `scanner.web.views.grid_view`. `parametersOf(changes)` gives the request for the next one.

import { Board } from "./board.js";
import { button, enable, html, icon, press, rest, say, segments, svg, touch } from "./dom.js";
import { Pen, UNIT } from "./figures.js";
import { DIRECTIONS, GENRES, answerPlaces, cellName, code, printedWords } from "./places.js";
import { Transcript } from "./transcript.js";
import { Verdict } from "./verdict.js";

export { merged, parametersOf } from "./changes.js";

const TYPING_PAUSE = 1500; // milliseconds after which a digit starts a new number
const EDGE_REACH = 0.35; // cells; with the wall tool, a tap this near an edge means the edge
const TOOLS = { number: "Numbers", wall: "Walls", mark: "Marks", rules: "Rules" };
const SIDES = { ArrowLeft: "Left", ArrowUp: "Top", ArrowRight: "Right", ArrowDown: "Bottom" };
const MARKS = { none: "None", shaded: "Shaded", kept: "Kept" };
const RULES = {
  genre: ["Genre", GENRES],
  corridor: ["A white run", { borders: "Crosses one wall at most", rooms: "Touches two rooms at most" }],
};

export class Editor {
  #onChange;
  #changes = [];
  #transcript;
  #tool = "number";
  #visited = -1; // the doubt that was gone to last
  #typing = null; // the number being typed: its `cell`, `digits`, `time`, and the count of changes `before` it

  #board = new Board({
    use: (cell, event) => this.#use(cell, event),
    move: () => this.#showTools(),
    key: (cell, event) => this.#key(cell, event),
  });
  #picture = svg("image", { class: "underlay", preserveAspectRatio: "none" });
  #verdict = new Verdict();
  #nextDoubt = button({ class: "small" }, () => this.#goToDoubt(this.#visited + 1), "Next doubt");
  #where = html("p", { class: "aside", role: "status" });
  #confirm = button({ class: "small" }, () => this.#confirmCell());
  #undo = button({}, () => this.#report(this.#changes.slice(0, -1)), icon("undo"), "Undo");
  #legend = html("ul", { class: "legend", "aria-label": "Key" });
  #tools = segments("What to correct", TOOLS, (tool) => this.#showTools(tool));
  #sides = segments("Walls of the cell", SIDES, (side) => this.#switch(this.#transcript.edge(this.#board.cursor, side)));
  #marks = segments("Your mark", MARKS, (mark) => this.#mark(mark));
  #rules = Object.entries(RULES).map(([rule, [label, choices]]) =>
    segments(label, choices, (value) => this.#change({ rules: { [rule]: value } })),
  );
  #panes = {
    number: html(
      "div",
      { class: "keypad", role: "group", "aria-label": "Number" },
      ...[..."1234567890"].map((digit) => button({}, () => this.#type(digit), digit)),
      button({ class: "wide" }, () => this.#clear(), "No number"),
    ),
    wall: html("div", {}, this.#sides, html("p", { class: "aside" }, `${touch.matches ? "Tap" : "Click"} an edge to switch its wall.`)),
    mark: html("div", {}, this.#marks, html("p", { class: "aside" }, "Your pencil work, which hints and checks start from.")),
    rules: html("div", {}, ...this.#rules),
  };

  /**
   * `onChange` takes the whole new list of changes, and should call `show` with it at once.
   * Without `onDone` there is no Done button.
   */
  constructor({ onChange, onDone }) {
    this.#onChange = onChange;
    this.#verdict.heading.append(this.#nextDoubt);
    const done = onDone ? [button({ class: "primary" }, () => onDone(), "Done")] : [];
    const panel = html(
      "section",
      { class: "panel", "aria-label": "Correct the reading" },
      this.#verdict.heading,
      html("div", { class: "scroller" }, this.#verdict.lines, this.#legend),
      html("div", { class: "where" }, this.#where, this.#confirm),
      this.#tools,
      html("div", { class: "panes" }, ...Object.values(this.#panes)),
      html("div", { class: "buttons" }, this.#undo, ...done),
    );
    this.element = html("div", { class: "workspace editor" }, this.#board.element, panel);
  }

  /**
   * Show a grid. Call it again whenever any of these changes; the cursor and zoom stay while `name` does.
   *
   * name     tells this grid from others
   * found    the latest `found` of its view, which may be older than `changes`
   * verdict  {tone, headline, lines, remarks}; the tone "wait" shows a spinner
   * changes  the user's changes, as in changes.js
   * picture  the address of the flattened grid, with `margin` cells around it; may be left out
   * answer   whether to draw the solution
   */
  show({ name, found, verdict, changes, picture, margin = 0.5, answer = true }) {
    this.#changes = changes;
    const transcript = (this.#transcript = new Transcript(found, changes));
    const { rows, cols } = found.puzzle;
    const [x, y, width, height] = [-margin, -margin, cols + 2 * margin, rows + 2 * margin].map((cells) => cells * UNIT);
    const layout = () => ({ pen: Pen.square(rows, cols), bounds: [x, y, x + width, y + height], picture: this.#picture });
    if (this.#board.lay([name, rows, cols].join(), "The reading, to correct", layout)) this.#typing = null;
    for (const [key, value] of Object.entries({ x, y, width, height })) this.#picture.setAttribute(key, value);
    if (!picture) this.#picture.removeAttribute("href");
    else if (this.#picture.getAttribute("href") !== picture) this.#picture.setAttribute("href", picture);

    const { pen } = this.#board;
    const marked = (mark) => pen.cells.filter((cell) => transcript.mark(cell) === mark);
    const places = {
      ...(answer && answerPlaces(found)),
      markShaded: marked("shaded"),
      markKept: marked("kept"),
      mistake: found.mistakes ?? [],
      ...transcript.doubts,
    };
    const describe = (cell) => printedWords(cell, transcript.clue(cell), (edge) => transcript.isWall(edge));
    this.#legend.replaceChildren(...this.#board.draw(places, { describe, under: transcript.figures(pen) }));
    this.#verdict.show(verdict);
    enable(this.#undo, changes.length);
    this.#nextDoubt.hidden = !this.#stops().length;
    this.#showTools();
  }

  /** Go to the first clashing clue or doubt. With none, start with `tool`: "number", "wall" or "mark". */
  focus(tool = "number") {
    this.#showTools(tool);
    if (this.#stops().length) this.#goToDoubt(0);
    else this.#board.focus();
  }

  /** Each place that wants a look, with the tool for it. */
  #stops() {
    return Object.entries(this.#transcript.doubts).flatMap(([kind, places]) =>
      places.map((place) => ({ place, tool: kind === "unclear" ? "mark" : place.length > 2 ? "wall" : "number" })),
    );
  }

  #goToDoubt(number) {
    const stops = this.#stops();
    if (!stops.length) return this.#board.focus();
    this.#visited = number % stops.length;
    const { place, tool } = stops[this.#visited];
    this.#tool = tool;
    this.#board.focus(place.slice(0, 2));
    this.#board.lookAt([place]);
  }

  #showTools(wanted = this.#tool) {
    const [transcript, cell] = [this.#transcript, this.#board.cursor];
    this.#tool = wanted === "wall" && !transcript.hasWalls ? "number" : wanted;
    press(this.#tools, (tool) => tool === this.#tool);
    for (const [tool, pane] of Object.entries(this.#panes)) pane.hidden = tool !== this.#tool;
    this.#tools.querySelector("[value=wall]").hidden = this.#rules[1].hidden = !transcript.hasWalls;
    for (const group of this.#rules) press(group, (value) => Object.values(transcript.rules).includes(value));
    press(this.#marks, (mark) => mark === transcript.mark(cell));
    press(this.#sides, (side) => !transcript.edge(cell, side) || transcript.isWall(transcript.edge(cell, side)));
    for (const side of this.#sides.children) side.disabled = !transcript.edge(cell, side.value);
    const clue = transcript.clue(cell);
    say(this.#where, `${cellName(cell)}: ${clue === "?" ? "hidden" : (clue ?? "no number")}`);
    say(this.#confirm, clue === "?" ? "It is blank" : "It is right");
    this.#confirm.hidden = !transcript.confirmation(cell);
  }

  #report(changes) {
    [this.#changes, this.#typing] = [changes, null];
    this.#onChange(changes);
  }

  /** The genre is pinned, or a half-made correction could get the grid skipped as another genre's. */
  #change(change, before = this.#changes.length) {
    const rules = { genre: this.#transcript.rules.genre, ...change.rules };
    this.#report([...this.#changes.slice(0, before), { ...change, rules }]);
  }

  /** The doubt that is settled leaves the list, so the next one takes its number. */
  #confirmCell() {
    this.#change(this.#transcript.confirmation(this.#board.cursor));
    this.#goToDoubt(Math.max(this.#visited, 0));
    rest(this.#confirm);
  }

  #switch(edge) {
    if (edge) this.#change({ walls: { [code(edge)]: !this.#transcript.isWall(edge) } });
  }

  #mark(mark) {
    this.#change({ marks: { [code(this.#board.cursor)]: mark } });
  }

  #clear() {
    this.#change({ clues: { [code(this.#board.cursor)]: null } });
  }

  /** A second digit joins the first in one change, so that Undo takes back the whole number. */
  #type(digit) {
    const [cell, time, last] = [code(this.#board.cursor), performance.now(), this.#typing];
    const joins = last?.cell === cell && last.digits.length === 1 && time - last.time < TYPING_PAUSE;
    const [digits, before] = joins ? [last.digits + digit, last.before] : [digit, this.#changes.length];
    this.#change({ clues: { [cell]: Number(digits) } }, before);
    this.#typing = { cell, digits, time, before };
  }

  /** Only the wall tool takes a tap for an edge. A cell too small to hit surely is enlarged, and not changed. */
  #use(cell, event) {
    const [tapped, again] = [event.type === "click", code(cell) === code(this.#board.cursor)];
    this.#board.focus(cell);
    if (tapped && !this.#board.readable) this.#board.lookAt([cell]);
    else if (this.#tool === "wall" && tapped) this.#switch(this.#edgeNear(cell, event));
    else if (this.#tool === "mark" && again) {
      const marks = Object.keys(MARKS);
      this.#mark(marks[(marks.indexOf(this.#transcript.mark(cell)) + 1) % marks.length]);
    }
  }

  /** The nearest edge, unless the tap is in the middle of the cell. */
  #edgeNear([row, col], event) {
    const [x, y] = this.#board.positionOf(event);
    const [down, across] = [y / UNIT - row, x / UNIT - col];
    const gaps = { ArrowLeft: across, ArrowUp: down, ArrowRight: 1 - across, ArrowDown: 1 - down };
    const [side, gap] = Object.entries(gaps).sort((a, b) => a[1] - b[1])[0];
    return gap < EDGE_REACH ? this.#transcript.edge([row, col], side) : null;
  }

  #key(cell, { key, shiftKey }) {
    const digit = key.normalize("NFKC"); // Japanese keyboards type full-width digits.
    if (shiftKey && key in DIRECTIONS) this.#switch(this.#transcript.edge(cell, key));
    else if (key === "Backspace" || key === "Delete") this.#clear();
    else if (/^\d$/.test(digit)) this.#type(digit);
    else return false;
    return true;
  }
}
