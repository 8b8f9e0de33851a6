// The session: one open file, the work on its grids, and the requests to the engine about them.
//
// The work is kept as soon as it changes. A view is filed under the request that it answers, and `view` gives only
// the one for the work as it stands, so what is shown, saved and downloaded can never be of different moments.

import * as engine from "./engine.js";
import { thumbnail } from "./photo.js";
import * as recent from "./recent.js";
import { NO_WORK, WHERE, limitsOf, progressOf, questionOf } from "./work.js";

const MOST_VIEWS = 30; // kept, so that going back needs no request

export class Session {
  #key = null; // the engine's name for the page, while it remembers it
  #views = new Map();
  #found = new Map(); // the latest `found` of each grid, however old
  #flats = new Map(); // addresses, by grid
  #writing = Promise.resolve();
  #asking = null; // {request, abort}
  /** The request under way, as {words, share, since}; or null. */
  waiting = null;
  /** Why the last request gave no view, unless the user cancelled it. */
  failure = null;
  editing = false;
  /** Called after every change, and when the work cannot be kept. */
  onChange = () => {};
  onUnkept = () => {};

  /** Takes what `recent.load` gives. */
  constructor({ record, file, picture }) {
    [this.record, this.file] = [record, file];
    this.picture = picture && URL.createObjectURL(picture);
    if (!picture) record.scan = null;
    else if (record.last) this.#file(...record.last);
  }

  static of(file, mode) {
    const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
    return new Session({ record: { id, name: file.name, mode, index: 0, works: {}, scan: null }, file });
  }

  get scan() {
    return this.record.scan;
  }

  /** Names the chosen grid. A new release may read another size there, to which the old work would not apply. */
  get grid() {
    const lattice = this.scan.grids[this.record.index]?.lattice;
    return [this.scan.page, this.record.index, lattice?.length, lattice?.[0].length].join();
  }

  get work() {
    return { ...NO_WORK, ...this.record.works[this.grid] };
  }

  /** The mode that the engine is asked in. Hints that were taken must not show in the editor as the user's marks. */
  get mode() {
    return this.editing && this.record.mode === "hint" ? "solve" : this.record.mode;
  }

  get view() {
    return this.#views.get(this.#request);
  }

  /** The puzzle of the chosen grid, which may be older than the work. */
  get latest() {
    return this.#found.get(this.grid);
  }

  /** The address of the chosen grid's flattened picture, once it has come. */
  get flat() {
    return this.#flats.get(this.grid);
  }

  get #question() {
    return [this.record.index, this.mode, questionOf(this.work, this.mode)];
  }

  get #request() {
    return [this.grid, ...this.#question.slice(1)].join(" ");
  }

  /** Write the record to the device, with any of `file` and `picture`. Writes land in order. */
  keep(blobs = {}) {
    const { record } = this;
    Object.assign(record, { used: Date.now(), progress: progressOf(Object.values(record.works)) });
    this.#writing = this.#writing.then(() => recent.keep({ record, ...blobs })).catch(() => this.onUnkept());
    return this.#writing;
  }

  /** Change some of the record's `mode` and `index`, then some of the chosen grid's work. */
  change(choice, work) {
    Object.assign(this.record, choice);
    if (work) this.record.works[this.grid] = { ...this.work, ...work };
    this.refresh();
  }

  /** Read a page, and choose its first puzzle unless it is the page that was open. */
  async read(page, watch) {
    const { key, scan, picture } = await engine.read(this.file, page, watch);
    const index = page === this.scan?.page ? this.record.index : scan.grids.findIndex((grid) => grid.title);
    const same = JSON.stringify(scan) === JSON.stringify(this.scan);
    const small = same ? this.record.thumbnail : await thumbnail(picture, scan, index);
    watch.signal.throwIfAborted();
    this.#key = key;
    if (same) return;
    this.#release();
    this.picture = URL.createObjectURL(picture);
    Object.assign(this.record, { scan, index: scan.grids[index] ? index : 0, thumbnail: small, last: null });
    this.keep({ picture });
  }

  /** Keep the work, and ask for what is missing. A request for anything else is given up. */
  refresh() {
    this.#followReading();
    const missing = this.scan.grids.length && (!this.view || (this.editing && this.view.found && !this.flat));
    if (this.#asking?.request !== this.#request) this.#stop();
    this.failure = null;
    if (this.view) this.record.last = [this.#request, this.view];
    this.keep();
    if (missing && !this.#asking) this.#ask();
    this.onChange();
  }

  cancel() {
    this.#stop();
    this.onChange();
  }

  /** The page with the present view drawn on it. */
  drawn(watch) {
    const [index, mode, question] = this.#question;
    for (const limit of Object.entries(limitsOf(this.work, mode))) question.set(...limit);
    return this.#withKey(() => engine.drawn(this.#key, index, mode, question, watch), watch);
  }

  /** The result settles when all is written. */
  close() {
    this.#stop();
    this.#release();
    this.onChange = () => {};
    return this.#writing;
  }

  /** Hints belong to one reading of the puzzle, so a correction that changes it changes which of them count. */
  #followReading() {
    const { found } = this.view ?? {};
    if (!found) return;
    this.#found.set(this.grid, found);
    this.record.title = found.title;
    const { work } = this;
    const [reading, readingOf] = [found.corridor + found.file, String(questionOf(work, "solve"))];
    if (readingOf === work.readingOf) return;
    this.record.works[this.grid] = { ...work, reading, readingOf, stage: reading === work.reading ? work.stage : WHERE };
  }

  #stop() {
    this.#asking?.abort.abort();
    this.#asking = this.waiting = null;
  }

  #release() {
    for (const address of [this.picture, ...this.#flats.values()]) URL.revokeObjectURL(address);
    for (const kept of [this.#views, this.#found, this.#flats]) kept.clear();
  }

  async #ask() {
    const abort = new AbortController();
    const { signal } = abort;
    const onProgress = (words, share) => {
      if (signal.aborted) return;
      Object.assign(this.waiting, { words, share });
      this.onChange();
    };
    [this.#asking, this.waiting] = [{ request: this.#request, abort }, { since: performance.now() }];
    try {
      await this.#withKey(() => this.#fetchMissing({ signal, onProgress }), { signal, onProgress });
      signal.throwIfAborted();
      this.#asking = this.waiting = null;
      this.refresh();
    } catch (error) {
      if (signal.aborted) return;
      this.#asking = this.waiting = null;
      this.failure = error;
      this.onChange();
    }
  }

  async #fetchMissing(watch) {
    const [grid, request] = [this.grid, this.#request];
    if (!this.scan.grids.length) return;
    if (this.view) {
      this.#flats.set(grid, URL.createObjectURL(await engine.flat(this.#key, this.record.index, watch)));
      return;
    }
    const view = await engine.view(this.#key, ...this.#question, watch);
    watch.signal.throwIfAborted();
    this.#file(request, view);
  }

  #file(request, view) {
    if (this.#views.size >= MOST_VIEWS) this.#views.delete(this.#views.keys().next().value);
    this.#views.set(request, view);
  }

  /** Run a job that needs the engine to know the page, which is read again if it does not. */
  async #withKey(job, watch) {
    try {
      if (this.#key) return await job();
    } catch (error) {
      if (!error.forgotten) throw error;
    }
    await this.read(this.scan.page, watch);
    return job();
  }
}
