// What the site adds to the page: the reader's readiness, installing, updates, and a picture shared from another app.

import { $, button, html, say } from "./dom.js";
import { reader } from "./engine.js";
import { openFile } from "./main.js";
import { fill, tell } from "./notices.js";
import { watchForUpdates } from "./offline.js";

const SHARED = "shadescan-shared"; // the cache in which the service worker leaves a shared picture
const UPDATE = "Update now";
const NOTHING_SHARED = "What was shared came without a picture or a PDF. Save it on this device, and then choose the file here.";

const readiness = html("p", { id: "readiness", role: "status" });
const bar = html("progress", { "aria-labelledby": "readiness" });
$("privacy").before(html("div", { class: "aside" }, readiness, bar));
$("privacy").append(" ", html("a", { href: "licences.txt" }, "Licences"));

/** Put a button at the top of the opening screen, in place of any that is there but an update's. */
function offer(label, act) {
  const there = $("brand").querySelector("button");
  if (there?.textContent === UPDATE && label !== UPDATE) return;
  there?.remove();
  $("brand").append(button({ class: "small" }, act, label));
}

function showReadiness() {
  const { words, share, failure, offline } = reader.state;
  const ready = offline ? "Ready, with or without a connection." : "Ready. This browser cannot keep the site for use offline.";
  say(readiness, words ?? failure ?? ready);
  fill(bar, share);
  bar.hidden = !words;
}

async function openShared() {
  const cache = await caches.open(SHARED);
  const [request] = await cache.keys();
  if (!request) return;
  const blob = await (await cache.match(request)).blob();
  openFile(new File([blob], new URL(request.url).searchParams.get("name"), { type: blob.type }));
  await caches.delete(SHARED);
}

reader.addEventListener("change", showReadiness);
if (Object.keys(reader.state).length) showReadiness();

if (navigator.serviceWorker?.controller) openShared();
if (new URLSearchParams(location.search).get("shared") === "nothing") {
  history.replaceState(history.state, "", location.pathname);
  tell(NOTHING_SHARED);
}

// It never reloads unasked: the camera may be open. A new release starts by itself once the site has been closed.
reader.ready().catch(() => {}).then(() => watchForUpdates((update) => offer(UPDATE, update)));

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer("Install", ({ currentTarget }) => {
    currentTarget.remove();
    event.prompt();
  });
});

// Safari has no such prompt.
if (navigator.standalone === false) offer("Install", () => tell("Tap Share, and then “Add to Home Screen”.", null, "note"));
