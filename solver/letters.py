"""Hitori printed with letters. Its clues are still numbers, and the letters are only how they are written.

``letter_a`` is the number that A stands for: 1 in a grid of letters alone, 10 beside digits, or None where
there are no letters.
"""

import reprlib
from collections.abc import Mapping
from string import ascii_uppercase

from solver.errors import PuzzleError

LETTERS = tuple(ascii_uppercase)
ALONE, BESIDE_DIGITS = 1, 10


def symbol_of(clue: object, letter_a: int | None) -> str:
    """A clue as it is printed: its letter or digits, "?" for an unknown one, and nothing for a blank."""
    if letter_a and isinstance(clue, int) and 0 <= clue - letter_a < len(LETTERS):
        return LETTERS[clue - letter_a]
    return "" if clue is None else str(clue)


def is_letter(text: object) -> bool:
    """Whether it is one letter from A to Z, in either case."""
    return isinstance(text, str) and text.isascii() and text.upper() in LETTERS


def number_of(letter: str, letter_a: int) -> int:
    """The number that a letter, in either case, stands for."""
    return letter_a + LETTERS.index(letter.upper())


def letter_a_in(symbols: object) -> int | None:
    """What A stands for in the ``symbols`` of a puzzle file."""
    if symbols is None:
        return None
    if isinstance(symbols, Mapping) and all(
        str(number).isdecimal() and len(str(number)) < 9 for number in symbols
    ):
        for letter_a in (None, BESIDE_DIGITS, ALONE):
            if all(symbol_of(int(number), letter_a) == str(sign).upper() for number, sign in symbols.items()):
                return letter_a
    raise PuzzleError(
        f'The "symbols" are {reprlib.repr(symbols)}; expected the letters in order, '
        'from {"1": "A"} or from {"10": "A"}.'
    )
