// The state of the page, what changes it, and what is shown of it.

import { $, download, html, onChoice, press, show, touch } from "./dom.js";
import { Editor } from "./editor.js";
import { Photo, revealedWords, thumbnail } from "./photo.js";
import { onPicture, send } from "./start.js";
import { Work, code } from "./work.js";

const SAVED_AS = { solve: "solved", hint: "hint", check: "checked" }; // by mode, as on the command line
const MODE_KEY = "shadescan.mode";
const WORKING = { tone: "wait", headline: "Working…" };
const NO_SPOILERS = { solution: null, forced: null, conflict: null, steps: [], mistakes: [] };

let mode = rememberedMode();
let scan = null;
let index = 0; // of the chosen grid
let works = new Map(); // by page and grid
let view = null; // the server's word on the chosen grid in this mode; null until it has come
let editing = false;
let asking = false; // a request for a view is under way
let stale = false; // and something has changed since it left
let retry = null;

const photo = new Photo(reveal);
const editor = new Editor((change) => changed(() => work().edit(change)));

/** A browser may refuse storage, and the choice then lasts for the visit. */
function rememberedMode(choice) {
  try {
    if (choice) localStorage.setItem(MODE_KEY, choice);
    const kept = localStorage.getItem(MODE_KEY);
    return Object.hasOwn(SAVED_AS, kept) ? kept : "solve";
  } catch {
    return choice ?? "solve";
  }
}

function work() {
  const key = [scan.page, index].join();
  if (!works.has(key)) works.set(key, new Work());
  return works.get(key);
}

const question = () => work().question(mode === "hint" && !editing);
const stem = () => scan.file.name.replace(/\.[^.]*$/, "");

/** Run an action, and show its error with a way to try again where that may help. */
async function attempt(action) {
  show({ trouble: false });
  try {
    await action();
  } catch (error) {
    retry = () => attempt(action);
    show({ trouble: true, retry: error.passing });
    $("error").textContent = error.message;
    $("trouble").scrollIntoView({ block: "nearest" });
  }
}

/** Ask for the view. One request is out at a time, and an answer that is out of date is never shown. */
async function refresh() {
  stale = true;
  if (asking) return;
  asking = true;
  document.body.classList.add("asking");
  try {
    while (stale && scan?.grids[index]) {
      stale = false;
      try {
        const answer = await scan.view(index, mode, question());
        if (!stale) view = answer;
      } catch (error) {
        if (!stale) throw error;
      }
    }
  } finally {
    asking = false;
    document.body.classList.remove("asking");
    render();
  }
}

/** Make a change, show what can be shown at once, and solve again. */
function changed(change) {
  change();
  stale = true;
  $("revealed").textContent = "";
  render();
  return attempt(refresh);
}

/** Until the next view comes, keep the puzzle in sight, but nothing that was worked out from it. */
function forgetAnswer() {
  view = view?.found ? { ...WORKING, found: { ...view.found, ...NO_SPOILERS } } : null;
}

function home() {
  [scan, view, editing, stale] = [null, null, false, true];
  show({ trouble: false });
  render();
}

function open(file) {
  home();
  attempt(async () => {
    const read = await send(file);
    if (!read) return;
    works = new Map();
    await showPage(read);
    $("verdict").focus({ preventScroll: true });
  });
}

function showPage(read) {
  scan = read;
  const buttons = scan.grids.map(({ title, lattice }, number) => {
    const name = html("span", {}, html("b", {}, `Grid ${number + 1}`), " ", title ?? "skipped");
    return html("button", { "data-index": number }, thumbnail(scan, lattice), name);
  });
  $("grids").replaceChildren(...buttons);
  $("page").value = scan.page;
  return choose(Math.max(scan.grids.findIndex((grid) => grid.title), 0));
}

const choose = (number) => changed(() => ([index, view, editing] = [number, null, false]));

function turnTo(page) {
  const from = scan;
  const wanted = Math.min(Math.max(Math.round(page) || 1, 1), scan.page_count);
  $("page").value = wanted;
  attempt(async () => {
    $("page-count").textContent = "reading…";
    const read = await from.turnTo(wanted).finally(render);
    if (scan?.file === from.file && Number($("page").value) === wanted) await showPage(read);
  });
}

function reveal(cell) {
  if (mode === "solve" || !view?.found?.solution) return;
  const hidden = work().revealed.delete(code(cell));
  if (!hidden) work().revealed.add(code(cell));
  $("revealed").textContent = hidden ? "" : revealedWords(view.found, cell);
  render();
}

