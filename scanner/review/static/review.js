// The review page: opens one entry at a time in the editor, and sends the reviewer's word on it.

import { $, enable, html, onUse, say, show } from "./dom.js";
import { Editor } from "./editor.js";
import { List, badge, nameOf, placeOf } from "./review-list.js";
import { MARGIN, showPictures } from "./review-pictures.js";

const POLL = 1500; // milliseconds between looks for what a batch, or the applying of corrections, has changed
const SOLVING = { tone: "wait", headline: "Solving" };

const drafts = new Map(); // what is not saved yet, by ID: the editor's `corrections`, and the changed fields of the `label`
const draftOf = (id) => drafts.get(id) ?? drafts.set(id, { corrections: [{}], label: {} }).get(id);
const isUnsaved = (id) => drafts.has(id) && draftOf(id).corrections.length - 1 + Object.keys(draftOf(id).label).length > 0;

const list = new List({ choose: (id, focus) => inTurn(() => open(id, focus)), isUnsaved });
const editor = new Editor({ onChange: edit, move: () => Promise.reject(new Error("A grid cannot be moved here.")) });
let view = null; // of the open entry
let version = null;
let withSolution = true;
let asked = 0; // views asked for; the answer to an earlier one is dropped
let turn = Promise.resolve();

/** Actions run one after another, so that a quick second key acts on the entry that the first one opened. */
function inTurn(act) {
  turn = turn.then(act).catch((error) => say($("alert"), error.message));
}

async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body && post).catch(() => {
    throw new Error("Shadescan does not answer; start `shadescan review` again. All that was saved is kept.");
  });
  const data = await response.json();
  if (!response.ok) throw Object.assign(new Error(data.error), { status: response.status });
  return data;
}

function editsOf(id) {
  const { clues = {}, walls = {} } = draftOf(id).corrections.at(-1);
  const edges = (wall) => Object.keys(walls).filter((edge) => walls[edge] === wall);
  return { set: Object.entries(clues).map(([cell, clue]) => `${cell}=${clue ?? "none"}`), wall: edges(true), "no-wall": edges(false) };
}

/** Edits that leave no puzzle, such as two numbers in a room, stay on show with the reason. */
async function load(id) {
  const ticket = ++asked;
  const next = await ask(`entries/${id}`, editsOf(id)).catch(async (error) => {
    if (error.status !== 400) throw error;
    return { ...(await ask(`entries/${id}`, {})), tone: "bad", headline: "Not a puzzle yet", lines: [error.message] };
  });
  if (ticket !== asked) return;
  view = next;
  draw();
}

async function open(id, focus = true) {
  list.open = id;
  list.draw();
  list.reveal();
  if (id) await load(id);
  else [view, asked] = [null, asked + 1];
  show({ entry: view, nothing: !view });
  say($("nothing"), list.isDone ? "Nothing needs a look." : "Nothing to show.");
  if (focus) focusGrid();
}

function focusGrid() {
  if (view?.found) editor.focus();
  else document.activeElement.blur();
}

function edit(corrections) {
  if (view?.row.id !== list.open) return; // The next entry is on its way.
  draftOf(view.row.id).corrections = corrections;
  draw(SOLVING);
  list.draw();
  load(view.row.id).catch((error) => say($("alert"), error.message));
}

function draw(verdict = view) {
  const { row, found } = view;
  const { corrections, label } = draftOf(row.id);
  const facts = [placeOf(row), row.facts.rating && `rated ${row.facts.rating}`, row.duplicate_of && `duplicate of ${row.duplicate_of}`];
  facts.push(row.answer_to && `answer to ${row.answer_to}`, row.id);
  $("name").replaceChildren(badge(row), " ", html("bdi", {}, nameOf(row)));
  say($("source"), facts.filter(Boolean).join(" · "));
  $("source").title = `${row.source}\n${$("source").textContent}`;
  show({ entry: true, editor: found, "no-puzzle": !found, confirm: found, reject: row.group !== "rejected" });
  for (const genre of ["heyawake", "hitori"]) $(`as-${genre}`).hidden = found?.puzzle.genre === genre;
  enable($("save"), isUnsaved(row.id));
  for (const input of $("label").querySelectorAll("input")) input.value = label[input.name] ?? row.facts[input.name] ?? "";
  showPictures(view);
  if (found) editor.show({ name: row.id, view: { found }, verdict, corrections, flat: row.crop, margin: MARGIN, answer: withSolution });
  else $("no-puzzle").replaceChildren(html("p", {}, view.lines.join(" ")), html("img", { alt: "The grid as scanned", src: row.crop }));
}

async function refresh() {
  const data = await ask("entries");
  version = data.version;
  document.title = `${data.title} · Review · Shadescan`;
  say($("title"), data.title);
  $("notices").replaceChildren(...data.notices.map((notice) => html("p", {}, notice)));
  list.update(data.entries);
}

