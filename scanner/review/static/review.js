// The review page: opens one entry at a time in the editor, and sends the reviewer's word on it.

import { $, button, enable, html, onUse, say, show } from "./dom.js";
import { Editor } from "./editor.js";
import { GENRES } from "./genres.js";
import { List, badge, nameOf, pageOf, placeOf } from "./review-list.js";
import { MARGIN, showPictures } from "./review-pictures.js";

const POLL = 1500; // milliseconds between looks for what another command has changed
const DOUBLE = 400; // milliseconds within which a second verdict is taken for a slip of the finger
const SOLVING = { tone: "wait", headline: "Solving" };

// What is not saved yet, by ID: the editor's list of `corrections`, the changed fields of the `label`, and the
// `stamp` of the entry that they were made on.
const drafts = new Map();
const draftOf = ({ row, corrections }) => drafts.get(row.id) ?? { corrections: [corrections], label: {}, stamp: row.stamp };
const edited = (id) => (drafts.get(id)?.corrections.length > 1 ? drafts.get(id).corrections.at(-1) : null);
const isUnsaved = (id) => Boolean(edited(id)) || Object.keys(drafts.get(id)?.label ?? {}).length > 0;
const placementOf = ({ corners, size }) => JSON.stringify([corners, size]);

const list = new List({ choose: (id, focus) => inTurn(() => open(id, focus)), isUnsaved });
const editor = new Editor({
  onChange: edit,
  adjust: async (draft, adjustment) => (await ask("adjust", { id: view.row.id, draft, adjustment })).corrections,
});
let view = null; // of the open entry
let viewed = null; // the placement that it shows
let revision = 0;
let withSolution = true;
let asked = 0; // views asked for; the answer to an earlier one is dropped
let turn = Promise.resolve();
let lastVerdict = -Infinity; // its time
let lastDecided = {}; // the stamps, by ID, that the last decision left

/** Actions run one after another, so that a quick second key acts on the entry that the first one opened. */
function inTurn(act) {
  turn = turn.then(act).catch((error) => say($("alert"), error.message));
}

/** A verdict is for the entry that was in sight when it was given, and never for one that comes up meanwhile. */
function onSight(act, event) {
  const [seen, hasty] = [view?.row.id, event.repeat || event.detail > 1 || event.timeStamp - lastVerdict < DOUBLE];
  if (hasty) return;
  lastVerdict = event.timeStamp;
  inTurn(() => seen && seen === list.open && seen === view?.row.id && act());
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

/** Edits that the grid cannot take stay on show with the reason. */
async function load(id) {
  const [ticket, draft] = [++asked, edited(id)];
  const next = await ask("view", { id, draft }).catch(async (error) => {
    if (error.status !== 400) throw error;
    return { ...(await ask("view", { id })), tone: "bad", headline: "Undo that", lines: [error.message] };
  });
  if (ticket !== asked) return;
  if (drafts.has(id) && draftOf(next).stamp !== next.row.stamp) {
    if (isUnsaved(id)) say($("alert"), "This entry was changed elsewhere, so your unsaved edits no longer fit it.");
    drafts.delete(id);
    return load(id);
  }
  [view, viewed] = [next, placementOf(draft ?? next.corrections)];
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
  if (view) editor.focus(view.lattice ? "number" : "grid");
  else document.activeElement.blur();
}

function edit(corrections) {
  if (view?.row.id !== list.open) return; // The next entry is on its way.
  drafts.set(view.row.id, { ...draftOf(view), corrections });
  draw(SOLVING);
  list.draw();
  load(view.row.id).catch((error) => say($("alert"), error.message));
}

function draw(verdict = view) {
  const { row, found, page, flat } = view;
  const { corrections, label } = draftOf(view);
  const facts = [placeOf(row), row.facts.rating && `rated ${row.facts.rating}`, row.duplicate_of && `duplicate of ${row.duplicate_of}`];
  facts.push(row.answer_to && `answer to ${row.answer_to}`, row.stamp && row.id);
  $("name").replaceChildren(badge(row), " ", html("bdi", {}, nameOf(row)));
  say($("source"), facts.filter(Boolean).join(" · "));
  $("source").title = `${row.source}\n${$("source").textContent}`;
  const placed = Boolean(view.lattice);
  show({ entry: true, confirm: found, reject: row.stamp && row.group !== "rejected", label: placed, another: page && row.stamp });
  for (const each of $("genres").children) each.hidden = !placed || Boolean(found);
  enable($("save"), isUnsaved(row.id));
  for (const input of $("label").querySelectorAll("input")) input.value = label[input.name] ?? row.facts[input.name] ?? "";
  showHistory(view.history);
  showPictures(view);
  const current = placementOf(corrections.at(-1)) === viewed ? view : undefined;
  editor.show({ name: row.id, view: current, verdict, corrections, flat, margin: MARGIN, page, typed: !page, answer: withSolution });
}

function showHistory(history) {
  const item = ({ time, words, stands }) => {
    const when = [time && new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }), !stands && "undone"];
    const parts = [html("bdi", { class: "words" }, words), html("span", { class: "aside" }, when.filter(Boolean).join(", "))];
    return html("li", { class: stands ? "" : "undone" }, ...parts);
  };
  $("history").replaceChildren(...history.map(item));
  show({ past: history.length, "take-back": history.some((each) => each.stands) });
}

