// The transcript: what was read in a grid, with the user's changes on top, so that they show before it is solved again.

import { merged } from "./changes.js";
import { DIRECTIONS, code, placesOf } from "./places.js";

const MARKS = { ".": "none", "#": "shaded", o: "kept" };

export class Transcript {
  #found;
  #changed;
  #walls;

  constructor(found, changes) {
    [this.#found, this.#changed, this.#walls] = [found, merged(changes), new Set(found.walls.map(code))];
    this.hasWalls = Boolean(found.puzzle.rooms);
    this.rules = { genre: found.puzzle.genre, corridor: found.corridor, ...this.#changed.rules };
    const open = (part) => (place) => !(code(place) in this.#changed[place.length > 2 ? "walls" : part]);
    /** By the names of their figures, the places that want a look. The user's own word settles a doubt. */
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
    const doubted = among([...this.doubts.doubt, ...this.doubts.repair]);
    const settle = (places, value) => Object.fromEntries(places.map((place) => [code(place), value(place)]));
    const change = {
      clues: settle([cell].filter(doubted), (each) => (this.clue(each) === "?" ? null : this.clue(each))),
      walls: settle(this.edges(cell).filter(doubted), (edge) => this.isWall(edge)),
      marks: settle([cell].filter(among(this.doubts.unclear)), (each) => this.mark(each)),
    };
    return Object.values(change).some((part) => Object.keys(part).length) ? change : null;
  }

  /** Its lines, walls and numbers. */
  figures(pen) {
    const edges = pen.cells.flatMap((cell) => this.edges(cell, ["ArrowRight", "ArrowDown"]));
    const line = ([row, col, row2, col2]) => [[row2, col2], [row + 1, col + 1]];
    const frame = [[0, 0], [0, pen.cols], [pen.rows, pen.cols], [pen.rows, 0]];
    const across = Array.from({ length: pen.rows }, (_, row) => [[row, 0], [row, pen.cols]]);
    const down = Array.from({ length: pen.cols }, (_, col) => [[0, col], [pen.rows, col]]);
    const numbered = pen.cells.filter((cell) => this.clue(cell) !== null);
    return [
      pen.path("line", [...across, ...down]),
      pen.path("wall", edges.filter((edge) => this.isWall(edge)).map(line)),
      pen.path("wall", [frame], true),
      ...numbered.map(([row, col]) => pen.text("clue", row + 0.73, col + 0.27, this.clue([row, col]))),
    ];
  }
}
