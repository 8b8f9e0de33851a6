"""corrections.jsonl: all that the user has said, one step a line. No line of it is ever changed or dropped.

It has the last word. The store keeps a copy, by which it finds a page's lines, and sees when they have changed.
"""

import codecs
import json
import math
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, get_args

from scanner.batch.folder import CORRECTIONS
from scanner.batch.records import Json, Verdict, encoded, fingerprint, stamp_of
from scanner.batch.store import Store
from scanner.errors import InputError, ShadescanError
from scanner.model.corrections import Corrections, parse_corrections
from scanner.model.placement import checked_placement
from solver.model import check_size

LINE_FORMAT = 2  # of a line with a key that format 1 lacks
SINCE_FORMAT_2 = ("corridor", "placed", "anew", "undo")


@dataclass(frozen=True)
class LogLine:
    """It is about the grid of `rows` x `cols` whose `corners` lie so on a page of (width, height) `size`.

    A typed puzzle has no place, and goes by its `id`.
    """

    sha256: str
    page: int
    rows: int
    cols: int
    verdict: Verdict
    size: Sequence[int] = ()
    corners: Sequence[Sequence[float]] = ()
    id: str = ""  # this and `source` are as they were at the time
    source: str = ""
    time: str = ""
    undo: bool = False  # takes back the latest line that still stands
    placed: bool = False  # the user put the grid there
    anew: bool = False  # of the earlier lines, only the label and the place still count
    genre: str | None = None
    corridor: str | None = None
    set: Sequence[str] = ()  # these three are values of the flags
    wall: Sequence[str] = ()
    no_wall: Sequence[str] = ()
    label: dict[str, str | None] | None = None  # only the fields that it changes
    puzzle: Json | None = None  # these two of a confirmed puzzle, which then depends on no reading
    lattice: Sequence[Sequence[Sequence[float]]] | None = None

    @cached_property
    def step(self) -> Corrections:
        """What it adds to the earlier lines, but for the place."""
        edits = parse_corrections({"set": self.set, "wall": self.wall, "no-wall": self.no_wall})
        rest = {name: getattr(self, name) for name in ("genre", "corridor", "label", "puzzle")}
        rest |= {"confirm": self.verdict == "confirmed", "reject": self.verdict == "rejected"}
        rest = {name: value for name, value in rest.items() if value}
        return replace(Corrections.from_json(rest), clues=edits.clues, walls=edits.walls)

    @property
    def names_cells(self) -> bool:
        """Whether it holds only while the grid keeps its size and turn."""
        return bool(self.placed or self.puzzle or self.set or self.wall or self.no_wall)

    def to_bytes(self) -> bytes:
        data = {each.name: value for each in fields(self) if (value := getattr(self, each.name))}
        number = LINE_FORMAT if data.keys() & SINCE_FORMAT_2 or not self.corners else 1
        return json.dumps({"format": number} | data, ensure_ascii=False).encode(errors="backslashreplace")

    @classmethod
    def from_bytes(cls, text: bytes) -> "LogLine":
        data = json.loads(text)
        if data.get("format", 1) > LINE_FORMAT:
            raise InputError(f"it is in format {data['format']}, which needs a newer Shadescan")
        line = cls(**{each.name: data[each.name] for each in fields(cls) if each.name in data})
        check_size(line.rows, line.cols)
        checked_placement(line.corners or None, None, None)
        pinned = line.step.puzzle
        sound = {
            "sha256": isinstance(line.sha256, str),
            "page": type(line.page) is int and 0 < line.page < 2**31,
            "id": isinstance(line.id, str),
            "corners": _has_shape(line.corners, 4, 2) or not (line.corners or line.placed),
            "size": not line.corners or (_has_shape(line.size, 2) and min(line.size) > 0),
            "verdict": line.verdict in get_args(Verdict),
            "puzzle": line.verdict != "confirmed"
            or line.undo
            or (pinned and (pinned.rows, pinned.cols) == (line.rows, line.cols)),
        }
        for key, is_sound in sound.items():
            if not is_sound:
                raise InputError(f'its "{key}" makes no sense')
        return line


