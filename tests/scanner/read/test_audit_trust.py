"""What the audit does to the networks' probabilities."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from scanner.model.reading import Kind, Mark
from scanner.read.audit import audited
from scanner.read.flatten import flatten
from solver import Puzzle
from tests.scanner.conftest import reading_of
from tests.scanner.read.auditing import (
    HEYAWAKE,
    HITORI,
    blank_page,
    hitori_page,
)


def rivals_gain(pixels, lattice, marks=None):
    """For each number, how many times likelier the audit makes another."""
    reading = replace(reading_of(HITORI, marks), lattice=lattice)
    reading.numbers[..., 0] = 1e-4
    return audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 8), bool)).numbers[..., 0] / 1e-4


def test_a_damaged_number_is_trusted_less_than_the_whole_ones():
    pixels, lattice = hitori_page()
    x, y = np.round(lattice.at(np.array(3.5), np.array(3.5))).astype(int)
    pixels[y : y + 16, x - 15 : x + 15] = 255
    gain = rivals_gain(pixels, lattice)
    assert gain[3, 3] > 10
    assert np.sort(gain.ravel())[-2] < 2


@pytest.mark.parametrize("slant", [0, 0.03])
@pytest.mark.parametrize("turned", [False, True], ids=["down", "across"])
def test_a_number_under_both_shading_and_a_streak_is_trusted_less(slant, turned):
    pixels, lattice = hitori_page([(3, 3), (6, 6)])
    marks = ["".join(".#"[(r, c) in ((3, 3), (6, 6))] for c in range(8)) for r in range(8)]
    assert rivals_gain(pixels, lattice, marks)[3, 3] < 2
    middle, way = lattice.at(np.array(3.5), np.array(3.5)), np.array([1, slant] if turned else [slant, 1])
    cv2.line(
        pixels, *(np.round(middle + side * 900 * way).astype(int).tolist() for side in (-1, 1)), (40,) * 3, 2
    )
    gain = rivals_gain(pixels, lattice, marks)
    assert (gain[3, 3] > 10, gain[6, 6] < 2) == (True, True)


def test_a_wall_that_is_faint_for_a_wall_is_trusted_less():
    pixels, lattice = blank_page()
    r, c = next((r, c) for r, c, r2, _ in sorted(HEYAWAKE.walls) if r == r2)
    x, y = lattice.crossings[r, c + 1].round().astype(int)
    pixels[y + 3 : y + 37, x - 4 : x + 5] = 255 - (255 - pixels[y + 3 : y + 37, x - 4 : x + 5]) // 2
    reading = replace(
        reading_of(Puzzle.from_walls("heyawake", [[None] * 8] * 8, HEYAWAKE.walls)), lattice=lattice
    )
    walls = reading.walls_right > 0.5
    reading.walls_right[walls] = 0.999
    doubts = (1 - audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 8), bool)).walls_right) * walls
    assert [tuple(each) for each in np.argwhere(doubts > 0.005).tolist()] == [(r, c)]
    assert doubts[r, c] < 0.5


def blank_reading(mark, cell, pixels, lattice):
    """The audited reading of a Heyawake's rooms, with one cell marked, and a doubt of 1 in 10,000 at every place."""
    reading = replace(
        reading_of(Puzzle.from_walls("heyawake", [[None] * 8] * 8, HEYAWAKE.walls)), lattice=lattice
    )
    for odds in (reading.walls_right, reading.walls_below, reading.kinds[..., Kind.NUMBER]):
        odds[:] = odds.clip(1e-4, 1 - 1e-4)
    reading.marks[cell] = np.eye(len(Mark))[mark]
    return audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 8), bool))


@pytest.mark.parametrize("mark", list(Mark))
def test_pen_may_make_a_wall_or_hide_a_number_and_a_fill_may_hide_a_wall(mark):
    cell = 3, 3
    reading = blank_reading(mark, cell, *blank_page())
    beside = {edge for edge in reading.wall_odds() if cell in (edge[:2], edge[2:])}
    expected = {Mark.SHADED: beside & HEYAWAKE.walls, Mark.SOLID: beside - HEYAWAKE.walls}
    assert all(expected.values())
    assert {edge for edge, p in reading.wall_odds().items() if 0.002 < p < 0.998} == expected.get(mark, set())
    assert (reading.kinds[cell][Kind.NUMBER] > 2e-4) == (mark == Mark.SHADED)


def test_a_wall_beside_pen_that_is_heavier_than_the_others_is_trusted_less_still():
    pixels, lattice = blank_page()
    r, c = next((r, c) for r, c, r2, _ in sorted(HEYAWAKE.walls) if r == r2)
    like_the_others = 1 - blank_reading(Mark.SHADED, (r, c), pixels, lattice).walls_right[r, c]
    x, y = lattice.crossings[r, c + 1].round().astype(int)
    pixels[y + 3 : y + 37, x - 5 : x + 4] = 0
    assert 1 - blank_reading(Mark.SHADED, (r, c), pixels, lattice).walls_right[r, c] > 3 * like_the_others
