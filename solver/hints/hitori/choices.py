"""What Hitori's patterns are made of: twins, of which at least one is shaded."""

from collections.abc import Iterator, Sequence

from solver.hints.board import Board, each, first, union
from solver.hints.deduction import Choice, PatternWords
from solver.hints.hitori.numbers import Numbers
from solver.hints.places import along
from solver.hints.words import names, span

PAIR, ALL_TWINS, BLOCK = "pair", "all twins", "block"


def choices(grid: Numbers, board: Board) -> Iterator[Choice]:
    open_cells = grid.open(board)
    adjacent = {pair for pair, _ in grid.pairs if pair & open_cells == pair}
    for pair in sorted(adjacent):
        beside = pair << (grid.stride if pair == 3 * first(pair) else 1)
        if beside in adjacent:
            block = pair | beside
            falling = first(block) | grid.diagonal(first(block)) & block
            diagonals = Board(falling, block ^ falling), Board(block ^ falling, falling)
            yield Choice(BLOCK, block, diagonals, combines=False)
    for cell in each(open_cells):
        twins = grid.twins[cell] & open_cells
        for twin in each(twins):
            if twin > cell:
                pair = cell | twin
                yield Choice(PAIR, pair, (Board(cell), Board(twin)))
        if twins.bit_count() > 1:
            yield Choice(ALL_TWINS, cell | twins, (Board(cell), Board(twins)), combines=False)


def label(grid: Numbers, board: Board, chosen: Sequence[Choice]) -> PatternWords:
    """The demand in words, and the names that solvers give to the commonest shapes."""
    choice = chosen[0]
    cornered = bool(choice.cells & grid.corners) and max(grid.box(choice.cells)) == 2
    if choice.kind == BLOCK:
        return _label_block(grid, choice.cells, cornered)
    if choice.kind == ALL_TWINS:
        cell, twins = (way.shaded for way in choice.ways)
        one = f"the {grid.symbol[cell]} at {names(grid, cell)}"
        others = f"the other {grid.plural(cell)} in its row and column"
        demand = f"either {one} is shaded, or it is white and then all {others} are shaded"
        place = along(grid, cell | first(twins))  # A row and a column would cross at the very cell.
        flanked = any(_flanks(grid, pair) == twins for pair, _ in grid.pairs)
        title = "Three in a corner" if cornered else "Flanked pair" if flanked else ""
        return PatternWords("closing-twins", demand, place, title=title)
    pairs = [choice.cells for choice in chosen]
    one, *other = (f"the {grid.plural(first(pair))} at {names(grid, pair)}" for pair in pairs)
    demand, place = f"at least one of {one} is shaded", along(grid, *pairs)
    if other:
        parallel = (grid.box(pairs[0])[0] == 1) == (grid.box(pairs[1])[0] == 1)
        offset = parallel and min(grid.box(union(pairs))) == 2
        demand += f", as is one of {other[0]}"
        return PatternWords("two-pairs", demand, place, "do both", "Offset pairs" if offset else "")
    return PatternWords("either-twin", demand, place, title=_shape_of_pair(grid, choice.cells, cornered))


def _label_block(grid: Numbers, block: int, cornered: bool) -> PatternWords:
    numbers = list(dict.fromkeys(grid.plural(cell) for cell in each(block)))
    top = first(block) * 3
    place = along(grid, top, block ^ top)
    if numbers[1:]:
        technique, title = "double-pair", "Two pairs in a corner" if cornered else ""
        filling = f"a pair of {numbers[0]} and a pair of {numbers[1]}"
    else:
        technique, title, filling = "corner-square" if cornered else "square", "", f"four {numbers[0]}"
    demand = f"{filling} fill the square from {span(grid, block)}, so one of its diagonals is shaded"
    return PatternWords(technique, demand, place, title=title)


def _shape_of_pair(grid: Numbers, pair: int, cornered: bool) -> str:
    if cornered:
        return "Pair in a corner"
    if max(grid.box(pair)) > 2:
        return ""
    flanks = _flanks(grid, pair)
    if flanks and grid.twins[first(flanks)] & flanks:
        return "Flanked pair"
    return "Pair on the edge" if pair & grid.rim == pair else ""


def _flanks(grid: Numbers, pair: int) -> int:
    """The cells at the two ends of an adjacent pair."""
    return grid.beside(pair) & along(grid, pair).cells & ~pair
