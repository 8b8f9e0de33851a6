"""The techniques that both genres share: shaded cells never touch, and the white cells stay connected.

Shaded cells meet only at corners, so they split the white area exactly when a diagonal chain of them
closes a loop or reaches the rim twice. Such a chain is called a fence here.
"""

from collections.abc import Iterator
from functools import partial

from solver.hints.board import Board, Grid, each, first, spread
from solver.hints.deduction import Deduction, Level, Reason, Technique, broken
from solver.hints.words import names

MOST_NAMED_IN_POCKET = 3
"""A pocket of more cells than this is described by its size."""


def neighbours(grid: Grid, board: Board, fresh: int) -> Iterator[Deduction]:
    """The neighbours of a shaded cell are kept."""
    open_cells = grid.open(board)
    for cell in each(board.shaded & fresh & grid.beside(open_cells)):
        yield Deduction(0, grid.beside(cell) & open_cells, partial(_why_neighbours, grid, cell))


def connectivity(grid: Grid, board: Board, fresh: int) -> Iterator[Deduction]:
    """A cell whose shading would cut the white area is kept."""
    cutting, unseen = grid.waist, board.shaded & fresh
    while unseen:
        chain = spread(grid.diagonal, first(unseen), board.shaded)
        if chain & grid.rim:  # The outside of the grid joins all the chains that reach it.
            chain = spread(grid.diagonal, chain | board.shaded & grid.rim, board.shaded)
            cutting |= grid.diagonal(chain) & grid.rim
        cutting |= _met_twice(grid, chain)
        unseen &= ~chain
    if cutting:
        for cell in each(cutting & grid.open(board) & ~grid.beside(board.shaded)):
            yield Deduction(0, cell, partial(_why_connectivity, grid, board.shaded, cell))


def touching(grid: Grid, board: Board, fresh: int) -> Iterator[Deduction]:
    """Broken rule: two shaded cells share an edge."""
    for cell in each(board.shaded & fresh & grid.beside(board.shaded)):
        yield broken(partial(_why_touching, grid, cell | first(grid.beside(cell) & board.shaded)))


def cut_off(grid: Grid, board: Board, fresh: int) -> Iterator[Deduction]:
    """Broken rule: the white area is in pieces."""
    untold = fences(grid, board.shaded) if board.shaded & fresh else 0
    while cell := first(untold & fresh):
        yield broken(partial(_why_cut_off, grid, board.shaded, cell))
        untold &= ~spread(grid.diagonal, cell, untold)


def fences(grid: Grid, shaded: int) -> int:
    """The cells of `shaded` that split the white area: what is left when all loose ends are peeled off."""
    return peel(grid, shaded, 0) | shaded & grid.waist


def peel(grid: Grid, shaded: int, perhaps: int) -> int:
    """The cells of `shaded` that could be part of a fence if any of `perhaps` were shaded too."""
    while True:
        links = shaded | perhaps
        core = shaded & (_met_twice(grid, links) | grid.diagonal(links) & grid.rim)
        if core == shaded:
            return core
        shaded = core


def describe_cut(grid: Grid, shaded: int, added: int) -> Reason:
    """The fence that `added` completes, as 'cut r1c1 off from the other white cells'."""
    every_fence = fences(grid, shaded | added)
    start = first(every_fence & added)
    fence = spread(grid.diagonal, start, every_fence)
    pieces, white = [], grid.all & ~fence
    while white:
        pieces.append(spread(grid.beside, first(white), white))
        white &= ~pieces[-1]
    piece = min((piece for piece in pieces if grid.beside(piece) & start), key=int.bit_count)
    fence &= grid.beside(piece)
    pocket = piece & ~(shaded | added)
    if pocket.bit_count() <= MOST_NAMED_IN_POCKET:
        what = names(grid, pocket)
    else:
        what = f"{names(grid, first(pocket & grid.beside(fence)))} and the area around it"
    return Reason(fence, f"cut {what} off from the other white cells")


def helped_by(grid: Grid, shaded: int) -> str:
    """The rest of a fence, as words to follow 'would'."""
    return f", together with the shaded {names(grid, shaded)}," if shaded else ""


def _met_twice(grid: Grid, cells: int) -> int:
    """The cells that have two or more of `cells` at their corners (and some unused bits)."""
    left, right, stride = cells >> 1 & grid.all, cells << 1 & grid.all, grid.stride
    both, either = left & right, left | right
    return both << stride | both >> stride | either << stride & either >> stride


def _why_neighbours(grid: Grid, cell: int) -> Reason:
    return Reason(cell, f"{names(grid, cell)} is shaded and shaded cells never share a side")


def _why_connectivity(grid: Grid, shaded: int, cell: int) -> Reason:
    fence, cut, *_ = describe_cut(grid, shaded, cell)
    others = fence & ~cell
    return Reason(others, f"shading {names(grid, cell)} would{helped_by(grid, others)} {cut}")


def _why_touching(grid: Grid, pair: int) -> Reason:
    return Reason(pair, f"{names(grid, pair)} are both shaded and share a side")


def _why_cut_off(grid: Grid, shaded: int, cell: int) -> Reason:
    fence, cut, *_ = describe_cut(grid, shaded, cell)
    return Reason(fence, f"the shading at {names(grid, fence)} has {cut}")


NEIGHBOURS = Technique("neighbours", Level.EASY, neighbours, neighbours, obvious="next to a shaded cell")
CONNECTIVITY = Technique("connectivity", Level.MEDIUM, connectivity, connectivity)
BREACHES = (touching, cut_off)