/** Bring the list up to date, and say whether anything had changed. */
async function refresh() {
  const data = await ask(`entries/${revision}`);
  const changed = data.revision !== revision;
  revision = data.revision;
  show({ publish: !data.published });
  if (data.whole) {
    document.title = `${data.title} · Review · Shadescan`;
    say($("title"), data.title);
    $("notices").replaceChildren(...data.notices.map((notice) => html("p", {}, notice)));
  }
  if (changed) list.update(data);
  return changed;
}

async function poll() {
  if (!(await refresh()) || (view && !view.row.stamp)) return;
  const row = list.row(list.open);
  if (!row) await open(list.neighbour(0), false);
  else if (JSON.stringify(row) !== JSON.stringify(view?.row)) await load(row.id);
}

const stampsOf = (rows) => Object.fromEntries(rows.map((row) => [row.id, row.stamp]));

/** Store one decision for each entry, and give their IDs. The stamps tell the server what the reviewer saw. */
async function decide(stamps, decision, words) {
  say($("alert"), "");
  const { ids } = await ask("decide", { stamps, ...decision });
  for (const id of Object.keys(stamps)) drafts.delete(id);
  await refresh();
  const decided = new Set(decision.action === "undo" ? [] : ids);
  lastDecided = stampsOf(list.rows.filter((row) => decided.has(row.id)));
  say($("said"), words);
  show({ oops: decided.size });
  return ids;
}

/** Open the first entry after the given ones that is still in the list. */
async function decideAndGoOn(rows, decision, words) {
  const ids = list.shown.map((row) => row.id);
  const at = ids.indexOf(list.open);
  const [id] = await decide(stampsOf(rows), decision, words);
  if (decision.action === "confirm" && list.row(id)?.group === "uncertain") {
    await open(id); // First, or the clue could be typed into the entry as it was before.
    return say($("alert"), "It is confirmed, but stays on the list: a clue is still unknown.");
  }
  const left = new Set(list.shown.map((row) => row.id));
  const from = at + Number(rows.some((row) => row.id === list.open));
  await open([...ids.slice(from), ...ids.slice(0, from)].find((each) => left.has(each)) ?? list.neighbour(0));
}

async function decideAndStay(stamps, decision, words) {
  const [id] = await decide(stamps, decision, words);
  await open(list.row(id) ? id : `${pageOf(id)}-0`);
}

const drafted = () => ({ draft: edited(view.row.id), label: draftOf(view).label });
const save = (more, words) => decideAndStay(stampsOf([view.row]), { action: "save", ...drafted(), ...more }, words);
const lastWords = () => view.history.findLast((each) => each.stands)?.words;

