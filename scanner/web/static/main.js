// Which screen is open, by the page's address, and the commands that lead from one to another.
//
// The address is bare on the opening screen, #ID in a puzzle, and #ID/SCREEN in a screen within it, such as the editor.
// So a reload comes back to the same place, and Back leaves first that screen and then the puzzle.

import { isBackup } from "./backup.js";
import { $, download, historyKey, icon, onUse, pause, show } from "./dom.js";
import { EditScreen } from "./edit-screen.js";
import { PRIVACY } from "./engine.js";
import { asked } from "./game.js";
import { cancelTask, dismiss, offered, tell, waitFor } from "./notices.js";
import { PuzzleScreen } from "./puzzle.js";
import { RecentList } from "./recent-list.js";
import * as recent from "./recent.js";
import { Session } from "./session.js";
import { closeSheets, connectSheets, renderSheets } from "./sheets.js";
import { firstMode, onPicture, setFirstMode } from "./start.js";
import { onTyped } from "./typed.js";
import { onScan } from "./viewfinder.js";

const SAVED_AS = { solve: "solved", play: "played", hint: "hint", check: "checked" }; // by mode, as on the command line
const BLANK = 1000; // milliseconds for which the page may stay empty while the storage is asked
const FIRST_WRITE = 3000; // milliseconds for which a new file is not shown, unless it has been kept
const UNKEPT = "This browser cannot keep your work, so a reload would lose it. Free some storage, or leave private mode.";
const UNOPENED = "This browser’s storage failed, so the puzzle cannot be opened now. Nothing was deleted.";
const BLOCKED = "Your recent puzzles are held by an older Shadescan in another tab. Close or reload that tab.";
const COPIED = "This puzzle was changed in another tab at the same time. Both versions are in the recent puzzles.";

let session = null;
let shown = null; // the session and its screen, as they were last drawn
let warned = false;

/** Open a picture or a puzzle file, perhaps at one of the SCREENS. What is open stays so until that has worked. */
export function openFile(file, screen = null) {
  if (isBackup(file)) return recentList.restore(file);
  const fresh = watched(Session.of(file, firstMode));
  const kept = fresh.keep();
  kept.then(() => recentList.show());
  readFirst(fresh, screen, Promise.race([kept, pause(FIRST_WRITE)]));
}

function watched(opened) {
  opened.onUnkept = () => {
    if (!warned) tell(UNKEPT);
    warned = true;
  };
  opened.onCopy = () => {
    if (opened === session) history.replaceState({ depth: 0 }, "", addressOf(session.screen));
    tell(COPIED, null, "note");
  };
  return opened;
}

/** A file stays in the list if its reading is cancelled or breaks off, but not if it can never be read. */
function readFirst(fresh, screen, kept) {
  closeSheets();
  waitFor("Opening…", async (watch) => {
    try {
      await Promise.all([fresh.read(fresh.scan?.page ?? 1, watch), kept]);
    } catch (error) {
      const hopeless = error.passing === false && !watch.signal.aborted && !fresh.scan && !fresh.record.progress;
      if (hopeless) fresh.close().then(() => recent.remove(fresh.record.id)).then(() => recentList.show(), () => {});
      throw error;
    }
    return async () => {
      if (history.state?.depth > 1) await leave();
      enter(fresh, session ? "replaceState" : "pushState");
      showGrid();
      if (screen) commands.open(screen);
    };
  });
}

/** The session of a recent puzzle; or null, once the user has been told why not. */
async function reopened(id) {
  try {
    const kept = await recent.load(id);
    if (kept) return watched(new Session(kept));
    tell("That puzzle is no longer kept on this device.");
  } catch {
    tell(UNOPENED, { label: "Try again", act: () => resume(id) });
  }
  return null;
}

async function resume(id) {
  dismiss();
  const opened = await reopened(id);
  if (!opened) return;
  if (!opened.isRead) return readFirst(opened);
  enter(opened, session ? "replaceState" : "pushState");
  opened.refresh();
}

const addressOf = (screen) => `#${session.record.id}${screen ? `/${screen}` : ""}`;

/** Make a session the open one, or with null go to the opening screen. `step` is how the history records it. */
function enter(opened, step) {
  const closed = session?.close();
  session = opened;
  show({ start: !session, puzzle: session });
  if (!session) return Promise.resolve(closed).then(() => recentList.show());
  if (step) history[step]({ depth: step === "pushState" ? 1 : history.state?.depth }, "", addressOf(null));
  session.onChange = render;
}

