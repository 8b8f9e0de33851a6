"""A grid that is printed with letters, turned into one of numbers."""

from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from scanner.model.reading import FULL, LETTERS, Kind, Reading
from solver.letters import ALONE, BESIDE_DIGITS

IN_LETTERS = 5.0  # nats against a full grid being in letters, before the cells are looked at
STRANGER = 1e-3  # the probability of a sign that is not of the grid's alphabet
SAME_SHAPE = ("1Il", "0Oo")  # in many fonts


def _odds_of(sign: str, numbers: np.ndarray, letters: np.ndarray) -> np.ndarray:
    """For each cell, the probability that it shows this digit or letter, in either case, or one of the same shape."""
    alike = {sign, *next((shape for shape in SAME_SHAPE if sign in shape), "")}
    alike |= {sign.swapcase()} - set(SAME_SHAPE[0])
    return np.asarray(
        sum(
            numbers[..., int(each)] if each.isdigit() else letters[..., LETTERS.index(each)] for each in alike
        )
    )


def in_numbers(reading: Reading) -> tuple[Reading, int | None]:
    """The reading in the alphabet that explains its cells best, and the number that A stands for there, if any."""
    kinds, side = reading.kinds, max(reading.rows, reading.cols)
    if reading.letters is None or kinds[..., Kind.BLANK].mean() > 1 - FULL:
        return reading, None
    numbers, letters = (
        reading.numbers * kinds[..., [Kind.NUMBER]],
        reading.letters * kinds[..., [Kind.SYMBOL]],
    )
    lower, upper = letters.reshape(-1, 2, len(ascii_uppercase)).sum(axis=(0, 2))
    case = ascii_lowercase if lower > upper else ascii_uppercase
    alphabets = {ALONE: case, BESIDE_DIGITS: ("123456789" + case)[: side + 1] * (side >= BESIDE_DIGITS)}
    options: dict[int | None, np.ndarray] = {None: numbers}
    for letter_a, signs in alphabets.items():
        options[letter_a] = np.zeros_like(numbers)
        for number, sign in enumerate(signs, 1):
            options[letter_a][..., number] = _odds_of(sign, numbers, letters)

    def likelihood(letter_a: int | None) -> float:
        shown = options[letter_a].sum(axis=2).clip(0, 1) + kinds[..., Kind.HIDDEN]
        return float(np.log(shown + STRANGER).sum() - IN_LETTERS * bool(letter_a))

    if (best := max(options, key=likelihood)) is None:
        return reading, None
    odds, printed, kinds = (
        options[best] + 1e-12,
        kinds[..., Kind.NUMBER] + kinds[..., Kind.SYMBOL],
        kinds.copy(),
    )
    kinds[..., Kind.NUMBER] = np.minimum(odds.sum(axis=2), printed)
    kinds[..., Kind.SYMBOL] = printed - kinds[..., Kind.NUMBER]
    return replace(reading, kinds=kinds, numbers=odds / odds.sum(axis=2, keepdims=True), letters=None), best