const VERDICTS = {
  confirm: () => view.found && decideAndGoOn([view.row], { action: "confirm", ...drafted() }, `Confirmed ${nameOf(view.row)}.`),
  reject: () => !$("reject").hidden && decideAndGoOn([view.row], { action: "reject" }, `Rejected ${nameOf(view.row)}.`),
  "take-back": () => lastWords() && decideAndStay(stampsOf([view.row]), { action: "undo" }, `Took back: ${lastWords()}.`),
};
const ACTIONS = {
  save: () => view && isUnsaved(view.row.id) && save({}, `Saved ${nameOf(view.row)}.`),
  "reject-marked": () => list.marked.length && decideAndGoOn(list.marked, { action: "reject" }, `Rejected ${list.marked.length} marked.`),
  oops: () => !$("oops").hidden && decideAndStay(lastDecided, { action: "undo" }, "Taken back."),
  another: () => open(`${pageOf(view.row.id)}-0`),
  next: () => open(list.neighbour(1)),
  enlarge() {
    $("enlarge").setAttribute("aria-pressed", document.body.classList.toggle("enlarged"));
    focusGrid();
  },
  help: () => $("keys").showModal(),
};
const VERDICT_KEYS = { c: VERDICTS.confirm, r: VERDICTS.reject, U: VERDICTS["take-back"] };
const KEYS = {
  s: ACTIONS.save,
  R: ACTIONS["reject-marked"],
  n: ACTIONS.next,
  p: () => open(list.neighbour(-1)),
  m() {
    if (list.shown.some((row) => row.id === list.open)) list.mark(list.open);
    return ACTIONS.next();
  },
  d: () => view && editor.nextDoubt(),
  u: () => view && editor.undo(),
  g: () => view && editor.focus("grid"),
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
for (const [genre, { title }] of Object.entries(GENRES)) {
  const readAs = () => save({ genre }, `Read ${nameOf(view.row)} as a ${title}.`);
  $("genres").append(button({ class: "small" }, (event) => onSight(readAs, event), `Read as ${title}`));
}
for (const [id, act] of Object.entries(VERDICTS)) onUse($(id), (event) => onSight(act, event));
for (const [id, act] of Object.entries(ACTIONS)) onUse($(id), () => inTurn(act));
onUse($("publish"), async () => {
  enable($("publish"), false); // It may take a while, so the reviewer goes on meanwhile.
  await ask("publish", {}).catch((error) => say($("alert"), error.message));
  enable($("publish"), true);
  inTurn(poll);
});
$("label").addEventListener("input", ({ target }) => {
  const draft = draftOf(view);
  drafts.set(view.row.id, { ...draft, label: { ...draft.label, [target.name]: target.value } });
  enable($("save"), true);
  list.draw();
});
$("label").addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(ACTIONS.save);
});
addEventListener("keydown", (event) => {
  if (event.defaultPrevented) return; // The editor has taken it, as a letter of a Hitori.
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  const typing = event.target.matches("input:not([type=checkbox])");
  const leaves = event.key === "Escape" || (event.key === "Enter" && event.target === $("search"));
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase(); // Caps Lock does not count as Shift.
  const act = typing ? leaves && focusGrid : (VERDICT_KEYS[key] ?? KEYS[key]);
  if (!act) return;
  event.preventDefault();
  if (typing || "l/".includes(key)) act(); // At once, or the next keys would go to the wrong place.
  else if (key in VERDICT_KEYS) onSight(act, event);
  else if (!(event.repeat && key === "R")) inTurn(act);
});
addEventListener("beforeunload", (event) => [...drafts.keys()].some(isUnsaved) && event.preventDefault());

inTurn(async () => {
  await refresh();
  await open(list.neighbour(0));
});
(function keepPolling() {
  setTimeout(() => inTurn(() => poll().finally(keepPolling)), POLL);
})();
