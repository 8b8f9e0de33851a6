"""One grid in a SAT solver, under the two rules that all genres share.

Connectivity is enforced lazily: the smallest fences are forbidden up front, and the others as they turn up.
"""

import time
from collections.abc import Iterable, Sequence
from itertools import count

from solver.search.board import BitGrid, variables_of
from solver.search.constraints import Clause

# The search runs in slices, and sees the clock and Ctrl-C between them. Minicard keeps to these budgets at
# every decision; Glucose only at a restart, which can be seconds away.
SLICE_CONFLICTS = 2000
SLICE_PROPAGATIONS = 500_000


class OutOfTime(Exception):
    """The deadline has passed."""


class Engine:
    """An incremental search, for one thread. ``deadline`` is a time on the ``time.monotonic`` clock."""

    def __init__(self, board: BitGrid, deadline: float) -> None:
        from pysat.solvers import Minicard  # slow to load, and not needed to read or write a puzzle

        self.board = board
        self.true = board.size + 1  # a variable that always holds
        self.fresh = count(board.size + 2)  # the unused variables
        self._deadline = deadline
        self._sat = Minicard()
        self.add([(self.true,)])
        self.add(_no_touching(board))
        self.add(_no_lone_cell(board))

    def add(self, clauses: Iterable[Clause]) -> None:
        """Require one literal of each clause."""
        add_clause = self._sat.add_clause
        for clause in clauses:
            add_clause(clause)

    def add_at_most(self, literals: Sequence[int], limit: int) -> None:
        """Allow no more than ``limit`` of the literals, for a limit of 0 or more."""
        self._sat.add_atmost(literals, limit)

    def prefer(self, literals: Sequence[int]) -> None:
        """Try these literals first. That steers which solution comes next, and rules out none."""
        self._sat.set_phases(literals)

    def find(self, assumed: Sequence[int] = ()) -> int | None:
        """The shaded cells of a solution in which the literals ``assumed`` hold, or None if there is none."""
        while self._satisfiable(assumed):
            cells = self._sat.get_model()[self.board.size - 1 :: -1]
            shaded = int("".join(["1" if literal > 0 else "0" for literal in cells]), 2)
            fences = self.board.fences(shaded)
            if not fences:
                return shaded
            self.add([-variable for variable in variables_of(fence)] for fence in fences)
        return None

    def find_other(self, shaded: int) -> int | None:
        """A solution other than ``shaded``, which later searches may find again."""
        switch = next(self.fresh)
        self.add([[-switch, *self.board.literals(~shaded)]])
        return self.find([switch])

    def core(self) -> set[int]:
        """After a search that found nothing, the assumed literals that were enough to rule out all."""
        return set(self._sat.get_core() or ())

    def _satisfiable(self, assumed: Sequence[int]) -> bool:
        while time.monotonic() < self._deadline:
            self._sat.conf_budget(SLICE_CONFLICTS)
            self._sat.prop_budget(SLICE_PROPAGATIONS)
            # Expecting an interrupt frees other threads to run, and keeps PySAT from swapping the process's
            # SIGINT handler for its own. Python then raises KeyboardInterrupt as the slice ends.
            outcome: bool | None = self._sat.solve_limited(assumed, expect_interrupt=True)
            if outcome is not None:
                return outcome
        raise OutOfTime


def _no_touching(board: BitGrid) -> list[Clause]:
    cols, size = board.cols, board.size
    clauses: list[Clause] = [(-cell, -cell - 1) for cell in range(1, size) if cell % cols]
    return clauses + [(-cell, -cell - cols) for cell in range(1, size - cols + 1)]


def _no_lone_cell(board: BitGrid) -> list[Clause]:
    """No cell has all its neighbours shaded, except in a single line, where it may be the whole area."""
    cols, size = board.cols, board.size
    if board.rows == 1 or cols == 1:
        return []
    true = size + 1  # stands for a neighbour beyond the frame
    return [
        (
            1 - cell if (cell - 1) % cols else -true,
            -1 - cell if cell % cols else -true,
            cols - cell if cell > cols else -true,
            -cols - cell if cell + cols <= size else -true,
        )
        for cell in range(1, size + 1)
    ]
