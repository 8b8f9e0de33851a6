"""The techniques of Hitori that apply one rule, and the way in which its rule can be broken."""

from collections.abc import Iterator
from functools import partial

from solver.hints.board import Board, each, first, union
from solver.hints.deduction import Deduction, Reason, broken
from solver.hints.hitori.numbers import Numbers
from solver.hints.places import along, line_name
from solver.hints.words import names, span


def twins(grid: Numbers, board: Board, fresh: int) -> Iterator[Deduction]:
    """The twins of a kept number are shaded."""
    open_cells = grid.open(board)
    for cell in each(board.kept & fresh):
        if shade := grid.twins[cell] & open_cells:
            yield Deduction(shade, 0, partial(_why_twins, grid, cell, shade))


def three_in_a_row(grid: Numbers, board: Board, fresh: int) -> Iterator[Deduction]:
    """Of three twins side by side, the middle is kept and the ends are shaded."""
    open_cells = grid.open(board)
    for ends, middle in grid.sandwiches:
        if grid.twins[middle] & ends and (ends | middle) & open_cells:
            yield Deduction(ends & open_cells, middle & open_cells, partial(_why_three, grid, ends, middle))


def adjacent_pair(grid: Numbers, board: Board, fresh: int) -> Iterator[Deduction]:
    """Two adjacent twins shade every other twin in their line."""
    open_cells = grid.open(board)
    for pair, others in grid.pairs:
        if others & open_cells:
            yield Deduction(others & open_cells, 0, partial(_why_pair, grid, pair))


def between_twins(grid: Numbers, board: Board, fresh: int) -> Iterator[Deduction]:
    """A cell between two twins is kept."""
    open_cells = grid.open(board)
    for ends, middle in grid.sandwiches:
        if middle & open_cells:
            yield Deduction(0, middle, partial(_why_between, grid, ends))


def no_twin_left(grid: Numbers, board: Board, fresh: int) -> Iterator[Deduction]:
    """A number with no twin left is kept: were it shaded, rubbing it out would give a second solution."""
    if keep := sum(cell for cell in each(grid.open(board)) if not grid.twins[cell] & ~board.shaded):
        for cells in (keep, *each(keep)):  # All together for a walk, and one by one for a question about one.
            yield Deduction(0, cells, partial(_why_no_twin, grid, cells))


def white_twins(grid: Numbers, board: Board, fresh: int) -> Iterator[Deduction]:
    """Broken rule: a number is white twice in a line."""
    for cell in each(board.kept & fresh):
        if others := grid.twins[cell] & board.kept:
            yield broken(partial(_why_white_twins, grid, cell | first(others)))


def _why_twins(grid: Numbers, cell: int, shade: int) -> Reason:
    return Reason(
        cell,
        f"the {grid.symbol[cell]} at {names(grid, cell)} is white and may not repeat in its row or column",
        place=along(grid, *(cell | twin for twin in each(shade))),
    )


def _why_three(grid: Numbers, ends: int, middle: int) -> Reason:
    return Reason(
        0,
        f"three {grid.plural(middle)} stand side by side from {span(grid, ends)}. Only one can stay white, "
        "and the two shaded ones cannot share a side",
        ends | middle,
        along(grid, ends),
    )


def _why_pair(grid: Numbers, pair: int) -> Reason:
    number = grid.symbol[first(pair)]
    return Reason(
        0,
        f"the {grid.plural(first(pair))} at {names(grid, pair)} share a side and cannot both be shaded. "
        f"One of them is the only white {number} of {line_name(grid, pair)}",
        pair,
        along(grid, pair),
    )


def _why_between(grid: Numbers, ends: int) -> Reason:
    return Reason(
        0,
        f"at least one of the {grid.plural(first(ends))} at {names(grid, ends)} must be shaded. "
        "Either way, the cell between them is next to a shaded cell",
        ends,
        along(grid, ends),
    )


def _why_no_twin(grid: Numbers, cells: int) -> Reason:
    return Reason(
        union(grid.twins[cell] for cell in each(cells)),
        "a number is shaded only to remove a repeat, or the puzzle would have a second solution. "
        "One with no equal left in its row or column has none to remove",
    )


def _why_white_twins(grid: Numbers, pair: int) -> Reason:
    numbers, both = grid.plural(first(pair)), names(grid, pair)
    clause = f"{line_name(grid, pair)} has two white {numbers}, at {both}"
    return Reason(pair, clause, would=f"leave two white {numbers} in {line_name(grid, pair)}, at {both}")
