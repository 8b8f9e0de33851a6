// Small helpers for making and changing elements. Text always goes in as text, never as markup.

export const $ = (id) => document.getElementById(id);
export const touch = matchMedia("(pointer: coarse)");
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const REST = 400; // milliseconds
const rests = new WeakMap(); // the timer of each resting element

const ICONS = {
  camera: "M3 8.5A1.5 1.5 0 0 1 4.5 7H8l1.5-2.5h5L16 7h3.5A1.5 1.5 0 0 1 21 8.5V18a1.5 1.5 0 0 1-1.5 1.5h-15A1.5 1.5 0 0 1 3 18zM8.5 13a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0",
  picture: "M5 4h14a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM3 17l6-6 5 5 2-2 5 5M16 9v.1",
  pencil: "m4 20 1-4.5L16 4.5 19.5 8l-11 11zM14 6.5l3.5 3.5",
  save: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  grid: "M4 4h16v16H4zM12 4v16M4 12h16",
  out: "M14 4h6v6m0-6-9 9m7 1v6H4V6h6",
  undo: "M9 14 4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  turn: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  corners: "M6 5h12M19 6v12M18 19H6M5 18V6M3 3h4v4H3zM17 3h4v4h-4zM17 17h4v4h-4zM3 17h4v4H3z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  keys: "M3 6h18v12H3zM7 10v.1M10.3 10v.1M13.7 10v.1M17 10v.1M8 14h8",
  open: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 20h14",
  left: "m15 5-7 7 7 7",
  right: "m9 5 7 7-7 7",
  down: "m6 9 6 6 6-6",
  more: "M4 7h16M4 12h16M4 17h16",
  eye: "M2 12s3.5-7 10-7 10 7 10 7-3.5 7-10 7S2 12 2 12zM9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5",
  closer: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5 21 21M8 10.5h5M10.5 8v5",
  whole: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  good: "m5 12.5 4.5 4.5L19 7.5",
  bad: "m6.5 6.5 11 11m0-11-11 11",
  warn: "M12 5v9m0 4.5v.1",
  play: "M4 4h16v16H4zM12 4v16M4 12h16M6.5 6.5h3v3h-3zM8 8v.1M16 16v.1",
  hint: "M9 16v-1.3a6 6 0 1 1 6 0V16zm1 4h4",
};

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function icon(name, kind = "icon") {
  return svg("svg", { class: kind, viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] ?? "" }));
}

/** Call `act` when the element is used, unless `enable` has switched it off. */
export function onUse(element, act) {
  element.addEventListener("click", (event) => {
    if (element.getAttribute("aria-disabled") === "true") event.preventDefault();
    else act(event);
  });
  return element;
}

export const button = (attributes, act, ...children) => onUse(html("button", attributes, ...children), act);

/** A button is never disabled outright, which would drop the focus. */
export const enable = (element, enabled) => element.setAttribute("aria-disabled", !enabled);

/** Take no tap for a moment, so that the second half of a double tap does not land on what has just appeared. */
export function rest(element) {
  element.classList.add("resting");
  clearTimeout(rests.get(element));
  rests.set(element, setTimeout(() => element.classList.remove("resting"), REST));
}

// Most buttons act on what is next, or bring others under the finger. So the page rests after a tap, and Enter does
// not repeat, except on a choice among segments and on what has the class "repeats".
const actsOnce = (target) => target.closest?.("button, a") && !target.closest(".repeats, .segments");
addEventListener("click", ({ detail, target }) => detail && actsOnce(target) && rest(document.body), true);
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && actsOnce(event.target) && event.preventDefault(), true);

export const isResting = () => document.body.classList.contains("resting");
// Nor does the second half take the focus from where the first half put it.
addEventListener("mousedown", (event) => isResting() && !event.target.closest("input, textarea") && event.preventDefault());

/** "undo" or "redo" if the keys ask for that, and are not those of a text field, which has its own. */
export function historyKey({ key, ctrlKey, metaKey, altKey, shiftKey, target }) {
  if (!(ctrlKey || metaKey) || altKey || target.matches?.("input, textarea")) return null;
  return { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()] ?? null;
}

/** A screen reader reads out whatever is replaced in a live region, even by the same words. */
export function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

/** Show or hide elements, given as {id: shown}. */
export function show(elements) {
  for (const [id, shown] of Object.entries(elements)) $(id).hidden = !shown;
}

/** Press those of a group's buttons whose value passes the test. */
export function press(group, test) {
  for (const each of group.querySelectorAll("button[value]")) each.setAttribute("aria-pressed", Boolean(test(each.value)));
}

/** Call `act` with the value of whichever button in the group is used. */
export function onChoice(group, act) {
  group.addEventListener("click", ({ target }) => {
    const chosen = target.closest("button[value]");
    if (chosen) act(chosen.value);
  });
  return group;
}

/** A row of buttons, given as {value: words}. */
export function segments(label, choices, act) {
  const buttons = Object.entries(choices).map(([value, words]) => html("button", { value }, words));
  return onChoice(html("div", { class: "segments", role: "group", "aria-label": label }, ...buttons), act);
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
