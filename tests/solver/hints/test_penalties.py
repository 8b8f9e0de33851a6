import random

import pytest

from solver import Puzzle
from solver.hints.board import Board, each
from solver.hints.heyawake import penalties
from solver.hints.heyawake.primer import LOOPS
from solver.hints.logic import Logic
from solver.hints.shading import fences


def one_room(side, number):
    clues = [[number if r == c == 0 else None for c in range(side)] for r in range(side)]
    return Puzzle("heyawake", side, side, clues, [[0] * side] * side)


@pytest.mark.parametrize("seed", range(10))
def test_a_shaded_cell_breaks_three_loops_or_two_on_the_edge_or_one_in_a_corner(seed):
    grid, shaded = Logic(one_room(7, 5), "borders").grid, 0
    for cell in random.Random(seed).sample(list(each(grid.all)), 49):
        if not grid.beside(cell) & shaded and not fences(grid, shaded | cell):
            assert grid.loops(shaded) - grid.loops(shaded | cell) == grid.beside(cell).bit_count() - 1
            shaded |= cell


@pytest.mark.parametrize(("side", "most", "spare"), [(5, 9, 1), (7, 17, 1), (10, 33, 2)])
def test_the_count_gives_the_most_that_fit_in_a_grid(side, most, spare):
    grid = Logic(one_room(side, most), "borders").grid
    assert grid.count(Board(), grid.regions[0]).spare == spare


def test_with_nothing_to_spare_the_edges_are_full(found):
    marks = "....... ....... ..oo... ..oo... ....... ....... ......."
    shade, _ = found(penalties.nothing_to_spare, one_room(7, 17), marks)
    assert shade.startswith("r1c1, r1c3, r1c5, r1c7, r3c1")


def test_the_count_is_told_with_its_arithmetic():
    clues = [[None] * 7 for _ in range(7)]
    clues[0][0], clues[2][2] = 17, 0
    rooms = [[int(r in (2, 3) and c in (2, 3)) for c in range(7)] for r in range(7)]
    logic = Logic(Puzzle("heyawake", 7, 7, clues, rooms), "borders")
    inference = next(logic.inferences(Board(), logic.genre.counting))
    loops, need, duty = (part.text for part in inference.deduction.why().parts)
    assert loops.endswith("It can reach 35 unshaded 2x2 blocks.")
    assert "3 each, or 51" in need and "save at most 16, so they need at least 35" in need
    assert duty.startswith("With no loop to spare, each stretch of the grid's edge must hold as many")


@pytest.mark.parametrize("example", [part.example for part in LOOPS])
def test_the_primer_draws_as_many_loops_as_there_are(example):
    grid = Logic(one_room(3, 0), "borders").grid
    assert grid.loops(grid.where(example.shading, "#")) == len(example.loops)
