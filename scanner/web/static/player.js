// The player's hand: the pens, and the moves that a tap, a drag or a key makes with them.

import { button, enable, html, icon, press, segments } from "./dom.js";
import { markMove, redone, undone } from "./game.js";
import { code } from "./places.js";

/** What a tap makes of each mark, under each pen. */
const PENS = {
  shade: { ".": "#", "#": "o", o: "." },
  dot: { ".": "o", "#": "o", o: "." },
  clear: { ".": ".", "#": ".", o: "." },
};
const KEYS = { s: "#", d: "o", delete: ".", backspace: "." };
const HOLD = 250; // milliseconds after which a finger on an enlarged grid marks, and no longer slides it
const STRIDE = 6; // pixels between the points of a drag that are looked at, so that a quick one misses no cell

function cellAt(x, y) {
  const place = document.elementFromPoint(x, y)?.dataset.cell;
  return place ? JSON.parse(place) : null;
}

export class Player {
  #acts;
  #pen = "shade";
  #pens = segments("What a tap does", { shade: "Shade", dot: "Dot", clear: "Clear" }, (pen) => this.#take(pen));
  #steps;
  #heldUntil = 0; // the time up to which a click is only the end of a hold
  element = html("div", { class: "tools" });
  /** The move of the drag that is under way, or null. */
  stroke = null;

  /** `acts` has `markAt(cell)`, `play(move)`, `undo()`, `redo()`, and `redraw()` for when the stroke has changed. */
  constructor(acts) {
    this.#acts = acts;
    const step = (name, label) => button({ class: "repeats", "aria-label": label, title: label }, () => acts[name](), icon("undo", `icon ${name}`));
    this.#steps = [step("undo", "Undo"), step("redo", "Redo")];
    this.element.append(...this.#steps, this.#pens);
    this.#take(this.#pen);
  }

  show(game) {
    enable(this.#steps[0], undone(game));
    enable(this.#steps[1], redone(game));
  }

  /** The time of the event counts, as a busy device may hand it over late. */
  tap(cell, { timeStamp }, pen = this.#pen) {
    if (timeStamp > this.#heldUntil) this.#mark(cell, PENS[pen][this.#acts.markAt(cell)]);
  }

  /** A key sets its mark, or clears a cell that has it. Says whether the key was one of those. */
  key(cell, { key, repeat }) {
    const sign = KEYS[key.toLowerCase()];
    if (sign && !repeat) this.#mark(cell, sign === this.#acts.markAt(cell) ? "." : sign);
    return Boolean(sign);
  }

  /** The `takeDrag` of zoom.js. Where the grid `slides`, a finger must hold still first. */
  drag(start, slides) {
    const first = cellAt(start.clientX, start.clientY);
    if (!first || start.shiftKey) return null;
    const { markAt, play, redraw } = this.#acts;
    const [own, was] = [PENS[this.#pen]["."], markAt(first)];
    const erasing = own === was && own !== ".";
    const isChanged = (mark) => (erasing ? mark === own : mark !== own && !(own === "o" && mark === "#"));
    const cells = new Map([[code(first), first]]);
    const draw = () => {
      const changed = [...cells.values()].filter((cell) => isChanged(markAt(cell)));
      this.stroke = changed.length ? markMove(erasing ? "." : own, changed) : null;
      redraw();
    };
    const waits = slides && start.pointerType === "touch";
    let [last, held] = [start, false];
    const timer = setTimeout(() => {
      held = waits;
      if (held) draw();
    }, HOLD);
    return {
      move: (event) => {
        clearTimeout(timer);
        held = waits && event.timeStamp - start.timeStamp >= HOLD; // The timer may be wrong on a busy device.
        if (waits && !held) {
          this.stroke = null;
          redraw();
          return false;
        }
        const [across, down, before] = [event.clientX - last.clientX, event.clientY - last.clientY, cells.size];
        const strides = Math.ceil(Math.hypot(across, down) / STRIDE);
        for (let n = 1; n <= strides; n++) {
          const cell = cellAt(last.clientX + (across * n) / strides, last.clientY + (down * n) / strides);
          if (cell) cells.set(code(cell), cell);
        }
        last = event;
        if (cells.size > before) draw();
      },
      end: (dragged, lifted) => {
        clearTimeout(timer);
        const { stroke } = this;
        this.stroke = null;
        if (!lifted || !(dragged || held)) return stroke && redraw();
        if (cells.size === 1) this.tap(first, last);
        else if (stroke) play(stroke);
        this.#heldUntil = dragged ? 0 : performance.now() + 100;
        redraw();
      },
    };
  }

  #mark(cell, sign) {
    this.#acts.play(markMove(sign, [cell]));
  }

  #take(pen) {
    this.#pen = pen;
    press(this.#pens, (each) => each === pen);
  }
}
