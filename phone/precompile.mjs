// Run by vendor.py, in a folder that holds Pyodide and the archives. It starts the core there as the worker would,
// and writes compiled.zip: the bytecode of every module that this loaded, under the path of its source.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
const extractDir = python.runPython("import site; site.getsitepackages()[0]");
for (const name of process.argv.slice(2)) python.unpackArchive(new Uint8Array(readFileSync(name)), "zip", { extractDir });

python.runPython(`
import sys
import bridge

bridge.Bridge()
modules = [module.__spec__ for module in list(sys.modules.values()) if getattr(module, "__spec__", None)]

import marshal, zipfile
from importlib.util import MAGIC_NUMBER

with zipfile.ZipFile("/compiled.zip", "w") as archive:
    for origin, spec in {spec.origin: spec for spec in modules if str(spec.origin).endswith(".py")}.items():
        path = origin.split("site-packages/")[-1].split(".zip/")[-1]
        code = compile(spec.loader.get_data(origin), path, "exec", dont_inherit=True)
        archive.writestr(path, MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
`);
writeFileSync("compiled.zip", python.FS.readFile("/compiled.zip"));
