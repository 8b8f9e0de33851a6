import numpy as np
import pytest

from scanner.read.closeups import SIDE
from scanner.read.twins import copy_ranks, twin_evidence

STROKES = {1: [np.s_[8:24, 15:17]], 7: [np.s_[8:10, 10:22], np.s_[8:24, 20:22]]}


def closeup(number, aside=0, hatched=False, depth=0.8):
    picture = np.zeros((3, SIDE, SIDE), np.float32)
    picture[:2, 2::5] = 0.5 * hatched
    for rows, cols in STROKES[number]:
        picture[:, rows, cols] = depth
    return np.roll(picture, aside, axis=2)


def nats(last, shaded=False):
    """For the last of a 1, a 7 and this close-up, which the networks take for a 1, a 7 or a 4."""
    odds = np.zeros((3, 10))
    odds[0, 1] = odds[1, 7] = 1
    odds[2, [1, 7, 4]] = 0.45, 0.45, 0.1
    found = twin_evidence(np.stack([closeup(1), closeup(7), last]), odds, np.array([False, False, shaded]))
    return {name: each[2] for name, each in found.items()}


@pytest.mark.parametrize(("number", "other"), [(1, 7), (7, 1)])
@pytest.mark.parametrize("how", [{}, {"aside": 2}, {"depth": -0.5}], ids=["plain", "aside", "negative"])
def test_a_number_is_like_its_twin_and_unlike_the_others(number, other, how):
    found = nats(closeup(number, **how))["twins"]
    assert found[number] == 0 and found[other] < -2


@pytest.mark.parametrize(("number", "other"), [(1, 7), (7, 1)])
def test_under_shading_the_likest_twin_counts_as_a_match(number, other):
    found = nats(closeup(number, hatched=True), shaded=True)
    assert found["twins, under shading"][number] == 0 > found["twins, under shading"][other] + 0.5
    assert not found["twins"].any()


def test_nothing_is_said_of_a_number_with_no_clear_copy():
    assert [each[4] for each in nats(closeup(7)).values()] == [0, 0, 0]


def test_a_number_is_not_its_own_twin():
    found = twin_evidence(closeup(1)[None], np.eye(10)[[1]], np.array([False]))
    assert not found["has twins"].any()


def test_copies_are_ranked_within_each_text():
    assert copy_ranks(np.array([5, 3, 5, 5, 3]), np.array([0.9, 0.1, 0.2, 0.5, 0.0])).tolist() == [
        2,
        1,
        0,
        1,
        0,
    ]
