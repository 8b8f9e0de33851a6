import numpy as np
import pytest

from scanner.read.upright import corner_evidence

ROOMS = np.array([[0, 0, 0, 1, 1], [0, 0, 0, 1, 1], [2, 2, 3, 3, 3], [2, 2, 3, 3, 3]])


def numbered(*cells):
    mask = np.zeros(ROOMS.shape, bool)
    mask[tuple(np.transpose(cells))] = True
    return mask


@pytest.mark.parametrize("turns", range(4))
def test_numbers_in_the_first_cells_of_their_rooms_show_the_turn(turns):
    evidence = corner_evidence(np.rot90(ROOMS, turns), np.rot90(numbered((0, 0), (0, 3), (2, 2)), turns))
    assert np.flatnonzero(evidence[:4]).tolist() == [turns]


def test_several_numbers_in_a_room_show_nothing():
    assert not corner_evidence(ROOMS, numbered((0, 0), (1, 1))).any()
