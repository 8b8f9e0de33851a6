"""The batch folder: where each thing lies in it, its lock, and its records."""

import json
import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, TypeVar

from scanner.batch.records import FOLDER_FORMAT, FileRecord, Grid, Json, PageRecord, fingerprint
from scanner.errors import InputError, OutputError
from scanner.files.writing import PARTIAL_SUFFIX, whole_file
from solver.errors import PuzzleError

T = TypeVar("T")

MARKER = "batch.json"
RESULTS, TABLE, INDEX, CORRECTIONS = "results.jsonl", "puzzles.csv", "index.html", "corrections.jsonl"
OVERLAYS, PUZZLES, CROPS, STATE = "overlays", "puzzles", "crops", ".shadescan"
FILES, PAGES = f"{STATE}/files", f"{STATE}/pages"
OUTPUTS = (RESULTS, TABLE, INDEX, OVERLAYS, PUZZLES, CROPS)
OURS = {  # the names that a sweep may delete in each tree; anything else there is the user's
    OVERLAYS: r".*\.solved\.\w+",
    PUZZLES: r".*\.p\d+-\d+\.json",
    CROPS: r"[0-9a-f]{20}\.(jpg|svg)",
    FILES: r"[0-9a-f]{20}\.json",
    PAGES: r"[0-9a-f]{20}-\d+\.json",
}


def overlay_path(file: FileRecord) -> str:
    """The input's own extension stays in the name, so that a.heic and a.jpg cannot collide."""
    return f"{OVERLAYS}/{file.name}.solved{file.survey.suffix}"


def puzzle_path(file: FileRecord, grid: Grid) -> str:
    return f"{PUZZLES}/{file.name}.p{grid.id.partition('-')[2]}.json"


def file_record_path(file: FileRecord) -> str:
    return f"{FILES}/{fingerprint(file.path)}.json"


def page_record_path(key: str) -> str:
    return f"{PAGES}/{key}.json"


def is_batch(folder: Path) -> bool:
    """Whether a folder has been made a batch folder. Another program's batch.json does not make it one."""
    return _format_of(folder) is not None


def existing_batch(root: Path) -> "Folder":
    """The folder of an earlier batch, in a format that this release knows."""
    if not is_batch(root):
        raise InputError(f"{root} is not a batch folder; give the one that `shadescan batch -o` wrote.")
    _check_format(root)
    return Folder(root)


def _check_format(root: Path) -> None:
    if (number := _format_of(root) or 0) > FOLDER_FORMAT:
        raise InputError(f"{root} is a batch in format {number}; upgrade Shadescan to open it.")


def _format_of(folder: Path) -> int | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        marker = json.loads((folder / MARKER).read_bytes())
        if marker["program"] == "shadescan":
            return int(marker["format"])
    return None


@dataclass(frozen=True)
class Folder:
    """Paths are relative to `root`, with forward slashes. Every write is whole or not at all."""

    root: Path

    @contextmanager
    def locked(self, waiting: Callable[[str], None]) -> Iterator[None]:
        """Hold the folder, which is made if it is new. The system frees the lock of a run that is killed."""
        from filelock import FileLock, Timeout

        self._claim()
        lock = FileLock(self.root / STATE / "lock")
        with self._making():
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
    def correcting(self) -> Iterator[None]:
        """Hold corrections.jsonl alone, for a moment. It can be added to while a batch holds the folder."""
        from filelock import FileLock

        lock = FileLock(self.root / STATE / "corrections-lock")
        with self._making():
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def _claim(self) -> None:
        """Mark the folder as a batch's, unless that would put someone's files at risk."""
        with self._making():
            self.root.mkdir(parents=True, exist_ok=True)
            # Listed first: a run that starts beside this one writes its marker before anything else.
            taken = [name for name in (MARKER, *OUTPUTS) if self.has(name)]
        number = _format_of(self.root)
        if number is None and taken:
            raise OutputError(
                f"{self.root} has its own {taken[0]}, which is not a batch's; choose a new folder."
            )
        if number is None:
            try:
                self.write(MARKER, b'{"program": "shadescan", "format": %d}\n' % FOLDER_FORMAT)
            except OutputError:
                if not is_batch(self.root):  # That other run may have swept the half-written marker away.
                    raise
        _check_format(self.root)

    @contextmanager
    def _making(self) -> Iterator[None]:
        try:
            yield
        except FileExistsError as error:
            raise OutputError(f"{error.filename} is a file, where the batch needs a folder.") from error
        except OSError as error:
            raise OutputError(f"Cannot write in {self.root}: {error.strerror}. Try another place.") from error

    def has(self, path: str) -> bool:
        return os.path.exists(self.root / path)  # noqa: PTH110 - Path's raises on a long name

    @contextmanager
    def writing(self, path: str) -> Iterator[BinaryIO]:
        with self._making():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        with whole_file(self.root / path) as stream:
            yield stream

    def write(self, path: str, data: bytes) -> None:
        with self.writing(path) as stream:
            stream.write(data)

    def add_picture(self, data: bytes, suffix: str) -> str:
        """Store a picture under a name made of its content, so that no record ever shows another's."""
        path = f"{CROPS}/{fingerprint(data)}{suffix}"
        self.write(path, data)
        return path

    def files(self) -> dict[str, FileRecord]:
        """Every input file's record, by its `path`."""
        records = (self._load(path, FileRecord.from_json) for path in (self.root / FILES).glob("*.json"))
        return {record.path: record for record in records if record}

    def page(self, key: str) -> PageRecord | None:
        return self._load(self.root / page_record_path(key), PageRecord.from_json)

    def save_file(self, record: FileRecord) -> None:
        self.write(file_record_path(record), json.dumps(record, default=vars).encode())

    def save_page(self, key: str, record: PageRecord) -> None:
        self.write(page_record_path(key), json.dumps(record, default=vars).encode())

    def forget(self, record: FileRecord) -> None:
        with self._making():
            (self.root / file_record_path(record)).unlink(missing_ok=True)

    @staticmethod
    def _load(path: Path, parse: Callable[[Json], T]) -> T | None:
        """A record that a power cut has left empty or garbled is as none, and its work is done again."""
        try:
            return parse(json.loads(path.read_bytes()))
        except (OSError, ValueError, KeyError, TypeError, AttributeError, PuzzleError):
            return None

    def sweep(self, wanted: Collection[str]) -> None:
        """Delete our files that are not `wanted`, the half-written ones, and the folders left empty."""
        with self.correcting():  # A correction that is being written is not abandoned.
            doomed = list(self.root.glob(f".*{PARTIAL_SUFFIX}"))
        folders = []
        # A file system may give a name back in another case or Unicode form than it was written in.
        kept = set(map(comparable, wanted))
        for tree, pattern in OURS.items():
            ours = re.compile(f"{pattern}|.*{re.escape(PARTIAL_SUFFIX)}", re.DOTALL)
            for parent, _, names in os.walk(self.root / tree, topdown=False):
                place = Path(parent).relative_to(self.root).as_posix()
                unwanted = (name for name in names if comparable(f"{place}/{name}") not in kept)
                doomed += [Path(parent, name) for name in unwanted if ours.fullmatch(name)]
                folders.append(Path(parent))
        for remove, paths in ((Path.unlink, doomed), (Path.rmdir, folders)):
            for path in paths:
                with suppress(OSError):
                    remove(path)


def comparable(name: str) -> str:
    """The same for two names that Windows or macOS takes for one."""
    return unicodedata.normalize("NFC", name).casefold()
