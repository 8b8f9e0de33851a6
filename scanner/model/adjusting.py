"""Adjustments of a whole grid: a turn, a row or column more or fewer, or new corners. Corrections follow the paper."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from scanner.errors import UsageError
from scanner.model.corrections import Corrections
from scanner.model.lattice import Lattice, perspective, regular, spanned
from scanner.model.placement import FEWEST_CELLS, checked_placement
from solver.model import HAS_ROOMS, MAX_SIDE, Cell, Edge, Puzzle, quoted

SIDES = ("top", "bottom", "left", "right")
SAME_CELL = 0.3  # cells between the middles of a cell before and after an adjustment


def adjusted(corrections: Corrections, lattice: Lattice | None, adjustment: object) -> Corrections:
    """The corrections after an adjustment of the grid that lies on `lattice`, or after placing a grid where none lies.

    An adjustment is JSON: {"turn": 90}, {"add": "left"}, {"remove": "top"}, or either or both of "corners" and "size".
    """
    if not (isinstance(adjustment, Mapping) and (lattice or adjustment.get("corners"))):
        raise UsageError("A grid that was not found needs its four corners.")
    if lattice is None:
        return Corrections(genre=corrections.genre, corridor=corrections.corridor).then(
            Corrections(corners=adjustment["corners"], size=adjustment.get("size")).checked()
        )
    before, after = _before_and_after(lattice, adjustment)
    placement = checked_placement(after.corners.round(1).tolist(), (after.rows, after.cols), None)
    return replace(carried(corrections, before, after), **placement._asdict())


def reshaped(
    corrections: Corrections, puzzle: Puzzle, marks: Sequence[str], adjustment: object
) -> Corrections:
    """As `adjusted`, for a typed puzzle: an empty grid of the new size, with all that was typed carried onto it."""
    if corrections.puzzle:
        puzzle, marks = corrections.puzzle, ()
    if not isinstance(adjustment, Mapping) or "corners" in adjustment:
        raise UsageError("A typed puzzle has no corners to move.")
    before = regular(puzzle.rows, puzzle.cols)
    if size := checked_placement(None, adjustment.get("size"), None).size:
        after = regular(*size)
    else:
        after = _before_and_after(before, adjustment)[1]
    checked_placement(None, (after.rows, after.cols), None)
    typed = {(r, c): mark for r, row in enumerate(marks) for c, mark in enumerate(row) if mark != "."}
    said = replace(corrections, puzzle=puzzle, marks={**typed, **corrections.marks})
    said = _renumbered(_spelled_out(said), _same_cells(before, after))
    return replace(
        said,
        clues={cell: clue for cell, clue in said.clues.items() if clue is not None},
        walls={edge: True for edge, wall in said.walls.items() if wall},
        puzzle=Puzzle.from_walls(puzzle.genre, [[None] * after.cols] * after.rows, (), puzzle.letter_a),
    )


def carried(corrections: Corrections, before: Lattice, after: Lattice) -> Corrections:
    """The corrections for the cells of another lattice on the same page. Those of cells that it lacks are dropped.

    A confirmation lasts only if every cell keeps its row and column, but what it pinned is carried like the rest.
    """
    cells = _same_cells(before, after)
    if (before.rows, before.cols) == (after.rows, after.cols) and all(
        cells.get(cell) == cell for cell in np.ndindex(before.rows, before.cols)
    ):
        return corrections
    return _renumbered(_spelled_out(corrections), cells)


def _before_and_after(lattice: Lattice, adjustment: Mapping[str, object]) -> tuple[Lattice, Lattice]:
    """Two lattices that are bent alike, so that their cells can be compared."""
    if adjustment.keys() == {"turn"}:
        return lattice, lattice.turned(-(checked_placement(None, None, adjustment["turn"]).turn or 0) // 90)
    for name, step in (("add", 1), ("remove", -1)):
        if adjustment.keys() == {name} and adjustment[name] in SIDES:
            top, bottom, left, right = (step * (side == adjustment[name]) for side in SIDES)
            places = np.mgrid[-top : lattice.rows + bottom + 1, -left : lattice.cols + right + 1]
            return lattice, Lattice(lattice.at(*places))
    if not (adjustment and adjustment.keys() <= {"corners", "size"}):
        raise UsageError(
            f"The adjustment is {quoted(adjustment)}; expected a turn, a side, corners or a size."
        )
    given, size, _ = checked_placement(adjustment.get("corners"), adjustment.get("size"), None)
    corners = np.array(given or lattice.corners)
    flat = spanned(lattice.corners, lattice.rows, lattice.cols)
    return flat, spanned(corners, *(size or _size_at_same_pitch(flat, corners)))


def _size_at_same_pitch(lattice: Lattice, corners: np.ndarray) -> tuple[int, int]:
    """How many of the lattice's cells fit between other corners."""
    in_cells = perspective(lattice.corners, regular(lattice.rows, lattice.cols).corners)(corners)
    top, right, bottom, left = np.linalg.norm(np.roll(in_cells, -1, axis=0) - in_cells, axis=1)
    rows, cols = np.nan_to_num([left + right, top + bottom]).clip(2 * FEWEST_CELLS, 2 * MAX_SIDE) / 2
    return round(rows), round(cols)


def _same_cells(before: Lattice, after: Lattice) -> dict[Cell, Cell]:
    """For each cell that both have, its place in the second."""
    old, new = (each.at(*(np.mgrid[: each.rows, : each.cols] + 0.5)) @ (1, 1j) for each in (before, after))
    reach = SAME_CELL * min(before.cell_size, after.cell_size)
    cells = {}
    for r, c in np.ndindex(old.shape):
        gaps = np.abs(new - old[r, c])
        if gaps.min() < reach:
            cells[r, c] = divmod(int(gaps.argmin()), after.cols)
    return cells


def _spelled_out(corrections: Corrections) -> Corrections:
    """The same words, with a pinned puzzle as a clue for every cell and a wall or none for every edge."""
    if not (puzzle := corrections.puzzle):
        return corrections
    cells = list(product(range(puzzle.rows), range(puzzle.cols)))
    edges = [(r, c, r, c + 1) for r, c in cells if c + 1 < puzzle.cols]
    edges += [(r, c, r + 1, c) for r, c in cells if r + 1 < puzzle.rows]
    walls = {edge: edge in puzzle.walls for edge in edges if HAS_ROOMS[puzzle.genre]}
    return replace(
        corrections,
        clues={**{(r, c): puzzle.clues[r][c] for r, c in cells}, **corrections.clues},
        walls={**walls, **corrections.walls},
        genre=corrections.genre or puzzle.genre,
        puzzle=None,
    )


def _renumbered(corrections: Corrections, cells: Mapping[Cell, Cell]) -> Corrections:
    walls: dict[Edge, bool] = {}
    for edge, wall in corrections.walls.items():
        if edge[:2] in cells and edge[2:] in cells:
            (r, c), (r2, c2) = sorted([cells[edge[:2]], cells[edge[2:]]])
            if r2 - r + abs(c2 - c) == 1:
                walls[r, c, r2, c2] = wall
    return replace(
        corrections,
        clues={cells[cell]: clue for cell, clue in corrections.clues.items() if cell in cells},
        walls=walls,
        marks={cells[cell]: mark for cell, mark in corrections.marks.items() if cell in cells},
        confirm=False,
    )
