// Keeps an open record on the device, in step with any other tab that has it open.
//
// A tab takes up the work of the others as they write it. If two change it in the same moment, the later one goes on
// as a copy, so that neither is lost. Nor is a change that is still being written when the page is closed.

import * as recent from "./recent.js";
import { leave } from "./unwritten.js";
import { progressOf } from "./work.js";

const SLOW = 15_000; // milliseconds after which a write is taken to hang

export class Keeper {
  #kept;
  #acts;
  #name = recent.newId();
  #revisions; // the one that this tab last read or wrote, or null; then those that it has made since
  #following = false; // whether the last change was another tab's, whose choice of page, grid and mode then stands
  #queue = Promise.resolve();
  #waiting = false; // whether a write is queued, and has not begun
  #unwritten = false;
  #listening = new AbortController();

  /**
   * `kept()` gives the present {record, file, picture}. `acts` has `onFollow` for when the record has taken up another
   * tab's work, `onCopy` for when it has got a new id, and `onUnkept` for when it cannot be written.
   */
  constructor(kept, acts) {
    const { record } = kept();
    [this.#kept, this.#acts] = [kept, acts];
    this.#revisions = record.revision ? [record.revision] : [null, (record.revision = recent.newId())];
    const { signal } = this.#listening;
    recent.events.addEventListener("change", this.#listener);
    addEventListener("pagehide", () => this.#leaveUnwritten(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && this.#leaveUnwritten(), { signal }); // A phone may then end it unannounced.
  }

  /** Note that the user has acted in this tab, and whether that changed the work. */
  touch(worked) {
    this.#following = false;
    if (worked) this.#revisions.push((this.#kept().record.revision = recent.newId()));
  }

  /** The result settles when the record, as it is by then, has been written. */
  write() {
    if (this.#following || this.#waiting) return this.#queue;
    this.#waiting = this.#unwritten = true;
    const timer = setTimeout(this.#acts.onUnkept, SLOW);
    this.#inTurn(() => this.#write()).catch(this.#acts.onUnkept).finally(() => clearTimeout(timer));
    return this.#queue;
  }

  async close() {
    recent.events.removeEventListener("change", this.#listener);
    await this.#queue;
    this.#leaveUnwritten();
    this.#listening.abort();
  }

  #listener = () => this.#inTurn(() => this.#follow()).catch(() => {});

  get #record() {
    const { record } = this.#kept();
    return { ...record, used: Date.now(), progress: progressOf(Object.values(record.works)) };
  }

  #leaveUnwritten() {
    if (this.#unwritten) leave(this.#name, { record: { ...this.#record, last: null }, revisions: this.#revisions });
  }

  #inTurn(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #write() {
    this.#waiting = false;
    const [kept, record] = [this.#kept(), this.#record];
    if (await recent.keep({ ...kept, record }, this.#revisions)) this.#revisions.splice(0, this.#revisions.indexOf(record.revision));
    else if (record.revision === this.#revisions[0]) await this.#follow();
    else {
      [kept.record.id, this.#revisions[0]] = [recent.idOfCopy(record), null];
      this.#acts.onCopy();
      return this.#write();
    }
    this.#unwritten = this.#waiting;
    if (this.#unwritten && document.hidden) this.#leaveUnwritten();
    else leave(this.#name, null);
  }

  async #follow() {
    const { record } = this.#kept();
    const stored = await recent.recordOf(record.id);
    if (!stored || this.#revisions.length > 1 || stored.revision === record.revision) return;
    [record.works, record.revision, this.#revisions] = [stored.works, stored.revision, [stored.revision]];
    this.#following = true;
    this.#acts.onFollow();
  }
}
