"""A grid of letters, or of digits and letters, is a Hitori of numbers."""

from dataclasses import replace

import numpy as np
import pytest

from samples import puzzles
from scanner import Skipped
from scanner.interpret import interpret
from scanner.model.options import Options
from scanner.model.reading import LETTERS, Kind
from solver import Puzzle
from tests.scanner.conftest import reading_of, sure

SMALL, LARGE = puzzles.hitori(9, 9, 3), puzzles.hitori(11, 11, 3)


def printed_with(puzzle, signs):
    """The reading of a grid that shows signs[0] for 1, and so on."""
    reading, letters = reading_of(puzzle), np.zeros((puzzle.rows, puzzle.cols, len(LETTERS)))
    for r, c in np.ndindex(puzzle.rows, puzzle.cols):
        if (sign := signs[puzzle.clues[r][c] - 1]).isdigit():
            reading.numbers[r, c] = sure(int(sign), 100)
        else:
            reading.kinds[r, c], letters[r, c] = (
                sure(Kind.SYMBOL, len(Kind)),
                sure(LETTERS.index(sign), len(LETTERS)),
            )
    return replace(reading, letters=letters)


@pytest.mark.parametrize(
    ("puzzle", "signs", "letter_a"),
    [
        (SMALL, "ABCDEFGHI", 1),
        (SMALL, "abcdefghi", 1),
        (SMALL, "ABcDEFGH1", 1),  # Many fonts have one shape for C and c, and for I and 1.
        (SMALL, "ABCDEFGHl", 1),
        (LARGE, "123456789AB", 10),
        (LARGE, "l23456789ab", 10),
        (LARGE, "ABCDEFGHIJK", 1),
    ],
)
def test_letters_stand_for_numbers(puzzle, signs, letter_a):
    finding = interpret(printed_with(puzzle, signs), Options())
    assert (finding.status, finding.puzzle, finding.puzzle.letter_a) == ("solved", puzzle, letter_a)


def test_a_letter_that_no_alphabet_explains_is_asked_about():
    finding = interpret(printed_with(SMALL, "12345678X"), Options(genre="hitori"))
    assert finding.status == "uncertain"
    assert {SMALL.clues[doubt.cell[0]][doubt.cell[1]] for doubt in finding.doubts} >= {9}


def test_a_word_search_is_another_genre():
    words = Puzzle("hitori", 9, 9, np.random.default_rng(0).integers(1, 13, (9, 9)).tolist())
    assert isinstance(interpret(printed_with(words, "AEIOSTRNLDCM"), Options()), Skipped)
