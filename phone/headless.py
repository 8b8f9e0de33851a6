"""Runs Python as the site's worker would, but in Node.js: for the build, and for tests of what only runs there."""

import json
import tempfile
from pathlib import Path
from typing import Any

from phone.downloads import Files, program, run, write_files

SCRIPTS = Path(__file__).with_name("scripts")
RUNNER = """
import { readFile } from "node:fs/promises";
import { startPython } from "./static/python.js";

const load = async (name) => new Response(await readFile(`vendor/${name}`));
const python = await startPython(load, { indexURL: `${process.cwd()}/vendor/`, env: { PYTHONHASHSEED: "0" } });
process.stdout.write(python.runPython(await readFile("code.py", "utf8")));
"""


def evaluate(vendor: Files, code: str) -> Any:
    """The value of the JSON that is the last expression of `code`, given the site's `vendor/`. It has no networks."""
    files = {f"vendor/{name}": data for name, data in vendor.items()}
    files |= {f"static/{path.name}": path.read_bytes() for path in SCRIPTS.iterdir()}
    files |= {"package.json": b'{"type": "module"}', "runner.js": RUNNER.encode(), "code.py": code.encode()}
    with tempfile.TemporaryDirectory() as scratch:
        write_files(files, Path(scratch))
        return json.loads(run([program("node"), "runner.js"], Path(scratch), "The core fails in Pyodide"))
