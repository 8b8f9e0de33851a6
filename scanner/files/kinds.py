"""The kinds of picture file: how each begins, what it is called, and how it is saved."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

from scanner.errors import UsageError

HEAD = 1024  # bytes within which a file must show its kind


@dataclass(frozen=True)
class FileKind:
    """`name` is Pillow's for the format. The first of `suffixes` is the usual one."""

    name: str
    suffixes: tuple[str, ...]
    signature: bytes
    saving: Mapping[str, object] = field(default_factory=dict, compare=False)
    paged: bool = False


_WAVELETS = {"irreversible": True, "mct": 1, "quality_mode": "dB", "quality_layers": [42]}

JPEG = FileKind("JPEG", (".jpg", ".jpeg", ".jpe", ".jfif", ".mpo"), rb"\xff\xd8", {"quality": 92})
PNG = FileKind("PNG", (".png",), rb"\x89PNG", {"compress_level": 2})
WEBP = FileKind("WEBP", (".webp",), rb"RIFF....WEBP", {"quality": 90, "method": 2})
AVIF = FileKind("AVIF", (".avif",), rb"....ftyp(....){0,8}?avi[fs]", {"quality": 80, "speed": 9})
HEIF = FileKind("HEIF", (".heic", ".heif", ".hif"), rb"....ftyp(he[iv][cxms]|m[is]f1)", {"quality": 80})
BMP = FileKind("BMP", (".bmp",), rb"BM.{13}\0\0\0")
GIF = FileKind("GIF", (".gif",), rb"GIF8[79]a")
JPEG2000 = FileKind("JPEG2000", (".jp2", ".jpx", ".jpf"), rb"\0\0\0\x0cjP  ", _WAVELETS)
CODESTREAM = FileKind(
    "JPEG2000", (".j2k", ".j2c", ".jpc"), rb"\xff\x4f\xff\x51", {**_WAVELETS, "no_jp2": True}
)
PNM = FileKind("PPM", (".pnm", ".ppm"), rb"P[1-6fF](\s|#[^\r\n]*+)++\d|P7\n", paged=True)
TIFF = FileKind("TIFF", (".tif", ".tiff"), rb"(II|MM)([*+]\0|\0[*+])", paged=True)
PDF = FileKind("PDF", (".pdf",), rb".*%PDF-\d", {"quality": 92}, paged=True)

KINDS = (JPEG, PNG, WEBP, AVIF, HEIF, BMP, GIF, JPEG2000, CODESTREAM, PNM, TIFF, PDF)
#: These name what no output is, such as grey.
READ_ONLY_SUFFIXES = (".pbm", ".pgm", ".pfm", ".pam", ".jph", ".jhc")
SUFFIXES = (*(suffix for kind in KINDS for suffix in kind.suffixes), *READ_ONLY_SUFFIXES)
KIND_NAMES = "JPEG, PNG, WebP, AVIF, HEIC, BMP, GIF, JPEG 2000, PNM, TIFF or PDF"


def kind_of(head: bytes) -> FileKind | None:
    """The kind of a file that starts with these `HEAD` bytes; None for text and anything else."""
    return next((kind for kind in KINDS if re.match(kind.signature, head, re.DOTALL)), None)


def kind_for(output: PurePath) -> FileKind:
    """The kind that an output's extension asks for."""
    for kind in KINDS:
        if output.suffix.lower() in kind.suffixes:
            return kind
    usual = ", ".join(kind.suffixes[0] for kind in KINDS)
    raise UsageError(f"Cannot tell a picture format from the name {output.name}; end it in one of {usual}.")


def result_suffix(name: str, kind: FileKind) -> str:
    """The extension of the result of an input: its own if true to its content, and JPEG's for HEIC."""
    kind = JPEG if kind == HEIF else kind
    own = PurePath(name).suffix
    return own if own.lower() in kind.suffixes else kind.suffixes[0]
