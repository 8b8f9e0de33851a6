"""Pictures with corrections to them, on which every front end must agree."""

import io
from typing import NamedTuple

import numpy as np
import pytest

from samples import puzzles
from scanner.draw.clean import clean_picture
from scanner.model.corrections import parse_corrections
from solver import Puzzle

# The first row leaves its room and comes back, which only the `rooms` reading allows unshaded.
ROOMS = [[0, 1, 0, 0], [0, 0, 0, 0], [2, 2, 3, 3], [2, 2, 3, 3]]
MISPRINTED = Puzzle("heyawake", 4, 4, [[5, 0, None, None], [None] * 4, [0, None, 2, None], [None] * 4], ROOMS)
HITORI = puzzles.hitori(6, 6, 1)


class Case(NamedTuple):
    """`flags` are as the API takes them, and `status` is what they lead to."""

    data: bytes
    flags: dict
    status: str

    @property
    def corrections(self):
        return parse_corrections(self.flags)

    @property
    def words(self):
        """The flags on a command line."""
        values = {name: each if isinstance(each, list) else [each] for name, each in self.flags.items()}
        return [
            f"--{name}" + ("" if each is True else f"={each}") for name in values for each in values[name]
        ]


def printed(puzzle, turn=0):
    clean_picture(puzzle)[0].rotate(turn, expand=True).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


CORNERS = ",".join(map(str, (clean_picture(HITORI)[1].corners + np.array([7, -5])).ravel()))
CASES = {
    "a clue": Case(printed(MISPRINTED), {"set": ["r1c1=2"]}, "unsolvable"),
    "half a wall": Case(printed(MISPRINTED), {"set": ["r1c1=2"], "wall": ["r3c1:r4c1"]}, "uncertain"),
    "corners": Case(printed(HITORI), {"corners": CORNERS, "size": "6x6"}, "solved"),
    "a turn": Case(printed(HITORI, 90), {"turn": "90", "set": ["r1c1=?"]}, "uncertain"),
    "a wrong size": Case(printed(MISPRINTED), {"size": "4x5"}, "uncertain"),
    "a confirmation": Case(printed(MISPRINTED), {"wall": ["r3c1:r4c1"], "confirm": True}, "unsolvable"),
}


def same_finding(found, expected):
    """Two items of `puzzles` agree, but for the last digits that another runtime or a stored reading may change."""
    for name in expected.keys() - {"corrections", "engines"}:
        if name == "lattice":
            assert np.abs(np.subtract(found[name], expected[name])).max() < 0.5
        elif name in ("doubts", "repairs"):
            assert [each | {"probability": 0} for each in found[name]] == [
                each | {"probability": 0} for each in expected[name]
            ]
        else:
            assert found[name] == (
                pytest.approx(expected[name], abs=0.01) if name == "confidence" else expected[name]
            ), name