/** Hints that were taken count as marks, which the editor must not show as the user's. */
async function edit(wanted) {
  await changed(() => {
    editing = wanted;
    if (mode === "hint") forgetAnswer();
  });
  if (editing && view?.found) editor.focus();
  else $("correct").focus({ preventScroll: true });
}

function render() {
  press("modes", (data) => data.mode === mode);
  document.body.dataset.screen = scan ? "result" : "start";
  if (!scan) return;
  const found = view?.found;
  const correcting = Boolean(editing && found);
  const several = { pages: scan.page_count > 1, grids: scan.grids.length > 1 };
  show({ ...several, finder: several.pages || several.grids });
  show({ photo: !correcting, flat: correcting, editor: correcting, leaving: correcting });
  show({ actions: found && !editing, link: found?.url });
  document.body.classList.toggle("editing", correcting);
  document.body.classList.toggle("revealing", mode !== "solve");
  press("grids", (data) => Number(data.index) === index);
  $("page-count").textContent = `of ${scan.page_count}`;
  $("link").href = found?.url ?? "";
  $("legend").replaceChildren(...(correcting ? editor : photo).draw(scan, index, found, mode, work()));
  renderVerdict(found);
}

/** The `tone`, `headline`, `lines` and `remarks` to show. */
function verdict() {
  if (!scan.grids.length) return { tone: "warn", headline: "No puzzle on this page", lines: [scan.message] };
  if (!view || view.tone === "wait") return asking || stale ? WORKING : { tone: "warn", headline: "No answer yet" };
  if (!view.found) return { ...view, lines: scan.message ? [scan.message] : view.lines };
  if (view.tone !== "hint") return view;
  if (editing) return { tone: "good", headline: "One solution", remarks: view.remarks };
  return { ...view, headline: `${view.headline} ${work().steps.length + 1}` };
}

function renderVerdict(found) {
  const { tone, headline, lines = [], remarks = [] } = verdict();
  $("verdict").dataset.tone = tone;
  $("tone").setAttribute("href", `#i-${tone}`);
  $("title").textContent = found?.title ?? "";
  // A screen reader reads out whatever is replaced here, even by the same words.
  if ($("headline").textContent !== headline) $("headline").textContent = headline;
  if ($("lines").textContent !== [...lines, ...remarks].join("")) {
    const asides = remarks.map((line) => html("p", { class: "aside" }, line));
    $("lines").replaceChildren(...lines.map((line) => html("p", {}, line)), ...asides);
  }
  $("tip").textContent = `${touch.matches ? "Tap" : "Click"} a cell to reveal just that one.`;
  $("back").setAttribute("aria-disabled", !work().steps.length);
  $("next").setAttribute("aria-disabled", !found?.steps?.length);
  show({
    stepping: mode === "hint" && found && !editing && (found.steps.length || work().steps.length),
    insisting: view && !found,
    tip: mode !== "solve" && !editing && found?.solution && !found.finished,
  });
}

/** Buttons that keep the focus are never disabled outright, which would drop it. */
function onClick(id, act) {
  $(id).addEventListener("click", () => $(id).getAttribute("aria-disabled") !== "true" && act());
}

onPicture(open);
onChoice("modes", (data) => {
  if (data.mode === mode) return;
  mode = rememberedMode(data.mode);
  if (scan) changed(forgetAnswer);
  else render();
});
onChoice("grids", (data) => choose(Number(data.index)));
onChoice("insisting", ({ genre }) => changed(() => work().edit({ rules: { genre } })));
onClick("again", () => {
  home();
  $("take").focus();
});
onClick("retry", () => retry());
onClick("previous-page", () => turnTo(Number($("page").value) - 1));
onClick("next-page", () => turnTo(Number($("page").value) + 1));
$("page").addEventListener("change", () => turnTo(Number($("page").value)));
onClick("next", () => {
  const [step] = view.found.steps;
  if (!asking && work().steps.at(-1) !== step) changed(() => work().steps.push(step));
});
onClick("back", () => changed(() => work().steps.pop()));
onClick("correct", () => edit(true));
onClick("done", () => edit(false));
onClick("undo", () => changed(() => work().undo()));
onClick("save", () => {
  const name = `${stem()}.${SAVED_AS[mode]}.jpg`;
  attempt(async () => download(await scan.drawn(index, mode, question()), name));
});
onClick("download", () => download(new Blob([`${view.found.file}\n`], { type: "application/json" }), `${stem()}.json`));
render();
