// The session: one open file, the work on its grids, and the requests to the engine about them.
//
// The work is kept as soon as it changes. A view is filed under the request that it answers, and `view` gives only
// the one for the work as it stands, so what is shown, saved and downloaded can never be of different moments.

import { placementOf } from "./corrections.js";
import * as engine from "./engine.js";
import { NO_GAME } from "./game.js";
import { Keeper } from "./keeper.js";
import { cornersOf, outlineOf, refiled } from "./outlines.js";
import { thumbnail } from "./photo.js";
import { newId } from "./recent.js";
import { changed, limitsOf, opened, questionOf } from "./work.js";

const MOST_VIEWS = 30; // kept, so that going back needs no request
const PATIENCE = 250; // milliseconds for which a screen stays as it was, so that a quick answer does not flicker

export class Session {
  #key = null; // the engine's name for the page, while it remembers it
  #views = new Map();
  #latest = new Map(); // the last view of each layout, however old
  #flats = new Map(); // addresses, by layout
  #blob; // of the picture
  #keeper;
  #asking = null; // {request, abort}
  /** The request under way, as {words, share, early}; or null. While it is `early`, screens need not show it. */
  waiting = null;
  /** Why the last request gave no view, unless the user cancelled it. */
  failure = null;
  /** The name of the screen that is open within the puzzle, such as "edit"; or null. */
  screen = null;
  /** Called after every change, when the work cannot be kept, and when it goes on as a copy with a new id. */
  onChange = () => {};
  onUnkept = () => {};
  onCopy = () => {};

