import numpy as np
import pytest

from scanner.read.flatten import MARGIN, PITCH
from scanner.read.lookalikes import compared

EDGE = round(MARGIN * PITCH)
STROKES = {1: [np.s_[10:30, 19:22]], 7: [np.s_[10:13, 12:28], np.s_[10:30, 25:28]]}


def odds(under, clear=(1, 1, 0)):
    """A 1, a 7, and a number under blue hatching that the network takes for a 1, a 7 or a 4."""
    flat = np.zeros((3, 2 * EDGE + PITCH, 2 * EDGE + 3 * PITCH), np.float32)
    flat[:, EDGE + 4 : EDGE + 36 : 4, EDGE + 2 * PITCH + 4 : EDGE + 3 * PITCH - 4] = [
        [[0.7]],
        [[0.7]],
        [[0.3]],
    ]
    for col, number in enumerate((1, 7, under)):
        for rows, cols in STROKES[number]:
            flat[:, EDGE + col :, EDGE + col * PITCH :][:, rows, cols] = 0.75
    numbers = np.zeros((1, 3, 100))
    numbers[0, 0, 1] = numbers[0, 1, 7] = 1
    numbers[0, 2, [1, 7, 4]] = 0.45, 0.45, 0.1
    return compared(flat, numbers, np.array([[False, False, True]]), np.array([clear], float))[0, 2]


@pytest.mark.parametrize("under", STROKES)
def test_a_shaded_number_is_taken_for_the_clear_one_that_it_resembles(under):
    assert odds(under)[under] > 0.9


def test_a_number_with_no_clear_copy_stays_a_rival():
    assert odds(7)[4] > 10 * odds(7)[1]


def test_one_clear_number_is_nothing_to_choose_by():
    assert odds(7, clear=(1, 0, 0))[[1, 7, 4]].tolist() == [0.45, 0.45, 0.1]
