"""What a genre may ask of the search. A cell is its variable, ``row * cols + col + 1``, true when shaded."""

from collections.abc import Sequence
from typing import NamedTuple

Clause = Sequence[int]


class Count(NamedTuple):
    """Exactly ``shaded`` of ``cells`` are shaded, as the clue in the cell ``clue`` says."""

    clue: int
    cells: Sequence[int]
    shaded: int


class Constraints(NamedTuple):
    """A genre's rules for one puzzle, beyond the two that all genres share.

    runs    groups of cells with at least one shaded, whatever the clues are
    rivals  groups of clue cells with at most one unshaded; a clue that is dropped leaves its groups
    counts  groups with an exact number shaded
    """

    runs: Sequence[Sequence[int]] = ()
    rivals: Sequence[Sequence[int]] = ()
    counts: Sequence[Count] = ()

    def clue_cells(self) -> set[int]:
        """The cells whose clues constrain anything."""
        return {count.clue for count in self.counts}.union(*self.rivals)

    def shadeable_cells(self) -> set[int]:
        """The cells that these rules speak of. A solution stays one when any other cell is unshaded."""
        return set().union(*self.runs, *self.rivals, *(count.cells for count in self.counts))


def lines(rows: int, cols: int) -> list[range]:
    """The variables of each row, then of each column."""
    across = [range(row * cols + 1, (row + 1) * cols + 1) for row in range(rows)]
    return across + [range(col + 1, rows * cols + 1, cols) for col in range(cols)]
