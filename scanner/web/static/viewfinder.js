// The viewfinder's screen. It only carries frames to the engine and draws the replies: scanner/live decides all.

import { frameOf, jpegOfFrame, mayUseCamera, startCamera } from "./camera-stream.js";
import { $, button, enable, html, icon, onUse, pause, say, svg } from "./dom.js";
import * as engine from "./engine.js";
import { dismiss, tell } from "./notices.js";
import { liveAnswer } from "./preferences.js";
import { firstMode } from "./start.js";

const PREVIEW = 1024; // pixels on the long side of a frame that is only looked at
const QUICKEST = 80; // milliseconds between two looks, at least, to spare the battery
const ADVICE_LASTS = 700; // milliseconds, at least, so that it can be read or heard

const isPressed = (toggle) => toggle.getAttribute("aria-pressed") === "true";
const pathOf = (polygons) => polygons.map((polygon) => `M${polygon.join("L")}Z`).join("");

class Viewfinder {
  #video = html("video", { playsinline: "", "aria-hidden": true });
  #paths = Object.fromEntries(["others", "shading", "chosen"].map((name) => [name, svg("path", { class: name })]));
  #frame = svg("g", {}, ...Object.values(this.#paths)); // in which the video is a unit square
  #overlay = svg("svg", { "aria-hidden": true }, this.#frame);
  #advice = html("p", { class: "advice", role: "status" });
  #shutter = button({ class: "shutter", "aria-label": "Take the picture", autofocus: "" }, () => this.#takeNow());
  #torch = button({ class: "torch" }, () => this.#toggleTorch(), "Torch");
  #live = button({ class: "live" }, () => this.#setLive(!isPressed(this.#live)), "Live answer");
  #other = button({ class: "other small" }, () => this.#chooseNext(), "Another grid");
  #dialog = html(
    "dialog",
    { class: "viewfinder menu", "aria-label": "Viewfinder" },
    html("header", {}, button({ class: "plain", "aria-label": "Close" }, () => this.#close(), icon("bad")), this.#advice),
    html("div", { class: "view" }, this.#video, this.#overlay, this.#other),
    html("footer", {}, this.#torch, this.#shutter, this.#live),
  );
  #onCapture;
  #running = null; // the AbortController of this use of the camera
  #camera = null;
  #key = null; // the engine's name for this use
  #sight = null; // the last reply to a look
  #tap = null; // {x, y}, until the engine has been told
  #advisedAt = 0;

  constructor(onCapture) {
    this.#onCapture = onCapture;
    this.#video.muted = true;
    document.body.append(this.#dialog);
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#stop());
    this.#overlay.addEventListener("click", ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#frame.getScreenCTM().inverse());
      this.#tap = { x, y };
    });
    document.addEventListener("visibilitychange", () => this.#dialog.open && (document.hidden ? this.#stop() : this.#start()));
    this.#live.setAttribute("aria-pressed", liveAnswer.on);
  }

  open() {
    dismiss();
    this.#live.hidden = firstMode !== "solve";
    this.#dialog.showModal();
    this.#start();
  }

  #stop() {
    this.#running?.abort();
    this.#running = this.#camera = this.#key = this.#tap = null;
  }

  #close() {
    this.#stop();
    this.#dialog.close();
  }

  #fail(error) {
    this.#close();
    tell(error.message, { label: "Choose a picture", act: () => $("file").click() });
  }

