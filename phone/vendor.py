"""What the site runs on: Pyodide, ONNX Runtime, MiniCard, PDF.js, and packs of the libraries, core and weights."""

import gzip
import json
import re
from collections.abc import Iterator, Mapping
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from phone.downloads import NUMPY, PDFJS, PYODIDE, RUNTIME, BuildError, Files, unzipped, zipped
from phone.headless import evaluate
from phone.sat import minicard

FROM_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
STDLIB = "python_stdlib.zip"
RUNTIME_MODULE = "ort-wasm-simd-threaded"  # which also runs on one thread, and then needs no special headers
# Without ctypes, NumPy adds nothing to the table of functions when it is imported; see python.js.
NEVER_RUN = re.compile(
    r"/tests/|\.data/|\.dist-info/|^numpy/(ctypeslib|f2py|fft|random|testing)/|\.(pyi|h|a|pxd|pyx|c|in|so)$"
    r"|^(_pyrepl|ctypes|email|http|multiprocessing|unittest|wsgiref|xml|xmlrpc)/|^encodings/(cp(?!437|1252)|iso|mac)"
)
# The compiled modules that the core uses. Any other would fail the build, in `startPython`.
LINKED = re.compile(r"/(_multiarray_umath|_umath_linalg)\.[^/]*\.so$")
ONLY_HELP = ("numpy/_core/_add_newdocs.py", "numpy/_core/_add_newdocs_scalars.py")  # and slow to import
# PDF.js's other fonts are left out: the browser's own stand in for them, and some are under the GPL.
PDF_DATA = re.compile(r"^cmaps/.*bcmap$|/Foxit(Symbol|Dingbats)\.pfb$|^wasm/(jbig2|openjpeg)\.wasm$")
# ONNX Runtime reserves this many pages of 64 kB at once, which a phone may refuse. A quarter is plenty.
RESERVED_PAGES = (b"maximum:65536,shared", b"maximum:16384,shared")
# Gives the bytecode of each module that the worker loads, by its source's path.
COMPILE = """
import sys
bridge.Bridge()
specs = [module.__spec__ for module in list(sys.modules.values()) if getattr(module, "__spec__", None)]

import json, marshal
from importlib.util import MAGIC_NUMBER
compiled = {}
for spec in specs:
    if str(spec.origin).endswith(".py"):
        path = spec.origin.split("site-packages/")[-1].split(".zip/")[-1]
        code = compile(spec.loader.get_data(spec.origin), path, "exec", dont_inherit=True)
        compiled[path] = (MAGIC_NUMBER + bytes(12) + marshal.dumps(code)).hex()
json.dumps(compiled)
"""


def vendor_files(folder: Path) -> Files:
    """By their names. The downloads are kept in `folder`. Scripts end in .js, which every host gives its type."""
    pyodide, runtime, pdfjs = PYODIDE.files(folder), RUNTIME.files(folder), PDFJS.files(folder)
    numpy = NUMPY.files(folder)
    programs = {
        "linked.bin": packed({name: data for name, data in numpy.items() if LINKED.search(name)}),
        **{name.replace(".mjs", ".js"): pyodide[name] for name in FROM_PYODIDE},
        f"{RUNTIME_MODULE}.js": _with_less_memory(runtime[f"dist/{RUNTIME_MODULE}.mjs"]),
        f"{RUNTIME_MODULE}.wasm": runtime[f"dist/{RUNTIME_MODULE}.wasm"],
        "minicard.wasm": minicard(folder)[0],
        **{f"{name}.js": pdfjs[f"legacy/build/{name}.min.mjs"] for name in ("pdf", "pdf.worker")},
        "pdf.bin": packed({Path(name).name: data for name, data in pdfjs.items() if PDF_DATA.search(name)}),
        "weights.bin": packed({each.name: each.read_bytes() for each in _weights(".onnx")}, level=0),
    }
    stdlib, libraries = (
        {name: data for name, data in each.items() if not NEVER_RUN.search(name)}
        for each in (unzipped(pyodide[STDLIB]), numpy)
    )

    libraries |= dict.fromkeys(ONLY_HELP, b"")

    def python_files(bytecode: Mapping[str, str]) -> Files:
        return {
            STDLIB: zipped(_compiled(stdlib, bytecode)),
            "libraries.bin": packed(_compiled(libraries, bytecode)),
            "core.bin": packed(_compiled(core_files(), bytecode)),
        }

    # Compiling would be much of every start.
    return programs | python_files(evaluate(programs | python_files({}), COMPILE))


def _with_less_memory(script: bytes) -> bytes:
    if script.count(RESERVED_PAGES[0]) != 1:
        raise BuildError("ONNX Runtime no longer reserves its memory as expected; see RESERVED_PAGES.")
    return script.replace(*RESERVED_PAGES)


def _compiled(members: Files, bytecode: Mapping[str, str]) -> Files:
    """The members, with bytecode in place of each source that has some, in hexadecimal."""
    return dict(
        (f"{name}c", bytes.fromhex(bytecode[name])) if name in bytecode else (name, data)
        for name, data in members.items()
    )


def core_files() -> Files:
    """Every module of `scanner` and `solver`, of which the worker imports what it needs, and the browser's own."""
    roots = {"phone.python": "", "scanner": "scanner/", "solver": "solver/"}
    found = {name: data for package, path in roots.items() for name, data in _modules(files(package), path)}
    del found["__init__.py"]
    weights = {each.name: each.read_bytes() for each in _weights(".json", ".py")}
    weights |= {each.name: each.name.encode() for each in _weights(".onnx")}  # as cv2.py takes them
    return found | {f"scanner/weights/{name}": data for name, data in weights.items()}


def _weights(*suffixes: str) -> list[Traversable]:
    return [each for each in files("scanner.weights").iterdir() if each.name.endswith(suffixes)]


def _modules(folder: Traversable, path: str) -> Iterator[tuple[str, bytes]]:
    for each in folder.iterdir():
        if each.is_dir() and each.name != "weights":  # where a wheel has them
            yield from _modules(each, f"{path}{each.name}/")
        elif each.name.endswith(".py"):
            yield path + each.name, each.read_bytes()


def packed(members: Files, level: int = 6) -> bytes:
    """For packs.js: a line of JSON with each file's path and size, then the files, all in gzip.

    The `level` 0 is for files that shrink too little to be worth the time. The same members give
    the same bytes, so that a new release sends only the packs that changed.
    """
    names = sorted(members)
    sizes = json.dumps([(name, len(members[name])) for name in names]).encode()
    return gzip.compress(b"".join([sizes, b"\n", *(members[name] for name in names)]), level, mtime=0)
