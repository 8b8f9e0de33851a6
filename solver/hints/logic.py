"""A genre's techniques applied to one puzzle. Nothing here sees the solution."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from solver.errors import UsageError
from solver.hints.board import KEPT, SHADED, UNTOUCHED, Board, spread
from solver.hints.deduction import Deduction, Technique
from solver.hints.heyawake import HEYAWAKE
from solver.hints.hitori import HITORI
from solver.model import Corridor, Puzzle, check_corridor, check_shading, quoted

GENRES = {"heyawake": HEYAWAKE, "hitori": HITORI}


class Move(NamedTuple):
    """A deduction, and the technique that made it."""

    technique: Technique
    deduction: Deduction


def after(board: Board, deduction: Deduction) -> Board:
    return Board(board.shaded | deduction.shade, board.kept | deduction.keep)


class Logic:
    """Finds deductions and broken rules on the boards of one puzzle."""

    def __init__(self, puzzle: Puzzle, corridor: Corridor) -> None:
        check_corridor(corridor)
        self.puzzle = puzzle
        self.genre = GENRES[puzzle.genre]
        self.grid = self.genre.grid(puzzle, corridor)
        self._in_chains = [each.in_chains for each in self.genre.techniques if each.in_chains]

    def board(self, marks: Sequence[str] | None) -> Board:
        """The board that a solver's marks make."""
        if marks is None:
            return Board()
        check_shading(self.puzzle, marks)
        if strange := set("".join(marks)) - {SHADED, KEPT, UNTOUCHED}:
            raise UsageError(f"The marks hold {quoted(min(strange))}; expected only '#', 'o' and '.'.")
        return self.grid.board(marks)

    def moves(self, board: Board, techniques: Iterable[Technique] | None = None) -> Iterator[Move]:
        """The direct deductions on a board that has no mistake, easiest first."""
        for technique in self.genre.techniques if techniques is None else techniques:
            for deduction in technique.find(self.grid, board, self.grid.all):
                yield Move(technique, deduction)

    def breaches(self, board: Board, fresh: int) -> Iterator[Deduction]:
        """The rules that the `fresh` cells break."""
        for find in self.genre.breaches:
            yield from find(self.grid, board, fresh)

    def near(self, board: Board, cells: int) -> int:
        """The cells on which the settling of `cells` bears directly, and `cells` themselves."""
        grid = self.grid
        corners = grid.diagonal(spread(grid.diagonal, cells & board.shaded, board.shaded))
        return cells | corners | grid.diagonal(corners) | grid.partners(board, cells)

    def consequences(self, board: Board, fresh: int) -> Iterator[Deduction]:
        """The rules that the `fresh` cells break, then what follows directly from them."""
        for find in (*self.genre.breaches, *self._in_chains):
            yield from find(self.grid, board, fresh)
