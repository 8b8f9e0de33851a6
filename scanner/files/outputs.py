"""The files that a user asks for. One replaces only an earlier output, unless it is forced, and never an input."""

import os
import re
import stat
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from scanner.errors import OutputError
from scanner.files import ledger
from scanner.files.writing import whole_file, write_errors

Inputs = Iterable[str | os.PathLike[str] | int]  # paths or descriptors

LONGEST_STEM = 230  # bytes, which leave room for the ending within the 255 of most file systems


def is_earlier_output(path: Path) -> bool:
    """Whether an `Output` wrote this file, and nobody has since edited it, renamed it or made it read-only."""
    return bool(ledger.sources_of(path) and path.stat().st_mode & stat.S_IWUSR)


class Output:
    """A file to write. Make it before any work, as it refuses a path that will not do.

    `source` is the digest of the document that is drawn on, where there is one.
    """

    def __init__(self, path: Path, inputs: Inputs = (), *, force: bool = False, source: str = "") -> None:
        self.path, self._force, self._source = path, force, source
        for each in inputs:
            with suppress(OSError, ValueError):
                if path.is_file() and os.path.samestat(path.stat(), os.stat(each)):  # noqa: PTH116 - takes a descriptor
                    raise OutputError(
                        f"{path} is the input, which is never overwritten; choose another name."
                    )
        with write_errors(path):
            if path.is_dir():
                raise OutputError(f"{path} is a folder; give the name of a file to write.")
            if not path.parent.is_dir():
                raise OutputError(f"Cannot write {path}: there is no folder {path.parent}.")
            self._check_replaceable()

    def writing(self) -> AbstractContextManager[BinaryIO]:
        """A seekable stream whose content becomes the file only if the block ends without an error."""
        return whole_file(self.path, self._claim)

    def _check_replaceable(self) -> None:
        holds_something = self.path.is_file() and self.path.stat().st_size
        if holds_something and not self._force and not is_earlier_output(self.path):
            raise OutputError(
                f"{self.path} already exists, and is not known as an unchanged output of Shadescan. "
                "Choose another name, or replace it with --force."
            )

    def _claim(self, content: BinaryIO) -> Path:
        self._check_replaceable()  # Minutes may have passed.
        ledger.record(self.path, content, self._source)
        return self.path


class DefaultOutput(Output):
    """STEM.ENDING in the current folder. Where that was drawn on another source: STEM.2.ENDING, and so on."""

    def __init__(self, stem: str, ending: str, inputs: Inputs, *, force: bool, source: str) -> None:
        self._stem = stem.encode(errors="replace")[:LONGEST_STEM].decode(errors="ignore")
        self._ending, self._source = ending, source
        with write_errors(self._numbered(1)):
            path = self._choose()
        super().__init__(path, inputs, force=force, source=source)

    def _numbered(self, number: int) -> Path:
        return Path(f"{self._stem}{f'.{number}' * (number > 1)}.{self._ending}")

    def _choose(self) -> Path:
        """The name that this source had before, or else the first that no other source has."""
        pattern = re.compile(rf"{re.escape(self._stem)}\.([0-9]{{1,6}})\.{re.escape(self._ending)}")
        numbers = [int(found[1]) for each in Path().iterdir() if (found := pattern.fullmatch(each.name))]
        first = self._numbered(1)
        filled = first.is_file() and first.stat().st_size  # An empty one is being written by another run.
        holders = ledger.sources_of(first)
        if self._source in holders:
            return first
        for path in map(self._numbered, sorted(numbers)):
            if self._source in ledger.sources_of(path):
                return path
        if filled and not holders:
            return first  # It is the user's own, so they decide.
        return next(path for path in map(self._numbered, count(1)) if not os.path.lexists(path))

    def _claim(self, content: BinaryIO) -> Path:
        """Another run may be after the same name. Whoever creates the file has it."""
        while True:
            self.path = self._choose()
            try:
                self.path.touch(exist_ok=False)
            except FileExistsError:
                if self.path != self._choose():
                    continue
            return super()._claim(content)
