"""Typed puzzles: from puzzle text, or an earlier report, to findings."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

import solver
from scanner.errors import NoPuzzleError, UsageError
from scanner.model.corrections import Corrections, checked_corrections
from scanner.model.finding import Finding
from scanner.model.notes import Note, NoteKind
from scanner.model.options import Options
from scanner.model.report import Report
from solver.errors import PuzzleError
from solver.model import MAX_CLUE, Corridor, Puzzle, Status

if TYPE_CHECKING:
    from solver.formats.entry import Entry

SPACE = re.compile(r"[\s\ufeff]*")

#: A bare puzzle, one with the marks typed beside it, or an item of an earlier report.
TypedPuzzle: TypeAlias = "Puzzle | Entry | Finding"


def read_text(text: str, corridor: Corridor | None, needs_marks: bool = False) -> list[TypedPuzzle]:
    """The puzzles in the text, with any marks. Those of a report keep their corridor, unless one is given.

    Marks that cannot be read are an error only for a caller that `needs_marks`.
    """
    from solver.formats import read_all  # Late, as a picture needs none of the formats.

    puzzles = solver.parse_all(text)  # First, as it refuses junk quickly and names the line of a fault.
    reports = _reports(text)
    if not reports:
        try:
            return [*read_all(text)]
        except PuzzleError:
            if needs_marks:
                raise
            return [*puzzles]
    findings = [finding for report in reports for finding in report.puzzles]
    if not findings:
        raise NoPuzzleError(f"The report holds no puzzle. {reports[0].error or ''}".strip())
    return [replace(each, corridor=corridor or each.corridor, lattice=None) for each in findings]


def corrected_puzzle(typed: TypedPuzzle, options: Options, corrections: Corrections) -> Puzzle:
    """The puzzle with the user's clues and walls, without any search."""
    return _corrected(typed, options, corrections)[0]


def corrected_marks(typed: TypedPuzzle, corrections: Corrections) -> tuple[str, ...] | None:
    """The marks of the text with the user's corrections, or None where there are neither."""
    marks = None if isinstance(typed, Puzzle) else typed.marks
    if not corrections.marks:
        return marks
    puzzle = typed if isinstance(typed, Puzzle) else typed.puzzle
    return tuple(
        "".join(corrections.marks.get((r, c), mark) for c, mark in enumerate(row))
        for r, row in enumerate(marks or ["." * puzzle.cols] * puzzle.rows)
    )


def solve_typed(typed: TypedPuzzle, options: Options, corrections: Corrections) -> Finding:
    """Correct and solve the puzzle. One that a report called uncertain stays so."""
    puzzle, corrections = _corrected(typed, options, corrections)
    corridor = typed.corridor if isinstance(typed, Finding) else options.corridor
    result = solver.solve(puzzle, corridor, options.timeout)
    earlier = typed if isinstance(typed, Finding) else Finding(1, result.status, puzzle, corridor)
    uncertain, settled = earlier.status == Status.UNCERTAIN, {*corrections.clues, *corrections.walls}
    notes = (Note(NoteKind.STILL_UNCERTAIN),) if settled else earlier.notes
    return replace(
        earlier,
        status=Status.UNCERTAIN if uncertain else result.status,
        puzzle=puzzle,
        solution=result.solution,
        forced=result.forced,
        conflict=result.conflict,
        doubts=tuple(doubt for doubt in earlier.doubts if (doubt.cell or doubt.edge) not in settled),
        repairs=tuple(doubt for doubt in earlier.repairs if (doubt.cell or doubt.edge) not in settled),
        notes=notes if uncertain else (),
        marks=corrected_marks(typed, corrections),
        unsure_marks=tuple(cell for cell in earlier.unsure_marks if cell not in corrections.marks),
    )


def _corrected(typed: TypedPuzzle, options: Options, corrections: Corrections) -> tuple[Puzzle, Corrections]:
    """The corrected puzzle, and the corrections as checked."""
    puzzle = typed if isinstance(typed, Puzzle) else typed.puzzle
    if options.genre not in (None, puzzle.genre):
        raise UsageError(f"The text holds a {puzzle.genre.title()}; leave out --genre.")
    if not corrections:
        return puzzle, corrections
    corrections = checked_corrections(corrections, puzzle.rows, puzzle.cols, puzzle.genre, MAX_CLUE)
    clues = [
        [corrections.clues.get((r, c), clue) for c, clue in enumerate(row)]
        for r, row in enumerate(puzzle.clues)
    ]
    walls = [edge for edge in puzzle.walls | corrections.walls.keys() if corrections.walls.get(edge, True)]
    try:
        return Puzzle.from_walls(puzzle.genre, clues, walls, puzzle.letter_a), corrections
    except PuzzleError as error:
        raise UsageError(f"The corrections do not leave a puzzle. {error}") from error


def _reports(text: str) -> list[Report]:
    """The reports in JSON text: one, one a line, or items of `puzzles` picked out of one."""
    items = [item for value in _json_values(text) for item in (value if isinstance(value, list) else [value])]
    reports = [item for item in items if isinstance(item, dict) and _is_report(item)]
    if reports and len(reports) < len(items):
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
