// The editor: a grid's transcript over its flattened picture, with the tools to correct it and to place it anew.
//
// It asks no server and keeps no corrections: it shows what it is given, and reports each change. Link
// editor.css, and put `element` in a box of a fixed height:
//
//   const editor = new Editor({ onChange(corrections) { /* keep them, solve again, and call show */ }, adjust });
//   box.append(editor.element);
//   editor.show({ name: "p3-1", view, corrections: [{}], flat: "flat.jpg" });
//   editor.focus();

import { Board } from "./board.js";
import { legible } from "./contrast.js";
import { amended, corrected, pushed } from "./corrections.js";
import { button, enable, historyKey, html, icon, press, say, segments, touch } from "./dom.js";
import { Pen, UNIT } from "./figures.js";
import { GENRES } from "./genres.js";
import { Keypad, joined } from "./keypad.js";
import { Placer } from "./placer.js";
import { DIRECTIONS, answerPlaces, cellName, code } from "./places.js";
import { Transcript } from "./transcript.js";
import { Underlay } from "./underlay.js";
import { Verdict } from "./verdict.js";
import { sideNear, wallDrag } from "./walls.js";

const TOOLS = { number: "Numbers", wall: "Walls", mark: "Marks", rules: "Rules", grid: "Grid" };
const SIDES = { ArrowLeft: "Left", ArrowUp: "Top", ArrowRight: "Right", ArrowDown: "Bottom" };
const MARKS = { none: "None", shaded: "Shaded", kept: "Kept" };
const RULES = {
  genre: ["Genre", Object.fromEntries(Object.entries(GENRES).map(([genre, { title }]) => [genre, title]))],
  corridor: ["A white run", { borders: "Crosses one wall at most", rooms: "Touches two rooms at most" }],
};
const PLACING = { tone: "hint", headline: "Place the grid", lines: ["Near enough will do. Pinch or scroll to come closer."] };
const WORKING = { tone: "wait", headline: "Working…" };

/** Reading order, with a cell before the edges at its right and below it. */
const inOrder = (a, b) => [0, 1, 2, 3].reduce((sign, n) => sign || (a[n] ?? -1) - (b[n] ?? -1), 0);

export class Editor {
  #acts;
  #shown = {}; // what `show` was given
  #corrections = [{}];
  #lattice = null; // the last one known, which stays in sight while the next is awaited
  #transcript = null; // likewise; null for a grid that is skipped or lies nowhere
  #tool = "number";
  #visited = null; // the place of the doubt that was gone to last
  #typing = null; // what was just typed: its `cell`, `sign` and `time`, the list `before` it, and a `larger` number on offer
  #moves = Promise.resolve();
  #moving = 0; // how many of them are under way

