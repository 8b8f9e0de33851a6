"""The report: all that was found in one input, and its JSON in both directions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from scanner.errors import UsageError
from scanner.model.corrections import Corrections
from scanner.model.finding import Doubt, Finding, PrintedAnswer, Skipped
from scanner.model.label import Label
from scanner.model.lattice import Lattice
from scanner.model.notes import Skip
from solver.errors import PuzzleError
from solver.model import Cell, Puzzle, Status, check_format, quoted

REPORT_FORMAT = 1


@dataclass(frozen=True)
class PageSize:
    """A page that was read, with the size in pixels that its lattices refer to."""

    page: int
    width: int
    height: int


@dataclass(frozen=True)
class Report:
    """`puzzles` are in reading order. Text input has no `pages`. `error` is a sentence, on failure."""

    source: str | None
    pages: tuple[PageSize, ...] = ()
    puzzles: tuple[Finding, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    error: str | None = None

    def __post_init__(self) -> None:
        """Tell each finding the size that its lattice refers to, so that it can be drawn on a resized copy."""
        sizes = {page.page: (page.width, page.height) for page in self.pages}
        sized = tuple(replace(each, page_size=sizes.get(each.page, each.page_size)) for each in self.puzzles)
        object.__setattr__(self, "puzzles", sized)

    def to_json(self) -> dict[str, Any]:
        """The report as `solve --json` prints it."""
        return {
            "format": REPORT_FORMAT,
            "source": self.source,
            "error": self.error,
            "pages": [vars(page).copy() for page in self.pages],
            "puzzles": [finding_to_json(finding) for finding in self.puzzles],
            "skipped": [skipped_to_json(grid) for grid in self.skipped],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Report:
        """The reverse of `to_json`. Raises PuzzleError for anything else."""
        try:
            check_format(data)
            return cls(
                source=data.get("source"),
                pages=tuple(PageSize(p["page"], p["width"], p["height"]) for p in data.get("pages") or ()),
                puzzles=tuple(map(finding_from_json, data["puzzles"])),
                skipped=tuple(map(_skipped_from_json, data.get("skipped") or ())),
                error=data.get("error"),
            )
        except KeyError as error:
            raise PuzzleError(f'The report is malformed: "{error.args[0]}" is missing.') from error
        except (AttributeError, OverflowError, TypeError, ValueError, UsageError) as error:
            raise PuzzleError(f"The report is malformed: {str(error).rstrip('.')}.") from error


def finding_to_json(finding: Finding) -> dict[str, Any]:
    """An item of a report's `puzzles`."""
    return {
        "page": finding.page,
        "status": str(finding.status),
        "puzzle": finding.puzzle.to_json(),
        "corridor": finding.corridor,
        "solution": None if finding.solution is None else list(finding.solution),
        "forced": None if finding.forced is None else list(finding.forced),
        "conflict": None if finding.conflict is None else [list(cell) for cell in finding.conflict],
        "url": finding.url,
        "caption": finding.caption,
        "label": finding.label and finding.label.to_json(),
        "printed_answer": finding.printed_answer and _printed_to_json(finding.printed_answer),
        "notes": [*map(str, finding.notes)],
        "flawed": finding.flawed,
        "engines": list(finding.engines),
        "repairs": [_doubt_to_json(doubt) for doubt in finding.repairs],
        "doubts": [_doubt_to_json(doubt) for doubt in finding.doubts],
        "lattice": None if finding.lattice is None else _points(finding.lattice.crossings),
        "confidence": None if finding.confidence is None else round(finding.confidence, 4),
        "corrections": finding.corrections.to_json(),
    }


