// The transcript: what was read in a grid, with the user's corrections on top, so that they show before it is solved again.

import { GENRES } from "./genres.js";
import { DIRECTIONS, code, placesOf, printedWords } from "./places.js";

const MARKS = { ".": "none", "#": "shaded", o: "kept" };
const FIRST_LETTER = "A".charCodeAt(0);

const lineOf = ([row, col, row2, col2]) => [[row2, col2], [row + 1, col + 1]];

export class Transcript {
  #found;
  #changed;
  #walls;

  /** `corrections` is one value. */
  constructor(found, corrections) {
    [this.#found, this.#walls] = [found, new Set(found.walls.map(code))];
    this.#changed = { clues: {}, walls: {}, marks: {}, ...corrections };
    this.rules = { genre: corrections.genre ?? found.puzzle.genre, corridor: corrections.corridor ?? found.corridor };
    this.hasWalls = GENRES[found.puzzle.genre].hasRooms;
    const letter = Object.entries(found.puzzle.symbols ?? {}).find(([, symbol]) => isNaN(symbol));
    /** The number that A stands for, in a puzzle that is printed with letters. */
    this.letterA = letter && Number(letter[0]) - (letter[1].charCodeAt(0) - FIRST_LETTER);
    const open = (part) => (place) => this.#said(place, part) === this.#said(place, part, found.corrections ?? {});
    /**
     * By the names of their figures, the places that want a look. The user's word settles a doubt at once, but the next
     * view may raise it again, as for a wall that is drawn only part of the way.
     */
    this.doubts = {
      clash: found.conflict ?? [],
      doubt: placesOf(found.doubts).filter(open("clues")),
      repair: placesOf(found.repairs).filter(open("clues")),
      unclear: (found.unsure_marks ?? []).filter(open("marks")),
    };
  }

  clue([row, col]) {
    const given = this.#changed.clues[code([row, col])];
    return given === undefined ? this.#found.puzzle.clues[row][col] : given;
  }

  /** The clue as it is printed, which may be a letter; or null. */
  symbol(cell) {
    const clue = this.clue(cell);
    return this.letterA && Number.isInteger(clue) && clue >= this.letterA ? String.fromCharCode(FIRST_LETTER + clue - this.letterA) : clue;
  }

  /** The clue for a digit or a letter that is typed. */
  clueFor(sign) {
    if (!isNaN(sign)) return Number(sign);
    return this.letterA ? this.letterA + sign.charCodeAt(0) - FIRST_LETTER : sign;
  }

  /** The largest number that a cell is likely to hold: what fits in its room, or what the grid's size or clues allow. */
  largestAt([row, col]) {
    const { rows, cols, rooms, clues } = this.#found.puzzle;
    if (!rooms) return Math.max(rows, cols, ...clues.flat().filter(Number.isInteger));
    const inRoom = (room) => room === rooms[row][col];
    const height = rooms.filter((line) => line.some(inRoom)).length;
    const width = rooms[0].filter((_, c) => rooms.some((line) => inRoom(line[c]))).length;
    return Math.ceil((height * width) / 2);
  }

  /** What a screen reader is told of a cell. */
  words(cell) {
    return printedWords(cell, this.symbol(cell), (edge) => this.isWall(edge));
  }

  mark([row, col]) {
    return this.#changed.marks[code([row, col])] ?? MARKS[this.#found.marks?.[row][col] ?? "."];
  }

  isWall(edge) {
    return this.hasWalls && (this.#changed.walls[code(edge)] ?? this.#walls.has(code(edge)));
  }

  /** The edge on one side of a cell; null on the frame, and in a genre without walls. */
  edge([row, col], side) {
    const [down, across] = DIRECTIONS[side];
    const [r, c] = [row + down, col + across];
    if (!this.hasWalls || this.#found.puzzle.clues[r]?.[c] === undefined) return null;
    return down + across > 0 ? [row, col, r, c] : [r, c, row, col];
  }

  edges(cell, sides = Object.keys(DIRECTIONS)) {
    return sides.map((side) => this.edge(cell, side)).filter(Boolean);
  }

  /** The change that takes whatever is doubted at a cell as it stands, and a hidden cell as blank; or null. */
  confirmation(cell) {
    const among = (places) => (place) => places.map(code).includes(code(place));
    const doubted = among([...this.doubts.doubt, ...this.doubts.repair].filter((place) => this.#said(place, "clues") === undefined));
    const settle = (places, value) => Object.fromEntries(places.map((place) => [code(place), value(place)]));
    const change = {
      clues: settle([cell].filter(doubted), (each) => (this.clue(each) === "?" ? null : this.clue(each))),
      walls: settle(this.edges(cell).filter(doubted), (edge) => this.isWall(edge)),
      marks: settle([cell].filter(among(this.doubts.unclear)), (each) => this.mark(each)),
    };
    return Object.values(change).some((part) => Object.keys(part).length) ? change : null;
  }

  /** Its lines, walls and numbers. Unless it is `alone`, the numbers keep to a corner, and leave the print in sight. */
  figures(pen, alone) {
    const frame = [[0, 0], [0, pen.cols], [pen.rows, pen.cols], [pen.rows, 0]];
    const across = Array.from({ length: pen.rows }, (_, row) => [[row, 0], [row, pen.cols]]);
    const down = Array.from({ length: pen.cols }, (_, col) => [[0, col], [pen.rows, col]]);
    const [kind, low, right] = alone ? ["printed", 0.5, 0.5] : ["clue", 0.78, 0.07];
    return [
      pen.path("line", [...across, ...down]),
      pen.path("wall", this.#allEdges(pen).filter((edge) => this.isWall(edge)).map(lineOf)),
      pen.path("wall", [frame], true),
      ...this.numbered(pen).map(([row, col]) => pen.text(kind, row + low, col + right, this.symbol([row, col]))),
    ];
  }

  numbered(pen) {
    return pen.cells.filter((cell) => this.clue(cell) !== null);
  }

  /** Only what the user has corrected, pasted over the print, so that an answer agrees with what it is drawn on. */
  patches(pen) {
    const edges = this.#allEdges(pen).filter((edge) => code(edge) in this.#changed.walls);
    const [walls, gaps] = [true, false].map((wall) => edges.filter((edge) => this.isWall(edge) === wall).map(lineOf));
    const patch = ([row, col]) => [pen.box("patch", [row, col], 0.1), pen.text("printed", row + 0.5, col + 0.5, this.symbol([row, col]) ?? "")];
    const cells = pen.cells.filter((cell) => code(cell) in this.#changed.clues);
    return [pen.path("gap", gaps), pen.path("line", gaps), pen.path("wall", walls), ...cells.flatMap(patch)];
  }

  /** What some corrections say of an edge, or of a cell under their "clues" or "marks". */
  #said(place, part, corrections = this.#changed) {
    return corrections[place.length > 2 ? "walls" : part]?.[code(place)];
  }

  #allEdges(pen) {
    return pen.cells.flatMap((cell) => this.edges(cell, ["ArrowRight", "ArrowDown"]));
  }
}
