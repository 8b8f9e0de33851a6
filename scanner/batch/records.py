"""What a batch remembers between runs: one record for each input file, and one for each page."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from scanner.match.turns import identity
from solver.model import Puzzle

FOLDER_FORMAT = 1
RECORD_REVISION = 2  # raised when records come to hold more, so that a batch reads its files again
ID_DIGITS = 12  # of a file's SHA-256, in the IDs of its grids

Json = dict[str, Any]
Verdict = Literal["edited", "confirmed", "rejected"]


@dataclass(frozen=True)
class Failure:
    """Why a file or a page gave nothing. A `lasting` one lies in the content, and is not tried again."""

    message: str
    lasting: bool = False


@dataclass(frozen=True)
class Grid:
    """One grid of a page. `finding` and `skipped` are as in a report; a rejected puzzle has both."""

    id: str
    rows: int
    cols: int
    corners: list[list[float]]
    caption: str | None
    finding: Json | None
    skipped: Json | None
    verdict: Verdict | None  # the user's latest word on it
    remarks: list[str]
    crop: str  # this and `transcription` are paths within the folder
    transcription: str | None
    identity: str | None = None  # equal for two printings of one puzzle
    label: Json | None = None
    rating: str | None = None
    sketch: Json | None = None  # of a printed answer
    surroundings: str | None = None  # a picture with its headings, where they were read

    @classmethod
    def from_json(cls, data: Json) -> "Grid":
        if data.pop(
            "fingerprint", None
        ):  # The first release's, which told a turned reprint from its original.
            data["identity"] = identity(Puzzle.from_json(data["finding"]["puzzle"]))
        return cls(**data)

    @property
    def puzzle(self) -> Json | None:
        """The finding, if it counts as a puzzle of the collection."""
        return None if self.skipped else self.finding

    @property
    def status(self) -> str:
        """The puzzle's status, or else "rejected" or "skipped"."""
        if self.puzzle:
            return str(self.puzzle["status"])
        return "rejected" if self.verdict == "rejected" else "skipped"

    @property
    def pictures(self) -> list[str]:
        return [path for path in (self.crop, self.transcription, self.surroundings) if path]

    @property
    def extras(self) -> Json:
        """What its puzzle file holds besides the puzzle."""
        return {key: value for key, value in (("label", self.label), ("rating", self.rating)) if value}


@dataclass(frozen=True)
class PageRecord:
    """One page of one content under one set of options. Copies of a file, and a renamed file, share it."""

    page: int
    corrections: str  # the fingerprint of those that it was read with
    width: int = 0
    height: int = 0
    grids: tuple[Grid, ...] = ()
    stale: tuple[str, ...] = ()  # a sentence for each correction that no longer fits
    failure: Failure | None = None
    thumbnail: str | None = None  # of a page with no grid

    @property
    def pictures(self) -> list[str]:
        return [self.thumbnail] if self.thumbnail else [path for grid in self.grids for path in grid.pictures]

    @classmethod
    def from_json(cls, data: Json) -> "PageRecord":
        grids, failure = tuple(map(Grid.from_json, data["grids"])), data["failure"]
        parts: Json = {
            "grids": grids,
            "stale": tuple(data["stale"]),
            "failure": failure and Failure(**failure),
        }
        return cls(**(data | parts))


@dataclass(frozen=True)
class Survey:
    """What a file is, before any page is read."""

    stamp: list[int] | None = None  # as `stamp_of` gave it, before the file was opened
    sha256: str | None = None
    page_count: int = 0
    paged: bool = False
    suffix: str = ""  # of its overlay
    failure: Failure | None = None


@dataclass(frozen=True)
class Recipe:
    """How a file is read: the fields of `Options`, the release, and the chosen pages of a PDF or TIFF."""

    options: Json
    version: str
    pages: list[int] | None = None


@dataclass(frozen=True)
class FileRecord:
    """One input file."""

    path: str  # absolute, with links resolved
    source: str  # as the user reached it
    name: str  # its place in the trees that mirror the input
    recipe: Recipe
    survey: Survey
    delivered: str | None = None  # the fingerprint of what its overlay and puzzle files show
    failure: Failure | None = None  # to write those

    @classmethod
    def from_json(cls, data: Json) -> "FileRecord":
        survey, failure = data["survey"], data["failure"]
        parts: Json = {
            "recipe": Recipe(**data["recipe"]),
            "survey": Survey(**(survey | {"failure": survey["failure"] and Failure(**survey["failure"])})),
            "failure": failure and Failure(**failure),
        }
        return cls(**(data | parts))

    def page_keys(self) -> dict[int, str]:
        """The name of each chosen page's record, by page number."""
        content = fingerprint([self.survey.sha256, self.recipe.options, self.recipe.version])
        count, chosen = self.survey.page_count, self.recipe.pages
        numbers = chosen if chosen and self.survey.paged else range(1, count + 1)
        return {number: f"{content}-{number}" for number in numbers if number <= count}

    def grid_id(self, page: int, number: int) -> str:
        """The ID of a page's grid, which counts from 1 in reading order, skipped grids included."""
        return f"{(self.survey.sha256 or '')[:ID_DIGITS]}-{page}-{number}"


def fingerprint(value: object) -> str:
    """Twenty hex digits that stand for bytes, or for anything that JSON can hold."""
    data = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
    return hashlib.sha256(data).hexdigest()[:20]


def stamp_of(path: str | os.PathLike[str]) -> list[int] | None:
    """What changes whenever the file does, even under a copy that keeps its date. None if it is not there."""
    try:
        facts = Path(path).stat()
    except OSError:
        return None
    return [facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns]