def finding_from_json(data: Mapping[str, Any]) -> Finding:
    """The reverse of `finding_to_json`, with the `marks` that `hint` and `check` add."""
    puzzle = Puzzle.from_json(data["puzzle"])
    corridor: Any = data.get("corridor") or "borders"
    if corridor not in ("borders", "rooms"):
        raise ValueError(f"the corridor is {quoted(corridor)}")
    conflict, caption = data.get("conflict"), data.get("caption")
    return Finding(
        page=int(data.get("page", 1)),
        status=Status(data["status"]),
        puzzle=puzzle,
        corridor=corridor,
        solution=_rows(data.get("solution"), puzzle),
        forced=_rows(data.get("forced"), puzzle),
        conflict=None if conflict is None else tuple(_cell(cell, puzzle) for cell in conflict),
        lattice=_lattice(data.get("lattice"), puzzle),
        engines=tuple(map(str, data.get("engines") or ())),
        repairs=tuple(_doubt_from_json(doubt, puzzle) for doubt in data.get("repairs") or ()),
        doubts=tuple(_doubt_from_json(doubt, puzzle) for doubt in data.get("doubts") or ()),
        flawed=bool(data.get("flawed")),
        notes=tuple(map(str, data.get("notes") or ())),
        caption=None if caption is None else str(caption),
        marks=_rows(data.get("marks"), puzzle),
        unsure_marks=tuple(_cell(cell, puzzle) for cell in data.get("unsure_marks") or ()),
        label=Label.from_json(data["label"]) if data.get("label") else None,
        printed_answer=_printed_from_json(data.get("printed_answer"), puzzle),
        confidence=None if data.get("confidence") is None else float(data["confidence"]),
        corrections=Corrections.from_json(data.get("corrections") or {}),
    )


def skipped_to_json(grid: Skipped) -> dict[str, Any]:
    """An item of a report's `skipped`."""
    kind = grid.kind.name.lower() if grid.kind else None
    return {"page": grid.page, "reason": str(grid.reason), "kind": kind, "corners": _points(grid.corners)}


def _points(points: object) -> Any:
    return np.asarray(points, float).round(1).tolist()


def _skipped_from_json(data: Mapping[str, Any]) -> Skipped:
    kind = Skip.__members__.get(str(data.get("kind")).upper())
    return Skipped(int(data["page"]), str(data["reason"]), _corners(data["corners"]), kind=kind)


def _corners(data: Iterable[Iterable[float]]) -> tuple[tuple[float, float], ...]:
    return tuple((float(x), float(y)) for x, y in data)


def _printed_to_json(answer: PrintedAnswer) -> dict[str, Any]:
    return vars(answer) | {
        "corners": _points(answer.corners),
        "differences": [*map(list, answer.differences)],
    }


def _printed_from_json(data: Mapping[str, Any] | None, puzzle: Puzzle) -> PrintedAnswer | None:
    if data is None:
        return None
    differences = tuple(_cell(cell, puzzle) for cell in data.get("differences") or ())
    return PrintedAnswer(
        data.get("source"), int(data["page"]), _corners(data["corners"]), data.get("agrees"), differences
    )


def _doubt_to_json(doubt: Doubt) -> dict[str, Any]:
    place = {"edge": list(doubt.edge)} if doubt.edge else {"cell": list(doubt.cell or ())}
    return {**place, "seen": doubt.seen, "used": doubt.used, "probability": round(doubt.probability, 4)}


def _doubt_from_json(data: Mapping[str, Any], puzzle: Puzzle) -> Doubt:
    edge = data.get("edge")
    return Doubt(
        cell=None if edge else _cell(data["cell"], puzzle),
        edge=(*_cell(edge[:2], puzzle), *_cell(edge[2:], puzzle)) if edge else None,
        seen=data.get("seen"),
        used=data.get("used"),
        probability=float(data["probability"]),
    )


def _cell(data: Iterable[int], puzzle: Puzzle) -> Cell:
    row, col = map(int, data)
    if not (0 <= row < puzzle.rows and 0 <= col < puzzle.cols):
        raise ValueError(f"the cell {quoted(data)} is outside the grid")
    return row, col


def _rows(data: Iterable[str] | None, puzzle: Puzzle) -> tuple[str, ...] | None:
    if data is None:
        return None
    rows = tuple(data)
    if len(rows) != puzzle.rows or any(len(row) != puzzle.cols or row.strip("#o.") for row in rows):
        raise ValueError(f"{quoted(data)} is not {puzzle.rows} rows of {puzzle.cols} of '#', 'o' and '.'")
    return rows


def _lattice(data: object, puzzle: Puzzle) -> Lattice | None:
    if data is None:
        return None
    crossings = np.array(data, float)
    if crossings.shape != (puzzle.rows + 1, puzzle.cols + 1, 2) or not np.isfinite(crossings).all():
        raise ValueError("the lattice does not fit the puzzle")
    return Lattice(crossings)
