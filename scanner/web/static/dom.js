// Small helpers for making and changing elements. Text always goes in as text, never as markup.

export const $ = (id) => document.getElementById(id);
export const touch = matchMedia("(pointer: coarse)");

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

/** Show or hide elements, given as {id: shown}. */
export function show(elements) {
  for (const [id, shown] of Object.entries(elements)) $(id).toggleAttribute("hidden", !shown);
}

/** Press those of a group's buttons whose data passes the test. */
export function press(group, test) {
  for (const button of $(group).children) button.setAttribute("aria-pressed", Boolean(test(button.dataset)));
}

/** Call `act` with the data of whichever button in the group is used. */
export function onChoice(group, act) {
  $(group).addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button) act(button.dataset);
  });
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
