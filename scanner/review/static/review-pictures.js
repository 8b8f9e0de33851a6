// The pictures beside the editor: the scan, its printed answer, and the headings round it. A click enlarges one.

import { $, button, html } from "./dom.js";

export const MARGIN = 0.25; // cells round a crop

let shown = null;

function sized(element, { rows, cols }) {
  element.style.setProperty("--rows", rows);
  element.style.setProperty("--cols", cols);
  return element;
}

function figure(size, alt, src, turn = {}, cells = []) {
  const laid = Object.keys(turn).filter((name) => turn[name]);
  const rings = cells.map(([r, c]) => {
    const ring = html("i", { class: "differs" });
    ring.style.top = `${(100 * (r + 0.5 + MARGIN)) / (size.rows + 2 * MARGIN)}%`;
    ring.style.left = `${(100 * (c + 0.5 + MARGIN)) / (size.cols + 2 * MARGIN)}%`;
    return ring;
  });
  return sized(html("figure", {}, html("img", { alt, src, class: laid.join(" ") }), ...rings), size);
}

export function showPictures({ rows, cols, flat, printed, surroundings }) {
  const size = { rows, cols };
  const shows = JSON.stringify([flat, printed, surroundings]);
  if (shows === shown) return;
  shown = shows;
  const pictures = [
    printed?.crop && ["Printed answer", () => figure(size, "The printed answer", printed.crop, printed.turn, printed.differences)],
    flat && ["Scan", () => figure(size, "The grid as scanned", flat)],
    surroundings && ["Headings", () => html("img", { alt: "The grid with the text round it", src: surroundings })],
  ];
  const enlarge = (make) => {
    sized($("large"), size).replaceChildren(make());
    $("large").showModal();
  };
  $("pictures").replaceChildren(
    ...pictures.filter(Boolean).flatMap(([name, make]) => [html("h3", {}, name), button({ class: "picture" }, () => enlarge(make), make())]),
  );
}

$("large").addEventListener("click", () => $("large").close());
