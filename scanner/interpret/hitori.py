"""Hitori, as the scanner knows it: no walls, and in every cell a number no larger than the grid."""

import numpy as np

from scanner.interpret.draft import BLANK, SYMBOL, Draft, Interpreter, Proposal
from scanner.model.notes import Mismatch
from scanner.model.reading import CLEAR, Kind, Reading
from solver.model import Clue, Puzzle

# How much each thing speaks for another genre, in nats.
EMPTY_CELLS = 150.0  # times the share of clearly blank cells, beyond those that glare may explain
LARGE_NUMBERS = 40.0  # times the share of numbers that are 0, or over twice the grid's side
ROOMS = NO_DUPLICATES = 20.0
WORD_PUZZLE = 9.0  # letters, and no single solution

#: The weight of 0, or of a number over the side plus one, beside a usual number. None of 959 published puzzles has one.
FAR_TOO_LARGE = 3e-4
FEWEST_LARGER = 2  # numbers over the grid's side, that show it to be part of a larger one
GLARE = 0.04  # share of the cells
ROOMED = (0.15, 0.85)  # between these shares of the edges, clear walls are rooms, and not a thick pen


def _signs(reading: Reading) -> dict[Mismatch, float]:
    blanks = float((reading.kinds[..., Kind.BLANK] > CLEAR).mean())
    walls = float(np.mean([p > CLEAR for p in reading.wall_odds().values()]))
    numbers, numbered = reading.numbers.argmax(axis=2), reading.kinds.argmax(axis=2) == Kind.NUMBER
    lines = [*zip(numbers, numbered, strict=True), *zip(numbers.T, numbered.T, strict=True)]
    duplicates = sum(int(seen.sum()) - len(set(line[seen].tolist())) for line, seen in lines)
    # Each misread number makes up to two duplicates in a Latin square.
    misread = (numbered & (reading.numbers.max(axis=2) < CLEAR)).sum()
    hidden = (reading.kinds.argmax(axis=2) == Kind.HIDDEN).sum()
    latin = duplicates <= min(2 * misread, 4) and hidden < min(reading.rows, reading.cols) / 2
    out_of_range = (numbers == 0) | (numbers > 2 * max(numbers.shape))
    return {
        Mismatch.EMPTY_CELLS: EMPTY_CELLS * max(blanks - GLARE, 0),
        Mismatch.CROWDED_ROOM: ROOMS * (ROOMED[0] < walls < ROOMED[1]),
        Mismatch.NO_DUPLICATES: NO_DUPLICATES * bool(latin),
        Mismatch.LARGE_NUMBERS: LARGE_NUMBERS * float((numbered & out_of_range).mean()),
    }


def _usual_contents(reading: Reading) -> np.ndarray:
    side = max(reading.rows, reading.cols)
    weights = np.full(103, 0.003)
    weights[:BLANK] = FAR_TOO_LARGE
    weights[min(side + 1, 99)], weights[1 : min(side + 1, BLANK)], weights[SYMBOL + 1] = 0.03, 1, 1
    return weights


def _propose(draft: Draft, rows: int, cols: int) -> Proposal:
    def clue(content: int) -> Clue:
        return content if content < BLANK else "?"

    clues = tuple(tuple(clue(draft.at((r, c))) for c in range(cols)) for r in range(rows))
    unknown = tuple((r, c) for r, row in enumerate(clues) for c, each in enumerate(row) if each == "?")
    return Proposal(Puzzle("hitori", rows, cols, clues), 0.0, unknown)


def _signs_in(puzzle: Puzzle) -> dict[Mismatch, float]:
    return {Mismatch.SYMBOLS: WORD_PUZZLE * bool(puzzle.letter_a)}


def _suits_larger(reading: Reading) -> bool:
    side = max(reading.rows, reading.cols)
    odds = reading.numbers[..., side + 1 : 2 * side].sum(axis=2) * reading.kinds[..., Kind.NUMBER]
    return bool((odds > CLEAR).sum() >= FEWEST_LARGER)


HITORI = Interpreter("hitori", False, 0.95, _signs, _usual_contents, _propose, _signs_in, _suits_larger)
