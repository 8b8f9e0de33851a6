// Starts Python, with the libraries, the core and the SAT solver in place. The build also runs this, in Node.js.

import createPyodideModule from "../vendor/pyodide.asm.js";
import { loadPyodide } from "../vendor/pyodide.js";
import { startMinicard } from "./minicard.js";
import { unpacked } from "./packs.js";

const PACKS = ["libraries.bin", "weights.bin", "core.bin"];
// A snapshot can hold no library that is linked in later, as NumPy is. So it gets the modules that need no NumPy.
const IN_SNAPSHOT = `
import contextlib, datetime, importlib.resources, json, pickle, pkgutil, platform, sys
import solver.formats, solver.hints, solver.solving, scanner.model
sys.modules["numpy"] = None
for module in pkgutil.iter_modules(scanner.model.__path__, "scanner.model."):
    with contextlib.suppress(ImportError):
        importlib.import_module(module.name)
del sys.modules["numpy"]
`;

/**
 * `load(name)` gives the Response for a file in vendor/. `options` are those of `loadPyodide`.
 * It may start from a `snapshot`, which is a promise of bytes, or else give its own to `onSnapshot`.
 */
export async function startPython(load, options, { snapshot, onSnapshot } = {}) {
  const [python, minicard, ...packs] = await Promise.all([
    loadPyodide({ ...options, createPyodideModule, _loadSnapshot: snapshot, _makeSnapshot: Boolean(onSnapshot) }),
    load("minicard.wasm").then((response) => response.arrayBuffer()).then(startMinicard),
    ...PACKS.map((name) => load(name).then(unpacked)),
  ]);
  const root = python.runPython("import site; site.getsitepackages()[0]");
  for (const [path, bytes] of packs.flatMap((pack) => [...pack])) {
    python.FS.mkdirTree(`${root}/${path}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`${root}/${path}`, bytes, { canOwn: true });
  }
  if (onSnapshot) {
    python.runPython(IN_SNAPSHOT);
    await onSnapshot(python.makeMemorySnapshot());
  }
  python.registerJsModule("minicard", minicard);
  return python;
}
