"""Where a grid really ends, and whether the picture shows all of it."""

from dataclasses import dataclass

import numpy as np

from scanner.model.lattice import Lattice
from scanner.read import ruling

SMALLEST_SIDE = 3  # cells
CLIPPED = 0.3  # cells by which a crossing may lie outside the picture
UNCLEAR = (
    0.15  # mean probability that the row beyond a side is part of the grid, or that the row within is not
)
FRAME = 0.5  # the darkness of a frame, as a share of the grid's darkest print
THIN_SIDE, OPEN_SIDE = (
    0.7,
    0.2,
)  # a side this faint beside the others may be, and surely is, no part of the frame

Block = tuple[range, range]


@dataclass(frozen=True)
class Extent:
    """What is known of a lattice's four sides: top, bottom, left, right."""

    blocks: list[Block]  # the rows and columns of each grid within it
    longer: tuple[int, ...]  # 1 for a side on which the grid goes on
    unclear_sides: int
    cut_off: bool
    open_ended: bool  # a side lies on the picture's edge, and lacks the frame that the others have


def _blocks(inside: np.ndarray, rows: range, cols: range) -> list[Block]:
    """The rectangles left once every row and column that is no part of a grid is cut away, weakest first.

    Growth may run on into show-through, or across a gap of one cell into the next grid.
    """
    if min(len(rows), len(cols)) < SMALLEST_SIDE:
        return []
    block = inside[rows.start : rows.stop, cols.start : cols.stop]
    by_row, by_col = block.mean(axis=1), block.mean(axis=0)
    if min(by_row.min(), by_col.min()) > 0.5:
        return [(rows, cols)]
    if by_row.min() < by_col.min():
        gap = int(by_row.argmin())
        return _blocks(inside, rows[:gap], cols) + _blocks(inside, rows[gap + 1 :], cols)
    gap = int(by_col.argmin())
    return _blocks(inside, rows, cols[:gap]) + _blocks(inside, rows, cols[gap + 1 :])


def _sides(values: np.ndarray, depth: int) -> list[np.ndarray]:
    """The four sides of an array with one outer ring, `depth` in from that ring."""
    return [values[depth, 1:-1], values[-1 - depth, 1:-1], values[1:-1, depth], values[1:-1, -1 - depth]]


def find_extent(lattice: Lattice, ink: np.ndarray, inside: np.ndarray, size: tuple[int, int]) -> Extent:
    """`inside` is the probability that each cell, and each of a ring around, is part of the grid."""

    def overhang(points: np.ndarray) -> np.ndarray:
        """How far each point lies outside the picture, in cells; negative inside."""
        return np.asarray(np.maximum(-points, points - size).max(axis=-1) / lattice.cell_size)

    hangs = overhang(lattice.at(*(np.mgrid[-1 : lattice.rows + 1, -1 : lattice.cols + 1] + 0.5)))
    upright, level = ruling.upright_lines(ink), ruling.upright_lines(ink.T)
    # Pencil on the lines of a frameless grid can pass for a frame that stops short.
    rows = ruling.printed_rows(upright) | ruling.filled_rows(ink)
    cols = ruling.printed_rows(level) | ruling.filled_rows(ink.T)
    inside = inside * (np.outer(rows, cols) | (hangs > CLIPPED - 0.5))
    frame = ruling.frame_sides(upright, level)
    open_ended, usual = False, sum(sorted(frame)[1:3]) / 2
    longer, unclear, cut_off = [], 0, bool(overhang(lattice.outline).max() > CLIPPED)
    for beyond, within, hang, line in zip(
        _sides(inside, 0), _sides(inside, 1), _sides(hangs, 0), frame, strict=True
    ):
        whole, near = hang < CLIPPED - 0.5, hang < CLIPPED + 0.5  # the next row's cells, against the picture
        goes_on = float(beyond[near].mean()) if near.any() else 0.0
        faint = line / usual if usual > FRAME else 1.0
        shown = hang.min() < 0.4  # the picture has some paper beyond this side
        lacks_frame = shown and faint < OPEN_SIDE
        cut_off |= not whole.all() and (lacks_frame or goes_on > (UNCLEAR if faint < THIN_SIDE else 0.5))
        open_ended |= bool(not whole.all() and faint < THIN_SIDE)
        longer.append(int(goes_on > 0.5 and whole.mean() > 0.5))
        unclear += bool(lacks_frame or max(goes_on * shown, 1 - within.mean()) > UNCLEAR)
    blocks = _blocks(inside[1:-1, 1:-1], range(lattice.rows), range(lattice.cols))
    return Extent(blocks, tuple(longer), unclear, bool(cut_off), open_ended)
