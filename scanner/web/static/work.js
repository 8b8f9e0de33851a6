// What the user has done to one puzzle: corrections, hints taken and cells revealed.

/** "r3c4" for [2, 3], and "r3c4:r3c5" for the edge [2, 3, 2, 4], as on the command line. */
export function code([row, col, ...other]) {
  return `r${row + 1}c${col + 1}${other.length ? `:${code(other)}` : ""}`;
}

export const cellName = ([row, col]) => `Row ${row + 1}, column ${col + 1}`;

export class Work {
  #history = [{ clues: {}, walls: {}, marks: {}, rules: {} }];
  steps = [];
  revealed = new Set();

  /** `clues` and `marks` are by cell code, `walls` by edge code; `rules` holds the genre and corridor. */
  get edits() {
    return this.#history.at(-1);
  }

  get edited() {
    return this.#history.length > 1;
  }

  /** Add a change, which has the shape of `edits`. Hints that came from the old reading go. */
  edit(change) {
    const merged = Object.entries(this.edits).map(([kind, old]) => [kind, { ...old, ...change[kind] }]);
    this.#history.push(Object.fromEntries(merged));
    this.steps = [];
  }

  undo() {
    if (this.edited) this.#history.pop();
    this.steps = [];
  }

  /** The marks that the hints so far have put down. */
  get taken() {
    const marks = {};
    for (const step of this.steps) {
      for (const cell of step.shade) marks[code(cell)] = "shaded";
      for (const cell of step.keep) marks[code(cell)] = "kept";
    }
    return marks;
  }

  /** The parameters of a request. */
  question(withHints) {
    const { clues, walls, marks, rules } = this.edits;
    return new URLSearchParams([
      ...Object.entries(rules),
      ...Object.entries(clues).map(([cell, clue]) => ["set", `${cell}=${clue ?? "none"}`]),
      // Wall edits are kept, but not sent, while the grid is taken for a genre without walls.
      ...Object.entries(rules.genre === "hitori" ? {} : walls).map(([edge, wall]) => [wall ? "wall" : "no-wall", edge]),
      ...Object.entries({ ...marks, ...(withHints && this.taken) }).map((mark) => ["mark", mark.join("=")]),
    ]);
  }
}
