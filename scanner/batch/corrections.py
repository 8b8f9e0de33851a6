"""corrections.jsonl: the user's corrections to grids, by the file's content, the page and the place on the page.

It is the one file of a batch that cannot be made again, so no line of it is ever changed or dropped.
"""

import codecs
import json
import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, get_args

from scanner.batch.folder import CORRECTIONS, Folder
from scanner.batch.records import Json, Verdict, fingerprint
from scanner.errors import InputError, ShadescanError
from scanner.model.corrections import Corrections, parse_corrections
from scanner.model.label import LABEL_FIELDS
from solver.genres import GENRES
from solver.model import Puzzle, check_size

CORRECTION_FORMAT = 1


@dataclass(frozen=True)
class Correction:
    """One line. `corners` and `lattice` are (x, y) in pixels of a page of (width, height) `size`."""

    sha256: str
    page: int
    size: Sequence[int]
    corners: Sequence[Sequence[float]]
    rows: int
    cols: int
    verdict: Verdict
    id: str = ""  # this and `source` are as they were at the time, for people
    source: str = ""
    genre: str | None = None
    set: Sequence[str] = ()  # these three as typed
    wall: Sequence[str] = ()
    no_wall: Sequence[str] = ()
    puzzle: Json | None = None  # these two of a confirmed puzzle, which then depends on no reading
    lattice: Sequence[Sequence[Sequence[float]]] | None = None
    label: dict[str, str | None] | None = None  # only the fields that it changes

    @property
    def edits(self) -> Corrections:
        return parse_corrections({"set": self.set, "wall": self.wall, "no-wall": self.no_wall})

    @property
    def only_label(self) -> bool:
        """Such a line leaves the grid confirmed, rejected or as it was read."""
        return self.verdict == "edited" and bool(self.label) and not (self.genre or self.edits)

    def to_json(self) -> Json:
        return {"format": CORRECTION_FORMAT} | {key: value for key, value in vars(self).items() if value}

    def unapplied(self, reason: str) -> str:
        """The sentence that reports it."""
        return f"The correction to {self.id} ({self.source}, page {self.page}) is not applied: {reason}."


ByPage = dict[tuple[str, int], list[Correction]]


def fingerprint_of(corrections: Iterable[Correction]) -> str:
    return fingerprint([each.to_json() for each in corrections])


def load_corrections(folder: Folder) -> ByPage:
    """The corrections of each (SHA-256, page), oldest first."""
    by_page: ByPage = {}
    for number, line in enumerate(_stored(folder).splitlines(), 1):
        if line.strip():
            try:
                correction = _parsed(json.loads(line))
            except (ShadescanError, ValueError, TypeError, AttributeError, KeyError) as error:
                place = f"Line {number} of {folder.root / CORRECTIONS}"
                raise InputError(f"{place} cannot be used ({str(error).rstrip('.')}); mend it.") from error
            by_page.setdefault((correction.sha256, correction.page), []).append(correction)
    return by_page


def not_yet_applied(history: Sequence[Correction], applied: str) -> Sequence[Correction]:
    """The corrections that came after those whose fingerprint is `applied`."""
    done = (n for n in range(len(history), 0, -1) if fingerprint_of(history[:n]) == applied)
    return history[next(done, 0) :]


def add_corrections(folder: Folder, corrections: Iterable[Correction]) -> None:
    """The new file is on the disk before it takes the old one's place."""
    lines = [json.dumps(each.to_json(), ensure_ascii=False) for each in corrections]
    with folder.correcting(), folder.writing(CORRECTIONS) as stream:
        parts = (_stored(folder).rstrip(), *(line.encode(errors="backslashreplace") for line in lines))
        stream.write(b"".join(part + b"\n" for part in parts if part))
        stream.flush()
        os.fsync(stream.fileno())


def _stored(folder: Folder) -> bytes:
    path = folder.root / CORRECTIONS
    try:
        return path.read_bytes().removeprefix(codecs.BOM_UTF8)
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def _parsed(data: Json) -> Correction:
    if data.get("format", CORRECTION_FORMAT) > CORRECTION_FORMAT:
        raise InputError(f"it is in format {data['format']}, which needs a newer Shadescan")
    line = Correction(**{each.name: data[each.name] for each in fields(Correction) if each.name in data})
    check_size(line.rows, line.cols)
    line.edits.checked()
    sound = {
        "sha256": isinstance(line.sha256, str),
        "page": isinstance(line.page, int),
        "size": _has_shape(line.size, 2) and min(line.size) > 0,
        "corners": _has_shape(line.corners, 4, 2),
        "verdict": line.verdict in get_args(Verdict),
        "genre": line.genre in (None, *GENRES),
        "label": all(
            key in LABEL_FIELDS and isinstance(text, str | None) for key, text in (line.label or {}).items()
        ),
    }
    if line.verdict == "confirmed":
        puzzle = Puzzle.from_json(line.puzzle)
        sound["puzzle"] = (puzzle.rows, puzzle.cols) == (line.rows, line.cols)
        sound["lattice"] = _has_shape(line.lattice, line.rows + 1, line.cols + 1, 2)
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
