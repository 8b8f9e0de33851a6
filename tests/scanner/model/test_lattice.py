import numpy as np
import pytest

from scanner.model.lattice import Lattice


def curled(rows=6, cols=8):
    r, c = np.mgrid[: rows + 1, : cols + 1]
    return Lattice(np.stack([50 + 40 * c - c**2, 30 + 40 * r + 0.5 * c**2], axis=-1))


def test_positions_between_and_beyond_crossings(examples):
    lattice = examples.lattice(3, 4, pitch=30, left=40, top=60)
    assert lattice.at(0.5, 1.5).tolist() == [85, 75]
    assert lattice.at(-1, 5).tolist() == [190, 30]


def test_scaling_keeps_pixel_centres():
    assert Lattice(np.full((2, 2, 2), -0.5)).scaled(4).crossings.max() == -0.5


def test_smoothing_keeps_the_curl_and_drops_a_stray():
    true = curled()
    strayed = true.crossings.copy()
    strayed[3, 4] += 12
    assert true.smoothed().crossings == pytest.approx(true.crossings)
    assert np.abs(Lattice(strayed).smoothed().crossings - true.crossings).max() < 2


@pytest.mark.parametrize("turn", range(4))
def test_holds_follows_the_curl(turn):
    lattice = curled()
    points = lattice.at(np.array([0.1, 5.9, -0.1, 6.1, 3]), np.array([4, 4, 4, 4, 8.2]))
    assert lattice.turned(turn).holds(points).tolist() == [True, True, False, False, False]
