"""Files are written whole or not at all. For those that a user names, see `outputs`."""

import io
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from scanner.errors import OutputError, UsageError
from solver.model import quoted

PARTIAL_SUFFIX = ".shadescan-part"
#: Seconds between tries. Windows cannot rename a file while a virus scanner or a viewer has it open.
RENAME_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8) if os.name == "nt" else ()


def as_path(name: str | os.PathLike[str]) -> Path:
    """The path, unless no file could have that name."""
    text = os.fsdecode(name)
    if not text or "\0" in text:
        raise UsageError(f"{quoted(text)} cannot be the name of a file.")
    return Path(text)


@contextmanager
def whole_file(path: Path, claim: Callable[[BinaryIO], Path] | None = None) -> Iterator[BinaryIO]:
    """A seekable stream whose content becomes `path` only if the block ends without an error.

    `claim` sees the finished content, and then refuses, or gives the name that it is to have in that folder.
    """
    with write_errors(path):
        if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            buffer = io.BytesIO()
            yield buffer
            path.write_bytes(buffer.getbuffer())
            return
        partial = Path(os.path.realpath(path)).with_name(f".{os.urandom(6).hex()}{PARTIAL_SUFFIX}")
        try:
            with partial.open("x+b") as stream:
                yield stream
                stream.flush()
                target = Path(os.path.realpath(claim(stream) if claim else path))
            with suppress(OSError):  # A file that was private stays so.
                shutil.copymode(target, partial)
            rename(partial, target)
        finally:
            with suppress(OSError):
                partial.unlink()


def rename(source: Path, target: Path) -> None:
    """Put `source` in the place of `target`, waiting briefly for another program to let go of either."""
    for pause in (*RENAME_PAUSES, None):
        try:
            source.replace(target)
            return
        except PermissionError as error:
            if not RENAME_PAUSES:
                raise
            if pause is None:
                raise OutputError(
                    f"Cannot replace {target}: it is read-only, or open in another program. "
                    "Close it there, and try again."
                ) from error
            time.sleep(pause)


class LateErrors(io.RawIOBase):
    """Writes to a stream, and raises any error only when its `with` block ends.

    It is for the PDF libraries: on a full disk, PDFium would go on as if all were well, and qpdf may crash.
    """

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._error: OSError | None = None

    def write(self, data: Any) -> int:
        if not self._error:
            try:
                self._stream.write(data)
            except OSError as error:
                self._error = error
        return len(data)

    def __exit__(self, *_: object) -> None:
        if self._error:
            raise self._error


@contextmanager
def write_errors(path: Path) -> Iterator[None]:
    """Word what the system raises in the block as a failure to write `path`."""
    try:
        yield
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror or error}. Try another place.") from error
