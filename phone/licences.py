"""licences.txt: what the site holds that others wrote, and the licence of each part."""

import re
from pathlib import Path

from phone.downloads import NUMPY, PDFJS, PYODIDE, PYODIDE_TEXTS, PYSAT, PYTHON, RUNTIME, RUNTIME_TEXTS
from phone.sat import minicard

NOTICES = Path(__file__).with_name("notices")  # the texts that no pinned package holds
CONTENTS = f"""Shadescan's site holds the software below. Anyone may host it. The licences follow this list.

Pyodide {PYODIDE.version} (MPL-2.0), partly as bytecode. Its source is at https://github.com/pyodide/pyodide.
  CPython {PYTHON} (PSF-2.0), with part of its standard library. Its licence also covers expat, libffi, zlib,
    libmpdec and mimalloc. It is built with HACL (MIT), bzip2 (bzip2-1.0.6), zstd (BSD-3-Clause),
    liblzma (0BSD or public domain) and SQLite (public domain).
  Emscripten (MIT), with musl (MIT), MiniLZ4 (MIT), dlmalloc (public domain), and LLVM's C++ libraries
    (Apache-2.0 with LLVM's exceptions).
  error-stack-parser (MIT) and stackframe (MIT).
  hiwire (MPL-2.0, under the same text as Pyodide). Its source is at https://github.com/pyodide/hiwire.
ONNX Runtime Web {RUNTIME.version} (MIT), with a lower limit on its memory. Its third-party notices are
  for all builds of ONNX Runtime, so they name more than is here.
NumPy {NUMPY.version} (BSD-3-Clause), without its tests, some modules and some help, partly as bytecode.
MiniCard 1.2 (MIT), which is based on MiniSat (MIT). Its source is in PyPI's python-sat {PYSAT.version}.
  It is compiled with Zig (MIT) and wasi-libc (MIT), which holds parts of musl and cloudlibc (BSD-2-Clause).
PDF.js {PDFJS.version} (Apache-2.0), with core-js (MIT), Brotli (MIT), OpenJPEG (BSD-2-Clause), qcms's
  bindings (MIT), Adobe's character maps, and PDFium's JBIG2 decoder and two Foxit fonts (all BSD-3-Clause).
"""


def licences(folder: Path) -> bytes:
    """The downloads are kept in `folder`."""
    texts = {path.stem: path.read_bytes() for path in sorted(NOTICES.iterdir())} | minicard(folder)[1]
    for title, package, pattern in (
        ("Pyodide", PYODIDE_TEXTS, r"dist-info/licenses/(LICENSE)$"),
        ("ONNX Runtime", RUNTIME_TEXTS, r"^onnxruntime/(LICENSE|ThirdPartyNotices.txt)$"),
        ("NumPy", NUMPY, r"dist-info/licenses/(.+)"),
        ("PDF.js", PDFJS, r"^(LICENSE|cmaps/LICENSE|.*/LICENSE_.*(FOXIT|JBIG2|OPENJPEG|QCMS))$"),
    ):
        for name, text in package.files(folder).items():
            if found := re.search(pattern, name):
                texts[f"{title}: {found[1]}"] = text
    return CONTENTS.encode() + b"".join(
        f"\n\n===== {title} =====\n\n".encode() + text for title, text in texts.items()
    )
