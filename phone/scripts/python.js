// Starts Python, with the libraries, the core and the SAT solver in place. The build also runs this, in Node.js.
//
// A snapshot holds Python's memory once the core is imported. It does not hold WebAssembly's table of functions, into
// which that memory points. So NumPy's compiled modules are linked before Python starts, always in one order, which
// gives them the same places in the memory and in the table on every visit.

import createPyodideModule from "../vendor/pyodide.asm.js";
import { loadPyodide } from "../vendor/pyodide.js";
import { startMinicard } from "./minicard.js";
import { unpacked } from "./packs.js";

const PACKS = ["libraries.bin", "core.bin"];
// What is imported is never garbage, so the collector need not go through it, now or later.
const IMPORT_CORE = "import gc; gc.disable(); import bridge; bridge.import_core(); gc.freeze(); gc.enable()";

/** Link the modules of a pack, each where Python will look for it. Until that is done, Emscripten runs nothing. */
async function link(emscripten, pack) {
  emscripten.addRunDependency("link");
  for (const [name, bytes] of await pack) {
    const path = `${emscripten.API.sitePackages}/${name}`;
    emscripten.preloadedWasm[path] = await emscripten.loadWebAssemblyModule(bytes, { loadAsync: true, nodelete: true }, path, {});
  }
  emscripten.removeRunDependency("link");
}

/**
 * `load(name)` gives the Response for a file in vendor/. `options` are those of `loadPyodide`.
 * It may start from a `snapshot`, as in snapshots.js, or else give its own to `onSnapshot`.
 */
export async function startPython(load, options, { snapshot, onSnapshot } = {}) {
  const [linked, ...packs] = ["linked.bin", ...PACKS].map((name) => load(name).then(unpacked));
  async function create(settings) {
    const emscripten = await new Promise((resolve, reject) => {
      // Emscripten runs these from the last to the first.
      settings.preRun.unshift((made) => link(made, linked).catch(reject));
      createPyodideModule(settings).then(resolve, reject);
    });
    if (snapshot?.memory.length > emscripten.HEAP8.length) emscripten.growMemory(snapshot.memory.length);
    return emscripten;
  }
  const [python, minicard, ...files] = await Promise.all([
    loadPyodide({ ...options, createPyodideModule: create, _loadSnapshot: snapshot?.memory, _makeSnapshot: Boolean(onSnapshot) }),
    load("minicard.wasm").then((response) => response.arrayBuffer()).then(startMinicard),
    linked,
    ...packs,
  ]);
  snapshot?.memory.buffer.transfer?.(0); // This frees it, though Pyodide holds on to it.
  for (const [name, bytes] of files.flatMap((pack) => [...pack])) {
    const path = `${python._api.sitePackages}/${name}`;
    python.FS.mkdirTree(path.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(path, bytes, { canOwn: true });
  }
  const table = python._module.wasmTable;
  const facts = snapshot?.facts ?? { functions: table.length };
  if (!snapshot) python.runPython(IMPORT_CORE);
  if (table.length !== facts.functions) throw new Error("The table of functions is not that of the snapshot.");
  if (onSnapshot) await onSnapshot({ memory: python.makeMemorySnapshot(), facts });
  python.registerJsModule("minicard", minicard);
  return python;
}
