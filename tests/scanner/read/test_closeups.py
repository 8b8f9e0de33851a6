import numpy as np
import pytest

from samples import puzzles, scenes
from samples.sheet import of_puzzle
from samples.style import Style
from scanner.model.lattice import Lattice
from scanner.read.closeups import HEIGHT, closeups, look_closely
from scanner.read.flatten import flatten
from scanner.read.upright import upright


def printed(**style):
    """A flat Hitori, the middle of each number in cells, and the numbers."""
    sheet = of_puzzle(puzzles.hitori(8, 8, 3))
    scene = scenes.picture([sheet], Style(**style), "scan", 60, np.random.default_rng(1), upright=True)
    grid = scene.grids[0]
    middles = np.array([np.add(cell, 0.5) + grid.box(cell)[:2] for cell in sheet.cells])
    return (
        flatten(scene.pixels, Lattice(grid.crossings))[0],
        middles,
        [int(each) for each in sheet.texts.values()],
    )


@pytest.mark.parametrize("style", [{"digit_height": 0.28, "corner": 0.2}, {"digit_height": 0.5}])
def test_a_number_of_any_size_fills_the_middle_of_its_close_up(style):
    flat, middles, numbers = printed(**style)
    eight = closeups(flat, middles, style["digit_height"])[numbers.index(8), 0, 4:-4, 12:-12]
    rows = 4 + np.flatnonzero(eight.max(axis=1) > eight.max() / 2)
    assert (rows.mean(), len(rows)) == (pytest.approx(15.5, abs=1), pytest.approx(HEIGHT, abs=2))


def test_a_close_look_finds_a_number_that_it_was_pointed_beside():
    flat, middles, numbers = printed(digit_height=0.35)
    aimed, found = closeups(flat, middles, 0.35).ravel(), look_closely(flat, middles + 0.2, 0.5)
    assert found.values.argmax(axis=1).tolist() == numbers
    shown = closeups(flat, middles + 0.2, 0.5), found.closeups
    assert [np.corrcoef(aimed, each.ravel())[0, 1] > 0.5 for each in shown] == [False, True]


@pytest.mark.parametrize("pose", range(8))
def test_it_sees_which_way_up_the_numbers_stand(pose):
    flat, middles, _ = printed()
    posed = np.rot90(np.flip(flat, 2) if pose >= 4 else flat, pose, (1, 2))
    assert np.array_equal(upright(posed, pose, (1, 2)), flat)
    assert look_closely(posed, middles, 0.5).poses.sum(axis=0).argmax() == pose
