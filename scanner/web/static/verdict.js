// The verdict: a badge and a heading, and the sentences that go with them.

import { html, icon, say } from "./dom.js";

export class Verdict {
  #badge = html("span");
  #headline = html("h2", { "aria-live": "polite", tabindex: -1 });
  /** The row with the heading, to which buttons may be added. */
  heading = html("div", { class: "heading" }, this.#badge, this.#headline);
  lines = html("div", { class: "lines", "aria-live": "polite" });

  /** `tone` is good, warn, bad, hint or wait. `remarks` are lines of less weight. Says whether the lines changed. */
  show({ tone, headline, lines = [], remarks = [] }) {
    if (this.heading.dataset.tone !== tone) this.#badge.replaceChildren(icon(tone, "badge"));
    this.heading.dataset.tone = tone;
    say(this.#headline, headline);
    if (this.lines.textContent === [...lines, ...remarks].join("")) return false;
    const asides = remarks.map((line) => html("p", { class: "aside" }, line));
    this.lines.replaceChildren(...lines.map((line) => html("p", {}, line)), ...asides);
    return true;
  }

  focus() {
    this.#headline.focus({ preventScroll: true });
  }
}
