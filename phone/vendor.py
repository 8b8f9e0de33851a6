"""What the worker runs on: Pyodide, ONNX Runtime, and archives of the libraries, the core and the weights."""

import io
import re
import sysconfig
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from phone import downloads
from phone.downloads import (
    NUMPY,
    PYODIDE,
    PYODIDE_TEXTS,
    PYSAT,
    RUNTIME,
    RUNTIME_TEXTS,
    BuildError,
    Files,
    program,
    run,
    unzipped,
)

FROM_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
RUNTIME_MODULE = "ort-wasm-simd-threaded"  # which also runs on one thread, and then needs no special headers
NEVER_RUN = re.compile(
    r"/tests/|\.data/|\.dist-info/|^numpy/f2py/|^pysat/examples/|\.(pyi|h|a|pxd|pyx|c|in)$"
)
# ONNX Runtime reserves this many pages of 64 kB at once, which a phone may refuse. A quarter is plenty.
RESERVED_PAGES = (b"maximum:65536,shared", b"maximum:16384,shared")
NOTICE = """Shadescan's site bundles the software below. Each part's licence follows.

Pyodide {pyodide} (MPL-2.0), partly as bytecode. Its source is at https://github.com/pyodide/pyodide.
  It holds CPython {python} (PSF-2.0), with the libraries named at https://docs.python.org/3/license.html,
  and Emscripten's runtime (MIT), whose licence is at https://github.com/emscripten-core/emscripten.
ONNX Runtime Web {runtime} (MIT), with a lower limit on its memory.
NumPy {numpy} (BSD-3-Clause), without its tests.
PySAT {pysat} (MIT), without its examples. Its solvers are named at https://github.com/pysathq/pysat.
"""


def vendor_files(folder: Path) -> Files:
    """By their names. The downloads are kept in `folder`. Scripts end in .js, which every host gives its type."""
    pyodide, runtime = PYODIDE.files(folder), RUNTIME.files(folder)
    libraries = NUMPY.files(folder) | PYSAT.files(folder)
    archives = {
        "libraries.zip": {name: data for name, data in libraries.items() if not NEVER_RUN.search(name)},
        "core.zip": core_files(),
        "weights.zip": weight_files(),
    }
    bytecode = _bytecode(pyodide, archives)
    archives["python_stdlib.zip"] = unzipped(pyodide["python_stdlib.zip"])
    return {
        **{name.replace(".mjs", ".js"): pyodide[name] for name in FROM_PYODIDE},
        f"{RUNTIME_MODULE}.js": _with_less_memory(runtime[f"dist/{RUNTIME_MODULE}.mjs"]),
        f"{RUNTIME_MODULE}.wasm": runtime[f"dist/{RUNTIME_MODULE}.wasm"],
        **{name: zipped(_compiled(members, bytecode)) for name, members in archives.items()},
    }


def _with_less_memory(script: bytes) -> bytes:
    if script.count(RESERVED_PAGES[0]) != 1:
        raise BuildError("ONNX Runtime no longer reserves its memory as expected; see RESERVED_PAGES.")
    return script.replace(*RESERVED_PAGES)


def _bytecode(pyodide: Files, archives: Mapping[str, Files]) -> Files:
    """Of each module that the worker loads, by its source's path. Compiling would be much of every start."""
    script = files("phone").joinpath("precompile.mjs").read_bytes()
    needed = {"precompile.mjs": script, **pyodide, **{name: zipped(each) for name, each in archives.items()}}
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in needed.items():
            Path(scratch, name).write_bytes(data)
        run([program("node"), "precompile.mjs", *archives], scratch, "The core does not start in Pyodide")
        return unzipped(Path(scratch, "compiled.zip").read_bytes())


def _compiled(members: Files, bytecode: Files) -> Files:
    """The members, with bytecode in place of each source that has some."""
    return dict(
        (f"{name}c", bytecode[name]) if name in bytecode else (name, data) for name, data in members.items()
    )


def core_files() -> Files:
    """Every module of `scanner` and `solver`, of which the worker imports what it needs, and the browser's own."""
    own = {
        each.name: each.read_bytes() for each in files("phone.python").iterdir() if each.name.endswith(".py")
    }
    del own["__init__.py"]
    return own | {
        name: data for package in ("scanner", "solver") for name, data in _modules(files(package), package)
    }


def weight_files() -> Files:
    found = (
        each
        for each in files("scanner.weights").iterdir()
        if each.is_file() and not each.name.endswith(".md")
    )
    return {f"scanner/weights/{each.name}": each.read_bytes() for each in found}


def _modules(folder: Traversable, path: str) -> Iterator[tuple[str, bytes]]:
    for each in folder.iterdir():
        if each.is_dir() and each.name != "weights":  # where a wheel has them
            yield from _modules(each, f"{path}/{each.name}")
        elif each.name.endswith(".py"):
            yield f"{path}/{each.name}", each.read_bytes()


def zipped(members: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same members, so that a new release sends only the archives that changed."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in sorted(members):
            archive.writestr(zipfile.ZipInfo(name), members[name], zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def licences(folder: Path) -> bytes:
    """One text with the licence of everything that is bundled."""
    texts = {"CPython": (Path(sysconfig.get_path("stdlib")) / "LICENSE.txt").read_bytes()}
    for title, package, pattern in (
        ("Pyodide", PYODIDE_TEXTS, r"dist-info/licenses/(LICENSE)$"),
        ("ONNX Runtime", RUNTIME_TEXTS, r"^onnxruntime/(LICENSE|ThirdPartyNotices.txt)$"),
        ("NumPy", NUMPY, r"dist-info/licenses/(.+)"),
        ("PySAT", PYSAT, r"dist-info/licenses/(.+)"),
    ):
        for name, text in package.files(folder).items():
            if found := re.search(pattern, name):
                texts[f"{title}: {found[1]}"] = text
    versions = {"pyodide": PYODIDE, "runtime": RUNTIME, "numpy": NUMPY, "pysat": PYSAT}
    notice = NOTICE.format(python=downloads.PYTHON, **{name: each.version for name, each in versions.items()})
    return notice.encode() + b"".join(
        f"\n\n===== {title} =====\n\n".encode() + text for title, text in texts.items()
    )
