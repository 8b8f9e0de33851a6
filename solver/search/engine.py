"""One puzzle in a SAT solver. Connectivity is enforced lazily, by forbidding each fence that turns up."""

import time
from collections.abc import Iterable, Sequence
from itertools import combinations

import pysolvers
from pysat.solvers import Gluecard4

from solver.search.board import Board, bits_of, variables_of
from solver.search.constraints import Constraints

SLICE_CONFLICTS = 2000  # between two looks at the clock


class OutOfTime(Exception):
    """The deadline has passed."""


class Engine:
    def __init__(self, board: Board, constraints: Constraints, deadline: float) -> None:
        self.board, self.deadline = board, deadline
        self.sat = sat = Gluecard4()
        cols, size = board.cols, board.size
        self.add([-v, -v - 1] for v in range(1, size) if v % cols)
        self.add([-v, -v - cols] for v in range(1, size - cols + 1))
        self.add([[size, -size]])
        self.add(constraints.runs)
        self.add(pair for group in constraints.rivals for pair in combinations(group, 2))
        for _, cells, shaded in constraints.counts:
            if shaded > len(cells):
                self.add([[]])
            else:
                sat.add_atmost(cells, shaded)
                sat.add_atmost([-v for v in cells], len(cells) - shaded)

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        for clause in clauses:
            self.sat.add_clause(clause)

    def find(self) -> int | None:
        while time.monotonic() < self.deadline:
            self.sat.conf_budget(SLICE_CONFLICTS)
            try:
                outcome = self.sat.solve_limited()
            except pysolvers.error:
                raise KeyboardInterrupt from None
            if outcome is False:
                return None
            if outcome:
                shaded = bits_of(v for v in self.sat.get_model()[: self.board.size] if v > 0)
                fences = self.board.fences(shaded)
                if not fences:
                    return shaded
                self.add([-v for v in variables_of(fence)] for fence in fences)
        raise OutOfTime
