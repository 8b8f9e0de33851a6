// The list of entries: which are shown, which is open, and which are marked.

import { $, button, enable, html, onChoice, press, say } from "./dom.js";
import { matcher } from "./search.js";

const isPuzzle = (row) => !["no grid", "skipped", "rejected"].includes(row.group);
const VIEWS = {
  look: ["Needs a look", (row) => row.needs_look],
  puzzles: ["Puzzles", isPuzzle],
  blank: ["No grid", (row) => row.group === "no grid"],
  skipped: ["Skipped", (row) => row.group === "skipped"],
  rejected: ["Rejected", (row) => row.group === "rejected"],
};
const MOST_DRAWN = 120; // rows, round the open one; a longer list would slow every key

export const pageOf = (id) => id.replace(/-\d+$/, "");
export const nameOf = ({ facts, title }) => (facts.number ? `No. ${facts.number} · ${title}` : title);
/** A loose scan keeps its folder, which names its magazine. */
export const placeOf = ({ source, paged, facts }) => source.split(/[/\\]/).slice(paged ? -1 : -2).join("/") + (paged ? `, page ${facts.page}` : "");
export const badge = ({ group }) =>
  html("span", { class: "status", "data-status": group }, group === "differs" ? "answer differs" : group);

export class List {
  #rows = [];
  #groups = []; // the most urgent first
  #view = null;
  #marked = new Set();
  #lastMarked = null;
  #acts;
  /** The rows that pass the view and the search, and the ID of the open one. */
  shown = [];
  open = null;

  /** `acts` has `choose(id)`, for a row that is clicked or that takes another's place, and `isUnsaved(id)`. */
  constructor(acts) {
    this.#acts = acts;
    $("views").append(...Object.keys(VIEWS).map((value) => html("button", { value })));
    onChoice($("views"), (view) => {
      this.#view = view;
      this.#refilter();
    });
    $("search").addEventListener("input", () => this.#refilter(false));
    $("mark-all").addEventListener("change", ({ target }) => {
      this.#marked = new Set(target.checked ? this.shown.map((row) => row.id) : []);
      this.draw();
    });
  }

  get rows() {
    return this.#rows;
  }

  get marked() {
    return this.shown.filter((row) => this.#marked.has(row.id) && row.stamp);
  }

  get isDone() {
    return this.#view === "look" && !$("search").value;
  }

  row(id) {
    return this.#rows.find((row) => row.id === id);
  }

  /**
   * Take the rows of the `pages` that have changed, or of the `whole` collection. Within one view they keep their
   * order, so that a correction does not move its entry.
   */
  update({ rows, whole, pages, groups = this.#groups }) {
    const before = new Map(this.shown.map((row, at) => [row.id, at]));
    const [changed, fresh] = [new Set(pages), new Map(rows.map((row) => [row.id, row]))];
    const kept = (whole ? [] : this.#rows).filter(({ id }) => fresh.has(id) || !changed.has(pageOf(id)));
    this.#rows = [...new Map([...kept.map((row) => [row.id, row]), ...fresh]).values()];
    this.#groups = groups;
    this.#view ??= Object.keys(VIEWS).find((view) => rows.some(VIEWS[view][1]));
    if (!this.#view) return;
    this.#filter();
    this.shown.sort((a, b) => (before.get(a.id) ?? before.size) - (before.get(b.id) ?? before.size));
    this.draw();
  }

  /** The ID of the row that is `step` from the open one, going round at the ends. */
  neighbour(step) {
    const at = this.shown.findIndex((row) => row.id === this.open);
    return this.shown.at(at < 0 ? 0 : (at + step) % this.shown.length)?.id ?? null;
  }

  /** Switch a mark. With `range`, those between it and the last one follow. */
  mark(id, range = false) {
    const ids = this.shown.map((row) => row.id);
    const ends = [id, range && ids.includes(this.#lastMarked) ? this.#lastMarked : id].map((each) => ids.indexOf(each));
    const act = this.#marked.has(id) ? "delete" : "add";
    for (const each of ids.slice(Math.min(...ends), Math.max(...ends) + 1)) this.#marked[act](each);
    this.#lastMarked = id;
    this.draw();
  }

  draw() {
    for (const each of $("views").children) {
      const [name, test] = VIEWS[each.value];
      say(each, `${name} ${this.#rows.filter(test).length}`);
    }
    press($("views"), (view) => view === this.#view);
    const count = this.marked.length;
    say($("reject-marked"), count ? `Reject ${count} marked` : "Reject marked");
    enable($("reject-marked"), count);
    $("mark-all").checked = count > 0 && count === this.shown.length;
    const first = Math.max(0, this.shown.findIndex((row) => row.id === this.open) - MOST_DRAWN / 2);
    const drawn = this.shown.slice(first, first + MOST_DRAWN);
    const hidden = this.shown.length - drawn.length;
    const rest = hidden ? [html("li", { class: "aside" }, `${hidden} more come into view as you go on, or search.`)] : [];
    const kept = new Map([...$("list").children].map((item) => [item.dataset.shows, item]));
    const focused = $("list").contains(document.activeElement) && document.activeElement;
    $("list").replaceChildren(...drawn.map((row) => this.#item(row, kept)), ...rest);
    if (focused) focused.focus({ preventScroll: true });
  }

  reveal() {
    $("list").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }

  #filter() {
    const matches = matcher($("search").value);
    this.shown = this.#rows.filter((row) => VIEWS[this.#view]?.[1](row) && matches(row.facts));
    const urgency = (row) => 2 * this.#groups.indexOf(row.group) + !row.repaired + 100 * !row.needs_look;
    this.shown.sort((a, b) => urgency(a) - urgency(b));
    this.#marked = new Set(this.marked.map((row) => row.id)); // What is out of sight is never rejected.
  }

  #refilter(focus = true) {
    this.#filter();
    this.#acts.choose(this.shown[0]?.id ?? null, focus);
  }

  /** An item that still shows the same is kept, or its picture would load again. */
  #item(row, kept) {
    const notes = [this.#acts.isUnsaved(row.id) ? "unsaved" : row.verdict !== "rejected" && row.verdict, row.duplicate_of && "duplicate"];
    const shows = JSON.stringify([row, notes]);
    const item = kept.get(shows) ?? this.#newItem(row, notes.filter(Boolean), shows);
    item.querySelector("input").checked = this.#marked.has(row.id);
    item.querySelector("button").setAttribute("aria-current", row.id === this.open);
    return item;
  }

  #newItem(row, notes, shows) {
    const box = html("input", { type: "checkbox", "aria-label": `Mark ${nameOf(row)}` });
    box.addEventListener("click", (event) => this.mark(row.id, event.shiftKey));
    const words = [
      html("bdi", {}, nameOf(row)),
      html("span", { class: "aside" }, badge(row), ` ${notes.join(", ")}`),
      html("bdi", { class: "aside" }, placeOf(row)),
    ];
    const picture = html("img", { loading: "lazy", alt: "", ...(row.crop && { src: `pictures/${pageOf(row.id)}/${row.crop}` }) });
    const opener = button({}, () => this.#acts.choose(row.id), picture, html("span", { class: "words" }, ...words));
    return html("li", { "data-shows": shows }, box, opener);
  }
}
