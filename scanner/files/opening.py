"""Open whatever a user gives: a path, bytes, a link, a Pillow image or an OpenCV array."""

from __future__ import annotations

import codecs
import io
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, BinaryIO, TypeAlias

from scanner.errors import InputError, UsageError
from scanner.files.document import Document
from scanner.files.kinds import HEAD, KIND_NAMES, PDF, PNM, SUFFIXES, TIFF, FileKind, kind_of
from scanner.files.writing import as_path
from solver.errors import PuzzleError

if TYPE_CHECKING:
    import numpy as np
    from PIL.Image import Image

Source: TypeAlias = "str | os.PathLike[str] | bytes | Image | np.ndarray"

MAX_TEXT = 10_000_000  # bytes
MAX_PIPED = 2**30  # bytes from a pipe, which must be held in memory
INLINE_NAME = "the puzzle"
INLINE_PUZZLE = re.compile(  # a string that is the puzzle itself, unless a file has that name
    r"""\s*+(
        \{\s*" | \[\s*\[ | pzprv3(\.1)?/              # JSON, a list of lists, or pzprv3 on one line
      | <?https?:// | [\w.]++/[\w./~-]*+[?\#]\w++[/=:]  # a link, with or without its https://
      | \d++x\d\w*+: | \d++(d[a-z])?:\w++\s*+$          # a Singles ID
      | \d{3,}+(/\d{3,}+){2,}+$                         # rows parted by /, with no gaps
      | (([\w?.]\d?\d?[ ,]++)++([\w?.]\d?\d?)?/\ *+)++[\w?.]\d?\d?[ ,]  # and with gaps
    ) | .*\n""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Text:
    """An input that is puzzle text, not a picture."""

    name: str
    text: str

    def fault(self, error: PuzzleError) -> PuzzleError:
        """The error, with the file that it is in. A failed download often has a picture's name."""
        if self.name.lower().endswith(SUFFIXES):
            return PuzzleError(f"{self.name} holds text, not a picture; copy, export or download it again.")
        return error if self.name == INLINE_NAME else PuzzleError(f"{self.name}: {error}")


def source_name(source: Source) -> str | None:
    """What a report calls the source: its path or link, where it has one."""
    return os.fsdecode(source) if isinstance(source, str | os.PathLike) else None


@contextmanager
def open_input(source: Source, name: str | None = None) -> Iterator[Document | Text]:
    """The document or the text in `source`, going by its content. `name` stands for it in messages."""
    name = name or source_name(source) or "the input"
    with ExitStack() as stack:
        if isinstance(source, str) and INLINE_PUZZLE.match(source) and not os.path.exists(source):  # noqa: PTH110 - Path's raises on a long link
            opened: Document | Text = Text(INLINE_NAME, source)
        elif isinstance(source, str | os.PathLike):
            with _reading(name):
                opened = _open_stream(stack.enter_context(as_path(source).open("rb")), name)
        elif isinstance(source, bytes | bytearray | memoryview):
            opened = _open_stream(io.BytesIO(source), name)
        else:
            opened = _open_in_memory(source)
        yield stack.enter_context(opened) if isinstance(opened, Document) else opened


@contextmanager
def open_document(source: Source, name: str | None = None) -> Iterator[Document]:
    """As `open_input`, where only a picture or a PDF will do."""
    with open_input(source, name) as opened:
        if isinstance(opened, Text):
            raise InputError(f"{opened.name} is not a picture; expected {KIND_NAMES}.")
        yield opened


def read_piped(stream: BinaryIO, name: str) -> bytes:
    """All of a stream that cannot seek."""
    data = io.BytesIO()
    with _reading(name):
        while block := stream.read(1 << 20):
            data.write(block)
            if data.tell() > MAX_TEXT and kind_of(bytes(data.getbuffer()[:HEAD])) is None:
                break  # Enough to be refused as text.
            if data.tell() > MAX_PIPED:
                raise InputError(f"{name} is over the limit of 1 GB for a pipe; give it as a file.")
    return data.getvalue()


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(f"There is no file {name}; check the name and the folder.") from error
    except OSError as error:
        if os.path.isdir(name):  # noqa: PTH112 - Path's raises on a long name
            raise InputError(f"{name} is a folder; give a file, or use `shadescan batch`.") from error
        raise InputError(f"Cannot read {name}: {error.strerror or error}.") from error


def _open_stream(stream: BinaryIO, name: str) -> Document | Text:
    if not stream.seekable():
        stream = io.BytesIO(read_piped(stream, name))
    head = stream.read(HEAD)
    if not head:
        raise InputError(f"{name} is empty; copy, export or download it again.")
    if kind := kind_of(head):
        return _open_kind(kind, stream, name)
    return Text(name, _decode_text(head + stream.read(MAX_TEXT), name))


def _open_kind(kind: FileKind, stream: BinaryIO, name: str) -> Document:
    if kind == PDF:
        from scanner.files.pdf import PdfFile

        with ExitStack() as stack:
            file = stack.enter_context(PdfFile(name, stream))
            file.name_attachments()
            stack.pop_all()
        return file
    if kind == TIFF:
        from scanner.files.tiff import TiffFile

        return TiffFile(name, stream)
    if kind == PNM:
        from scanner.files.pnm import PnmFile

        return PnmFile(name, stream)
    from scanner.files.raster import PictureFile

    return PictureFile(name, kind, stream)


def _decode_text(data: bytes, name: str) -> str:
    """Windows PowerShell redirects output as UTF-16, with a byte-order mark."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    if re.search(r"[\0-\x08\x0e-\x19]", text[:HEAD]):
        raise InputError(f"{name} is neither puzzle text nor a picture; expected {KIND_NAMES}.")
    if len(data) > MAX_TEXT:
        raise InputError(f"{name} is over the limit of {MAX_TEXT // 10**6} MB for puzzle text.")
    return text


def _open_in_memory(source: object) -> Document:
    import numpy as np
    from PIL import Image

    from scanner.files.memory import MemoryDocument

    if not isinstance(source, np.ndarray | Image.Image):
        expected = "a path, bytes, a Pillow image or an OpenCV array"
        raise UsageError(f"The source is of type {type(source).__name__}; expected {expected}.")
    return MemoryDocument(source)
