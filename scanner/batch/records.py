"""What a collection stores: a record for each input file, and one for each page, with its grids.

Pictures and readings are stored apart, and a record gives their names. Positions are (x, y) on the page.
"""

import hashlib
import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeVar

from scanner.match.turns import Turn
from solver.model import Cell

ID_DIGITS = 12  # of a file's SHA-256, in the IDs of its grids
FAR_REACHING = re.compile(r"^([/\\]|\w:)|(^|[/\\])\.\.[/\\]")  # a path that is absolute, or goes up

T = TypeVar("T")
Json = dict[str, Any]
Verdict = Literal["edited", "confirmed", "rejected"]


@dataclass(frozen=True)
class Failure:
    """Why a file or a page gave nothing. A `lasting` one lies in the content, and is not tried again."""

    message: str
    lasting: bool = False


@dataclass(frozen=True)
class Survey:
    """What a file is, before any page is read."""

    stamp: list[int] | None = None  # as `stamp_of` gave it, before the file was opened
    sha256: str | None = None
    page_count: int = 0
    paged: bool = False
    suffix: str = ""  # of its overlay; typed puzzles have none
    failure: Failure | None = None

    @classmethod
    def from_json(cls, data: Json) -> "Survey":
        return decoded(cls, data, failure=data["failure"] and Failure(**data["failure"]))


@dataclass(frozen=True)
class Overlay:
    """The answers drawn on a file."""

    path: str | None = None  # within the folder
    shows: str = ""  # the fingerprint of the puzzles on it
    rough: bool = False  # it is drawn again when the scan is in reach
    failure: str | None = None  # to draw it


@dataclass(frozen=True)
class FileRecord:
    """One input. Its `name` and its `source` are its own: no other file of the collection has them."""

    name: str  # its place in the trees that mirror the input
    source: str  # as the user reached it
    path: str  # from the collection's folder; empty for typed puzzles
    survey: Survey
    release: str = ""  # that surveyed it
    replaced: bool = False  # other content lies at its path now
    overlay: Overlay = Overlay()

    @classmethod
    def from_json(cls, data: Json) -> "FileRecord":
        return decoded(cls, data, survey=Survey.from_json(data["survey"]), overlay=Overlay(**data["overlay"]))

    @property
    def public_source(self) -> str:
        """Its name for what users pass on, which must not tell where on their computer it lies."""
        return self.name if not self.path or FAR_REACHING.search(self.source) else self.source


@dataclass(frozen=True)
class Sighting:
    """A grid as it was read at one place.

    One that was typed, or comes from a collection in format 1, has the `item` of a report in place of a `reading`.
    `settled` names the corrections that the item already shows, and which only a reading can take back.
    """

    rows: int
    cols: int
    corners: list[list[float]]  # clockwise from its top left; none if it was typed
    crop: str | None = None
    surroundings: str | None = None  # a picture with its headings, where they were read
    reading: str | None = None
    item: Json | None = None
    settled: list[str] = field(default_factory=list)

    @property
    def place(self) -> tuple[object, ...]:
        return self.rows, self.cols, self.corners


@dataclass(frozen=True, slots=True)
class AnswerRecord:
    """A puzzle's printed answer. `turn` lays its crop as the puzzle's, whose cells `differences` names."""

    id: str
    source: str
    public_source: str
    page: int
    paged: bool
    corners: list[list[float]]
    crop: str | None
    turn: Turn
    agrees: bool | None
    differences: list[Cell]

    @classmethod
    def from_json(cls, data: Json) -> "AnswerRecord":
        return decoded(cls, data, turn=Turn(*data["turn"]), differences=[*map(tuple, data["differences"])])

    @property
    def word(self) -> str:
        return {True: "agrees", False: "differs", None: "unclear"}[self.agrees]

    def to_report(self) -> Json:
        """The `printed_answer` of a report."""
        names = ("source", "page", "corners", "agrees", "differences", "id")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True)
class Outcome:
    """A grid under its corrections, but for a rejection and the label. It has a `finding`, or is `skipped`."""

    basis: str  # the fingerprint of all that it was worked out from
    sighting: Sighting
    finding: Json | None  # this and `skipped` are items of a report
    skipped: Json | None
    remarks: list[str]  # all that there is to say, in the words of the command line
    #: The finding's notes, or the reason for skipping, with <name> for each phrase of a Vocabulary.
    notes: list[str]
    identity: str | None = None  # equal for two printings of one puzzle
    sketch: Json | None = None  # of a printed answer


