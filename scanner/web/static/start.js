// The opening screen: every way in for a picture, and the progress of its upload.

import { $, show, touch } from "./dom.js";
import { Scan } from "./server.js";

/** Call `open` with each file that is photographed, chosen, dropped or pasted. */
export function onPicture(open) {
  $("take").addEventListener("click", () => $(touch.matches ? "camera" : "file").click());
  $("browse").addEventListener("click", () => $("file").click());
  $("sample").addEventListener("click", async () => open(await sample));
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

const sample = fetch("static/sample.jpg")
  .then((response) => response.blob())
  .then((blob) => new File([blob], "sample.jpg"));

let upload = null;
$("cancel").addEventListener("click", () => upload?.abort());

function wait(waiting) {
  show({ choices: !waiting, waiting });
  document.body.classList.toggle("waiting", waiting);
  $(waiting ? "cancel" : "take").focus({ preventScroll: true });
}

function onProgress(share) {
  const words = share < 1 ? "Sending the picture…" : "Reading the puzzle…";
  if ($("doing").textContent !== words) $("doing").textContent = words;
  if (share < 1) $("progress").value = share;
  else $("progress").removeAttribute("value");
}

/** The file's first page; null if the user cancels, or sends another meanwhile. */
export async function send(file) {
  upload?.abort();
  const own = (upload = new AbortController());
  wait(true);
  onProgress(0);
  try {
    const scan = await Scan.of(file, 1, { signal: own.signal, onProgress });
    return own.signal.aborted ? null : scan;
  } catch (error) {
    if (own.signal.aborted) return null;
    throw error;
  } finally {
    if (upload === own) wait(false);
  }
}
