// The editor as a screen of the page: it corrects the session's grid.

import { button, say } from "./dom.js";
import { Editor } from "./editor.js";
import { NO_ANSWER, sceneOf, unanswered } from "./scene.js";

const NOWHERE = { found: null, lattice: null };

export class EditScreen {
  #session;
  #editor;
  #verdict = null; // the last one shown
  #focusWanted = false;
  #wait = button({ class: "small" }, () => (this.#session.waiting ? this.#session.cancel() : this.#session.refresh()));

  /** `commands` has `leave`. */
  constructor(commands) {
    this.#editor = new Editor({
      onChange: (corrections) => this.#session.change({}, { corrections }),
      onDraft: (draft) => this.#session.keepDraft(draft),
      adjust: (corrections, adjustment) => this.#adjust(corrections, adjustment),
      onDone: commands.leave,
    });
    this.#editor.heading.append(this.#wait);
    this.element = this.#editor.element;
  }

  undo() {
    this.#editor.undo();
  }

  /** Drop corners that were dragged and not read, and say whether there were any. */
  escape() {
    return this.#editor.dropDraft();
  }

  /** The screen "place" opens at the grid's corners, and "edit" at its cells. */
  render(session, entering) {
    const { view, latest, work, flat, mode, record, scan, picture, waiting, located } = (this.#session = session);
    const held = view?.found && !work.mistakesShown && { ...view, found: { ...view.found, mistakes: [] } };
    const stale = latest && { ...latest, found: latest.found && { ...latest.found, ...NO_ANSWER } };
    if (view) this.#verdict = mode === "solve" ? view : sceneOf(view, mode, work).verdict;
    else if (entering || !waiting?.early) this.#verdict = unanswered(session).verdict;
    this.#editor.show({
      name: [record.id, scan.page, record.index].join(),
      view: located ? held || view || stale : NOWHERE,
      verdict: this.#verdict,
      corrections: work.corrections,
      draft: work.draft,
      flat,
      page: picture && { href: picture, width: scan.width, height: scan.height },
      typed: !picture,
      answer: record.mode === "solve" && work.answerShown,
    });
    this.#wait.hidden = Boolean(view || !located || waiting?.early);
    say(this.#wait, waiting ? "Cancel" : "Try again");
    this.#focusWanted ||= entering;
    if (!this.#focusWanted || (located && !latest && session.screen !== "place")) return;
    this.#focusWanted = false;
    this.#editor.focus(session.screen === "place" ? "grid" : mode === "check" && picture ? "mark" : "number");
  }

  async #adjust(corrections, adjustment) {
    const watch = { signal: new AbortController().signal, onProgress() {} };
    return (await this.#session.ask("adjust", { corrections, adjustment }, watch)).corrections;
  }
}
