"""The shapes of clues and walls that the picture itself does not show: the user's corrections, or a typed puzzle."""

from collections.abc import Iterator, Sequence

from scanner.draw.palette import CORRECTION, FAINT, INK, PENCIL, WHITE, Colour
from scanner.draw.shapes import Pen, Shape
from scanner.model.finding import Finding
from solver.letters import symbol_of
from solver.model import Cell, Edge, Puzzle

THIN, THICK, COVER = 0.012, 0.05, 0.09  # cells: half the width of a line, of a wall, and of what hides a wall
NUMBER = 0.56  # cells: the size of its font


def corrections_on_photo(pen: Pen, finding: Finding) -> Iterator[Shape]:
    """Each corrected clue and edge, over what is printed there, so that the answer agrees with the picture."""
    said = finding.corrections
    for cell, clue in said.clues.items():
        yield from (
            pen.fill(cell, WHITE),
            *_clue(pen, cell, symbol_of(clue, finding.puzzle.letter_a), CORRECTION),
        )
    walls = said.walls if finding.puzzle.rooms else {}
    for ends in (_ends(edge) for edge, wall in walls.items() if not wall):
        yield from (pen.line(*ends, COVER, WHITE), pen.line(*ends, THIN, CORRECTION))
    yield from (pen.line(*_ends(edge), THICK, CORRECTION) for edge, wall in walls.items() if wall)


def whole_grid(pen: Pen, puzzle: Puzzle, marks: Sequence[str] | None) -> Iterator[Shape]:
    """The puzzle, for a blank page."""
    rows, cols = puzzle.rows, puzzle.cols
    for r, row in enumerate(marks or ()):
        yield from (
            (pen.fill if mark == "#" else pen.dot)((r, c), PENCIL)
            for c, mark in enumerate(row)
            if mark != "."
        )
    yield from (pen.line(r, 0, r, cols, THIN, FAINT) for r in range(1, rows))
    yield from (pen.line(0, c, rows, c, THIN, FAINT) for c in range(1, cols))
    frame = [(0, 0, 0, cols), (0, 0, rows, 0), (rows, 0, rows, cols), (0, cols, rows, cols)]
    yield from (pen.line(*ends, THICK, INK) for ends in (*frame, *map(_ends, puzzle.walls)))
    for r, clues in enumerate(puzzle.clues):
        for c, clue in enumerate(clues):
            yield from _clue(pen, (r, c), puzzle.symbol(clue), INK)


def _clue(pen: Pen, cell: Cell, symbol: str, colour: Colour) -> list[Shape]:
    return [pen.text(cell[0] + 0.5, cell[1] + 0.5, symbol, NUMBER, colour)] if symbol else []


def _ends(edge: Edge) -> tuple[int, int, int, int]:
    """The crossings at the two ends of an edge."""
    r, c, r2, c2 = edge
    return r2, c2, r + 1, c + 1
