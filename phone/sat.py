"""Compiles MiniCard, the one SAT solver that Shadescan uses, to WebAssembly.

PySAT's own wheel holds twenty solvers in one binary. Lingeling's licence there forbids commercial use, and Ergo's
source names none. So the site takes only MiniCard's source (MIT) from PySAT's source package.
"""

import hashlib
import os
import sys
import tempfile
from pathlib import Path

from phone.downloads import PYSAT, Files, run, untarred, unzipped, write_files, zipped

ZIG = "ziglang==0.15.2"  # a C++ compiler for every system, which pip can install
OURS = Path(__file__).with_name("minicard")
COMPILE = "cc -target wasm32-wasi -mexec-model=reactor -O3 -s -w -DNDEBUG -std=c++11 -nostdinc++"
COMPILE += (
    " -fno-exceptions -fno-rtti -fno-strict-aliasing -I ours -I theirs ours/commands.cc -o minicard.wasm"
)
LICENCES = {
    "MiniCard": "theirs/LICENSE",
    "Zig": "ziglang/LICENSE",
    "wasi-libc": "ziglang/lib/libc/wasi/LICENSE",
    "wasi-libc: MIT": "ziglang/lib/libc/wasi/LICENSE-MIT",
    "wasi-libc: cloudlibc": "ziglang/lib/libc/wasi/libc-bottom-half/cloudlibc/LICENSE",
    "musl": "ziglang/lib/libc/musl/COPYRIGHT",
    "LLVM": "ziglang/lib/libc/wasi/LICENSE-APACHE-LLVM",
}


def minicard(folder: Path) -> tuple[bytes, Files]:
    """The module, and the licences of what is in it, by title. They are kept in `folder` for the next build."""
    ours = {f"ours/{path.relative_to(OURS).as_posix()}": path for path in OURS.rglob("*") if path.is_file()}
    sources = {name: path.read_bytes() for name, path in sorted(ours.items())}
    recipe = repr((sources, PYSAT, ZIG, COMPILE, LICENCES)).encode()
    kept = folder / f"minicard-{hashlib.sha256(recipe).hexdigest()[:16]}.zip"
    if not kept.exists():
        theirs = untarred(PYSAT.files(folder)["solvers/minicard.tar.gz"])
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            write_files(sources | {f"theirs/{name}": data for name, data in theirs.items()}, Path(scratch))
            _compile(Path(scratch)).replace(kept)
    made = unzipped(kept.read_bytes())
    return made.pop("minicard.wasm"), made


def _compile(scratch: Path) -> Path:
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", ".", ZIG]
    run(install, scratch, "The compiler could not be fetched")
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(scratch / "cache"))
    command = [sys.executable, "-m", "ziglang", *COMPILE.split()]
    run(command, scratch, "MiniCard could not be compiled", os.environ | caches)
    paths = {"minicard.wasm": "minicard.wasm", **LICENCES}
    made = scratch / "made.zip"
    made.write_bytes(zipped({name: (scratch / path).read_bytes() for name, path in paths.items()}))
    return made