async function poll() {
  const now = await ask("state");
  say($("state"), now.state);
  if (now.version === version) return;
  await refresh();
  const row = list.row(list.open);
  if (!row) await open(list.neighbour(0), false);
  else if (JSON.stringify(row) !== JSON.stringify(view?.row)) await load(row.id);
}

/** Store one correction for each of the rows. Their stamps tell the server what the reviewer was looking at. */
async function store(rows, correction, words) {
  say($("alert"), "");
  await ask("corrections", { stamps: Object.fromEntries(rows.map((row) => [row.id, row.stamp])), ...correction });
  for (const row of rows) drafts.delete(row.id);
  say($("said"), words);
  await refresh();
}

/** Open the first entry after the given ones that is still in the list. */
async function storeAndGoOn(rows, correction, words) {
  const ids = list.shown.map((row) => row.id);
  const at = ids.indexOf(list.open);
  await store(rows, correction, words);
  const { group } = list.row(list.open) ?? {};
  if (correction.verdict === "confirmed" && group === "uncertain") {
    say($("alert"), "It is confirmed, but stays on the list: a clue is still unknown.");
    return open(list.open);
  }
  const left = new Set(list.shown.map((row) => row.id));
  const from = at + Number(rows.some((row) => row.id === list.open));
  await open([...ids.slice(from), ...ids.slice(0, from)].find((id) => left.has(id)) ?? list.neighbour(0));
}

const drafted = () => ({ ...editsOf(view.row.id), label: draftOf(view.row.id).label });

async function stay(correction, words) {
  await store([view.row], correction, words);
  await open(list.open);
}

const readAs = (genre) => () => view && stay({ verdict: "edited", genre }, `Reading ${view.row.id} as a ${genre}.`);
const editorButton = (name) => () => [...editor.element.querySelectorAll("button")].find((each) => each.textContent === name)?.click();

const ACTIONS = {
  confirm: () => view?.found && storeAndGoOn([view.row], { verdict: "confirmed", ...drafted() }, `Confirmed ${nameOf(view.row)}.`),
  save: () => view && isUnsaved(view.row.id) && stay({ verdict: "edited", ...drafted() }, `Saved ${nameOf(view.row)}.`),
  reject: () => view && view.row.group !== "rejected" && storeAndGoOn([view.row], { verdict: "rejected" }, `Rejected ${nameOf(view.row)}.`),
  "reject-marked": () => list.marked.length && storeAndGoOn(list.marked, { verdict: "rejected" }, `Rejected ${list.marked.length} marked.`),
  "as-heyawake": readAs("heyawake"),
  "as-hitori": readAs("hitori"),
  next: () => open(list.neighbour(1)),
  enlarge() {
    $("enlarge").setAttribute("aria-pressed", document.body.classList.toggle("enlarged"));
    focusGrid();
  },
  help: () => $("keys").showModal(),
};
const KEYS = {
  c: ACTIONS.confirm,
  s: ACTIONS.save,
  r: ACTIONS.reject,
  R: ACTIONS["reject-marked"],
  n: ACTIONS.next,
  p: () => open(list.neighbour(-1)),
  m() {
    if (list.shown.some((row) => row.id === list.open)) list.mark(list.open);
    return ACTIONS.next();
  },
  d: editorButton("Next doubt"),
  u: editorButton("Undo"),
  a() {
    withSolution = !withSolution;
    if (view) draw();
  },
  z: ACTIONS.enlarge,
  l: () => $("label").elements.number.select(),
  "/": () => $("search").select(),
  "?": ACTIONS.help,
};

$("editor").append(editor.element);
for (const [id, act] of Object.entries(ACTIONS)) onUse($(id), () => inTurn(act));
$("label").addEventListener("input", ({ target }) => {
  draftOf(view.row.id).label[target.name] = target.value;
  enable($("save"), true);
  list.draw();
});
$("label").addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(ACTIONS.save);
});
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  const typing = event.target.matches("input:not([type=checkbox])");
  const leaves = event.key === "Escape" || (event.key === "Enter" && event.target === $("search"));
  // Caps Lock does not count as Shift, and a key that is held down passes no verdict on entries unseen.
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const act = typing ? leaves && focusGrid : KEYS[key];
  if (!act) return;
  event.preventDefault();
  if (typing || "l/".includes(key)) act(); // At once, or the next keys would go to the wrong place.
  else if (!(event.repeat && "crR".includes(key))) inTurn(act);
});
addEventListener("beforeunload", (event) => [...drafts.keys()].some(isUnsaved) && event.preventDefault());

inTurn(async () => {
  await refresh();
  await open(list.neighbour(0));
});
(function keepPolling() {
  setTimeout(() => inTurn(() => poll().finally(keepPolling)), POLL);
})();
