"""From puzzle text, or an earlier report, to findings."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from scanner.errors import NoPuzzleError, UsageError
from scanner.model.corrections import cell_code
from scanner.model.finding import Finding
from scanner.model.options import Corrections, Options
from scanner.model.report import Report
from solver import parse_all, solve
from solver.errors import PuzzleError
from solver.model import Corridor, Puzzle, Status

SPACE = re.compile(r"[\s\ufeff]*")
STILL_UNCERTAIN = "The report was uncertain, and only the picture can settle it: correct that instead."


def read_text(text: str, corridor: Corridor | None) -> list[Finding]:
    """The puzzles in the text, not yet solved. Those of a report keep their corridor, unless one is given."""
    reports = _reports(text)
    if not reports:
        return [Finding(1, Status.TIMEOUT, puzzle, corridor or "borders") for puzzle in parse_all(text)]
    findings = [finding for report in reports for finding in report.puzzles]
    if not findings:
        raise NoPuzzleError(f"The report holds no puzzle. {reports[0].error or ''}".strip())
    return [replace(each, corridor=corridor or each.corridor, lattice=None) for each in findings]


def corrected(finding: Finding, options: Options, corrections: Corrections) -> Finding:
    """A finding of `read_text` with the user's corrections."""
    if options.genre not in (None, finding.puzzle.genre):
        raise UsageError(f"The text holds a {finding.puzzle.genre.title()}; leave out --genre.")
    return _corrected(finding, corrections) if corrections else finding


def settle(finding: Finding, timeout: float) -> Finding:
    """Solve a finding of `read_text`. One that was uncertain stays so."""
    uncertain = finding.status == Status.UNCERTAIN
    result = solve(finding.puzzle, finding.corridor, timeout)
    return replace(
        finding,
        status=Status.UNCERTAIN if uncertain else result.status,
        solution=result.solution,
        forced=result.forced,
        conflict=result.conflict,
        notes=finding.notes if uncertain else (),
    )


def _reports(text: str) -> list[Report]:
    """The reports in JSON text: one, one a line, or items of `puzzles` picked out of one."""
    items = [item for value in _json_values(text) for item in (value if isinstance(value, list) else [value])]
    reports = [item for item in items if isinstance(item, dict) and _is_report(item)]
    if reports and len(reports) < len(items):
        parse_all(text)  # It names the line, if the JSON is broken.
        raise PuzzleError("The text mixes reports with bare puzzles; give them apart.")
    return [Report.from_json(item if "puzzles" in item else {"puzzles": [item]}) for item in reports]


def _is_report(data: dict[str, Any]) -> bool:
    return "clues" not in data and ("puzzles" in data or {"puzzle", "status"} <= data.keys())


def _json_values(text: str) -> Iterator[Any]:
    """Each JSON value in turn, then None if something else follows."""
    position = 0
    while (space := SPACE.match(text, position)) and space.end() < len(text):
        try:
            value, position = json.JSONDecoder().raw_decode(text, space.end())
        except (ValueError, RecursionError):
            yield None
            return
        yield value
        if not isinstance(value, dict | list):
            return


def _corrected(finding: Finding, corrections: Corrections) -> Finding:
    puzzle = finding.puzzle
    for row, col in [*corrections.clues, *corrections.marks, *(edge[2:] for edge in corrections.walls)]:
        if not (0 <= row < puzzle.rows and 0 <= col < puzzle.cols):
            size = f"{puzzle.rows} rows and {puzzle.cols} columns"
            raise UsageError(f"There is no cell {cell_code((row, col))}: the grid has {size}.")
    answered = {*corrections.clues, *corrections.walls}
    marks = finding.marks or ("." * puzzle.cols,) * puzzle.rows
    marks = tuple(
        "".join(corrections.marks.get((r, c), mark) for c, mark in enumerate(row))
        for r, row in enumerate(marks)
    )
    return replace(
        finding,
        puzzle=_corrected_puzzle(puzzle, corrections),
        doubts=tuple(doubt for doubt in finding.doubts if (doubt.cell or doubt.edge) not in answered),
        repairs=tuple(doubt for doubt in finding.repairs if (doubt.cell or doubt.edge) not in answered),
        notes=(STILL_UNCERTAIN,) if answered else finding.notes,
        marks=marks if corrections.marks else finding.marks,
        unsure_marks=tuple(cell for cell in finding.unsure_marks if cell not in corrections.marks),
    )


def _corrected_puzzle(puzzle: Puzzle, corrections: Corrections) -> Puzzle:
    clues = [
        [corrections.clues.get((r, c), clue) for c, clue in enumerate(row)]
        for r, row in enumerate(puzzle.clues)
    ]
    walls = [edge for edge in puzzle.walls | corrections.walls.keys() if corrections.walls.get(edge, True)]
    try:
        return Puzzle.from_walls(puzzle.genre, clues, walls)
    except PuzzleError as error:
        raise UsageError(f"The corrections do not leave a puzzle. {error}") from error
