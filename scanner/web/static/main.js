// Which screen is open, by the page's address, and the commands that lead from one to another.
//
// The address is bare on the opening screen, #ID in a puzzle, and #ID/edit in its editor. So a reload comes back to
// the same place, and Back leaves first the editor and then the puzzle.

import { $, download, icon, onUse, show } from "./dom.js";
import { PRIVACY } from "./engine.js";
import { cancelTask, dismiss, tell, waitFor } from "./notices.js";
import { PuzzleScreen } from "./puzzle.js";
import * as recent from "./recent.js";
import { Session } from "./session.js";
import { closeSheets, connectSheets, renderSheets } from "./sheets.js";
import { firstMode, onPicture, setFirstMode, showRecent } from "./start.js";

const SAVED_AS = { solve: "solved", hint: "hint", check: "checked" }; // by mode, as on the command line
const UNKEPT = "This browser cannot keep your work, so a reload would lose it. Free some storage, or leave private mode.";

let session = null;
let warned = false;

/** Read a new picture. Whatever is open stays so until that has worked. */
export function openFile(file) {
  const fresh = watched(Session.of(file, firstMode));
  fresh.keep({ file }).then(listRecent);
  readFirst(fresh);
}

function watched(opened) {
  opened.onUnkept = () => {
    if (!warned) tell(UNKEPT);
    warned = true;
  };
  return opened;
}

/** A picture stays in the list if its reading is cancelled or breaks off, but not if it can never be read. */
function readFirst(fresh) {
  closeSheets();
  waitFor("Opening the picture…", async (watch) => {
    try {
      await fresh.read(1, watch);
    } catch (error) {
      if (!error.passing && !watch.signal.aborted) await fresh.close().then(() => recent.remove(fresh.record.id)).then(listRecent, () => {});
      throw error;
    }
    return async () => {
      if (history.state?.depth > 1) await leave();
      enter(fresh, session ? "replaceState" : "pushState");
      showGrid();
      recent.dropOldest().catch(() => {});
    };
  });
}

async function resume(id) {
  dismiss();
  const kept = await recent.load(id).catch(() => null);
  if (!kept) return tell("That picture is no longer kept on this device.");
  const opened = watched(new Session(kept));
  if (!opened.scan) return readFirst(opened);
  enter(opened, "pushState");
  opened.refresh();
}

/** Make a session the open one, or with null go to the opening screen. `step` is how the history records it. */
function enter(opened, step) {
  const closed = session?.close();
  session = opened;
  show({ start: !session, puzzle: session });
  if (!session) return Promise.resolve(closed).then(listRecent);
  if (step) history[step]({ depth: step === "pushState" ? 1 : history.state?.depth }, "", `#${session.record.id}`);
  session.onChange = render;
  queueMicrotask(() => session?.editing || screen.focus());
}

/** Follow the address. */
async function route() {
  const { hash } = location;
  const [id, part] = hash.slice(1).split("/");
  closeSheets();
  if (id !== session?.record.id) {
    const kept = id ? await recent.load(id).catch(() => null) : null;
    if (hash !== location.hash) return;
    if (!kept?.picture) {
      history.replaceState(null, "", location.pathname + location.search);
      return enter(null);
    }
    enter(watched(new Session(kept)));
  }
  session.editing = part === "edit";
  session.refresh();
}

/** Go up one screen: by Back if we came from there, so that the history does not grow. */
function leave() {
  if (history.state?.depth) {
    history.back();
    return new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  }
  history.replaceState(null, "", session.editing ? `#${session.record.id}` : "#");
  return route();
}

/** A grid opens with its answer uncovered only for someone who chose Answer on the opening screen. */
function showGrid(choice = {}) {
  const wanted = firstMode === "solve" && session.record.mode === "solve";
  session.change(choice, wanted ? { answerShown: true } : null);
}

function render() {
  screen.render(session);
  renderSheets(session, screen.savable);
}

const listRecent = () => showRecent(resume);

/** The file's name without its extension, and with the page and grid where it has several. */
function stem() {
  const { scan, record } = session;
  const parts = [scan.page_count > 1 && `page${scan.page}`, scan.grids.length > 1 && `grid${record.index + 1}`];
  return [record.name.replace(/\.[^.]*$/, ""), ...parts.filter(Boolean)].join("-");
}

const commands = {
  leaveEditor: leave,
  edit() {
    history.pushState({ depth: (history.state?.depth ?? 0) + 1 }, "", `#${session.record.id}/edit`);
    route();
  },
  /** A look at one answer does not make the next picture open solved. */
  setMode(mode) {
    if (mode !== "solve") setFirstMode(mode);
    session.change({ mode }, mode === session.record.mode ? null : { answerShown: false });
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
  download: () => download(new Blob([`${session.view.found.file}\n`], { type: "application/json" }), `${stem()}.json`),
};

for (const element of document.querySelectorAll("[data-icon]")) element.prepend(icon(element.dataset.icon));
const screen = new PuzzleScreen(commands);
$("privacy").textContent = PRIVACY;
connectSheets(commands);
onPicture(openFile);
onUse($("leave"), leave);
addEventListener("popstate", () => {
  cancelTask();
  dismiss();
  route();
});
route();