def _has_shape(value: Any, *shape: int) -> bool:
    if not shape:
        return isinstance(value, int | float) and math.isfinite(value)
    return (
        isinstance(value, list) and len(value) == shape[0] and all(_has_shape(v, *shape[1:]) for v in value)
    )


def follow_log(store: Store) -> None:
    """Take in what was done to the file behind the store's back, and mark the pages that it bears on as behind.

    That is an edit by hand, or a line whose writer was killed. A file that is missing is written again.
    """
    if store.fact("log") == _stamp(store):
        return
    with store.writing():
        if not store.folder.has(CORRECTIONS):
            with store.folder.writing(CORRECTIONS) as stream:
                stream.writelines(
                    line + b"\n" for (line,) in store.rows("SELECT line FROM lines ORDER BY position")
                )
        stamp, query = _stamp(store), "SELECT sha256, number, digest FROM lines"
        before = Counter(store.rows(query))
        store.rows("DELETE FROM lines")
        for line, text in _read(store):
            _copy(store, line, text)
        after = Counter(store.rows(query))
        for sha256, number, _ in (before - after) + (after - before):
            store.rows("UPDATE pages SET behind = 1 WHERE key = ?", store.content(sha256, number)[0])
        store.set_fact("log", stamp)
        store.next_revision()


def append(store: Store, lines: Sequence[LogLine]) -> None:
    """Call it in a transaction, after `follow_log`. The lines are on the disk before the store shows them."""
    texts = [line.to_bytes() for line in lines]
    with store.folder.making(), (store.folder.root / CORRECTIONS).open("a+b", buffering=0) as stream:
        size = stream.seek(0, os.SEEK_END)
        stream.seek(max(size - 1, 0))
        left = b"\n" * (stream.read(1) not in b"\n") + b"\n".join(texts) + b"\n"
        try:
            while left:
                left = left[stream.write(left) :]
            os.fsync(stream.fileno())
        except OSError:
            stream.truncate(size)  # A full disk must not leave half a line.
            raise
    for line, text in zip(lines, texts, strict=True):
        _copy(store, line, text)
    store.set_fact("log", _stamp(store))


def unapplied(store: Store) -> list[str]:
    """A sentence for each grid that the log speaks of, and whose page the collection has never had."""
    query = "SELECT line FROM lines LEFT JOIN contents USING (sha256, number) WHERE page IS NULL"
    sentences = (
        f"The correction to {line.id} ({line.source.replace(chr(92), '/').rpartition('/')[2]}, page {line.page}) "
        "is not applied: that page is not in the collection. It applies once a batch reads that file."
        for line in (LogLine.from_bytes(text) for (text,) in store.rows(query))
    )
    return list(dict.fromkeys(sentences))


def _stamp(store: Store) -> str:
    """Its size and date, which a copy of the folder may keep."""
    stamp = stamp_of(store.folder.root / CORRECTIONS)
    return encoded(stamp[:2]) if stamp else ""


def _copy(store: Store, line: LogLine, text: bytes) -> None:
    store.rows("INSERT INTO lines VALUES (NULL, ?, ?, ?, ?)", line.sha256, line.page, fingerprint(text), text)


def _read(store: Store) -> Iterator[tuple[LogLine, bytes]]:
    path = store.folder.root / CORRECTIONS
    try:
        with path.open("rb") as stream:
            for number, raw in enumerate(stream, 1):
                if text := raw.removeprefix(codecs.BOM_UTF8).strip():
                    try:
                        yield LogLine.from_bytes(text), text
                    except (ShadescanError, ValueError, TypeError, AttributeError, KeyError) as error:
                        why = str(error).rstrip(".")
                        raise InputError(
                            f"Line {number} of {path} cannot be used ({why}); mend it."
                        ) from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