  #capture(photo, trailer) {
    this.#close();
    this.#onCapture(new File([photo, trailer ?? ""], "scan.jpg", { type: "image/jpeg" }));
  }

  async #start() {
    this.#stop();
    const { signal } = (this.#running = new AbortController());
    this.#torch.hidden = true;
    this.#torch.setAttribute("aria-pressed", false);
    enable(this.#shutter, false);
    this.#draw(null);
    say(this.#advice, "Starting the camera…");
    try {
      this.#camera = await startCamera(this.#video, signal, (failure) => this.#fail(failure));
      this.#torch.hidden = !this.#camera.hasTorch;
      enable(this.#shutter, true);
      while (!signal.aborted) await Promise.all([this.#step(signal), pause(QUICKEST)]);
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /** Look at one frame, and read the next at full size if the engine says to. */
  async #step(signal) {
    const [seconds, width, tap] = [performance.now() / 1000, this.#video.videoWidth, this.#tap];
    if (!width) return;
    this.#tap = null;
    const sight = await this.#send("look", await frameOf(this.#video, PREVIEW), { seconds, width, tap }, signal);
    this.#draw(sight);
    if (performance.now() - this.#advisedAt > ADVICE_LASTS && sight.advice !== this.#advice.textContent) {
      this.#advisedAt = performance.now();
      say(this.#advice, sight.advice);
    }
    if (!sight.take || this.#tap) return;
    this.#dialog.classList.add("reading");
    const { photo, trailer } = await this.#send("take", await frameOf(this.#video), {}, signal);
    if (trailer && !this.#tap) this.#capture(photo, trailer);
  }

  async #send(name, bitmap, body, signal) {
    const onProgress = (words) => words && !signal.aborted && say(this.#advice, words);
    const asked = { ...body, mode: firstMode, live: isPressed(this.#live) };
    const reply = await engine.frame(this.#key, name, bitmap, asked, { signal, onProgress }).finally(() => bitmap.close());
    signal.throwIfAborted();
    this.#key = reply.key;
    return reply;
  }

  /** The frame of this moment is kept, whatever the engine makes of it. With no grid in sight it is a plain photo. */
  async #takeNow() {
    const [key, seen] = [this.#key, this.#sight?.chosen];
    enable(this.#shutter, false);
    try {
      const bitmap = await frameOf(this.#video);
      this.#stop();
      const { signal } = (this.#running = new AbortController());
      say(this.#advice, "Reading the puzzle…");
      const photo = await jpegOfFrame(bitmap);
      const asked = seen && engine.frame(key, "take", bitmap, { mode: firstMode, shutter: true }, { signal, onProgress() {} });
      const reply = await Promise.resolve(asked).catch(() => null);
      bitmap.close();
      if (!signal.aborted || document.hidden) this.#capture(photo, reply?.trailer);
    } catch (error) {
      this.#fail(error);
    }
  }

  #draw(sight) {
    const { videoWidth: width, videoHeight: height } = this.#video;
    const { chosen, others = [], shading = [] } = (this.#sight = sight) ?? {};
    this.#overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#frame.setAttribute("transform", `scale(${width || 1} ${height || 1})`);
    for (const [name, polygons] of Object.entries({ chosen: chosen ? [chosen] : [], others, shading })) {
      this.#paths[name].setAttribute("d", pathOf(polygons));
    }
    this.#other.hidden = !others.length;
    this.#dialog.classList.remove("reading");
  }

  /** For whoever cannot tap the picture: the next grid, clockwise round the middle of them all. */
  #chooseNext() {
    const middleOf = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
    const middles = [this.#sight.chosen, ...this.#sight.others].map(middleOf);
    const [middleX, middleY] = middleOf(middles);
    const [now, ...angles] = middles.map(([x, y]) => Math.atan2(y - middleY, x - middleX));
    const turns = angles.map((angle) => (angle - now + 2 * Math.PI) % (2 * Math.PI));
    const [x, y] = middles[1 + turns.indexOf(Math.min(...turns))];
    this.#tap = { x, y };
  }

  async #toggleTorch() {
    const on = !isPressed(this.#torch);
    await this.#camera?.setTorch(on).then(() => this.#torch.setAttribute("aria-pressed", on), () => (this.#torch.hidden = true));
  }

  #setLive(live) {
    this.#live.setAttribute("aria-pressed", live);
    liveAnswer.on = live;
  }
}

/** Call `open` with each file that the viewfinder captures. Its button is shown only where the camera may be used. */
export function onScan(open) {
  $("scan").hidden = !mayUseCamera;
  if (!mayUseCamera) return;
  const viewfinder = new Viewfinder(open);
  onUse($("scan"), () => viewfinder.open());
}
