"""The few cases of a pattern, or the examples that teach an idea, as a strip of small diagrams beside the grid."""

import math
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from scanner.draw.guidance import hatching
from scanner.draw.palette import BLUE, CLASH, FAINT, GREEN, INK, PENCIL, RED, WHITE
from scanner.draw.shapes import Patch, Pen, Shape
from scanner.model.answers import Hint, marks_of
from scanner.model.lattice import Lattice
from solver.hints.parts import Example
from solver.hints.steps import Case, Step
from solver.hints.words import counted

SCALES = (0.6, 0.45, 0.33)  # a diagram's cell, in cells of the grid: the largest for which there is room
MOST_IN_A_ROW = 3
NARROWEST = 6  # cells that a strip may take up, even under a narrower grid
TITLE = 0.5  # cells of the grid, above each diagram
PADDING = 0.25  # cells of the grid, around each diagram
DISTANCES = (0.7, 1.9)  # cells from the frame: clear of the row and column numbers, or of the banner too
THIN, THICK = 0.02, 0.06  # half the width of a diagram's lines, in its cells


class Strip(NamedTuple):
    """The layout, in cells of the grid. Each diagram shows these rows and columns."""

    rows: range
    cols: range
    diagrams: int
    in_a_row: int
    scale: float

    @property
    def pitch(self) -> np.ndarray:
        """(across, down) from one diagram to the next."""
        return np.array(
            [len(self.cols) * self.scale + 2 * PADDING, len(self.rows) * self.scale + TITLE + PADDING]
        )

    @property
    def size(self) -> np.ndarray:
        return np.asarray(self.pitch * (self.in_a_row, math.ceil(self.diagrams / self.in_a_row)))


def _examples(hint: Hint) -> list[Example]:
    parts = [hint.shown_part] if hint.shown_part else hint.shown_step.parts if hint.shown_step else ()
    return [part.example for part in parts if part.example]


def strips(hint: Hint) -> list[Strip]:
    """The layouts to try, largest first and rows before a column; none unless the hint has diagrams."""
    step, puzzle = hint.shown_step, hint.finding.puzzle
    if examples := _examples(hint):
        count, window = len(examples), (range(len(examples[0].shading)), range(len(examples[0].shading[0])))
    elif step and step.cases[1:] and not hint.part:
        drawn = (cell for case in step.cases for cell in (*case.shade, *case.keep, *case.contradiction))
        rows, cols = zip(*step.because, *drawn, strict=True)
        count, window = len(step.cases), (range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1))
    else:
        return []
    in_a_row = math.ceil(count / math.ceil(count / MOST_IN_A_ROW))
    fitting = (max(puzzle.cols, NARROWEST) / in_a_row - 2 * PADDING) / len(window[1])
    return [
        Strip(*window, count, across, min(scale, fitting)) for scale in SCALES for across in (in_a_row, 1)
    ]


def diagrams(hint: Hint, lattice: Lattice, page: tuple[int, int], taken: Sequence[Lattice]) -> list[Shape]:
    """Wherever beside the grid the page has room that is not `taken`. If nowhere, the grid's letters must do."""
    top_left, top_right, bottom_right, bottom_left = lattice.corners
    across = (top_right - top_left + bottom_right - bottom_left) / (2 * lattice.cols)
    axes = np.array([across, (-across[1], across[0])])  # one cell across and one down, in pixels
    frame = (lattice.outline - top_left) @ np.linalg.inv(axes)
    low, high = frame.min(axis=0), frame.max(axis=0)
    for strip in strips(hint):
        middle = (low + high - strip.size) / 2
        for gap in DISTANCES:
            after, before = high + gap, low - gap - strip.size
            for corner in (
                (middle[0], after[1]),
                (after[0], middle[1]),
                (middle[0], before[1]),
                (before[0], middle[1]),
            ):
                origin = top_left + corner @ axes
                area = _lattice(origin, axes * strip.size[:, None] / 12, 12, 12)
                if _is_free(area, page, taken):
                    return [Patch((area.corners,), WHITE), *_strip(hint, strip, origin, axes)]
    return []


def _is_free(area: Lattice, page: tuple[int, int], taken: Sequence[Lattice]) -> bool:
    points = area.crossings.reshape(-1, 2)
    on_page = bool(((points >= -1) & (points <= page)).all())
    return on_page and not any(
        other.holds(points).any() or area.holds(other.outline).any() for other in taken
    )


def _lattice(origin: np.ndarray, axes: np.ndarray, rows: int, cols: int) -> Lattice:
    return Lattice(origin + np.stack(np.meshgrid(np.arange(cols + 1), np.arange(rows + 1)), axis=-1) @ axes)


