"""Outputs are written whole or not at all, and never over an input."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from scanner.errors import OutputError, UsageError
from solver.model import quoted

PARTIAL_SUFFIX = ".shadescan-part"


def as_path(name: str | os.PathLike[str]) -> Path:
    """The path, unless no file could have that name."""
    text = os.fsdecode(name)
    if not text or "\0" in text:
        raise UsageError(f"{quoted(text)} cannot be the name of a file.")
    return Path(text)


def check_output(path: Path, inputs: Iterable[str | os.PathLike[str] | int] = ()) -> None:
    """Refuse, before any work, a path that cannot be written or is one of `inputs` (paths or descriptors)."""
    for source in inputs:
        with suppress(OSError, ValueError):
            if path.is_file() and os.path.samestat(path.stat(), os.stat(source)):  # noqa: PTH116 - takes a descriptor
                raise OutputError(f"{path} is the input, which is never overwritten; choose another name.")
    with _writing(path):
        if path.is_dir():
            raise OutputError(f"{path} is a folder; give the name of a file to write.")
        if not path.parent.is_dir():
            raise OutputError(f"Cannot write {path}: there is no folder {path.parent}.")


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A seekable stream whose content becomes `path` only if the block ends without an error."""
    with _writing(path):
        if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            buffer = io.BytesIO()
            yield buffer
            path.write_bytes(buffer.getbuffer())
            return
        target = Path(os.path.realpath(path))
        partial = target.with_name(f".{os.urandom(6).hex()}{PARTIAL_SUFFIX}")
        try:
            with partial.open("x+b") as stream:
                yield stream
            partial.replace(target)
        finally:
            with suppress(OSError):
                partial.unlink()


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
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror or error}. Try another place.") from error
