import numpy as np
import pytest

from scanner.read.flatten import MARGIN, PATCH, PITCH, cell_patches, flatten


def ruled(pitch, cells=4, paper=230, ink=30):
    """A picture of one-pixel lines, the first at (pitch, pitch) * 2."""
    picture = np.full(((cells + 4) * pitch,) * 2, paper, np.uint8)
    lines, span = np.arange(2, cells + 3) * pitch, slice(2 * pitch, (cells + 2) * pitch)
    picture[lines, span] = picture[span, lines] = ink
    return picture


@pytest.mark.parametrize("pitch", [20, 79, 170])
def test_hairlines_keep_their_place_and_an_equal_weight(examples, pitch):
    ink, _ = flatten(ruled(pitch), examples.lattice(4, 4, pitch, 2 * pitch, 2 * pitch))
    row = ink[round((MARGIN + 0.5) * PITCH), round((MARGIN - 0.5) * PITCH) :][: 5 * PITCH].reshape(5, PITCH)
    weights = row.sum(axis=1)
    assert weights.max() < 1.3 * weights.min()
    assert row @ np.arange(PITCH) / weights == pytest.approx((PITCH - 1) / 2, abs=0.5)


def test_a_hard_shadow_and_dark_mode_give_the_same_ink(examples):
    picture, lattice = ruled(40), examples.lattice(4, 4, 40, 80, 80)
    shadowed = picture.copy()
    shadowed[:, 165:] //= 2
    plain = flatten(picture, lattice)[0]
    assert np.abs(flatten(shadowed, lattice)[0] - plain).mean() < 0.02
    assert np.abs(flatten(255 - picture, lattice)[0] - plain).max() < 0.02


def test_a_solid_cell_is_ink_and_not_shadow(examples):
    picture = ruled(40)
    picture[120:160, 160:200] = 30
    patches = cell_patches(flatten(picture, examples.lattice(4, 4, 40, 80, 80))[0])
    assert patches.shape == (4, 4, PATCH, PATCH)
    assert np.argwhere(patches[:, :, PATCH // 2, PATCH // 2] > 0.8).tolist() == [[1, 2]]
