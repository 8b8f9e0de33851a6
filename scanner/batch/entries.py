"""An entry: the little that the lists of a collection need to know of one grid."""

from dataclasses import dataclass
from pathlib import PurePath

from scanner.batch.folder import overlay_path, puzzle_path
from scanner.batch.records import FileRecord, Grid, Json, fingerprint
from scanner.batch.tally import SHORT
from scanner.match.turns import Turn
from scanner.model.label import Label
from scanner.model.notes import printed_answer_note
from solver.model import Cell

RATINGS = ("easy", "medium", "hard", "expert")  # as `solver.rate` gives them
GROUPS = ("differs", "error", *SHORT, "solved", "no grid", "skipped", "rejected")  # the most urgent first


@dataclass(frozen=True, slots=True)
class Printed:
    """A puzzle's printed answer. `turn` lays its crop as the puzzle's, whose cells `differences` names."""

    id: str
    source: str
    page: int
    paged: bool
    corners: list[list[float]]
    crop: str
    turn: Turn
    agrees: bool | None
    differences: list[Cell]

    @property
    def word(self) -> str:
        return {True: "agrees", False: "differs", None: "unclear"}[self.agrees]

    def to_json(self) -> Json:
        """The `printed_answer` of a report."""
        return {
            name: getattr(self, name) for name in ("source", "page", "corners", "agrees", "differences", "id")
        }


@dataclass(frozen=True, slots=True)
class Entry:
    """Paths are within the folder. `doubts` and `repairs` are as in a report."""

    id: str
    path: str  # this and `key` name the records of its file and its page
    key: str
    stamp: str  # changes when the ID comes to stand for another place or puzzle
    source: str
    page: int
    paged: bool
    caption: str | None
    label: Label
    genre: str | None
    rows: int
    cols: int
    status: str
    verdict: str | None
    rating: str | None
    link: str | None
    identity: str | None
    hidden: list[Cell]  # the clues that are not known
    remarks: list[str]
    doubts: list[Json]
    repairs: list[Json]
    crop: str
    transcription: str | None
    file: str | None  # None where the grid is no puzzle of the collection
    overlay: str | None
    duplicate_of: str | None = None
    printed: Printed | None = None
    answer_to: str | None = None  # the ID of its puzzle, if it is a printed answer

    @property
    def size(self) -> str:
        return f"{self.rows}x{self.cols}"

    @property
    def title(self) -> str:
        return f"{(self.genre or 'grid').title()} {self.size}"

    @property
    def uncertain(self) -> bool:
        """The first release called a confirmed puzzle solved even with an unknown clue."""
        return self.status == "uncertain" or bool(self.hidden and self.verdict == "confirmed")

    @property
    def group(self) -> str:
        """One of GROUPS."""
        if self.file and self.printed and self.printed.agrees is False and self.verdict != "confirmed":
            return "differs"
        return "uncertain" if self.uncertain else self.status

    @property
    def needs_look(self) -> bool:
        """A misprint that the user has confirmed is settled."""
        return self.group in ("differs", "uncertain") or (self.group in SHORT and self.verdict != "confirmed")

    @property
    def urgency(self) -> tuple[int, bool]:
        return GROUPS.index(self.group), not self.repairs

    def all_remarks(self) -> list[str]:
        """With what its printed answer says."""
        if not (printed := self.printed):
            return self.remarks
        names = [f"page {printed.page}"] * printed.paged + [PurePath(printed.source).name] * (
            printed.source != self.source
        )
        note = printed_answer_note(" of ".join(names) or "the same page", printed.agrees, printed.differences)
        return [*self.remarks, note]

    def facts(self) -> Json:
        """What it is searched and sorted by."""
        words = (
            self.source,
            self.caption,
            self.genre,
            self.label.author,
            self.label.difficulty,
            self.verdict,
        )
        return self.label.to_json() | {
            "id": self.id,
            "page": self.page,
            "size": self.size,
            "cells": self.rows * self.cols,
            "rating": self.rating,
            "rank": RATINGS.index(self.rating) if self.rating in RATINGS else None,
            "text": " ".join(filter(None, [*words, self.rating, self.duplicate_of and "duplicate"])),
        }


def entry_of(file: FileRecord, key: str, page: int, grid: Grid) -> Entry:
    puzzle = grid.puzzle or {}
    clues = puzzle["puzzle"]["clues"] if puzzle else []
    return Entry(
        id=grid.id,
        path=file.path,
        key=key,
        stamp=fingerprint([grid.corners, grid.identity]),
        source=file.source,
        page=page,
        paged=file.survey.paged,
        caption=grid.caption,
        label=Label.from_json(grid.label or {}),
        genre=grid.finding["puzzle"]["genre"] if grid.finding else None,
        rows=grid.rows,
        cols=grid.cols,
        status=grid.status,
        verdict=grid.verdict,
        rating=grid.rating,
        link=puzzle.get("url"),
        identity=grid.identity if puzzle else None,
        hidden=[(r, c) for r, row in enumerate(clues) for c, clue in enumerate(row) if clue == "?"],
        remarks=grid.remarks,
        doubts=puzzle.get("doubts", []),
        repairs=puzzle.get("repairs", []),
        crop=grid.crop,
        transcription=grid.transcription,
        file=puzzle_path(file, grid) if puzzle else None,
        overlay=overlay_path(file) if puzzle and file.delivered else None,
    )
