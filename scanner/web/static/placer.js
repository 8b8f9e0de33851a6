// The editor's tool for the grid itself: its corners, its size, its turn, and a row or column more or less at any side.
//
// Corners and a typed size are a draft until the user has the grid read. Reading after each corner would be slow, and
// the odd shapes on the way would shake off the user's corrections.

import { Corners, isConvex } from "./corners.js";
import { button, enable, html, icon } from "./dom.js";
import { liesOn, outlineOf } from "./outlines.js";

const SIDES = { top: "row", bottom: "row", left: "column", right: "column" };
const FIRST_SHARE = 0.6; // of the page's shorter side: the square from which a new grid is dragged

function firstCorners({ width, height }) {
  const half = (FIRST_SHARE * Math.min(width, height)) / 2;
  return [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, y]) => [width / 2 + x * half, height / 2 + y * half].map(Math.round));
}

export class Placer {
  #acts;
  #shown = {}; // what `show` was given
  #drafts = []; // each {corners, size, sized}; the size is null where the lines are to be counted, and `sized` if typed
  #dragged = false; // whether the last draft came from a handle, under which the page must not move
  #corners = new Corners((corners, goesOn) => this.#drag(corners, goesOn));
  #fields = ["Rows", "Columns"].map((name) =>
    html("input", { type: "number", min: 1, inputmode: "numeric", placeholder: "auto", "aria-label": name }),
  );
  #turn = button({ class: "small" }, () => this.#turnRight(), icon("turn"), "Turn");
  #read = button({ class: "primary" }, () => this.apply(), "Read this grid");
  #draftPane = html("div", { class: "draft" }, html("p", { class: "aside" }), this.#read);
  #sidePane = html("div", { class: "sides repeats" }, ...Object.entries(SIDES).map((each) => this.#stepper(...each)));
  /** What to put in the place of the board, in the heading, above the tools, and in their pane. */
  stage = this.#corners.element;
  zoomButton = this.#corners.zoomButton;
  sizeRow = html("div", { class: "where size" }, ...this.#fields.map((field) => html("label", {}, field.getAttribute("aria-label"), field)), this.#turn);
  pane = html("div", {}, this.#sidePane, this.#draftPane);

  /** `acts` has `adjust(adjustment)`, which says whether it worked, `onDraft(draft)` for each new one or null, and `refuse(sentence)`. */
  constructor(acts) {
    this.#acts = acts;
    for (const field of this.#fields) field.addEventListener("input", () => this.#resize());
    for (const element of [this.stage, this.sizeRow]) {
      element.addEventListener("keydown", ({ key, target }) => key === "Enter" && target !== this.#turn && this.apply());
    }
  }

  /** Whether there is a draft that has not been read. */
  get drafted() {
    return this.#drafts.length > 0;
  }

  /** Go on to another grid, with the draft that was kept for it, if any. */
  begin(draft) {
    [this.#shown, this.#drafts, this.#dragged] = [{}, draft ? [{ ...draft, typing: false }] : [], false];
  }

  /** `lattice` is null for a grid that lies nowhere yet, and `page` for one without a picture. */
  show(shown) {
    [this.#shown, this.#dragged] = [shown, this.#dragged && this.drafted];
    this.#draw();
  }

  focus() {
    if (this.#shown.page) this.#corners.focus();
    else this.#turn.focus();
  }

  undo() {
    this.#drafts.pop();
    this.#dragged = false;
    this.#report();
  }

  /** Have the draft read, and say whether that worked. */
  async apply() {
    if (!this.drafted && this.#shown.lattice) return true;
    const { corners, size, half } = this.#now;
    if (half) return this.#acts.refuse("Give both the rows and the columns, or leave both to be counted.");
    if (this.#shown.page && !isConvex(corners)) return this.#acts.refuse("The sides cross or bend in. Drag each handle to its own corner.");
    const drafts = this.#drafts;
    const worked = await this.#acts.adjust({ ...(this.#shown.page && { corners }), ...(size && { size }) });
    if (worked && drafts === this.#drafts) this.#drafts = [];
    this.#report();
    return worked;
  }

  #report() {
    this.#acts.onDraft(this.#drafts.at(-1) ?? null);
  }

  get #now() {
    const { lattice, page } = this.#shown;
    return this.#drafts.at(-1) ?? (lattice ? outlineOf(lattice) : { corners: firstCorners(page), size: null });
  }

  #draft(change, goesOn, dragged = false) {
    const next = { ...this.#now, ...change };
    [this.#drafts, this.#dragged] = [[...(goesOn ? this.#drafts.slice(0, -1) : this.#drafts), next], dragged];
    this.#report();
  }

  /** A corner that goes far has most likely taken in more lines, or fewer, so they are counted again. */
  #drag(corners, goesOn) {
    const { lattice } = this.#shown;
    const found = lattice && outlineOf(lattice);
    const size = this.#now.sized ? this.#now.size : found && liesOn(corners, found) ? found.size : null;
    this.#draft({ corners, size, typing: false }, goesOn, true);
  }

  #resize() {
    const size = this.#fields.map((field) => Math.min(Math.max(Math.round(field.value), 0), 999));
    const [sized, half] = [size.every(Boolean), size.some(Boolean) && !size.every(Boolean)];
    this.#draft({ size: sized ? size : null, sized, half: half && size, typing: true }, this.#now.typing, true);
  }

  #turnRight() {
    if (!this.drafted && this.#shown.lattice) return this.#acts.adjust({ turn: 90 });
    const { corners, size } = this.#now;
    if (!this.#shown.page) return this.apply().then((worked) => worked && this.#acts.adjust({ turn: 90 }));
    this.#draft({ corners: [corners[3], ...corners.slice(0, 3)], size: size?.toReversed() ?? null, typing: false }, false);
  }

  #stepper(side, line) {
    const step = (verb, sign, words) =>
      button({ "aria-label": `${words} a ${line} at the ${side}` }, () => this.#acts.adjust({ [verb]: side }), icon(sign));
    return html("div", {}, step("remove", "minus", "Remove"), html("span", { "aria-hidden": true }, side), step("add", "plus", "Add"));
  }

  #draw() {
    const { name, page, lattice, busy } = this.#shown;
    const { corners, size, half } = this.#now;
    const settled = lattice && !this.drafted;
    if (page) this.#corners.show({ name, page, corners, size, lattice: settled ? lattice : null, dragged: this.#dragged });
    this.#fields.forEach((field, axis) => {
      const value = (size ?? half)?.[axis] || "";
      if (Number(field.value) !== Number(value) && !(this.#now.typing && field === document.activeElement)) field.value = value;
    });
    const hadFocus = this.#draftPane.contains(document.activeElement);
    [this.#sidePane.hidden, this.#draftPane.hidden] = [!settled, settled];
    if (hadFocus && settled) this.#turn.focus();
    this.#draftPane.firstChild.textContent = page ? "Drag each handle to a corner of the grid’s frame." : "The grid grows or shrinks at the bottom and the right.";
    enable(this.#read, !busy);
  }
}
