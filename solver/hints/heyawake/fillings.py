"""Every way to shade a number of cells of an area so that no two touch."""

from solver.hints.board import Geometry
from solver.hints.shading import fences, peel

NODES_PER_FILLING = 20
"""The search also gives up after this many branches for each filling that it may list."""


class Fillings:
    """Lists fillings, and remembers them: suppositions meet the same half-settled room again and again."""

    def __init__(self, grid: Geometry) -> None:
        self._grid = grid
        self._even_cols = grid.mask(cell for cell in grid.cells(grid.all) if cell[1] % 2 == 0)
        self._even_rows = grid.mask(cell for cell in grid.cells(grid.all) if cell[0] % 2 == 0)
        self._known: dict[tuple[int, int, int], list[int] | None] = {}
        self._legal: dict[tuple[int, ...], list[int]] = {}

    def of(self, area: int, count: int, limit: int) -> list[int] | None:
        """The masks of `count` cells of `area`, or None where there are more than `limit`."""
        key = area, count, limit
        if key not in self._known:
            self._known[key] = self._search(area, count, limit)
        return self._known[key]

    def legal(self, area: int, fillings: list[int], shaded: int, runs: tuple[int, ...]) -> list[int]:
        """Those of the `fillings` of `area` that stop each of `runs`, and make no fence with `shaded`."""
        shaded = peel(self._grid, shaded, area)
        key = area, shaded, *fillings[:1], *runs
        if key not in self._legal:
            self._legal[key] = [
                filling
                for filling in fillings
                if all(run & filling for run in runs) and not fences(self._grid, shaded | filling)
            ]
        return self._legal[key]

    def _search(self, area: int, count: int, limit: int) -> list[int] | None:
        found: list[int] = []
        stack = [(0, area, count)]
        for _ in range(limit * NODES_PER_FILLING):
            if not stack or len(found) > limit:
                break
            filling, free, wanted = stack.pop()
            if not wanted:
                found.append(filling)
            elif self._capacity(free) >= wanted:
                cell = free & -free
                stack.append((filling, free ^ cell, wanted))
                stack.append((filling | cell, free & ~(cell | self._grid.beside(cell)), wanted - 1))
        return None if stack or len(found) > limit else found

    def _capacity(self, free: int) -> int:
        """An upper bound on the shaded cells that fit: a domino holds at most one."""
        across = free & free >> 1 & self._even_cols
        rest = free & ~(across | across << 1)
        down = rest & rest >> self._grid.stride & self._even_rows
        return free.bit_count() - across.bit_count() - down.bit_count()
