// The editor's keypad, with digits or letters, and the rule by which two digits make one number.

import { button, html } from "./dom.js";

const PAUSE = 1500; // milliseconds after which a digit starts a new number
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

export class Keypad {
  #acts;
  #shown = null; // what the keys were made for
  #options = {};
  /** Whether it shows letters. */
  lettered = false;
  element = html("div", { class: "keypad repeats", role: "group", "aria-label": "Number" });

  /** `acts` has `type(sign)` and `clear()`. */
  constructor(acts) {
    this.#acts = acts;
  }

  /** `letters` is how many there are to choose from, or 0 for a genre without. */
  show({ letters }) {
    this.#options = { letters };
    this.lettered &&= letters > 0;
    const name = [letters, this.lettered].join();
    if (name === this.#shown) return;
    this.#shown = name;
    const signs = this.lettered ? LETTERS.slice(0, Math.max(letters, 10)) : [..."1234567890"];
    const keys = signs.map((sign) => button({}, () => this.#acts.type(sign), sign));
    keys.push(button({ class: letters ? "word" : "word wide" }, () => this.#acts.clear(), this.lettered ? "No letter" : "No number"));
    if (letters) keys.push(button({ class: "word" }, () => this.#switch(), this.lettered ? "123" : "ABC"));
    this.element.style.setProperty("--keys", Math.ceil(keys.length / (keys.length > 16 ? 3 : 2)));
    this.element.replaceChildren(...keys);
  }

  /** The sign that a key of the keyboard types, or null. */
  signOf(key) {
    const sign = key.normalize("NFKC").toUpperCase(); // Japanese keyboards type full-width digits.
    return /^\d$/.test(sign) || (this.lettered && LETTERS.includes(sign)) ? sign : null;
  }

  #switch() {
    this.lettered = !this.lettered;
    this.show(this.#options);
    this.element.lastChild.focus();
  }
}

/** The number that a sign would make with the one typed just before it in the same cell, as {sign, time}; or null. */
export function joined(last, sign, time) {
  return last && /^[1-9]\d$/.test(last.sign + sign) && time - last.time < PAUSE ? Number(last.sign + sign) : null;
}
