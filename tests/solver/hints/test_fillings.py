import itertools

import pytest

from solver.hints.board import Geometry, each
from solver.hints.heyawake.fillings import Fillings


@pytest.mark.parametrize("count", range(1, 8))
def test_lists_every_filling_once(count):
    grid = Geometry(4, 5)
    area = grid.mask((r, c) for r in range(1, 4) for c in range(1, 5))
    every_choice = map(sum, itertools.combinations(each(area), count))
    expected = [cells for cells in every_choice if not grid.beside(cells) & cells]
    assert sorted(Fillings(grid).of(area, count, 1000)) == sorted(expected)


@pytest.mark.parametrize("count", [20, 190])
def test_gives_up_on_a_huge_room_rather_than_list_some(count):
    grid = Geometry(20, 20)
    assert Fillings(grid).of(grid.all, count, 50) is None
