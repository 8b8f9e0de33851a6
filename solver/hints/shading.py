"""The techniques that both genres share: shaded cells never touch, and the white cells stay connected.

Shaded cells meet only at corners, so they split the white area exactly when a diagonal chain of them
closes a loop or reaches the rim twice. Such a chain is called a fence here.
"""

from collections.abc import Iterator
from functools import partial

from solver.hints.board import Board, Geometry, each, first, spread
from solver.hints.deduction import Deduction, Reason, Rule, Technique, broken
from solver.hints.words import names, next_to_shading

MOST_NAMED_IN_POCKET = 3
"""Of a pocket with more cells than this, only one cell is named."""
MOST_NAMED_IN_FENCE = 4
"""Of a longer fence, only the cells at the gap are named."""


def neighbours(grid: Geometry, board: Board, fresh: int) -> Iterator[Deduction]:
    """The neighbours of a shaded cell are kept."""
    open_cells = grid.open(board)
    for cell in each(board.shaded & fresh & grid.beside(open_cells)):
        yield Deduction(0, grid.beside(cell) & open_cells, partial(_why_neighbours, grid, cell))


def connectivity(grid: Geometry, board: Board, fresh: int) -> Iterator[Deduction]:
    """A cell whose shading would cut the white area is kept."""
    for cell in each(cutting(grid, board, fresh)):
        yield Deduction(0, cell, partial(why_connectivity, grid, board.shaded, cell))


def cutting(grid: Geometry, board: Board, fresh: int) -> int:
    """The open cells whose shading would complete a fence with a chain that has a `fresh` cell."""
    cells, unseen = grid.waist, board.shaded & fresh
    while unseen:
        chain = spread(grid.diagonal, first(unseen), board.shaded)
        if chain & grid.rim:  # The outside of the grid joins all the chains that reach it.
            chain = spread(grid.diagonal, chain | board.shaded & grid.rim, board.shaded)
            cells |= grid.diagonal(chain) & grid.rim
        cells |= _met_twice(grid, chain)
        unseen &= ~chain
    return cells and cells & grid.open(board) & ~grid.beside(board.shaded)


def touching(grid: Geometry, board: Board, fresh: int) -> Iterator[Deduction]:
    """Broken rule: two shaded cells share an edge."""
    for cell in each(board.shaded & fresh & grid.beside(board.shaded)):
        yield broken(partial(_why_touching, grid, cell | first(grid.beside(cell) & board.shaded)))


def cut_off(grid: Geometry, board: Board, fresh: int) -> Iterator[Deduction]:
    """Broken rule: the white area is in pieces."""
    suspects = board.shaded & fresh and board.shaded & fresh & (_linked(grid, board.shaded) | grid.waist)
    untold = fences(grid, board.shaded) if suspects else 0
    while cell := first(untold & fresh):
        yield broken(partial(_why_cut_off, grid, board.shaded, cell))
        untold &= ~spread(grid.diagonal, cell, untold)


def fences(grid: Geometry, shaded: int) -> int:
    """The cells of `shaded` that split the white area: what is left when all loose ends are peeled off."""
    return peel(grid, shaded, 0) | shaded & grid.waist


def peel(grid: Geometry, shaded: int, perhaps: int) -> int:
    """The cells of `shaded` that could be part of a fence if any of `perhaps` were shaded too."""
    while True:
        core = shaded & _linked(grid, shaded | perhaps)
        if core == shaded:
            return core
        shaded = core


def describe_cut(grid: Geometry, shaded: int, added: int) -> Reason:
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
        clause = f"cut {names(grid, pocket)} off from the other white cells"
    else:
        one = names(grid, first(pocket & grid.beside(start)) or first(pocket))
        clause = f"cut off an area of {pocket.bit_count()} cells that holds {one}"
    return Reason(fence, clause, cut_off=pocket)


def next_to(grid: Geometry, shaded: int, kept: int) -> str:
    """A sentence that keeps neighbours of the cells that have just been shaded."""
    return next_to_shading(grid.cells(kept), shaded.bit_count())


def _linked(grid: Geometry, cells: int) -> int:
    """The cells that are no loose end: they meet two of `cells` at their corners, or one and the rim."""
    return _met_twice(grid, cells) | grid.diagonal(cells) & grid.rim


def _met_twice(grid: Geometry, cells: int) -> int:
    """The cells that have two or more of `cells` at their corners (and some unused bits)."""
    left, right, stride = cells >> 1 & grid.all, cells << 1 & grid.all, grid.stride
    both, either = left & right, left | right
    return both << stride | both >> stride | either << stride & either >> stride


def _why_neighbours(grid: Geometry, cell: int) -> Reason:
    return Reason(cell, f"no cell next to the shaded {names(grid, cell)} can be shaded")


def why_connectivity(grid: Geometry, shaded: int, cell: int) -> Reason:
    """What shading `cell` would cut off, and with which other cells."""
    cut = describe_cut(grid, shaded, cell)
    others = cut.premises & ~cell
    if others.bit_count() > MOST_NAMED_IN_FENCE:
        ends = names(grid, others & grid.diagonal(cell))
        company = f" complete a diagonal chain of shaded cells, through {ends}, and"
    else:
        company = f", together with the shaded {names(grid, others)}," if others else ""
    return Reason(
        others, f"shading {names(grid, cell)} would{company} {cut.clause}", tried=cell, cut_off=cut.cut_off
    )


def _why_touching(grid: Geometry, pair: int) -> Reason:
    both = names(grid, pair)
    return Reason(pair, f"{both} are both shaded and share a side", would=f"make the shaded {both} touch")


def _why_cut_off(grid: Geometry, shaded: int, cell: int) -> Reason:
    cut = describe_cut(grid, shaded, cell)
    if cut.premises.bit_count() > MOST_NAMED_IN_FENCE:
        fence = f"the diagonal chain of shaded cells through {names(grid, cell)}"
    else:
        fence = f"the shading at {names(grid, cut.premises)}"
    return cut._replace(clause=f"{fence} has {cut.clause}", would=cut.clause)


NEIGHBOURS = Technique("neighbours", neighbours, obvious="next to a shaded cell")
CONNECTIVITY = Technique("connectivity", connectivity)
TOUCHING = Rule(touching, "shaded cells touching")
CUT_OFF = Rule(cut_off, "cutting off white cells")
