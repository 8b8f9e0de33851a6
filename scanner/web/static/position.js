// The position of the open game: its marks and its broken rules, as scanner/play/view.py gives them.
//
// A view for a hint or a check brings its own. In Play the engine is asked after each move, and until it answers,
// the newest marks are laid over the last position, so that a finger never waits.

import * as engine from "./engine.js";
import { madeMoves, marksIn } from "./game.js";

const startsWith = (moves, start) => start.every((move, index) => move === moves[index]);

/** The position with the marks of further moves, of which nothing else is known yet. */
export function withMarks(position, moves) {
  const marks = position.marks.map((row) => [...row]);
  for (const [sign, [row, col]] of moves.flatMap(marksIn)) if (marks[row]?.[col]) marks[row][col] = sign;
  return { ...position, marks: marks.map((row) => row.join("")) };
}

export class Positions {
  #known = null; // {grid, opening, name, moves, position}: the last answer, where `name` is the opening as text
  #asking = false;
  #failedAt = null; // the moves, as text
  #onChange;
  /** Why the position is not up to date, in words; or null. */
  trouble = null;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** The position of a session's game, with its `opening`. It is `pending` until the engine has seen every move. */
  of({ record, layout, view, mode, work }) {
    const [grid, moves] = [[record.id, layout].join(), madeMoves(work.game)];
    if (view?.opening) {
      const name = JSON.stringify(view.opening);
      const isNew = grid !== this.#known?.grid || name !== this.#known.name;
      if (mode !== "play" || isNew) this.#known = { grid, opening: view.opening, name, moves: mode === "play" ? [] : moves, position: view.position };
    }
    const known = this.#known;
    if (mode === "solve" || known?.grid !== grid || view?.found === null) return null;
    const goesOn = startsWith(moves, known.moves);
    const pending = !goesOn || moves.length > known.moves.length;
    if (!pending) this.trouble = null;
    else if (mode === "play" && view) this.#ask(moves);
    let { position } = known;
    if (goesOn && pending) position = withMarks(position, moves.slice(known.moves.length));
    else if (this.failed && mode === "play" && view) position = withMarks(view.position, moves); // Undo must still show.
    return { ...position, opening: known.opening, pending };
  }

  /** Ask again about the moves that got no answer. */
  retry() {
    this.#failedAt = null;
    this.#onChange();
  }

  get failed() {
    return this.trouble !== null && this.#failedAt !== null;
  }

  async #ask(moves) {
    if (this.#asking || String(moves) === this.#failedAt) return;
    const known = this.#known;
    const onProgress = (words = null) => {
      if (words === this.trouble) return;
      this.trouble = words;
      queueMicrotask(this.#onChange);
    };
    [this.#asking, this.#failedAt] = [true, null];
    try {
      const position = await engine.ask(null, "play", { opening: known.opening, moves }, { signal: new AbortController().signal, onProgress });
      if (known === this.#known) this.#known = { ...known, moves, position };
    } catch (error) {
      [this.#failedAt, this.trouble] = [String(moves), `${error.message} Your moves are kept, but no rule is being checked.`];
    }
    this.#asking = false;
    this.#onChange();
  }
}
