"""Where a grid really ends, whether the picture shows all of it, and how sure that is."""

from typing import NamedTuple

import numpy as np

from scanner.model.lattice import Lattice
from scanner.nets import sigmoid
from scanner.read.lines import Lines
from scanner.read.strays import straightened

SMALLEST_SIDE = 3  # cells
CLIPPED = 0.3  # cells by which a crossing may lie outside the picture
FLUSH, CLEAR_OF_EDGE = 0.2, 0.4  # cells between a side of the grid and the picture's edge
#: The probability that a grid of an odd size is cut where nothing shows it, as along a wall or between tiles, if
#: two opposite sides lie on the picture's edge, and if only one of them does.
CROPPED, LOPSIDED = 0.03, 0.15
#: Nats against a column holding two, where it is as wide as its neighbours lead one to expect, to within this share.
AGAINST_EVEN, EVEN = 3.0, 0.04
#: Cells from a regular shape: crumpled paper lies up to the first, and hardly ever the second.
STRAYED = (0.45, 0.8)


Block = tuple[range, range]


class Extent(NamedTuple):
    """What the line network says of a lattice's size."""

    blocks: list[Block]  # the rows and columns of each grid within it
    lines: tuple[np.ndarray, np.ndarray]  # where its rows and columns should lie: with any that it lacks
    cut_off: float  # the probability that the grid goes on beyond the picture
    misfit: float  # that the lattice has strayed, or has a row or column too many or too few in another way
    no_grid: float  # that it lies on text or a drawing
    unseen_cut: float  # that it is cut off with no trace, should its size be odd
    unseen_cuts: float = (
        0.0  # that it has lost both rows and columns so, should its numbers suit a larger grid
    )


def _blocks(lines: Lines, rows: range, cols: range) -> list[Block]:
    """The rectangles left by cutting at each row that is no part of a grid, and then at each border.

    Growth may run on into show-through or header cells, or across a narrow gap into the next grid.
    """
    if min(len(rows), len(cols)) < SMALLEST_SIDE:
        return []
    down, across = slice(rows.start, rows.stop), slice(cols.start, cols.stop)
    inside = sigmoid(lines.inside[1:-1, 1:-1][down, across])
    by_row, by_col = inside.mean(axis=1), inside.mean(axis=0)
    if min(by_row.min(), by_col.min()) < 0.5:
        level, at, lost = by_row.min() < by_col.min(), int(min(by_row, by_col, key=np.min).argmin()), 1
    else:
        by_row, by_col = (
            lines.borders[0][down, across][1:].mean(axis=1),
            lines.borders[1][across, down][1:].mean(axis=1),
        )
        if max(by_row.max(), by_col.max()) < 0:
            return [(rows, cols)]
        level, at, lost = by_row.max() > by_col.max(), int(max(by_row, by_col, key=np.max).argmax()) + 1, 0
    if level:
        return _blocks(lines, rows[:at], cols) + _blocks(lines, rows[at + lost :], cols)
    return _blocks(lines, rows, cols[:at]) + _blocks(lines, rows, cols[at + lost :])


def _any(chances: list[float]) -> float:
    return float(1 - np.prod(1 - np.array(chances)))


def _evenness(crossings: np.ndarray) -> np.ndarray:
    """For each row, 1 where its height and those near it run on evenly, as they never do into a book's spine."""
    heights = np.log(np.linalg.norm(np.diff(crossings, axis=0), axis=2).mean(axis=1) + 1e-6)
    steps = np.pad(np.abs(np.diff(heights)), 2)
    largest = np.max([steps[first : first + len(heights)] for first in range(4)], axis=0)
    return np.asarray(np.exp(-((largest / EVEN) ** 2)))


def find_extent(lattice: Lattice, lines: Lines, size: tuple[int, int]) -> Extent:
    """`size` is the picture's (width, height)."""
    ring = lattice.at(*np.mgrid[-1 : lattice.rows + 2, -1 : lattice.cols + 2])
    overhang = np.maximum(-ring, ring - size).max(axis=-1) / lattice.cell_size  # negative within the picture
    cut, misfit, wanted, unseen = [float(overhang[1:-1, 1:-1].max() > CLIPPED)], [], [], 0.0
    misfit.append(float(np.interp(straightened(lattice)[1], STRAYED, (0, 0.5))))
    near = []  # for each axis, how many of its sides are not clear of the picture's edge
    for axis, hang in enumerate((overhang, overhang.T)):
        even = _evenness(lattice.crossings.swapaxes(0, axis))
        ends, double = (
            sigmoid(lines.borders[axis].mean(axis=1)),
            sigmoid(lines.doubles[1 - axis].mean(axis=0) - AGAINST_EVEN * even),
        )
        misfit += [*ends[1:-1], *double]
        places = [*range(len(ends)), *(np.flatnonzero(double > 0.5) + 0.5)]
        for side, beyond in ((0, -1), (-1, len(ends))):
            room = hang[side, 1:-1] < CLIPPED  # for another row
            (misfit if room.all() else cut).append(1 - ends[side])
            places += [beyond] * bool(ends[side] < 0.5 and room.mean() > 0.5)
        wanted.append(np.sort(places))
        margins = -hang[[1, -2], hang.shape[1] // 2]
        near.append(int((margins < CLEAR_OF_EDGE).sum()))
        if margins.min() < FLUSH:
            unseen = max(unseen, LOPSIDED if margins.max() > CLEAR_OF_EDGE else CROPPED)
    blocks = _blocks(lines, range(lattice.rows), range(lattice.cols))
    no_grid = float(sigmoid(-lines.inside[1:-1, 1:-1].mean()))
    # Three such sides are those of a window, which the grid fills below its title.
    both = CROPPED * (min(near) > 0 and sum(near) != 3)
    return Extent(blocks, (wanted[0], wanted[1]), _any(cut), _any(misfit), no_grid, unseen, both)
