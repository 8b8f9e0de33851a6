"""A collection's folder: where each thing lies in it, its format, and its locks."""

import json
import os
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from scanner.errors import OutputError
from scanner.files.writing import whole_file

FOLDER_FORMAT = 2
MARKER, STORE, CORRECTIONS = "batch.json", "collection.sqlite", "corrections.jsonl"
RESULTS, TABLE, INDEX = "results.jsonl", "puzzles.csv", "index.html"
OVERLAYS, PUZZLES, CROPS, STATE = "overlays", "puzzles", "crops", ".shadescan"
OUTPUTS = (RESULTS, TABLE, INDEX, OVERLAYS, PUZZLES, CROPS)
OWN = frozenset((*OUTPUTS, MARKER, STORE, f"{STORE}-journal", CORRECTIONS, STATE))
READING, PUBLISHING = "lock", "publishing-lock"  # who holds both takes them in this order

Say = Callable[[str], None]


def format_of(folder: Path) -> int | None:
    """None unless the folder is a collection. Another program's batch.json does not make it one."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        marker = json.loads((folder / MARKER).read_bytes())
        if marker["program"] == "shadescan":
            return int(marker["format"])
    return None


@dataclass(frozen=True)
class Folder:
    """Paths are relative to `root`, with forward slashes. Every write is whole or not at all."""

    root: Path

    def claim(self) -> None:
        """Make it a collection's folder, unless that would put someone's files at risk."""
        with self.making():
            self.root.mkdir(parents=True, exist_ok=True)
            # Listed first: a run that starts beside this one writes its marker before anything else.
            taken = [name for name in (MARKER, *OUTPUTS) if self.has(name)]
        if format_of(self.root) is not None:
            return
        if taken:
            raise OutputError(
                f"{self.root} has its own {taken[0]}, which is not a batch's; choose a new folder."
            )
        self.mark()

    def mark(self) -> None:
        self.write(MARKER, b'{"program": "shadescan", "format": %d}\n' % FOLDER_FORMAT)

    @contextmanager
    def locked(self, name: str, waiting: Say) -> Iterator[None]:
        """Hold one of its locks. The system frees that of a run that is killed."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.root / STATE / name)
        with self.making():
            (self.root / STATE).mkdir(exist_ok=True)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                waiting(f"Another run is using {self.root}; waiting for it to end.")
                lock.acquire()
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def making(self) -> Iterator[None]:
        try:
            yield
        except FileExistsError as error:
            raise OutputError(f"{error.filename} is a file, where the batch needs a folder.") from error
        except OSError as error:
            raise OutputError(f"Cannot write in {self.root}: {error.strerror}. Try another place.") from error

    def has(self, path: str) -> bool:
        return os.path.lexists(f"{self.root}/{path}")

    @contextmanager
    def writing(self, path: str) -> Iterator[BinaryIO]:
        with self.making():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        with whole_file(self.root / path) as stream:
            yield stream

    def write(self, path: str, data: bytes) -> None:
        with self.writing(path) as stream:
            stream.write(data)

    def path_to(self, scan: str) -> str:
        """The way from here to a scan, which still holds when both are moved or copied together."""
        try:
            return Path(os.path.relpath(scan, os.path.realpath(self.root))).as_posix()
        except ValueError:  # They are on two of Windows' drives.
            return scan

    def scan_at(self, path: str) -> Path:
        return Path(os.path.normpath(Path(os.path.realpath(self.root), path)))


def comparable(name: str) -> str:
    """The same for two names that Windows or macOS takes for one."""
    return unicodedata.normalize("NFC", name).casefold()
