"""One case of a pattern: some cells shaded, and what can be seen at a glance to go with them.

A glance is the same short look every time, which is what sets a pattern apart from a supposition:

1. The neighbours of the shaded cells are white. If that breaks a rule, the case is ruled out.
2. The cells that would now cut the white area are white too.
3. In a long glance only, the cells that these white ones force to be shaded are shaded.

Nothing is followed further, and stages 2 and 3 rule no case out: they only show what the cases share.
"""

from typing import NamedTuple

from solver.hints import shading
from solver.hints.board import Board, union
from solver.hints.deduction import Deduction, Rule
from solver.hints.logic import Logic


class Glance(NamedTuple):
    way: Board
    """The case itself."""
    beside: int
    """The open neighbours of its shaded cells."""
    cutting: int = 0
    """Other open cells that would now cut the white area."""
    forced: tuple[Deduction, ...] = ()
    rule: Rule | None = None
    """The rule that the case breaks, if any."""
    breach: Deduction | None = None

    @property
    def shaded(self) -> int:
        return self.way.shaded | union(one.shade for one in self.forced) if self.forced else self.way.shaded

    @property
    def kept(self) -> int:
        return self.way.kept | self.beside | self.cutting


def glance(logic: Logic, board: Board, way: Board) -> Glance:
    """Stages 1 and 2."""
    beside = logic.grid.beside(way.shaded) & ~(board.settled | way.shaded)
    board = board.plus(way.shaded, way.kept | beside)
    for rule, breach in logic.breaches(board, way.settled | beside):
        return Glance(way, beside, rule=rule, breach=breach)
    return Glance(way, beside, shading.cutting(logic.grid, board, way.shaded))


def long_glance(logic: Logic, board: Board, seen: Glance) -> Glance:
    """Stage 3, after the first two."""
    if seen.rule:
        return seen
    forced = logic.genre.forces_shading(logic.grid, board.plus(seen.shaded, seen.kept), seen.kept)
    return seen._replace(forced=tuple(forced))
