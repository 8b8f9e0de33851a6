import numpy as np
import pytest

from samples import puzzles, scenes
from samples.sheet import of_puzzle
from samples.style import Style
from scanner.model.lattice import Lattice
from scanner.nets import log_softmax
from scanner.read.cells import look, looked_again
from scanner.read.flatten import flatten

HITORI = puzzles.hitori(10, 10, 3)


def flat_hitori(style, capture, cell, seed):
    scene = scenes.picture(
        [of_puzzle(HITORI)], style, capture, cell, np.random.default_rng(seed), upright=True
    )
    return flatten(scene.pixels, Lattice(scene.grids[0].crossings))[0]


def surprise(seen):
    return -np.take_along_axis(log_softmax(seen.values), np.array(HITORI.clues)[..., None], 2).sum()


def test_a_clear_grid_is_looked_at_once():
    flat = flat_hitori(Style(), "scan", 50, 0)
    seen = look(flat)
    assert looked_again(flat, seen) is seen


def test_further_looks_read_small_blurred_numbers_better_and_do_not_move_them():
    flats = [flat_hitori(Style(digit_height=0.22), "blurred", 26, seed) for seed in range(6)]
    once = [look(flat) for flat in flats]
    again = [looked_again(*pair) for pair in zip(flats, once, strict=True)]
    assert sum(map(surprise, again)) < sum(map(surprise, once))
    places = [np.mean([each.boxes for each in looks], axis=(0, 1, 2)) for looks in (once, again)]
    assert places[1] == pytest.approx(places[0], abs=0.005)
