"""Hitori, as the scanner knows it: no walls, and in every cell a number no larger than the grid."""

import numpy as np

from scanner.interpret.draft import BLANK, SYMBOL, Draft, Interpreter, Proposal
from scanner.model.notes import Mismatch
from scanner.model.reading import CLEAR, Kind, Reading
from solver.model import Clue, Puzzle

MOST_BLANKS = 0.08  # share of the cells
ROOMED = (0.15, 0.85)  # between these shares of the edges, clear walls are rooms, and not a thick pen


def _fit(reading: Reading) -> float:
    """The share of the cells that hold a number, of those that can be seen."""
    numbers, blanks = reading.kinds[..., [Kind.NUMBER, Kind.BLANK]].sum(axis=(0, 1))
    return float(numbers / (numbers + blanks + 1e-9))


def _objection(reading: Reading) -> Mismatch | None:
    if (reading.kinds[..., Kind.BLANK] > CLEAR).mean() > MOST_BLANKS:
        return Mismatch.EMPTY_CELLS
    if ROOMED[0] < np.mean([p > CLEAR for p in reading.wall_odds().values()]) < ROOMED[1]:
        return Mismatch.CROWDED_ROOM
    numbers, numbered = reading.numbers.argmax(axis=2), reading.kinds.argmax(axis=2) == Kind.NUMBER
    lines = [*zip(numbers, numbered, strict=True), *zip(numbers.T, numbered.T, strict=True)]
    duplicates = sum(int(seen.sum()) - len(set(line[seen].tolist())) for line, seen in lines)
    # Each misread number makes up to two duplicates in a Latin square.
    misread = (numbered & (reading.numbers.max(axis=2) < CLEAR)).sum()
    hidden = (reading.kinds.argmax(axis=2) == Kind.HIDDEN).sum()
    if duplicates <= min(2 * misread, 4) and hidden < min(reading.rows, reading.cols) / 2:
        return Mismatch.NO_DUPLICATES
    return None


def _usual_contents(reading: Reading) -> np.ndarray:
    side = max(reading.rows, reading.cols)
    weights = np.full(103, 0.003)
    weights[min(side + 1, 99)], weights[1 : min(side + 1, BLANK)], weights[SYMBOL + 1] = 0.03, 1, 1
    return weights


def _propose(draft: Draft, rows: int, cols: int) -> Proposal:
    def clue(content: int) -> Clue:
        return content if content < BLANK else "?"

    clues = tuple(tuple(clue(draft.at((r, c))) for c in range(cols)) for r in range(rows))
    unknown = tuple((r, c) for r, row in enumerate(clues) for c, each in enumerate(row) if each == "?")
    return Proposal(Puzzle("hitori", rows, cols, clues), 0.0, unknown)


HITORI = Interpreter("hitori", False, _fit, _objection, _usual_contents, _propose)
