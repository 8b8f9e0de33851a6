// Keeps an open record on the device, in step with any other tab that has it open.
//
// A tab takes up the work of the others as they write it. If two change it in the same moment, the later one goes on
// as a copy, so that neither is lost.

import * as recent from "./recent.js";
import { progressOf } from "./work.js";

const SLOW = 15_000; // milliseconds after which a write is taken to hang

export class Keeper {
  #kept;
  #acts;
  #base; // the revision that this tab last read or wrote
  #following = false; // whether the last change was another tab's, whose choice of page, grid and mode then stands
  #queue = Promise.resolve();
  #waiting = false;
  #listener = () => this.#inTurn(() => this.#follow()).catch(() => {});

  /**
   * `kept()` gives the present {record, file, picture}. `acts` has `onFollow` for when the record has taken up another
   * tab's work, `onCopy` for when it has got a new id, and `onUnkept` for when it cannot be written.
   */
  constructor(kept, acts) {
    [this.#kept, this.#acts, this.#base] = [kept, acts, kept().record.revision ?? null];
    kept().record.revision ??= recent.newId();
    recent.events.addEventListener("change", this.#listener);
  }

  /** Note that the user has acted in this tab, and whether that changed the work. */
  touch(worked) {
    this.#following = false;
    if (worked) this.#kept().record.revision = recent.newId();
  }

  /** The result settles when the record, as it is by then, has been written. */
  write() {
    if (this.#following || this.#waiting) return this.#queue;
    this.#waiting = true;
    const timer = setTimeout(this.#acts.onUnkept, SLOW);
    this.#inTurn(() => this.#write()).catch(this.#acts.onUnkept).finally(() => clearTimeout(timer));
    return this.#queue;
  }

  close() {
    recent.events.removeEventListener("change", this.#listener);
    return this.#queue;
  }

  #inTurn(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #write() {
    this.#waiting = false;
    const kept = this.#kept();
    const record = { ...kept.record, used: Date.now(), progress: progressOf(Object.values(kept.record.works)) };
    if (await recent.keep({ ...kept, record }, this.#base)) this.#base = record.revision;
    else if (record.revision === this.#base) await this.#follow();
    else {
      [kept.record.id, this.#base] = [recent.newId(), null];
      this.#acts.onCopy();
      await this.#write();
    }
  }

  async #follow() {
    const { record } = this.#kept();
    const stored = await recent.recordOf(record.id);
    if (!stored || stored.revision === this.#base || record.revision !== this.#base) return;
    [record.works, record.revision, this.#base] = [stored.works, stored.revision, stored.revision];
    this.#following = true;
    this.#acts.onFollow();
  }
}
