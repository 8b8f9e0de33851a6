"""The part of PySAT's `Minicard` that the solver uses, over phone/minicard/commands.cc.

`minicard` is the worker's module of that name. A test holds the answers to PySAT's own.
"""

from array import array
from collections.abc import Sequence

import minicard

CLAUSE, AT_MOST, PHASES, CONFLICTS, PROPAGATIONS, SOLVE = range(6)
OUTCOMES = {0: True, 1: False}


class Minicard:
    def __init__(self) -> None:
        self._solver = minicard.create()
        self._commands = array("i")
        self._literals: list[int] = []  # of the last search: its model, or its core

    def __del__(self) -> None:
        minicard.destroy(self._solver)

    def _queue(self, kind: int, number: int, literals: Sequence[int] = ()) -> None:
        self._commands.extend((kind, number, len(literals), *literals))

    def add_clause(self, clause: Sequence[int]) -> None:
        self._queue(CLAUSE, 0, clause)

    def add_atmost(self, literals: Sequence[int], limit: int) -> None:
        self._queue(AT_MOST, limit, literals)

    def set_phases(self, literals: Sequence[int]) -> None:
        self._queue(PHASES, 0, literals)

    def conf_budget(self, conflicts: int) -> None:
        self._queue(CONFLICTS, conflicts)

    def prop_budget(self, propagations: int) -> None:
        self._queue(PROPAGATIONS, propagations)

    def solve_limited(self, assumed: Sequence[int] = (), expect_interrupt: bool = False) -> bool | None:
        self._queue(SOLVE, 0, assumed)
        commands, self._commands = self._commands, array("i")
        outcome, *self._literals = array("i", minicard.run(self._solver, commands).to_bytes())
        return OUTCOMES.get(outcome)

    def get_model(self) -> list[int]:
        return self._literals

    get_core = get_model
