"""A genre's techniques applied to one puzzle. Nothing here sees the solution."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from solver.hints.board import Board, spread, union
from solver.hints.deduction import Deduction, Inference, Rule, Technique
from solver.hints.heyawake.genre import HEYAWAKE
from solver.hints.hitori.genre import HITORI
from solver.model import Corridor, Puzzle, check_corridor, check_marks, check_puzzle

GENRES = {"heyawake": HEYAWAKE, "hitori": HITORI}


class Logic:
    """Finds deductions and broken rules on the boards of one puzzle."""

    def __init__(self, puzzle: Puzzle, corridor: Corridor, uniqueness: bool = True) -> None:
        check_puzzle(puzzle)
        check_corridor(corridor)
        self.puzzle = puzzle
        genre = GENRES[puzzle.genre]
        allowed = tuple(
            technique for technique in genre.direct if uniqueness or not technique.needs_uniqueness
        )
        self.genre = replace(genre, direct=allowed)
        self.grid = self.genre.grid(puzzle, corridor)
        self._forgone = [technique for technique in genre.direct if technique not in allowed]
        self._followed = (*(rule.find for rule in self.genre.rules), *self.genre.in_chains)

    def board(self, marks: Sequence[str] | None) -> Board:
        """The board that a solver's marks make."""
        return Board() if marks is None else self.grid.board(check_marks(self.puzzle, marks))

    def inferences(self, board: Board, techniques: Iterable[Technique]) -> Iterator[Inference]:
        """What the techniques find, in their order, on a board that has no mistake."""
        for technique in techniques:
            for deduction in technique.find(self.grid, board, self.grid.all):
                yield Inference(technique.name, deduction)

    def worth_settling(self, board: Board) -> int:
        """All but the cells that a forgone technique would keep: they lead nowhere, and are easy at the end."""
        idle = union(one.deduction.cells for one in self.inferences(board, self._forgone))
        idle &= ~self.grid.beside(board.shaded)
        return self.grid.all & ~idle if self.grid.open(board) & ~idle else self.grid.all

    def breaches(self, board: Board, fresh: int) -> Iterator[tuple[Rule, Deduction]]:
        """The rules that the `fresh` cells break."""
        for rule in self.genre.rules:
            for breach in rule.find(self.grid, board, fresh):
                yield rule, breach

    def near(self, board: Board, cells: int) -> int:
        """The cells on which the settling of `cells` bears directly, and `cells` themselves."""
        grid = self.grid
        corners = grid.diagonal(spread(grid.diagonal, cells & board.shaded, board.shaded))
        return cells | corners | grid.diagonal(corners) | grid.partners(board, cells)

    def consequences(self, board: Board, fresh: int) -> Iterator[Deduction]:
        """The rules that the `fresh` cells break, then what follows directly from them."""
        for find in self._followed:
            yield from find(self.grid, board, fresh)
