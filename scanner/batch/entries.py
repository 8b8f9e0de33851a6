"""An entry: the little that the lists of a collection need to know of one grid."""

from dataclasses import dataclass
from pathlib import PurePath

from scanner.batch.records import (
    AnswerRecord,
    FileRecord,
    GridRecord,
    Json,
    Outcome,
    PageRecord,
    decoded,
    encoded,
    fingerprint,
)
from scanner.batch.tally import SHORT
from scanner.model.label import Label
from scanner.model.notes import Note, Skip, cell_code, printed_answer_note

RATINGS = ("easy", "medium", "hard", "expert")  # as `solver.rate` gives them
GROUPS = ("differs", "error", *SHORT, "solved", "no grid", "skipped", "rejected")  # the most urgent first
DRAWN = ("status", "puzzle", "solution", "forced", "conflict")  # of a finding


@dataclass(slots=True)
class Entry:
    """One grid as one file shows it. Copies of a file each have an entry, with the same `id`."""

    file: FileRecord
    page: int
    id: str
    shows: str  # changes with what is drawn of it
    lines: int
    caption: str | None
    label: Label
    genre: str | None
    rows: int
    cols: int
    status: str  # the puzzle's, or else "skipped" or "rejected"
    verdict: str | None
    rating: str | None
    identity: str | None  # None where the grid is no puzzle of the collection
    is_answer: bool
    hidden: str | None  # a cell whose clue is not known
    repaired: bool
    crop: str | None
    duplicate_of: str | None
    printed: AnswerRecord | None
    answer_to: str | None

    @classmethod
    def from_json(cls, file: FileRecord, page: int, data: Json) -> "Entry":
        printed = data["printed"] and AnswerRecord.from_json(data["printed"])
        return decoded(cls, data, file=file, page=page, label=Label(**data["label"]), printed=printed)

    @property
    def stamp(self) -> str:
        """Changes whenever the grid is read otherwise, or anything is said of it."""
        return f"{self.shows}-{self.lines}"

    @property
    def size(self) -> str:
        return f"{self.rows}x{self.cols}"

    @property
    def title(self) -> str:
        return f"{(self.genre or 'grid').title()} {self.size}"

    @property
    def group(self) -> str:
        """One of GROUPS."""
        differs = self.printed and self.printed.agrees is False and self.identity
        return "differs" if differs and self.verdict != "confirmed" else self.status

    @property
    def needs_look(self) -> bool:
        """A misprint that the user has confirmed is settled."""
        return self.group in ("differs", "uncertain") or (self.group in SHORT and self.verdict != "confirmed")

    @property
    def urgency(self) -> tuple[int, bool]:
        return GROUPS.index(self.group), not self.repaired

    def printed_remarks(self) -> list[str]:
        """What its printed answer says, if it has one."""
        if not (printed := self.printed):
            return []
        names = [f"page {printed.page}"] * printed.paged
        names += [PurePath(printed.source).name] * (printed.source != self.file.source)
        return [
            printed_answer_note(" of ".join(names) or "the same page", printed.agrees, printed.differences)
        ]

    def facts(self) -> Json:
        """What it is searched and sorted by."""
        label = self.label
        words = [self.file.public_source, self.caption, self.genre, label.author, label.difficulty]
        words += [self.verdict, self.rating, self.duplicate_of and "duplicate"]
        facts = label.to_json() | {
            "id": self.id,
            "page": self.page,
            "size": self.size,
            "cells": self.rows * self.cols,
            "rating": self.rating or None,
            "rank": RATINGS.index(self.rating) if self.rating in RATINGS else None,
            "text": " ".join(filter(None, words)),
        }
        return {name: value for name, value in facts.items() if value is not None}


def entry_of(file: FileRecord, page: int, grid: GridRecord, outcome: Outcome) -> Entry:
    return decoded(Entry, _summary(grid, outcome), file=file, page=page, label=Label(**grid.label or {}))


def listing_of(page: PageRecord) -> str:
    """All that the lists need of a page, as JSON."""
    entries = [_summary(grid, grid.outcome) for grid in page.grids if grid.outcome]
    return encoded({"thumbnail": page.thumbnail, "entries": entries})


def _summary(grid: GridRecord, outcome: Outcome) -> Json:
    finding, sighting = outcome.finding or {}, outcome.sighting
    clues = finding["puzzle"]["clues"] if finding else []
    hidden = (cell_code((r, c)) for r, row in enumerate(clues) for c, clue in enumerate(row) if clue == "?")
    shared = ("id", "lines", "caption", "status", "verdict", "rating", "duplicate_of", "printed", "answer_to")
    return {name: getattr(grid, name) for name in shared} | {
        "shows": _shown_by(outcome),
        "label": grid.label or {},
        "genre": finding["puzzle"]["genre"] if finding else None,
        "rows": sighting.rows,
        "cols": sighting.cols,
        "identity": outcome.identity if grid.puzzle else None,
        "is_answer": outcome.sketch is not None,
        "hidden": next(hidden, None),
        "repaired": bool(finding.get("repairs")),
        "crop": sighting.crop,
    }


def _shown_by(outcome: Outcome) -> str:
    finding = outcome.finding or {}
    return fingerprint([outcome.sighting.corners, *map(finding.get, DRAWN), len(finding.get("doubts", ()))])


def stamp_of_grid(grid: GridRecord, outcome: Outcome) -> str:
    """The `stamp` of its entry."""
    return f"{_shown_by(outcome)}-{grid.lines}"


def remarks_of(grid: GridRecord) -> list[str]:
    return grid.outcome.remarks if grid.outcome and grid.verdict != "rejected" else [Note(Skip.REJECTED)]
