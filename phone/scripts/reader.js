// The reader: the Web Worker from the page's side. It is started once the site is on the device, given one job at
// a time, and replaced if it crashes or if a job that was cancelled goes on.

import { Failure } from "./failure.js";
import { keepSite } from "./offline.js";

const GRACE = 3000; // milliseconds that a cancelled job may go on, as a new worker takes longer than that
const OUT_OF_MEMORY = /memory|alloc/i;
const NOT_STARTED = "The reader could not start. The first visit needs a connection, and a browser from 2024 or later.";

class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #answer = null;
  ended = false;
  started = this.#next();

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#answer(data);
    this.#worker.onerror = ({ message }) => this.#answer({ crash: message ?? "The worker did not load." });
  }

  /** Run one of the jobs in worker.js. A bitmap is handed over, not copied. */
  call(name, ...given) {
    this.#worker.postMessage({ name, given }, given.filter((each) => each instanceof ImageBitmap));
    return this.#next();
  }

  end() {
    this.ended = true;
    this.#worker.terminate();
    this.#answer({ error: "The work was cancelled." });
  }

  async #next() {
    const { result, error, crash } = await new Promise((resolve) => (this.#answer = resolve));
    if (error) throw new Failure(error);
    if (!crash) return result;
    this.end();
    console.error(crash);
    const cause = crash.trim().split("\n").at(-1);
    if (OUT_OF_MEMORY.test(cause)) throw new Failure("The device ran out of memory. Close some tabs, or photograph one grid at a time.", { passing: true });
    throw new Failure(`This is a bug in Shadescan (${cause}). Please report it.`, { passing: true });
  }
}

/** Its event "change" says that `state` has changed. */
export class Reader extends EventTarget {
  #python = null; // a promise of a started one
  #jobs = Promise.resolve();
  /** {words, share} while it gets ready, {failure} if that failed, and {offline} once it is ready. */
  state = {};

  /** The running worker, which is started if there is none. */
  async ready() {
    const starting = (this.#python ??= this.#start());
    try {
      const python = await starting;
      if (!python.ended) return python;
    } catch (error) {
      this.#python = null;
      throw error;
    }
    if (this.#python === starting) this.#python = null;
    return this.ready();
  }

  /** Call `run(worker)` in its turn. `words` say what it is doing. */
  use({ signal, onProgress }, words, run) {
    const report = () => this.state.words && onProgress(this.state.words, this.state.share);
    const job = async () => {
      signal.throwIfAborted();
      const python = await this.ready();
      signal.throwIfAborted();
      onProgress(words);
      let timer;
      const giveUp = () => (timer = setTimeout(() => python.end(), GRACE));
      signal.addEventListener("abort", giveUp);
      try {
        return await run(python);
      } finally {
        signal.removeEventListener("abort", giveUp);
        clearTimeout(timer);
      }
    };
    report();
    this.addEventListener("change", report);
    const done = this.#jobs.then(job).finally(() => this.removeEventListener("change", report));
    this.#jobs = done.then(() => {}, () => {});
    return done;
  }

  #become(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }

  async #start() {
    const offline = await keepSite((share) => this.#become({ words: "Downloading the reader, once only…", share }));
    this.#become({ words: "Starting the reader…" });
    try {
      const python = new Python();
      await python.started;
      this.#become({ offline });
      return python;
    } catch {
      this.#become({ failure: NOT_STARTED });
      throw new Failure(NOT_STARTED, { passing: true });
    }
  }
}
