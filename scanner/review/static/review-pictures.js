// The pictures beside the editor: the scan, its printed answer, and the headings round it. A click enlarges one.

import { $, button, html } from "./dom.js";

export const MARGIN = 0.25; // cells round a crop

let shown = null;

function sized(element, { rows, cols }) {
  element.style.setProperty("--rows", rows);
  element.style.setProperty("--cols", cols);
  return element;
}

function figure(row, alt, src, turn = {}, cells = []) {
  const laid = Object.keys(turn).filter((name) => turn[name]);
  const rings = cells.map(([r, c]) => {
    const ring = html("i", { class: "differs" });
    ring.style.top = `${(100 * (r + 0.5 + MARGIN)) / (row.rows + 2 * MARGIN)}%`;
    ring.style.left = `${(100 * (c + 0.5 + MARGIN)) / (row.cols + 2 * MARGIN)}%`;
    return ring;
  });
  return sized(html("figure", {}, html("img", { alt, src, class: laid.join(" ") }), ...rings), row);
}

export function showPictures({ row, printed, surroundings, found }) {
  const shows = JSON.stringify([row.crop, printed, surroundings, !found]);
  if (shows === shown) return;
  shown = shows;
  const pictures = [
    printed && ["Printed answer", () => figure(row, "The printed answer", printed.crop, printed.turn, printed.differences)],
    found && ["Scan", () => figure(row, "The grid as scanned", row.crop)],
    surroundings && ["Headings", () => html("img", { alt: "The grid with the text round it", src: surroundings })],
  ];
  const enlarge = (make) => {
    sized($("large"), row).replaceChildren(make());
    $("large").showModal();
  };
  $("pictures").replaceChildren(
    ...pictures.filter(Boolean).flatMap(([name, make]) => [html("h3", {}, name), button({ class: "picture" }, () => enlarge(make), make())]),
  );
}

$("large").addEventListener("click", () => $("large").close());
