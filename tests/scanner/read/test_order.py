import numpy as np
import pytest

from scanner.model.lattice import Lattice
from scanner.read.order import reading_order


@pytest.mark.parametrize("angle", [0, 0.4, np.pi / 2, np.pi])
def test_rows_of_grids_as_the_page_reads(examples, angle):
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    places = [(400, 420), (400, 0), (0, 400), (0, 30)]
    lattices = [Lattice(examples.lattice(8, 8, 30, *place).crossings @ turn) for place in places]
    assert reading_order(lattices) == [3, 1, 2, 0]
    assert reading_order([Lattice(each.crossings * (-1, 1)) for each in lattices]) == [3, 1, 2, 0]
