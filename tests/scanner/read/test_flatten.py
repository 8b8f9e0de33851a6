import numpy as np
import pytest

from scanner.read.flatten import MARGIN, PITCH, flatten, ink_of, sample


def ruled(pitch, cells=4, paper=230, ink=30):
    """A picture of one-pixel lines, the first at (pitch, pitch) * 2."""
    picture = np.full(((cells + 4) * pitch,) * 2 + (3,), paper, np.uint8)
    lines, span = np.arange(2, cells + 3) * pitch, slice(2 * pitch, (cells + 2) * pitch)
    picture[lines, span] = picture[span, lines] = ink
    return picture


@pytest.mark.parametrize("pitch", [20, 79, 170])
def test_hairlines_keep_their_place_and_an_equal_weight(examples, pitch):
    lattice = examples.lattice(4, 4, pitch, 2 * pitch, 2 * pitch)
    ink = 230.0 - sample(ruled(pitch), lattice, PITCH, MARGIN)[0][..., 0]
    row = ink[round((MARGIN + 0.5) * PITCH), round((MARGIN - 0.5) * PITCH) :][: 5 * PITCH].reshape(5, PITCH)
    weights = row.sum(axis=1)
    assert weights.max() < 1.3 * weights.min()
    assert row @ np.arange(PITCH) / weights == pytest.approx((PITCH - 1) / 2, abs=0.5)


def test_the_strength_and_colour_of_the_light_are_taken_out(examples):
    picture, lattice = ruled(40), examples.lattice(4, 4, 40, 80, 80)
    lamplit = (picture * (0.9, 0.7, 0.5)).astype(np.uint8)
    assert np.abs(flatten(lamplit, lattice)[0] - flatten(picture, lattice)[0]).max() < 0.06


def test_light_print_on_a_dark_ground_is_ink_too(examples):
    picture, lattice = ruled(40), examples.lattice(4, 4, 40, 80, 80)
    dark_mode, plain = (ink_of(flatten(each, lattice)[0]) for each in (255 - picture, picture))
    assert np.array_equal(dark_mode > 0.5, plain > 0.5)
    assert 0.01 < (plain > 0.5).mean() < 0.1


def test_a_hue_as_bright_as_its_ground_is_kept(examples):
    picture = ruled(40, paper=110)
    picture[130:150, 170:190] = (0, 187, 0)
    flat = flatten(picture, examples.lattice(4, 4, 40, 80, 80))[0]
    red, green, _, _ = flat[:, round((MARGIN + 1.5) * PITCH), round((MARGIN + 2.5) * PITCH)]
    assert red > 0.5 > -0.1 > green


def test_what_lies_beyond_the_picture_is_marked(examples):
    flat = flatten(ruled(40)[:, :240], examples.lattice(4, 4, 40, 80, 80))[0]
    edge = round((MARGIN + 4) * PITCH)
    assert (flat[3, :, edge + 1 :] == 1).all() and not flat[3, :, : edge - 1].any()
    assert not flat[:3, :, edge + 1 :].any()