@dataclass(frozen=True)
class GridRecord:
    """One grid. It keeps its `id` for good."""

    id: str
    options: Json  # that it was read with
    found: Sighting | None = None  # by a batch
    placed: list[Sighting] = field(default_factory=list)  # each place that the user gave it, for Undo
    caption: str | None = None
    read_label: Json | None = None
    #: It comes from format 1, whose reader took prose and page numbers for labels.
    doubtful_label: bool = False
    rival: Json | None = None  # another puzzle that an earlier run read there, and also solved
    # What follows from that and the log. A grid whose placing was undone has no outcome, and is not listed.
    outcome: Outcome | None = None
    label: Json | None = None
    verdict: Verdict | None = None
    lines: int = 0  # how many the log has about it
    rating: str | None = None  # empty where the time ran out
    # What follows from the rest of the collection.
    duplicate_of: str | None = None
    printed: AnswerRecord | None = None
    answer_to: str | None = None

    @classmethod
    def from_json(cls, data: Json) -> "GridRecord":
        found, outcome, printed = data["found"], data["outcome"], data["printed"]
        return decoded(
            cls,
            data,
            found=found and Sighting(**found),
            placed=[Sighting(**each) for each in data["placed"]],
            outcome=outcome and decoded(Outcome, outcome, sighting=Sighting(**outcome["sighting"])),
            printed=printed and AnswerRecord.from_json(printed),
        )

    @property
    def sightings(self) -> list[Sighting]:
        return [self.found, *self.placed] if self.found else self.placed

    @property
    def puzzle(self) -> Json | None:
        """The finding, if it counts as a puzzle of the collection."""
        return self.outcome.finding if self.outcome and self.verdict != "rejected" else None

    @property
    def status(self) -> str:
        """The puzzle's status, or why the grid is no puzzle."""
        if self.puzzle:
            return str(self.puzzle["status"])
        return "removed" if not self.outcome else "rejected" if self.verdict == "rejected" else "skipped"

    @property
    def extras(self) -> Json:
        """What its puzzle file holds besides the puzzle."""
        return {key: value for key, value in (("label", self.label), ("rating", self.rating)) if value}


@dataclass(frozen=True)
class PageRecord:
    """One page. Every file that shows it shares it: a copy, a renamed file, and one that was saved again."""

    key: str  # the start of its grids' IDs
    width: int = 0
    height: int = 0
    options: Json = field(default_factory=dict)  # these two of its latest reading
    release: str = ""
    picture: str | None = None  # a copy that stands in for the scan
    thumbnail: str | None = None
    grids: list[GridRecord] = field(default_factory=list)

    @classmethod
    def from_json(cls, data: Json) -> "PageRecord":
        return decoded(cls, data, grids=[*map(GridRecord.from_json, data["grids"])])

    @property
    def blobs(self) -> set[str]:
        """The names of its pictures and readings."""
        sightings = (each for grid in self.grids for each in grid.sightings)
        names = (name for each in sightings for name in (each.crop, each.surroundings, each.reading))
        return {name for name in (self.picture, self.thumbnail, *names) if name}

    def is_read_with(self, options: Json, release: str) -> bool:
        """Whether reading it so would add nothing."""
        if not options["captions"]:
            options = options | {name: self.options.get(name) for name in ("captions", "lang")}
        return (self.options, self.release) == (options, release)


def page_key(sha256: str, number: int) -> str:
    return f"{sha256[:ID_DIGITS]}-{number}"


def page_of(grid_id: str) -> str:
    return grid_id.rpartition("-")[0]


def encoded(value: object) -> str:
    """A record as JSON, in ASCII, which can hold any name that a file has."""
    return json.dumps(
        value, separators=(",", ":"), default=lambda each: {n: getattr(each, n) for n in each.__match_args__}
    )


def decoded(kind: Callable[..., T], data: Json, **parts: object) -> T:
    """A record from its JSON, and from those `parts` that are no plain values."""
    return kind(**(data | parts))


def fingerprint(value: object) -> str:
    """Twenty hex digits that stand for bytes, or for anything that `encoded` takes."""
    return hashlib.sha256(value if isinstance(value, bytes) else encoded(value).encode()).hexdigest()[:20]


def digest_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def stamp_of(path: str | os.PathLike[str]) -> list[int] | None:
    """What changes whenever the file does, even under a copy that keeps its date. None if it is not there."""
    try:
        facts = Path(path).stat()
    except OSError:
        return None
    return [facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns]