/** Follow the address. */
async function route() {
  const { hash } = location;
  const [id, screen] = hash.slice(1).split("/");
  closeSheets();
  if (id !== session?.record.id) {
    const slow = setTimeout(() => session || enter(null), BLANK);
    const opened = id ? await reopened(id) : null;
    clearTimeout(slow);
    if (hash !== location.hash) return opened?.close();
    if (!opened?.isRead) {
      history.replaceState(null, "", location.pathname + location.search);
      enter(null);
      return opened && readFirst(opened, screen);
    }
    enter(opened);
  }
  session.screen = Object.hasOwn(SCREENS, screen) ? screen : null;
  session.refresh();
}

/** Go up one screen: by Back if we came from there, so that the history does not grow. */
function leave() {
  if (history.state?.depth) {
    history.back();
    return new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  }
  history.replaceState(null, "", session.screen ? addressOf(null) : "#");
  return route();
}

/** A grid opens with its answer uncovered only for someone who chose Answer on the opening screen. */
function showGrid(choice = {}) {
  const wanted = firstMode === "solve" && session.record.mode === "solve";
  session.change(choice, wanted ? { answerShown: true } : null);
}

const openScreen = () => SCREENS[session.screen] ?? puzzleScreen;

function render() {
  const entering = shown?.session !== session || shown.screen !== session.screen;
  shown = { session, screen: session.screen };
  for (const each of [puzzleScreen, ...Object.values(SCREENS)]) each.element.hidden = each !== openScreen();
  document.body.classList.toggle("editing", Boolean(session.screen));
  $("puzzle").ariaBusy = Boolean(session.waiting);
  openScreen().render(session, entering);
  renderSheets(session, puzzleScreen.savable);
}

/** Escape closes the innermost thing that is open. Ctrl+Z takes the Undo that a message offers, or else the screen's. */
function onKey(event) {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const step = historyKey(event);
  if (step) {
    event.preventDefault();
    if (step === "undo" && offered()?.label === "Undo") $("offer").click();
    else if (session) openScreen()[step]?.();
  } else if (event.key === "Escape" && !event.repeat) {
    if (!$("message").hidden) dismiss();
    else if (session && !openScreen().escape?.() && session.screen) leave();
  }
}

/** The file's name without its extension, and with the page and grid where it has several. */
function stem() {
  const { scan, grids, record } = session;
  const grid = grids.findIndex(({ index }) => index === record.index) + 1;
  const parts = [scan.page_count > 1 && `page${scan.page}`, grids.length > 1 && `grid${grid}`];
  return [record.name.replace(/\.[^.]*$/, ""), ...parts.filter(Boolean)].join("-");
}

const commands = {
  leave,
  /** Go to one of the SCREENS. */
  open(screen) {
    history.pushState({ depth: (history.state?.depth ?? 0) + 1 }, "", addressOf(screen));
    route();
  },
  edit: () => commands.open("edit"),
  adjust: () => commands.open("place"),
  another() {
    showGrid({ index: session.freeIndex() });
    commands.adjust();
  },
  /** A look at one answer does not make the next picture open solved. */
  setMode(mode) {
    if (mode !== "solve") setFirstMode(mode);
    const { game, stage } = session.work;
    const asking = mode === "hint" && session.record.mode === "play" && { game: asked(game), stage };
    session.change({ mode }, mode === session.record.mode ? null : { answerShown: false, ...asking });
  },
  chooseGrid: (index) => showGrid({ index }),
  nextPage: () => commands.turnTo(session.scan.page + 1),
  turnTo(page) {
    closeSheets();
    session.cancel();
    waitFor(`Reading page ${page}…`, (watch) => session.read(page, watch).then(() => showGrid));
  },
  save() {
    waitFor("Drawing the picture…", async (watch) => {
      const name = `${stem()}.${SAVED_AS[session.mode]}.jpg`;
      const picture = await session.drawn(watch);
      return () => download(picture, name);
    });
  },
  download: () => download(new Blob([`${puzzleScreen.file}\n`], { type: "application/json" }), `${stem()}.json`),
};

for (const element of document.querySelectorAll("[data-icon]")) element.prepend(icon(element.dataset.icon));
const [puzzleScreen, editScreen, recentList] = [new PuzzleScreen(commands), new EditScreen(commands), new RecentList(resume)];
/** The screens within a puzzle, by address. Each has `element` and `render(session, entering)`, and may have `undo`, `redo` and `escape`. */
const SCREENS = { edit: editScreen, place: editScreen };
$("puzzle").append(...new Set(Object.values(SCREENS).map((each) => each.element)));
$("privacy").textContent = PRIVACY;
connectSheets(commands);
onPicture(openFile);
onScan(openFile);
onTyped((file, empty) => openFile(file, empty && "edit"));
onUse($("leave"), leave);
recent.events.addEventListener("blocked", () => tell(BLOCKED));
addEventListener("keydown", onKey);
addEventListener("popstate", () => {
  cancelTask();
  dismiss();
  route();
});
route();
