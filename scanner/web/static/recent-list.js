// The list of recent puzzles on the opening screen: to open, to delete, and to save to a file or restore from one.

import { backup, restore } from "./backup.js";
import { $, button, download, enable, html, icon, onUse, rest, show } from "./dom.js";
import { offered, tell, waitFor } from "./notices.js";
import * as recent from "./recent.js";
import { closeSheets } from "./sheets.js";
import { counted } from "./work.js";

const WHEN = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
const FAILED = "This browser’s storage failed. Free some room on the device, and try again.";

/** The browser's own words for a failure of its storage say nothing to the user. */
const explained = (error) => Promise.reject(error instanceof DOMException ? new Error(FAILED) : error);

export class RecentList {
  #resume;
  #listed = null; // what is on show, as text
  #deleted = []; // what Undo would bring back
  #undo = { label: "Undo", act: () => this.#undelete() };

  /** `resume` takes the id of the one that is chosen. */
  constructor(resume) {
    this.#resume = resume;
    recent.events.addEventListener("change", () => $("start").hidden || this.show());
    onUse($("keeping"), () => $("storage").showModal());
    onUse($("backup"), () => this.#save());
    onUse($("restore"), () => $("backup-file").click());
    $("backup-file").addEventListener("change", ({ target }) => {
      const [file] = target.files;
      target.value = "";
      if (file) this.restore(file);
    });
  }

  async show() {
    const records = await recent.list().catch(() => []);
    const listed = JSON.stringify(records.map(({ id, used }) => [id, used]));
    if (listed === this.#listed) return;
    this.#listed = listed;
    $("records").replaceChildren(...records.map((record) => this.#item(record)));
    rest($("records"));
    show({ recent: records.length, welcome: !records.length });
    enable($("backup"), records.length);
  }

  restore(file) {
    closeSheets();
    waitFor("Restoring your puzzles…", async () => {
      const added = await restore(file).catch(explained).finally(() => this.show());
      return () => tell(added ? `Restored ${counted(added, "puzzle")}.` : `All the puzzles in ${file.name} are here already.`, null, "note");
    });
  }

  #save() {
    closeSheets();
    waitFor("Gathering your puzzles…", async () => {
      const file = await backup().catch(explained);
      return () => download(file, file.name);
    });
  }

  #item(record) {
    const { id, name, title, thumbnail, progress, used, scan } = record;
    const details = [progress || (title ? name : scan ? "No puzzle found" : "Not read yet"), WHEN.format(used)];
    const words = html("span", {}, html("b", {}, title ?? name), ...details.map((each) => html("small", {}, " ", each)));
    const picture = thumbnail ? html("img", { src: thumbnail, alt: "" }) : icon(scan?.typed ? "grid" : "picture");
    const label = { class: "plain", "aria-label": `Delete ${title ?? name}`, title: "Delete" };
    const erase = () => this.#delete(id).catch(() => tell(FAILED));
    return html("li", {}, button({ class: "plain" }, () => this.#resume(id), picture, words), button(label, erase, icon("bin")));
  }

  /** For as long as the message stays, its Undo brings back all that were deleted. */
  async #delete(id) {
    const kept = await recent.load(id);
    await recent.remove(id);
    const earlier = offered() === this.#undo ? this.#deleted : [];
    this.#deleted = [...earlier.filter(({ record }) => !kept || record.id !== id), ...(kept ? [kept] : [])];
    const { length } = this.#deleted;
    if (length) tell(`${length > 1 ? `${length} puzzles are` : `${this.#deleted[0].record.name} is`} deleted from this list.`, this.#undo, "note");
    await this.show();
  }

  async #undelete() {
    try {
      for (const kept of this.#deleted) await recent.keep(kept);
      this.#deleted = [];
    } catch {
      tell(FAILED, this.#undo);
    }
    await this.show();
  }
}
