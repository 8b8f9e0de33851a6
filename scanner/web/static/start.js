// The opening screen: every way in for a picture, what to show of it, and the list of recent ones.

import { $, button, html, icon, onChoice, onUse, press, show, touch } from "./dom.js";
import { tell } from "./notices.js";
import * as recent from "./recent.js";

const MODES = ["solve", "hint", "check"];
const MODE_KEY = "shadescan.mode";
const WHEN = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

/** What the next picture opens in. */
export let firstMode = MODES[0];

/** A browser may refuse storage, and the choice then lasts for the visit. */
export function setFirstMode(choice) {
  firstMode = choice ?? firstMode;
  try {
    if (choice) localStorage.setItem(MODE_KEY, choice);
    firstMode = MODES.find((mode) => mode === localStorage.getItem(MODE_KEY)) ?? firstMode;
  } catch {}
  press($("modes"), (mode) => mode === firstMode);
}

/** Call `open` with each file that is photographed, chosen, dropped or pasted. */
export function onPicture(open) {
  for (const id of ["take", "again"]) onUse($(id), () => $(touch.matches ? "camera" : "file").click());
  onUse($("browse"), () => $("file").click());
  onUse($("sample"), async () => open(await sample));
  for (const input of [$("camera"), $("file")]) {
    input.addEventListener("change", () => {
      const [file] = input.files;
      input.value = ""; // or choosing the same file again would go unnoticed
      if (file) open(file);
    });
  }
  const receive = (event, { files: [file] }) => {
    if (!file) return;
    event.preventDefault();
    open(file);
  };
  const hover = (over) => document.body.classList.toggle("dropping", over);
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    hover(true);
  });
  addEventListener("dragleave", () => hover(false));
  addEventListener("drop", (event) => {
    hover(false);
    receive(event, event.dataTransfer);
  });
}

/** List the recent pictures. `resume` takes the id of the one that is chosen. */
export async function showRecent(resume) {
  const records = await recent.list().catch(() => []);
  const erase = async ({ id, name }) => {
    const kept = await recent.load(id);
    await recent.remove(id);
    const undo = { label: "Undo", act: () => recent.keep(kept).then(() => showRecent(resume)) };
    tell(`${name} is deleted from this list.`, kept && undo, "note");
    await showRecent(resume);
  };
  const item = (record) => {
    const { id, name, title, thumbnail, progress, used, scan } = record;
    const details = [progress || (scan ? name : "Not read yet"), WHEN.format(used)];
    const words = html("span", {}, html("b", {}, title ?? name), ...details.map((each) => html("small", {}, " ", each)));
    const picture = thumbnail ? html("img", { src: thumbnail, alt: "" }) : icon("picture");
    const label = { class: "plain", "aria-label": `Delete ${title ?? name}`, title: "Delete" };
    return html("li", {}, button({ class: "plain" }, () => resume(id), picture, words), button(label, () => erase(record), icon("bin")));
  };
  $("records").replaceChildren(...records.map(item));
  show({ recent: records.length, welcome: !records.length });
}

const sample = fetch("static/sample.jpg")
  .then((response) => response.blob())
  .then((blob) => new File([blob], "sample.jpg"));

onChoice($("modes"), setFirstMode);
setFirstMode();