  /** Takes what `recent.load` gives. */
  constructor({ record, file, picture }) {
    [this.record, this.file] = [record, file];
    this.#show(picture);
    if (record.scan && !this.located) record.index = this.freeIndex();
    if (record.scan && record.last) this.#file(...record.last);
    this.#keeper = new Keeper(() => ({ record, file, picture: this.#blob }), {
      onUnkept: () => this.onUnkept(),
      onCopy: () => this.onCopy(),
      onFollow: () => {
        if (!this.isRead) return;
        Object.assign(record, refiled(record, this.scan));
        this.refresh();
      },
    });
  }

  static of(file, mode) {
    return new Session({ record: { id: newId(), name: file.name, mode, index: 0, works: {}, scan: null }, file });
  }

  get scan() {
    return this.record.scan;
  }

  /** Whether there is a page to show. If not, `read` must come first. */
  get isRead() {
    return Boolean(this.scan && (this.picture || this.scan.typed));
  }

  /** The grids of the page, found or placed by the user, each as {index, title, corners}. */
  get grids() {
    const placed = (index) => this.#workOn(index).corrections.at(-1).corners;
    const found = this.scan.grids.map(({ title, lattice }, index) => ({ index, title, corners: placed(index) ?? cornersOf(lattice) }));
    const indexes = Object.keys(this.record.works).map((name) => name.split(","));
    const own = indexes.filter(([page, index]) => Number(page) === this.scan.page && isNaN(index) && placed(index));
    return [...found, ...own.map(([, index]) => ({ index, title: "placed by you", corners: placed(index) }))];
  }

  get work() {
    return this.#workOn(this.record.index);
  }

  /** The corrections that stand. */
  get corrections() {
    return this.work.corrections.at(-1);
  }

  /** Whether the chosen grid lies anywhere yet: it was found, or the user has placed it. */
  get located() {
    return Boolean(this.#found || this.corrections.corners);
  }

  /** Names the chosen grid, as it is placed. */
  get layout() {
    return [this.scan.page, this.record.index, placementOf(this.corrections)].join();
  }

  /** The mode that the engine is asked in. The editor shows the reading, which no game or hint is part of. */
  get mode() {
    return this.screen && this.record.mode !== "check" ? "solve" : this.record.mode;
  }

  get view() {
    return this.#views.get(this.#request);
  }

  /** The last view of the chosen grid as it is placed, which may be older than the work. */
  get latest() {
    return this.#latest.get(this.layout);
  }

  /** The crossings of the chosen grid as it is placed, once they are known. */
  get lattice() {
    return this.latest?.lattice ?? (placementOf(this.corrections) ? null : this.#found?.lattice);
  }

  /** The address of the chosen grid's flattened picture, once it has come. */
  get flat() {
    return this.#flats.get(this.layout);
  }

  get #found() {
    return this.scan.grids[this.record.index];
  }

  get #question() {
    return questionOf({ ...this.work, ...(this.screen && { game: NO_GAME }) }, this.mode);
  }

  get #request() {
    return `${this.layout} ${JSON.stringify(this.#question)}`;
  }

  /** Write the record to the device. */
  keep() {
    return this.#keeper.write();
  }

  /** Change some of the record's `mode` and `index`, then some of the chosen grid's work. */
  change(choice, work) {
    Object.assign(this.record, choice);
    this.#amend(work);
    this.refresh();
  }

  /** Keep the editor's draft, which is on show already and changes no view. */
  keepDraft(draft) {
    this.#amend({ draft });
    this.keep();
  }

  /** The index for a grid that the user is about to place. */
  freeIndex() {
    for (let count = 1; ; count++) if (this.#workOn(`own${count}`).corrections.length === 1) return `own${count}`;
  }

  /** Read a page, and choose its first puzzle unless it is the page that was open. */
  async read(page, watch) {
    const again = page === this.scan?.page;
    const { key, scan, picture } = await engine.read(this.file, page, watch);
    const same = this.isRead && JSON.stringify(scan) === JSON.stringify(this.scan);
    const first = Math.max(scan.grids.findIndex((grid) => grid.title), 0);
    const small = same || !picture ? this.record.thumbnail : await thumbnail(picture, scan, scan.grids[first]?.lattice);
    watch.signal.throwIfAborted();
    this.#key = key;
    if (same) return;
    this.#release();
    this.#show(picture);
    const { works, index } = refiled(this.record, scan);
    Object.assign(this.record, { scan, scanId: newId(), works, index, thumbnail: small, last: null });
    if (!again || !(this.#found || isNaN(index))) this.record.index = this.grids[first]?.index ?? this.freeIndex();
    this.keep();
  }

  /** Keep the work, and ask for what is missing. A request for anything else is given up. */
  refresh() {
    if (this.view) this.#latest.set(this.layout, this.view);
    const { view, record } = this;
    if (view?.found) record.title = view.found.title;
    if (view) record.last = [this.#request, view, this.layout];
    const missing = this.located && (!view || (this.screen && view.found && this.picture && !this.flat));
    if (this.#asking?.request !== this.#request) this.#stop();
    this.failure = null;
    this.keep();
    if (missing && !this.#asking) this.#fetch();
    this.onChange();
  }

  cancel() {
    this.#stop();
    this.onChange();
  }

  /** Make a request of scanner/web/requests.py about the chosen grid. The page is read again if the engine forgot it. */
  async ask(name, body, watch) {
    const job = () => engine.ask(this.#key, name, { grid: this.#found ? this.record.index : null, corrections: this.corrections, ...body }, watch);
    try {
      if (this.#key) return await job();
    } catch (error) {
      if (!error.forgotten) throw error;
    }
    const { layout } = this;
    await this.read(this.scan.page, watch);
    if (layout === this.layout) return job();
    this.refresh(); // A new release has found other grids, so the request is about one that is gone.
    watch.signal.throwIfAborted();
    throw new Error("The picture was read anew. Try that again.");
  }

  /** The page with the present view drawn on it. */
  drawn(watch) {
    return this.ask("drawn", { ...this.#question, ...limitsOf(this.work, this.mode) }, watch);
  }

  /** The result settles when all is written. */
  close() {
    this.#stop();
    this.#release();
    this.onChange = this.onCopy = () => {};
    return this.#keeper.close();
  }

  #workOn(index) {
    return opened(this.record.works[[this.scan.page, index]]);
  }

  #amend(work) {
    const { record } = this;
    const [name, outline] = [[this.scan.page, record.index].join(), this.#found ? outlineOf(this.#found.lattice) : null];
    if (work) record.works = { ...record.works, [name]: changed(record.works[name], { ...work, outline }) };
    this.#keeper.touch(Boolean(work));
  }

  #show(blob) {
    [this.#blob, this.picture] = [blob, blob ? URL.createObjectURL(blob) : null];
  }

  #stop() {
    this.#asking?.abort.abort();
    this.#asking = this.waiting = null;
  }

  #release() {
    for (const address of [this.picture, ...this.#flats.values()]) URL.revokeObjectURL(address);
    for (const kept of [this.#views, this.#latest, this.#flats]) kept.clear();
  }

  async #fetch() {
    const [abort, layout, request] = [new AbortController(), this.layout, this.#request];
    const { signal } = abort;
    const waiting = { early: true };
    const update = (news) => {
      Object.assign(waiting, news);
      if (this.waiting === waiting) this.onChange();
    };
    const watch = { signal, onProgress: (words, share) => update({ words, share }) };
    [this.#asking, this.waiting] = [{ request, abort }, waiting];
    setTimeout(() => update({ early: false }), PATIENCE);
    try {
      const wantsFlat = Boolean(this.view);
      const result = await (wantsFlat ? this.ask("flat", {}, watch) : this.ask("view", this.#question, watch));
      signal.throwIfAborted();
      if (wantsFlat) this.#flats.set(layout, URL.createObjectURL(result));
      else this.#file(request, result, layout);
      this.#asking = this.waiting = null;
      this.refresh();
    } catch (error) {
      if (signal.aborted) return;
      this.#asking = this.waiting = null;
      this.failure = error;
      this.onChange();
    }
  }

  #file(request, view, layout) {
    if (this.#views.size >= MOST_VIEWS) this.#views.delete(this.#views.keys().next().value);
    this.#views.set(request, view);
    this.#latest.set(layout, view);
  }
}
