"""A Hitori as bit masks. Twins are cells of one row or column that hold the same number."""

from collections import defaultdict

from solver.hints.board import Board, Geometry, each
from solver.model import Corridor, Puzzle


class Numbers(Geometry):
    """A Hitori's twins. A hidden number is nobody's twin."""

    def __init__(self, puzzle: Puzzle, corridor: Corridor) -> None:
        super().__init__(puzzle.rows, puzzle.cols)
        self.symbol: dict[int, str] = {}
        groups: defaultdict[tuple[int, int, int], int] = defaultdict(int)
        for r, c in self.cells(self.all):
            if isinstance(number := puzzle.clues[r][c], int):
                self.symbol[cell := self.bit((r, c))] = puzzle.symbol(number)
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

    def plural(self, cell: int) -> str:
        """The number in a cell as in "two 3s", or its letter as in "two A's"."""
        return self.symbol[cell] + ("'s" if self.symbol[cell].isalpha() else "s")

    def partners(self, board: Board, cells: int) -> int:
        partners = super().partners(board, cells)
        for cell in each(cells):
            partners |= self.twins[cell]
        return partners
