// Correct the reading: the transcription over the flattened photo, and the controls of the chosen cell.

import { Board, DIRECTIONS, Pen, UNIT, placesOf, printedWords } from "./board.js";
import { $, onChoice, press, show, svg, touch } from "./dom.js";
import { answerPlaces } from "./photo.js";
import { cellName, code } from "./work.js";

const MARGIN = 0.5; // cells around the flat picture, as in scans.py
const EDGE_REACH = 0.22; // cells; a tap this near an edge means the edge
const MARKS = { ".": "none", "#": "shaded", o: "kept" };

export class Editor {
  #board;
  #onEdit;
  #found;
  #walls;
  #work;
  #mode;

  /** `onEdit` takes each change, in the shape of `Work.edits`. */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    this.#board = new Board($("flat"), {
      use: (cell, event) => this.#use(cell, event),
      move: () => this.#showCell(),
      key: (cell, event) => this.#key(cell, event),
    });
    $("number").addEventListener("input", () => this.#typed());
    $("number").addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      this.#board.focus();
    });
    onChoice("marks", ({ mark }) => this.#edit({ marks: { [code(this.#board.cursor)]: mark } }));
    onChoice("walls", ({ side }) => this.#switch(this.#edge(this.#board.cursor, side)));
    $("confirm").addEventListener("click", () => this.#confirm());
    for (const rule of ["genre", "corridor"]) {
      $(rule).addEventListener("change", () => this.#edit({ rules: { [rule]: $(rule).value } }));
    }
  }

  /** Draw what was `found`, with the user's edits on top, so that they show before the server answers. */
  draw(scan, index, found, mode, work) {
    [this.#found, this.#mode, this.#work, this.#walls] = [found, mode, work, new Set(found.walls.map(code))];
    const { rows, cols } = found.puzzle;
    this.#board.lay([scan.key, index].join(), "The reading, to correct", () => {
      const view = [-MARGIN, -MARGIN, cols + 2 * MARGIN, rows + 2 * MARGIN].map((cells) => cells * UNIT);
      const [x, y, width, height] = view;
      const picture = svg("image", { class: "underlay", href: scan.flatPicture(index), x, y, width, height });
      return { pen: Pen.square(rows, cols), view, picture };
    });
    const marked = (mark) => this.#board.pen.cells.filter((cell) => this.#mark(cell) === mark);
    const places = {
      ...(mode === "solve" && answerPlaces(found)),
      markShaded: marked("shaded"),
      markKept: marked("kept"),
      mistake: found.mistakes ?? [],
      unclear: found.unsure_marks,
      repair: placesOf(found.repairs),
      doubt: placesOf(found.doubts),
    };
    const describe = (cell) => printedWords(cell, this.#clue(cell), (edge) => this.#isWall(edge));
    const key = this.#board.draw(places, describe, this.#transcription());
    this.#showRules();
    this.#showCell();
    return key;
  }

  /** Go to the first place in doubt, if there is one. */
  focus() {
    const [first] = [...placesOf(this.#found.doubts), ...this.#found.unsure_marks];
    this.#board.focus(first?.slice(0, 2));
  }

  get #hasWalls() {
    return Boolean(this.#found.puzzle.rooms);
  }

  #clue([row, col]) {
    const given = this.#work.edits.clues[code([row, col])];
    return given === undefined ? this.#found.puzzle.clues[row][col] : given;
  }

  #mark([row, col]) {
    return this.#work.edits.marks[code([row, col])] ?? MARKS[this.#found.marks[row][col]];
  }

  #isWall(edge) {
    return this.#hasWalls && (this.#work.edits.walls[code(edge)] ?? this.#walls.has(code(edge)));
  }

  /** The edge on one side of a cell; null on the frame, and in a genre without walls. */
  #edge([row, col], side) {
    const [down, across] = DIRECTIONS[side];
    const other = [row + down, col + across];
    if (!this.#hasWalls || !this.#board.pen.has(other)) return null;
    return down + across > 0 ? [row, col, ...other] : [...other, row, col];
  }

  #edges(cell, sides = Object.keys(DIRECTIONS)) {
    return sides.map((side) => this.#edge(cell, side)).filter(Boolean);
  }

  #transcription() {
    const { pen } = this.#board;
    const edges = pen.cells.flatMap((cell) => this.#edges(cell, ["ArrowRight", "ArrowDown"]));
    const line = ([row, col, row2, col2]) => [[row2, col2], [row + 1, col + 1]];
    const frame = [[0, 0], [0, pen.cols], [pen.rows, pen.cols], [pen.rows, 0]];
    const numbered = pen.cells.filter((cell) => this.#clue(cell) !== null);
    return [
      ...pen.cells.map((cell) => pen.box("line", cell, 0)),
      pen.path("wall", edges.filter((edge) => this.#isWall(edge)).map(line)),
      pen.path("wall", [frame], true),
      ...numbered.map(([row, col]) => pen.text("clue", row + 0.73, col + 0.27, this.#clue([row, col]))),
    ];
  }

  #showRules() {
    const { genre = this.#found.puzzle.genre, corridor = this.#found.corridor } = this.#work.edits.rules;
    [$("genre").value, $("corridor").value] = [genre, corridor];
    show({ "walls-field": this.#hasWalls, "corridor-field": this.#hasWalls });
    const places = this.#hasWalls ? "a cell or an edge" : "a cell";
    $("editing-tip").textContent = `${touch.matches ? "Tap" : "Click"} ${places} to change it.`;
    $("undo").setAttribute("aria-disabled", !this.#work.edited);
  }

  #showCell() {
    const cell = this.#board.cursor;
    $("cell-name").textContent = cellName(cell);
    if (document.activeElement !== $("number")) $("number").value = this.#clue(cell) ?? "";
    press("marks", ({ mark }) => mark === this.#mark(cell));
    press("walls", ({ side }) => !this.#edge(cell, side) || this.#isWall(this.#edge(cell, side)));
    for (const button of $("walls").children) button.disabled = !this.#edge(cell, button.dataset.side);
    $("confirm").textContent = this.#clue(cell) === "?" ? "There is no number here" : "It is right as it stands";
    show({ confirm: Object.values(this.#confirmation()).some((part) => Object.keys(part).length) });
  }

  /** The change that settles whatever is doubted at the chosen cell as it stands, or a hidden cell as blank. */
  #confirmation() {
    const cell = this.#board.cursor;
    const among = (places) => (place) => places.map(code).includes(code(place));
    const doubted = among(placesOf([...this.#found.doubts, ...this.#found.repairs]));
    const settle = (places, value) => Object.fromEntries(places.map((place) => [code(place), value(place)]));
    return {
      clues: settle([cell].filter(doubted), (each) => (this.#clue(each) === "?" ? null : this.#clue(each))),
      walls: settle(this.#edges(cell).filter(doubted), (edge) => this.#isWall(edge)),
      marks: settle([cell].filter(among(this.#found.unsure_marks)), (each) => this.#mark(each)),
    };
  }

  #confirm() {
    this.#edit(this.#confirmation());
    this.#board.focus();
  }

  /** The genre is pinned, or a half-made correction could get the grid skipped as another genre's. */
  #edit(change) {
    const genre = this.#work.edits.rules.genre ?? this.#found.puzzle.genre;
    this.#onEdit({ ...change, rules: { genre, ...change.rules } });
  }

  #switch(edge) {
    if (edge) this.#edit({ walls: { [code(edge)]: !this.#isWall(edge) } });
  }

  #typed() {
    // Japanese keyboards type full-width digits.
    const digits = $("number").value.normalize("NFKC").replace(/\D/g, "");
    $("number").value = digits;
    this.#edit({ clues: { [code(this.#board.cursor)]: digits ? Number(digits) : null } });
  }

  #use(cell, event) {
    const edge = event.type === "click" && this.#edgeNear(cell, event);
    if (edge) return this.#switch(edge);
    this.#board.focus(cell);
    // Someone who checks their work mostly corrects marks, which a phone's keyboard would cover.
    if (event.type === "click" && this.#mode === "check") return;
    $("number").focus();
    $("number").select();
  }

  #edgeNear([row, col], { clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform($("flat").getScreenCTM().inverse());
    const [down, across] = [y / UNIT - row, x / UNIT - col];
    const gaps = { ArrowLeft: across, ArrowUp: down, ArrowRight: 1 - across, ArrowDown: 1 - down };
    const [side, gap] = Object.entries(gaps).sort((a, b) => a[1] - b[1])[0];
    return gap >= 0 && gap < EDGE_REACH ? this.#edge([row, col], side) : null;
  }

  #key(cell, { key, shiftKey }) {
    if (shiftKey && key in DIRECTIONS) this.#switch(this.#edge(cell, key));
    else if (key === "Backspace" || key === "Delete") this.#edit({ clues: { [code(cell)]: null } });
    else if (/^\d$/.test(key)) {
      $("number").focus();
      $("number").value = key;
      this.#typed();
    } else return false;
    return true;
  }
}
