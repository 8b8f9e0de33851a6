"""The techniques of Hitori. Twins are cells of one row or column that hold the same number."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from solver.hints import shading
from solver.hints.board import Board, Grid, each, first
from solver.hints.deduction import Deduction, Genre, Level, Reason, Technique, broken
from solver.hints.words import agree, names, span
from solver.model import Corridor, Puzzle


class Numbers(Grid):
    """A Hitori's twins, and the patterns that they make. A hidden number is nobody's twin."""

    def __init__(self, puzzle: Puzzle, corridor: Corridor) -> None:
        super().__init__(puzzle.rows, puzzle.cols)
        self.number: dict[int, int] = {}
        groups: defaultdict[tuple[int, int, int], int] = defaultdict(int)
        for r, c in self.cells(self.all):
            if isinstance(number := puzzle.clues[r][c], int):
                self.number[cell := self.bit((r, c))] = number
                groups[1, r, number] |= cell
                groups[self.stride, c, number] |= cell
        self.twins = dict.fromkeys(each(self.all), 0)
        self.pairs: list[tuple[int, int]] = []  # (two adjacent twins, the other twins of their line)
        self.sandwiches: list[tuple[int, int]] = []  # (two twins, the one cell between them)
        for (shift, _, _), group in groups.items():
            for cell in each(group):
                self.twins[cell] |= group & ~cell
                if group & cell << shift:
                    self.pairs.append((pair := cell | cell << shift, group & ~pair))
                if group & cell << 2 * shift:
                    self.sandwiches.append((cell | cell << 2 * shift, cell << shift))
        pairs = {pair for pair, _ in self.pairs}
        self.squares = [
            pair | pair << self.stride
            for pair in sorted(pairs)
            if pair == 3 * first(pair)
            and {pair << self.stride, first(pair) * (1 | 1 << self.stride)} <= pairs
        ]
        self.corners = self.mask((r, c) for r in (0, self.rows - 1) for c in (0, self.cols - 1))

    def partners(self, board: Board, cells: int) -> int:
        partners = super().partners(board, cells)
        for cell in each(cells):
            partners |= self.twins[cell]
        return partners

    def line(self, cells: int) -> str:
        """'row 3' or 'column 4', for two or more cells of one line."""
        (row, col), (next_row, _), *_ = self.cells(cells)
        return f"row {row + 1}" if row == next_row else f"column {col + 1}"


def twins(grid: Numbers, board: Board, fresh: int) -> Iterator[Deduction]:
    """The twins of a kept number are shaded."""
    open_cells = grid.open(board)
    for cell in each(board.kept & fresh):
        if shade := grid.twins[cell] & open_cells:
            yield Deduction(shade, 0, partial(_why_twins, grid, cell))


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
            yield Deduction(0, middle, partial(_why_between, grid, ends, middle))


def no_twin_left(grid: Numbers, board: Board, fresh: int) -> Iterator[Deduction]:
    """A number with no twin left is kept: were it shaded, rubbing it out would give a second solution."""
    if keep := sum(cell for cell in each(grid.open(board)) if not grid.twins[cell] & ~board.shaded):
        yield Deduction(0, keep, partial(_why_no_twin, grid, keep))


def corner_square(grid: Numbers, board: Board, fresh: int) -> Iterator[Deduction]:
    """Four equal numbers in a corner shade the corner and its diagonal."""
    for square in grid.squares:
        if corner := first(square & grid.corners):
            pair = corner | grid.diagonal(corner)
            if shade := pair & grid.open(board):
                yield Deduction(shade, 0, partial(_why_square, grid, 0, square, square & ~pair))


def square(grid: Numbers, board: Board, fresh: int) -> Iterator[Deduction]:
    """Four equal numbers in a square shade one diagonal: the one that does not cut the white area."""
    for block in grid.squares:
        if block & (board.settled | grid.beside(board.shaded)):
            continue
        falling = first(block) | grid.diagonal(first(block)) & block
        for pair in (falling, block & ~falling):
            if shading.fences(grid, board.shaded | pair) & pair:
                yield Deduction(block & ~pair, 0, partial(_why_square, grid, board.shaded, block, pair))


def white_twins(grid: Numbers, board: Board, fresh: int) -> Iterator[Deduction]:
    """Broken rule: a number is white twice in a line."""
    for cell in each(board.kept & fresh):
        if others := grid.twins[cell] & board.kept:
            yield broken(partial(_why_white_twins, grid, cell | first(others)))


def _why_twins(grid: Numbers, cell: int) -> Reason:
    number = grid.number[cell]
    return Reason(
        cell,
        f"the {number} at {names(grid, cell)} is white and may not repeat in its row or column",
    )


def _why_three(grid: Numbers, ends: int, middle: int) -> Reason:
    return Reason(
        0,
        f"three {grid.number[middle]}s stand side by side from {span(grid, ends)}. Only one can stay white, "
        "and the two shaded ones cannot share a side",
        ends | middle,
    )


def _why_pair(grid: Numbers, pair: int) -> Reason:
    number = grid.number[first(pair)]
    return Reason(
        0,
        f"the {number}s at {names(grid, pair)} share a side and cannot both be shaded. "
        f"One of them is the only white {number} of {grid.line(pair)}",
        pair,
    )


def _why_between(grid: Numbers, ends: int, middle: int) -> Reason:
    return Reason(
        0,
        f"at least one of the {grid.number[first(ends)]}s at {names(grid, ends)} must be shaded. "
        f"Either way, {names(grid, middle)} is next to a shaded cell",
        ends,
    )


def _why_no_twin(grid: Numbers, cells: int) -> Reason:
    shaded_twins = 0
    for cell in each(cells):
        shaded_twins |= grid.twins[cell]
    these = agree(cells, "This number has no equal left in its", "These numbers have no equal left in their")
    return Reason(
        shaded_twins,
        f"in a puzzle with one solution, a number is shaded only to remove a repeat. {these} row or column",
    )


def _why_square(grid: Numbers, shaded: int, block: int, ruled_out: int) -> Reason:
    fence, cut, *_ = shading.describe_cut(grid, shaded, ruled_out)
    others = fence & shaded
    company = shading.helped_by(grid, others)
    return Reason(
        others,
        f"four {grid.number[first(block)]}s fill the square from {span(grid, block)}, and two of them that "
        f"meet at a corner must be shaded. Shading {names(grid, ruled_out)} would{company} {cut}",
        block,
    )


def _why_white_twins(grid: Numbers, pair: int) -> Reason:
    return Reason(
        pair, f"{grid.line(pair)} has two white {grid.number[first(pair)]}s, at {names(grid, pair)}"
    )


HITORI = Genre(
    Numbers,
    techniques=(
        shading.NEIGHBOURS,
        Technique("twins", Level.EASY, twins, twins),
        Technique("three-in-a-row", Level.EASY, three_in_a_row),
        Technique("between-twins", Level.EASY, between_twins),
        Technique("adjacent-pair", Level.EASY, adjacent_pair),
        Technique("no-twin-left", Level.EASY, no_twin_left, obvious="no equal number left in line"),
        shading.CONNECTIVITY,
        Technique("corner-square", Level.MEDIUM, corner_square),
        Technique("square", Level.MEDIUM, square),
    ),
    breaches=(*shading.BREACHES, white_twins),
)