def _strip(hint: Hint, strip: Strip, origin: np.ndarray, axes: np.ndarray) -> Iterator[Shape]:
    (step,), puzzle = hint.steps, hint.finding.puzzle
    for index, example in enumerate(_examples(hint)):
        corner = origin + (strip.pitch * divmod(index, strip.in_a_row)[::-1] + (PADDING, TITLE)) @ axes
        yield from _example(
            Pen(_lattice(corner, axes * strip.scale, len(strip.rows), len(strip.cols))), example
        )
    for index, (letter, case) in enumerate(zip(ascii_uppercase, step.cases, strict=False)):
        corner = origin + (strip.pitch * divmod(index, strip.in_a_row)[::-1] + (PADDING, TITLE)) @ axes
        # A lattice of the whole puzzle, of which only the window is drawn.
        start = corner - np.array([strip.cols.start, strip.rows.start]) * strip.scale @ axes
        pen = Pen(_lattice(start, axes * strip.scale, puzzle.rows, puzzle.cols))
        title, colour = (f"{letter}: ruled out", RED) if case.contradiction else (letter, INK)
        above, middle = strip.rows.start - TITLE / 2 / strip.scale, (strip.cols.start + strip.cols.stop) / 2
        yield pen.text(
            above, middle, title, 0.6 * TITLE / strip.scale, colour, room=strip.pitch[0] / strip.scale
        )
        yield from _cells(pen, hint, step, case, strip)
        yield from _lines(pen, hint, strip)


def _example(pen: Pen, example: Example) -> Iterator[Shape]:
    """Its grid, with each loop as a rectangle through the cells, under their number."""
    rows, cols = len(example.shading), len(example.shading[0])
    yield pen.text(-0.45, cols / 2, counted(len(example.loops), "loop"), 0.55, INK, room=cols)
    yield from (pen.line(row, 0, row, cols, THIN, FAINT) for row in range(rows + 1))
    yield from (pen.line(0, col, rows, col, THIN, FAINT) for col in range(cols + 1))
    yield from (
        pen.fill((r, c), INK) for r in range(rows) for c in range(cols) if example.shading[r][c] == "#"
    )
    for top, left, bottom, right in example.loops:
        outlines = (
            pen.lattice.at(
                np.array([top + gap, top + gap, bottom + 1 - gap, bottom + 1 - gap]),
                np.array([left + gap, right + 1 - gap, right + 1 - gap, left + gap]),
            )
            for gap in (0.58, 0.68)
        )
        yield Patch(tuple(outlines), BLUE)


def _cells(pen: Pen, hint: Hint, step: Step, case: Case, strip: Strip) -> Iterator[Shape]:
    marks, clues = marks_of(hint.finding), hint.finding.puzzle.clues
    for cell in ((r, c) for r in strip.rows for c in strip.cols):
        mark, clue = marks[cell[0]][cell[1]], clues[cell[0]][cell[1]]
        if cell in case.shade or mark == "#":
            yield pen.fill(cell, INK if cell in case.shade else PENCIL)
        elif cell in case.keep or mark == "o":
            yield pen.dot(cell, INK if cell in case.keep else PENCIL)
        if cell in case.cut_off:
            yield from hatching(pen, [cell])
        if cell in case.contradiction:
            yield from (pen.fill(cell, CLASH), pen.box(cell, RED))
        elif not case.contradiction and cell in step.shade + step.keep:
            yield pen.box(cell, BLUE if cell in step.shade else GREEN)
        if clue is not None:
            yield pen.text(
                cell[0] + 0.5,
                cell[1] + 0.5,
                hint.finding.puzzle.symbol(clue),
                0.55,
                WHITE if cell in case.shade else INK,
            )


def _lines(pen: Pen, hint: Hint, strip: Strip) -> Iterator[Shape]:
    puzzle, rows, cols = hint.finding.puzzle, strip.rows, strip.cols
    for row in range(rows.start, rows.stop + 1):
        style = (THICK, INK) if row in (0, puzzle.rows) else (THIN, FAINT)
        yield pen.line(row, cols.start, row, cols.stop, *style)
    for col in range(cols.start, cols.stop + 1):
        style = (THICK, INK) if col in (0, puzzle.cols) else (THIN, FAINT)
        yield pen.line(rows.start, col, rows.stop, col, *style)
    for r, c, r2, c2 in sorted(puzzle.walls):
        if (r in rows and c in cols) or (r2 in rows and c2 in cols):
            yield pen.line(r2, c2, r + 1, c + 1, THICK, INK)
