"""Compares what the scanner reports of a picture with the picture's truth."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

import scanner
from solver import Cell, Puzzle, Status

Truth = dict[str, Any]
UNSURE = (Status.UNCERTAIN, Status.TIMEOUT)


def _content(puzzle: Puzzle) -> object:
    """A puzzle apart from which cell of its room holds each clue."""
    if not puzzle.rooms:
        return puzzle
    return puzzle.walls, [
        [puzzle.clues[r][c] for r, c in room if puzzle.clues[r][c] is not None] for room in puzzle.room_cells
    ]


def _views(truth: Truth) -> list[Truth]:
    """The truth, and its other turns where its numbers look the same upside down."""
    if {clue for row in truth["clues"] for clue in row} - {None, 0, 1, 8}:
        return [truth]
    views = []
    for turn in range(4):
        keys = (key for key in ("rooms", "clues", "solution", "marks") if truth.get(key))
        view = {
            key: np.rot90(np.array([list(row) for row in truth[key]], object), turn).tolist() for key in keys
        }
        view |= {key: ["".join(row) for row in view[key]] for key in ("solution", "marks") if key in view}
        views.append(truth | view | {"rows": len(view["clues"]), "cols": len(view["clues"][0])})
    return views


def shown(finding: scanner.Finding, truths: list[Truth]) -> Truth | None:
    """The truth that a finding has transcribed, in the finding's turn."""
    views = (view for truth in truths for view in _views(truth))
    return next(
        (view for view in views if _content(Puzzle.from_json(view)) == _content(finding.puzzle)), None
    )


def _right_where_sure(finding: scanner.Finding, truth: Puzzle) -> bool:
    """Whether an uncertain finding differs from the truth only at the cells and edges that it doubts."""
    read, doubted = finding.puzzle, {doubt.cell or doubt.edge for doubt in finding.doubts}
    if (finding.status, read.genre, read.rows, read.cols) != (
        Status.UNCERTAIN,
        truth.genre,
        truth.rows,
        truth.cols,
    ):
        return False

    def clues(puzzle: Puzzle, cells: Iterable[Cell]) -> list[object]:
        return [puzzle.clues[r][c] for r, c in cells if puzzle.clues[r][c] is not None]

    # A room's number may stand in any of its cells.
    groups = truth.room_cells or [((r, c),) for r in range(truth.rows) for c in range(truth.cols)]
    return doubted.issuperset(read.walls ^ truth.walls) and all(
        clues(read, cells) == clues(truth, cells) for cells in groups if doubted.isdisjoint(cells)
    )


def judge(report: scanner.Report, truths: list[Truth]) -> Counter[str]:
    """The counts for one picture. One without puzzles counts as one, exact if nothing is reported."""
    counts: Counter[str] = Counter(
        puzzles=max(1, len(truths)), exact=not truths and not report.puzzles, empty=not truths
    )
    spoilt = [truth for truth in truths if truth["status"] == Status.UNCERTAIN]
    for finding in report.puzzles:
        if finding.status in UNSURE:
            views = (Puzzle.from_json(view) for truth in spoilt for view in _views(truth))
            counts["exact" if any(_right_where_sure(finding, view) for view in views) else "uncertain"] += 1
            continue
        truth = shown(finding, truths)
        right = (
            truth
            and truth["status"] == finding.status
            and truth["solution"] in (None, list(finding.solution or ()))
        )
        counts["exact" if right else "wrong"] += 1
    counts["missed"] = max(0, len(truths) - len(report.puzzles))
    return counts


def judge_marks(report: scanner.Report, truth: Truth) -> Counter[str]:
    counts: Counter[str] = Counter()
    for finding in report.puzzles:
        view = shown(finding, [truth]) or truth
        slips = {
            (r, c)
            for r, row in enumerate(view["marks"])
            for c, mark in enumerate(row)
            if mark != "." and (mark == "#") != (view["solution"][r][c] == "#")
        }
        check = scanner.check(finding)
        counts["accused"] += not slips.issuperset(check.mistakes)
        counts["excused"] += bool(slips) and check.ok
    return counts
