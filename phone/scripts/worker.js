// The Web Worker: Python with the core. It answers each {name, given} with {result}, {error} or {crash}.
// Its first message, which nothing asks for, says that it has started.

import { Failure } from "./failure.js";
import { startNetworks } from "./networks.js";
import { Picture, encoded } from "./pictures.js";
import { startPython } from "./python.js";
import { keepSnapshot, keptSnapshot } from "./snapshots.js";

const VENDOR = new URL("../vendor/", import.meta.url);
const LONGEST_TRAILER = 4_000_000; // bytes, as in scanner/live/trailer.py

const crash = (error) => postMessage({ crash: String(error.message ?? error) });

// Pyodide only logs a failure to load its WebAssembly, and then waits for ever.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...given) => {
  const loading = instantiateStreaming(...given);
  loading.catch(crash);
  return loading;
};

async function load(name) {
  const response = await fetch(new URL(name, VENDOR));
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response;
}

async function startSoonest() {
  const [options, snapshot] = [{ indexURL: VENDOR.href }, await keptSnapshot("python")];
  const afresh = () => startPython(load, options, { onSnapshot: (made) => keepSnapshot("python", made) });
  return snapshot ? startPython(load, options, { snapshot }).catch(afresh) : afresh();
}

async function start() {
  const [python, networks] = await Promise.all([startSoonest(), startNetworks(load)]);
  python.registerJsModule("networks", networks);
  return python.runPython("bridge.Bridge()");
}

/** What a method of the bridge gave as JSON. */
function resultOf(json) {
  const { result, error } = JSON.parse(json);
  if (error) throw new Failure(error);
  return result;
}

function jobsOf(bridge) {
  let reopen; // the picture that the bridge remembers
  return {
    async read(file, size, page, pageCount) {
      const picture = await Picture.of(file, size);
      try {
        const scan = resultOf(bridge.read(picture, page, pageCount, await file.slice(-LONGEST_TRAILER).arrayBuffer()));
        reopen = () => Picture.of(file, size);
        return { scan, picture: await picture.shown() };
      } finally {
        picture.close();
      }
    },
    async frame(first, name, bitmap, body) {
      const picture = new Picture(bitmap);
      try {
        const reply = resultOf(bridge.frame(first, name, picture, body));
        return { ...reply, photo: reply.trailer && (await picture.painted([])) };
      } finally {
        picture.close();
      }
    },
    readText: (text) => ({ scan: resultOf(bridge.read_text(text)), picture: null }),
    async ask(name, body) {
      const reply = bridge.ask(name, body);
      if (typeof reply !== "string") return encoded(reply);
      const { drawing } = JSON.parse(reply);
      if (!drawing) return resultOf(reply);
      return (drawing.blank ? Picture.blank(drawing.blank) : await reopen()).painted(drawing.shapes);
    },
  };
}

start().then((bridge) => {
  const jobs = jobsOf(bridge);
  onmessage = async ({ data: { name, given } }) => {
    try {
      postMessage({ result: await jobs[name](...given) });
    } catch (error) {
      if (error instanceof Failure) postMessage({ error: error.message });
      else crash(error);
    }
  };
  postMessage({});
}, crash);
