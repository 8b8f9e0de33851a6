"""Typed puzzles: from puzzle text, or an earlier report, to findings."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

import solver
from scanner.errors import NoPuzzleError, UsageError
from scanner.interpret.slips import doubted
from scanner.model.corrections import Corrections
from scanner.model.finding import Doubt, Finding
from scanner.model.notes import Note, NoteKind
from scanner.model.options import Options
from scanner.model.report import Report
from solver.errors import PuzzleError
from solver.model import HAS_ROOMS, Corridor, Puzzle, Status

if TYPE_CHECKING:
    from solver.formats.marked import MarkedPuzzle

SPACE = re.compile(r"[\s\ufeff]*")

#: A bare puzzle, one with the marks typed beside it, or an item of an earlier report.
TypedPuzzle: TypeAlias = "Puzzle | MarkedPuzzle | Finding"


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


def puzzle_of(typed: TypedPuzzle) -> Puzzle:
    return typed if isinstance(typed, Puzzle) else typed.puzzle


def corrected_puzzle(typed: TypedPuzzle, options: Options, corrections: Corrections) -> Puzzle:
    """The puzzle with the user's clues and walls, without any search."""
    puzzle, spare = _corrected(typed, options, corrections)
    if spare:
        raise UsageError(f"The corrections do not leave a puzzle. {Note(NoteKind.SECOND_NUMBER)}")
    return puzzle


def corrected_marks(typed: TypedPuzzle, corrections: Corrections) -> tuple[str, ...] | None:
    """The marks of the text with the user's corrections, or None where there are neither."""
    marks = None if isinstance(typed, Puzzle) or corrections.puzzle else typed.marks
    if not corrections.marks:
        return marks
    puzzle = corrections.puzzle or puzzle_of(typed)
    return tuple(
        "".join(corrections.marks.get((r, c), mark) for c, mark in enumerate(row))
        for r, row in enumerate(marks or ["." * puzzle.cols] * puzzle.rows)
    )


def solve_typed(typed: TypedPuzzle, options: Options, corrections: Corrections) -> Finding:
    """Correct and solve the puzzle. An uncertain finding stays so, until the user vouches for it."""
    puzzle, spare = _corrected(typed, options, corrections)
    corridor = corrections.corridor or (typed.corridor if isinstance(typed, Finding) else options.corridor)
    result = solver.solve(puzzle, corridor, options.timeout)
    earlier = typed if isinstance(typed, Finding) else Finding(1, result.status, puzzle)
    vouched, settled = corrections.vouches, {*corrections.clues, *corrections.walls}
    uncertain = earlier.status == Status.UNCERTAIN and not vouched
    doubts, repairs = (
        tuple(doubt for doubt in each if not vouched and (doubt.cell or doubt.edge) not in settled)
        for each in (earlier.doubts, earlier.repairs)
    )
    notes = (Note(NoteKind.STILL_UNCERTAIN),) if settled else earlier.notes
    found = replace(
        earlier,
        status=Status.UNCERTAIN if uncertain else result.status,
        puzzle=puzzle,
        corridor=corridor,
        solution=result.solution,
        forced=result.forced,
        conflict=result.conflict,
        doubts=doubts,
        repairs=repairs,
        flawed=earlier.flawed and uncertain,
        notes=notes if uncertain else (),
        marks=corrected_marks(typed, corrections),
        unsure_marks=tuple(cell for cell in earlier.unsure_marks if cell not in corrections.marks),
        printed_answer=earlier.printed_answer if result.solution == earlier.solution else None,
        confidence=1.0 if vouched and earlier.confidence is not None else earlier.confidence,
    )
    found = doubted(found, spare, Note(NoteKind.SECOND_NUMBER))
    if not corrections.confirm:
        drawn = [edge for edge in puzzle.inner_walls if edge in corrections.walls]
        unfinished = (Doubt(None, edge, "wall", "wall", 1.0) for edge in drawn)
        return doubted(found, unfinished, Note(NoteKind.DANGLING_WALL))
    # In a text, "?" is a clue like any other. In a picture, it is one that could not be seen.
    hidden = [(r, c) for r, row in enumerate(puzzle.clues) for c, clue in enumerate(row) if clue == "?"]
    if hidden and earlier.status == Status.UNCERTAIN:
        unknown = (Doubt(cell, None, "?", "?", 1.0) for cell in hidden)
        return doubted(found, unknown, Note(NoteKind.STILL_HIDDEN, cells=hidden))
    return found


def _corrected(typed: TypedPuzzle, options: Options, corrections: Corrections) -> tuple[Puzzle, list[Doubt]]:
    """The corrected puzzle, and the numbers that it leaves out because their room has one already."""
    puzzle = corrections.puzzle or puzzle_of(typed)
    genre = corrections.genre or puzzle.genre
    if options.genre not in (None, genre) and not corrections.puzzle:
        raise UsageError(f"The text holds a {genre.title()}; leave out --genre.")
    corrections.check_fit(puzzle.rows, puzzle.cols, genre)
    if not (corrections.clues or corrections.walls) and genre == puzzle.genre:
        return puzzle, []
    given = corrections.in_numbers(puzzle).clues
    clues: list[list[Any]] = [
        [given.get((r, c), clue) for c, clue in enumerate(row)] for r, row in enumerate(puzzle.clues)
    ]
    if not HAS_ROOMS[genre]:
        return Puzzle.from_walls(genre, clues, (), puzzle.letter_a), []
    walls = [edge for edge in puzzle.walls | corrections.walls.keys() if corrections.walls.get(edge, True)]
    spare = []
    for room in Puzzle.from_walls(genre, [[None] * puzzle.cols] * puzzle.rows, walls).room_cells:
        for r, c in [(r, c) for r, c in room if isinstance(clues[r][c], int)][1:]:
            spare.append(Doubt((r, c), None, clues[r][c], clues[r][c], 1.0))
            clues[r][c] = None
    return Puzzle.from_walls(genre, clues, walls), spare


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
