// A puzzle with no picture: an empty grid to type into, a pasted link or text, or a puzzle file.

import { $, onUse, press, segments } from "./dom.js";
import { GENRES } from "./genres.js";

let [genre] = Object.keys(GENRES);

/** In a genre without rooms every cell holds a number, so each starts as unknown. */
function emptyPuzzle(rows, cols) {
  const filled = (value) => Array.from({ length: rows }, () => Array(cols).fill(value));
  return { genre, rows, cols, ...(GENRES[genre].hasRooms ? { rooms: filled(0), clues: filled(null) } : { clues: filled("?") }) };
}

/** Call `open(file, empty)` with each. Text that is pasted on the opening screen needs no form. */
export function onTyped(open) {
  const titles = Object.fromEntries(Object.entries(GENRES).map(([name, { title }]) => [name, title]));
  const choose = (chosen) => press(genres, (each) => each === (genre = chosen));
  const genres = segments("Genre", titles, choose);
  const openText = (text) => open(new File([text], "Pasted puzzle"));
  const onSubmit = (form, act) =>
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      act(form.elements);
    });
  choose(genre);
  $("empty").before(genres);
  onUse($("type"), () => $("typing").showModal());
  onUse($("puzzle-file"), () => $("any-file").click());
  onSubmit($("pasted"), ({ text }) => openText(text.value));
  onSubmit($("empty"), ({ rows, cols }) => {
    open(new File([JSON.stringify(emptyPuzzle(rows.valueAsNumber, cols.valueAsNumber))], "Typed puzzle"), true);
  });
  addEventListener("paste", ({ clipboardData, target }) => {
    const text = clipboardData.getData("text/plain");
    if (text.trim() && !clipboardData.files.length && !$("start").hidden && !target.matches?.("input, textarea")) openText(text);
  });
}
