"""Finds the input files under the paths that the user gave, and gives each its place in the mirror."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath

from scanner.batch.folder import OWN, comparable, format_of
from scanner.batch.records import FAR_REACHING
from scanner.errors import InputError
from scanner.files.kinds import HEAD, SUFFIXES, kind_of

DRAWN = re.compile(r"\.(solved|hint|checked)\.\w+$")  # the pictures that Shadescan's commands write
HOUSEKEEPING = re.compile(  # the folders in which file servers and systems keep thumbnails, snapshots and the bin
    r"@(eadir|__thumb|recycle|recently-snapshot|sharebin|tmp|transcode)|[#~](recycle|snapshot)|\$recycle\.bin"
    r"|recycler|system volume information|__macosx|lost\+found|network trash folder",
    re.IGNORECASE,
)
OTHER_PICTURES = re.compile(  # as cameras, scanners and editors write them
    r"\.(arw|cr[23]|djvu?|dng|eps|jxl|nef|orf|pcx|psd|raf|rw2|tga|xcf)", re.IGNORECASE
)
HOME_DEPTH = 2  # folders, as in /home/NAME, /media/NAME and C:\Users\NAME
LONGEST_NAME = 220  # bytes, which leave room for a number and an ending within the 255 of most file systems


@dataclass(frozen=True)
class Input:
    """A file to read, or a folder that cannot be listed. `path` is absolute, with links resolved.

    `source` and `name` are as in a `FileRecord`, but may still be another file's.
    """

    path: str
    source: str
    name: str


def find_inputs(paths: Sequence[Path]) -> tuple[list[Input], list[str]]:
    """Each file once, however many paths and links lead to it, and nothing that a batch has written.

    It also gives a sentence for each picture, or folder that may hold some, that is passed over.
    """
    for path in paths:
        if not os.path.lexists(path):
            raise InputError(f"There is no file or folder {path}; check the name.")
    walk, found = _Walk(), dict[str, Input]()
    for path, place in zip(paths, _places(paths), strict=True):
        for file, real in walk.files(path, Path(os.path.realpath(path))):
            name = (place / file.relative_to(path)).as_posix()
            found.setdefault(str(real), Input(str(real), str(file), name))
    return list(found.values()), walk.passed_over


def _places(paths: Sequence[Path]) -> list[Path]:
    """Where each path goes in the mirror: below the folder that it shares with the paths near it.

    Paths that lie far apart share only the top of the disk, and the way down from there would name the user.
    """
    whole = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 - a link keeps its own name
    regions = [
        each.parent.parts[: 1 + HOME_DEPTH] if FAR_REACHING.search(f"{typed}/") else ()
        for typed, each in zip(paths, whole, strict=True)
    ]
    shared: dict[tuple[str, ...], str] = {}
    for region, each in zip(regions, whole, strict=True):
        shared[region] = os.path.commonpath([shared.get(region, each.parent), each.parent])
    return [each.relative_to(shared[region]) for region, each in zip(regions, whole, strict=True)]


class _Walk:
    """Follows links, but enters no folder twice."""

    def __init__(self) -> None:
        self.passed_over: list[str] = []
        self._entered: set[Path] = set()
        self._batches: dict[Path, bool] = {}

    def files(self, path: Path, real: Path) -> Iterator[tuple[Path, Path]]:
        """Each input at or under a path that the user named, and the same with its links resolved."""
        if not self._is_output(real):
            yield from self._inside(path, real) if os.path.isdir(real) else [(path, real)]  # noqa: PTH112

    def _inside(self, folder: Path, real: Path) -> Iterator[tuple[Path, Path]]:
        if real in self._entered:
            return
        self._entered.add(real)
        try:
            entries = sorted(os.scandir(real), key=lambda entry: in_order(entry.name))
        except OSError:
            yield folder, real  # It is reported like a file that cannot be read.
            return
        own = OWN if self._is_batch(real) else ()
        for entry in entries:
            path, target = folder / entry.name, real / entry.name
            if entry.name in own or entry.name.startswith("._"):  # macOS keeps a file's attributes in such.
                continue
            if entry.is_symlink() and self._is_output(target := Path(os.path.realpath(target))):
                continue
            is_folder = os.path.isdir(target)  # noqa: PTH112 - Path's raises where it may not look
            if not (is_folder or _is_picture(path)):
                if OTHER_PICTURES.fullmatch(path.suffix):
                    self.passed_over.append(
                        f"{path}: Shadescan cannot read this format; save it as JPEG or PDF."
                    )
            elif reason := _reason_to_pass(entry.name, is_folder):
                self.passed_over.append(f"{path}: passed over, as {reason}; name it to have it read.")
            else:
                yield from self._inside(path, target) if is_folder else [(path, target)]

    def _is_output(self, real: Path) -> bool:
        return any(part.name in OWN and self._is_batch(part.parent) for part in (real, *real.parents))

    def _is_batch(self, folder: Path) -> bool:
        if folder not in self._batches:
            self._batches[folder] = format_of(folder) is not None
        return self._batches[folder]


def _reason_to_pass(name: str, is_folder: bool) -> str | None:
    if name.startswith("."):
        return "it is hidden"
    if is_folder:
        return "the system keeps its own files there" if HOUSEKEEPING.fullmatch(name) else None
    return "it is named like an output of Shadescan" if DRAWN.search(name) else None


def _is_picture(path: Path) -> bool:
    """By its content; or by its name, so that an empty or damaged scan is reported and not passed over."""
    if path.suffix.lower() in SUFFIXES:
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as stream:
            return kind_of(stream.read(HEAD)) is not None
    except OSError:
        return False


def in_order(name: str) -> tuple[list[str | int], str]:
    """A sorting key by which scan9 comes before scan10."""
    parts = re.split(r"([0-9]{1,18})", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def free_name(wish: str, taken: Collection[str]) -> str:
    """`wish`, shortened or numbered if it must be. `taken` holds the `comparable` form of each name in use."""
    path = PurePosixPath(wish)
    if len(os.fsencode(path.name)) > LONGEST_NAME:
        path = path.with_name(os.fsencode(path.name)[:LONGEST_NAME].decode(errors="ignore") or "file")
    names = (str(path.with_name(f"{path.stem} ({n}){path.suffix}") if n > 1 else path) for n in count(1))
    return next(name for name in names if comparable(name) not in taken)
