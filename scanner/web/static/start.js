// The opening screen: every way in for a picture, and what to show of it.

import { $, onChoice, onUse, press, touch } from "./dom.js";

const MODES = ["solve", "play", "hint", "check"];
const MODE_KEY = "shadescan.mode";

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
  for (const input of [$("camera"), $("file"), $("any-file")]) {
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

const sample = fetch("static/sample.jpg")
  .then((response) => response.blob())
  .then((blob) => new File([blob], "sample.jpg"));

onChoice($("modes"), setFirstMode);
setFirstMode();
