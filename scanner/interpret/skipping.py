"""Reasons, whatever the genre, why a grid is not a puzzle to solve."""

from scanner.model.reading import CLEAR, Kind, Mark, Reading
from solver import violations
from solver.model import Corridor, Puzzle

FEWEST_SYMBOLS = 0.1  # share of the printed cells
LIKELY_SYMBOLS = (
    0.3  # the same, counting each cell by its probability, for symbols too small to be clear singly
)
FEWEST_SOLID = 0.1  # share of the cells; published solutions shade about a quarter
SOLIDS_A_SLIP = 15  # an answer is printed small, so one broken rule in this many solid cells is a misreading


def has_symbols(reading: Reading) -> bool:
    """Whether letters or symbols are clearly among what is printed."""
    printed = reading.kinds[..., Kind.SYMBOL] + reading.kinds[..., Kind.NUMBER] > 0.5
    symbols = reading.kinds[printed, Kind.SYMBOL]
    return bool(
        (symbols > CLEAR).sum() > FEWEST_SYMBOLS * len(symbols)
        or symbols.sum() > LIKELY_SYMBOLS * len(symbols)
    )


def is_answer(reading: Reading, puzzle: Puzzle, corridor: Corridor) -> bool:
    """Whether the solid cells already make a whole shading."""
    solid = reading.marks.argmax(axis=2) == Mark.SOLID
    if solid.mean() < FEWEST_SOLID:
        return False
    shading = ["".join(".#"[each] for each in row) for row in solid.tolist()]
    return len(violations(puzzle, shading, corridor)) <= int(solid.sum()) // SOLIDS_A_SLIP
