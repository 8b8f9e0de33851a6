import numpy as np
import pytest

from scanner.read.flatten import PITCH
from scanner.read.ruling import filled_rows, may_lack_a_column, printed_rows, upright_lines


def flat(rows, cols):
    ink = np.zeros(((rows + 3) * PITCH, (cols + 3) * PITCH), np.float32)
    ink[60:-60, 60:-59:PITCH] = 1
    return ink


def test_rows_that_the_frame_does_not_reach_only_show_through():
    ink = flat(6, 6)
    ink[60 + 4 * PITCH :] *= 0.15
    assert printed_rows(upright_lines(ink)).tolist() == [False, True, True, True, True, False, False, False]


@pytest.mark.parametrize(("cols", "line", "lacks"), [(5, 0.4, True), (5, 0, False), (6, 0.4, False)])
def test_two_columns_pressed_into_one(cols, line, lacks):
    ink = flat(6, cols)
    ink[60:-60, 82] = line
    assert may_lack_a_column(ink) == lacks


def test_a_row_full_of_print_counts_whatever_its_lines():
    ink = flat(3, 4)
    ink[160, 60:-60] = ink[120, 60:100] = 1
    assert filled_rows(ink).tolist() == [False, False, False, True, False]
