// Starts Python, with the libraries, the core and the SAT solver in place. The build also runs this, in Node.js.

import createPyodideModule from "../vendor/pyodide.asm.js";
import { loadPyodide } from "../vendor/pyodide.js";
import { startMinicard } from "./minicard.js";
import { unpacked } from "./packs.js";

const PACKS = ["libraries.bin", "weights.bin", "core.bin"];

/** `load(name)` gives the Response for a file in vendor/. `options` are those of `loadPyodide`. */
export async function startPython(load, options) {
  const [python, minicard, ...packs] = await Promise.all([
    loadPyodide({ ...options, createPyodideModule }),
    load("minicard.wasm").then((response) => response.arrayBuffer()).then(startMinicard),
    ...PACKS.map((name) => load(name).then(unpacked)),
  ]);
  python.registerJsModule("minicard", minicard);
  const root = python.runPython("import site; site.getsitepackages()[0]");
  for (const [path, bytes] of packs.flatMap((pack) => [...pack])) {
    python.FS.mkdirTree(`${root}/${path}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`${root}/${path}`, bytes, { canOwn: true });
  }
  return python;
}