  #board = new Board({
    use: (cell, event) => this.#use(cell, event),
    move: () => this.#showTools(),
    key: (cell, event) => this.#key(cell, event),
    drag: (event) => this.#drag(event),
  });
  #placer = new Placer({
    adjust: (adjustment) => this.#adjust(adjustment),
    onDraft: (draft) => {
      this.#acts.onDraft?.(draft);
      this.#redraft();
    },
    refuse: (words) => this.#refuse(words),
  });
  #underlay = new Underlay();
  #legibleFlat = legible(() => this.show(this.#shown));
  #legiblePage = legible(() => this.#showTools());
  #verdict = new Verdict();
  #nextDoubt = button({ class: "small" }, () => this.nextDoubt(), "Next doubt");
  #alert = html("p", { class: "refusal", role: "alert" });
  #where = html("p", { class: "aside", role: "status" });
  #settle = button({ class: "small" }, () => this.#settleCell());
  #cellRow = html("div", { class: "where" }, this.#where, this.#settle);
  #undo = button({ class: "repeats" }, () => this.undo(), icon("undo"), "Undo");
  #confirm = button({}, () => this.#change({ confirm: true }), "The reading is right");
  #done = button({}, () => this.#afterDraft(this.#acts.onDone), "Done");
  #legend = html("ul", { class: "legend", "aria-label": "Key" });
  #tools = segments("What to correct", TOOLS, (tool) => this.#afterDraft(() => this.#choose(tool)));
  #keypad = new Keypad({ type: (sign) => this.#type(sign), clear: () => this.#clear() });
  #sides = segments("Walls of the cell", SIDES, (side) => this.#switch(this.#transcript.edge(this.#board.cursor, side)));
  #marks = segments("Your mark", MARKS, (mark) => this.#mark(mark));
  #rules = Object.entries(RULES).map(([rule, [label, choices]]) => segments(label, choices, (value) => this.#change({ [rule]: value })));
  #panes = {
    number: this.#keypad.element,
    wall: html("div", {}, this.#sides, html("p", { class: "aside" }, `${touch.matches ? "Tap" : "Click"} an edge, or drag along the lines from a crossing.`)),
    mark: html("div", {}, this.#marks, html("p", { class: "aside" }, "Your pencil work, which hints and checks start from.")),
    rules: html("div", {}, ...this.#rules),
    grid: this.#placer.pane,
  };

  /**
   * `onChange` takes the whole new list of corrections, and should call `show` with it at once.
   * `adjust(value, adjustment)` promises the value that follows, as in scanner/model/adjusting.py.
   * `onDraft`, if given, takes the corners and size that have not been read yet, or null.
   * Without `onDone` there is no Done button.
   */
  constructor(acts) {
    this.#acts = acts;
    /** The row with the verdict, to which buttons may be added. */
    this.heading = this.#verdict.heading;
    this.heading.append(this.#nextDoubt, html("span", {}, this.#board.zoomButton), this.#placer.zoomButton);
    this.#done.hidden = !acts.onDone;
    const panel = html(
      "section",
      { class: "panel", "aria-label": "Correct the reading" },
      this.heading,
      html("div", { class: "scroller" }, this.#alert, this.#verdict.lines, this.#legend),
      this.#cellRow,
      this.#placer.sizeRow,
      this.#tools,
      html("div", { class: "panes" }, ...Object.values(this.#panes)),
      html("div", { class: "buttons" }, this.#undo, this.#confirm, this.#done),
    );
    this.element = html("div", { class: "workspace editor" }, this.#board.element, this.#placer.stage, panel);
    this.element.addEventListener("keydown", (event) => {
      if (historyKey(event) !== "undo") return;
      event.preventDefault();
      this.undo();
    });
  }

  /**
   * Show a grid. Call it again whenever any of these changes; the cursor and zoom stay while `name` and the size do.
   *
   * name         tells this grid from others
   * view         the JSON of `views.grid_view`, with `lattice`. It may be older than the corrections, but is left out
   *              while that of a new placement is awaited. Its `found` is null for a skipped grid, and its `lattice`
   *              too for one that lies nowhere yet.
   * verdict      {tone, headline, lines, remarks}, if not the view's; the tone "wait" shows a spinner
   * corrections  the list of corrections.js
   * draft        what `onDraft` last took for this grid; may be left out
   * flat         the address of the flattened grid, with `margin` cells around it; may be left out
   * page         {href, width, height} of the whole page; without it, corners cannot be dragged
   * typed        whether the puzzle has no picture at all
   * answer       whether to draw the solution
   */
  show(shown) {
    if (shown.name !== this.#shown.name) {
      [this.#lattice, this.#transcript, this.#visited, this.#typing] = [null, null, null, null];
      this.#placer.begin(shown.draft);
      say(this.#alert, "");
    }
    [this.#shown, this.#corrections] = [shown, shown.corrections];
    const { view } = shown;
    if (view) [this.#lattice, this.#transcript] = [view.lattice ?? null, view.found && new Transcript(view.found, this.#corrections.at(-1))];
    if (view?.found) this.#drawBoard(shown);
    this.#showTools();
  }

  /** Start with a tool: "number", "wall", "mark" or "grid". A draft, or else a doubt, comes first. */
  focus(tool = "number") {
    [this.#tool, this.#visited] = [this.#placer.drafted ? "grid" : tool, null];
    this.#showTools();
    if (this.#placing) this.#placer.focus();
    else this.nextDoubt();
  }

  undo() {
    if (this.#moving) return;
    if (this.#placer.drafted) this.#placer.undo();
    else if (this.#corrections.length > 1) this.#report(this.#corrections.slice(0, -1));
  }

  /** Drop corners that were dragged and not read, and say whether there were any. */
  dropDraft() {
    const { drafted } = this.#placer;
    while (this.#placer.drafted) this.#placer.undo();
    return drafted;
  }

  /** Doubts are visited in reading order, so that it does not matter which have been settled meanwhile. */
  nextDoubt() {
    const stops = this.#stops();
    if (!stops.length) return this.#board.focus();
    const { place, tool } = stops.find((stop) => this.#visited && inOrder(stop.place, this.#visited) > 0) ?? stops[0];
    this.#visited = place;
    this.#choose(tool);
    this.#board.focus(place.slice(0, 2));
    this.#board.lookAt([place]);
  }

  get #placing() {
    return this.#tool === "grid" || this.#shown.view?.found === null;
  }

  /** Whether the transcript is that of the grid as it is placed now. */
  get #current() {
    return Boolean(this.#shown.view?.found && !this.#moving);
  }

  #drawBoard({ name, view: { found }, flat, margin = 0.5, typed = false, answer = true }) {
    const [transcript, { rows, cols }] = [this.#transcript, found.puzzle];
    const bounds = [-margin, -margin, cols + margin, rows + margin].map((cells) => cells * UNIT);
    const layout = () => ({ pen: Pen.square(rows, cols), bounds, picture: this.#underlay.element });
    if (this.#board.lay([name, rows, cols].join(), "The reading, to correct", layout)) this.#keypad.lettered = transcript.letterA === 1;
    const { pen } = this.#board;
    this.#underlay.show(this.#legibleFlat(flat), bounds, transcript.numbered(pen).filter((cell) => transcript.clue(cell) !== "?"));
    this.#board.element.classList.toggle("clean", typed);
    const marked = (mark) => pen.cells.filter((cell) => transcript.mark(cell) === mark);
    const places = {
      ...(answer && (!typed || found.status === "solved") && answerPlaces(found)),
      markShaded: marked("shaded"),
      markKept: marked("kept"),
      mistake: found.mistakes ?? [],
      ...transcript.doubts,
    };
    const describe = (cell) => transcript.words(cell);
    this.#legend.replaceChildren(...this.#board.draw(places, { describe, under: transcript.figures(pen, typed) }));
  }

  /** Each place that wants a look, with the tool for it. */
  #stops() {
    const stops = Object.entries(this.#current && !this.#placer.drafted ? this.#transcript.doubts : {}).flatMap(([kind, places]) =>
      places.map((place) => ({ place, tool: kind === "unclear" ? "mark" : place.length > 2 ? "wall" : "number" })),
    );
    return stops.sort((a, b) => inOrder(a.place, b.place));
  }

  #choose(tool) {
    this.#tool = tool;
    this.#showTools();
  }

  #showTools() {
    const [{ name, view, verdict = view, page }, transcript] = [this.#shown, this.#transcript];
    if (this.#tool === "wall" && !transcript?.hasWalls) this.#tool = "number";
    const skipped = view?.found === null;
    const tool = skipped && !(this.#tool === "rules" && view.lattice) ? "grid" : this.#tool;
    const onPage = Boolean(page && (tool === "grid" || skipped));
    const shownPage = onPage ? { ...page, href: this.#legiblePage(page.href) } : page;
    const placing = tool === "grid" || skipped || this.#placer.drafted;
    if (placing && (this.#lattice || page)) this.#placer.show({ name, page: shownPage, lattice: this.#lattice, busy: this.#moving || !view });
    const drafting = this.#placer.drafted || (skipped && !view.lattice);
    this.#verdict.show(this.#moving ? WORKING : drafting && page ? PLACING : (verdict ?? WORKING));

    this.#board.element.hidden = this.#board.zoomButton.parentElement.hidden = onPage;
    this.#placer.stage.hidden = this.#placer.zoomButton.hidden = !onPage;
    [this.#cellRow.hidden, this.#placer.sizeRow.hidden] = [tool === "grid", tool !== "grid"];
    this.#legend.hidden = onPage;
    press(this.#tools, (each) => each === tool);
    for (const each of this.#tools.children) each.disabled = skipped && each.value !== "grid" && !(each.value === "rules" && view.lattice);
    for (const [each, pane] of Object.entries(this.#panes)) pane.hidden = each !== tool;
    for (const each of [this.#keypad.element, this.#sides, this.#marks]) each.inert = !this.#current;
    this.#tools.querySelector("[value=wall]").hidden = this.#rules[1].hidden = !transcript?.hasWalls;
    for (const group of this.#rules) press(group, (value) => Object.values(transcript?.rules ?? {}).includes(value));
    enable(this.#undo, this.#corrections.length > 1 || this.#placer.drafted);
    this.#done.classList.toggle("primary", !drafting);
    this.#nextDoubt.hidden = !this.#stops().length;
    this.#confirm.hidden = !view?.offers?.includes("confirm") || drafting || Boolean(this.#corrections.at(-1).confirm);
    if (this.#current) this.#showCell(transcript, this.#board.cursor);
    else this.#settle.hidden = true;
  }

  #showCell(transcript, cell) {
    press(this.#marks, (mark) => mark === transcript.mark(cell));
    press(this.#sides, (side) => !transcript.edge(cell, side) || transcript.isWall(transcript.edge(cell, side)));
    for (const side of this.#sides.children) side.disabled = !transcript.edge(cell, side.value);
    this.#keypad.show({ letters: transcript.hasWalls ? 0 : transcript.largestAt(cell) - (transcript.letterA ?? 1) + 1 });
    const [clue, larger] = [transcript.symbol(cell), this.#typedAt(cell)?.larger];
    say(this.#where, `${cellName(cell)}: ${clue === "?" ? (this.#shown.typed ? "not known yet" : "hidden") : (clue ?? "no number")}`);
    say(this.#settle, larger ? `Make it ${larger}` : clue === "?" ? "It is blank" : "It is right");
    this.#settle.hidden = !larger && !transcript.confirmation(cell);
  }

  #report(corrections, typing = null) {
    [this.#corrections, this.#typing] = [corrections, typing];
    say(this.#alert, "");
    this.#acts.onChange(corrections);
  }

  /** The genre is pinned, or a half-made correction could get the grid skipped as another genre's. */
  #change(change, before = this.#corrections, typing = null) {
    if (this.#moving || !(this.#current || change.genre)) return;
    this.#report(corrected(before, { genre: this.#transcript?.rules.genre, ...change }), typing);
  }

  /** Moves are made in turn, each from the value that the one before gave. The result says whether it worked. */
  #adjust(adjustment) {
    const { name } = this.#shown;
    const make = async () => {
      const before = this.#corrections;
      const next = name === this.#shown.name && (await this.#acts.adjust(before.at(-1), adjustment));
      if (!next || before !== this.#corrections) return false;
      this.#report(pushed(before, next));
      return true;
    };
    this.#moving++;
    this.#redraft();
    const made = this.#moves.then(make).catch((error) => this.#refuse(error.message));
    return (this.#moves = made.finally(() => {
      this.#moving--;
      this.#showTools();
    }));
  }

  #redraft() {
    say(this.#alert, "");
    this.#showTools();
  }

  #refuse(sentence) {
    say(this.#alert, sentence);
    this.#alert.parentElement.scrollTop = 0;
    return false;
  }

  /** Corners that were dragged are read before the user goes on to anything else. */
  async #afterDraft(act) {
    if (this.#moving) await this.#moves;
    if (!this.#placer.drafted || (await this.#placer.apply())) act();
  }

  #settleCell() {
    const [cell, typing] = [this.#board.cursor, this.#typedAt(this.#board.cursor)];
    if (typing?.larger) {
      this.#change({ clues: { [code(cell)]: typing.larger } }, typing.before);
      return this.#board.focus();
    }
    this.#change(this.#transcript.confirmation(cell));
    this.nextDoubt();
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

  #typedAt(cell) {
    return this.#typing?.cell === code(cell) ? this.#typing : null;
  }

  /**
   * A second digit joins the first in one step of Undo, if the cell could hold such a number. If not, it takes the
   * first one's place, and the larger number is only offered. While an empty grid is being filled, each sign that
   * joins nothing goes in the next cell.
   */
  #type(sign) {
    if (!this.#current) return;
    const [transcript, time, last] = [this.#transcript, performance.now(), this.#typedAt(this.#board.cursor)];
    const [number, largest] = [joined(last, sign, time), transcript.largestAt(this.#board.cursor)];
    const joins = number && number <= largest;
    if (last?.fills && !joins) this.#advance();
    const cell = this.#board.cursor;
    const fills = joins ? last.fills : this.#shown.typed && !transcript.hasWalls && [null, "?"].includes(transcript.clue(cell));
    const before = number && last.cell === code(cell) ? last.before : this.#corrections;
    const typing = joins ? null : { cell: code(cell), sign, time, before, fills, larger: !last?.fills && number };
    this.#change({ clues: { [code(cell)]: joins ? number : transcript.clueFor(sign) } }, before, typing);
    if (fills && (joins || !(10 * sign <= largest))) this.#advance();
  }

  #advance() {
    const [[row, col], { cols }] = [this.#board.cursor, this.#board.pen];
    this.#board.goTo(col + 1 < cols ? [row, col + 1] : [row + 1, 0]);
  }

  /** Only the wall tool takes a tap for an edge. A cell too small to hit surely is enlarged, and not changed. */
  #use(cell, event) {
    if (!this.#current) return;
    const [tapped, again] = [event.type === "click", code(cell) === code(this.#board.cursor)];
    this.#typing = null;
    this.#board.focus(cell);
    if (tapped && !this.#board.readable) this.#board.lookAt([cell]);
    else if (this.#tool === "wall" && tapped) {
      const side = sideNear(cell, this.#board.positionOf(event));
      if (side) this.#switch(this.#transcript.edge(cell, side));
    } else if (this.#tool === "mark" && again) {
      const marks = Object.keys(MARKS);
      this.#mark(marks[(marks.indexOf(this.#transcript.mark(cell)) + 1) % marks.length]);
    }
  }

  /** A stroke is one step of Undo. On an enlarged photo a drag is left to move the view, and makes no wall by mistake. */
  #drag(event) {
    if (this.#tool !== "wall" || !this.#current || (this.#board.zoomed && !this.#shown.typed)) return null;
    const [shown, transcript] = [this.#shown, this.#transcript];
    const preview = (walls) => {
      this.#transcript = new Transcript(shown.view.found, amended(this.#corrections.at(-1), { walls }));
      this.#drawBoard(shown);
    };
    const finish = (walls) => (walls ? this.#change({ walls }) : this.show(this.#shown));
    return wallDrag(this.#board, transcript, event, preview, finish);
  }

  #key(cell, { key, shiftKey }) {
    if (!this.#current) return false;
    const sign = this.#keypad.signOf(key);
    if (shiftKey && key in DIRECTIONS) this.#switch(this.#transcript.edge(cell, key));
    else if (key === "Backspace" || key === "Delete") this.#clear();
    else if (key === " " && this.#typedAt(cell)?.fills) this.#advance();
    else if (sign) this.#type(sign);
    else return false;
    return true;
  }
}
