"""Signs, whatever the genre, that a grid is not a puzzle to solve."""

import numpy as np

from scanner.interpret.draft import Interpreter, first_draft
from scanner.model.notes import Mismatch
from scanner.model.reading import CLEAR, Kind, Mark, Reading
from solver import violations
from solver.model import Corridor

# In nats against its being one of ours.
CLEAR_SYMBOLS = 110.0  # where all that is printed is clearly a symbol
LIKELY_SYMBOLS = 40.0  # the same, counting each by its probability, for symbols too small to be clear singly
TOUCHING_SOLIDS = 1.5  # for each pair after the first, as in a crossword, a Kakuro or a nonogram

FEWEST_SOLID = 0.1  # share of the cells; published solutions shade about a quarter
FEWEST_TO_STAND_OUT, FEWEST_PLAIN = 6, 3  # cells of a solution that are faintly solid, and plainly so
FAINTEST_SOLID, PLAINLY_SOLID = 0.002, 0.25  # probabilities
SAME_TONE = 0.01  # contrast
#: How often a cell of the solution looks more filled than another cell, in a printed answer; a tie counts half.
#: A player has that many with four fifths of the answer filled in.
STANDS_OUT = 0.9
STANDS_OUT_IN_TONE = 0.97  # Some apps tint every repeated number, and so the whole solution too.
TIE = 2.0  # times, within which two measures are tied
SOLIDS_A_SLIP = 10  # a printed answer may break one rule, and another for this many solid cells


def common_signs(reading: Reading) -> dict[Mismatch, float]:
    """What speaks against every genre of ours."""
    printed = reading.kinds[..., Kind.SYMBOL] + reading.kinds[..., Kind.NUMBER] > 0.5
    symbols = reading.kinds[printed, Kind.SYMBOL]
    lettered = max(CLEAR_SYMBOLS * (symbols > CLEAR).sum(), LIKELY_SYMBOLS * symbols[symbols > 0.3].sum())
    solid = reading.marks[..., Mark.SOLID] > CLEAR
    touching = (solid[1:] & solid[:-1]).sum() + (solid[:, 1:] & solid[:, :-1]).sum()
    return {
        Mismatch.SYMBOLS: float(lettered / max(len(symbols), 1)),
        Mismatch.TOUCHING_SOLIDS: TOUCHING_SOLIDS * max(int(touching) - 1, 0),
    }


def is_answer(reading: Reading, genre: Interpreter, corridor: Corridor) -> bool:
    """Whether the solid cells already make a whole shading, but for a misprint or a misreading."""
    solid = reading.marks.argmax(axis=2) == Mark.SOLID
    if solid.mean() < FEWEST_SOLID:
        return False
    puzzle = genre.propose(first_draft(reading, genre)[0], reading.rows, reading.cols).puzzle
    shading = ["".join(".#"[each] for each in row) for row in solid.tolist()]
    return len(violations(puzzle, shading, corridor)) <= 1 + int(solid.sum()) // SOLIDS_A_SLIP


def _stands_out(filled: np.ndarray, shaded: np.ndarray, share: float) -> bool:
    below = np.searchsorted(np.sort(filled[~shaded]), np.outer(filled[shaded], (1 / TIE, TIE)))
    return bool(below.mean() > share * (~shaded).sum())


def shows_solution(reading: Reading, solution: tuple[str, ...]) -> bool:
    """Whether the solution's cells stand out, and not by a pen: as solid, though faintly, or by tone or colour."""
    shaded = np.array([list(row) for row in solution]) == "#"
    solid, drawn = reading.marks[..., Mark.SOLID].clip(FAINTEST_SOLID), reading.marks[..., Mark.SHADED]
    plain = (solid[shaded] > solid[~shaded].max(initial=PLAINLY_SOLID)).all()
    fewest = FEWEST_PLAIN if plain else FEWEST_TO_STAND_OUT
    if shaded.sum() < fewest or solid[shaded].sum() < drawn[shaded].sum():
        return False
    if _stands_out(solid, shaded, STANDS_OUT):
        return True
    return bool(shaded.sum() >= FEWEST_TO_STAND_OUT) and any(
        _stands_out((each * np.sign(each[shaded].sum())).clip(SAME_TONE), shaded, STANDS_OUT_IN_TONE)
        for each in (reading.tones, reading.saturations)
        if each is not None
    )
