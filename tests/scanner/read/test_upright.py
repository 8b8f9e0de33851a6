import numpy as np
import pytest

from scanner.read.upright import in_first_cells

ROOMS = np.array([[0, 0, 0, 1, 1], [0, 0, 0, 1, 1], [2, 2, 3, 3, 3], [2, 2, 3, 3, 3]])


def numbered(*cells):
    mask = np.zeros(ROOMS.shape, bool)
    mask[tuple(np.transpose(cells))] = True
    return mask


@pytest.mark.parametrize("turns", range(4))
def test_numbers_stand_in_the_first_cells_of_their_rooms_only_when_upright(turns):
    turned = np.rot90(ROOMS, turns), np.rot90(numbered((0, 0), (0, 3), (2, 2)), turns)
    assert in_first_cells(*turned) == (turns == 0)


def test_one_number_shows_nothing():
    assert not in_first_cells(ROOMS, numbered((0, 0)))
