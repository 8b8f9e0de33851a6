import itertools

import pytest

from solver import violations
from solver.hints import shading
from solver.hints.board import Board, Geometry, each


def rows_of(grid, shaded):
    return [
        "".join(".#"[bool(shaded & grid.bit((r, c)))] for c in range(grid.cols)) for r in range(grid.rows)
    ]


def test_neighbours_of_a_shaded_cell_are_kept(make, found):
    assert found(shading.neighbours, make("... ... ..."), "..# ... ...") == ("", "r1c2 and r2c3")


def test_a_cell_that_would_shut_in_a_corner_is_kept(make, found):
    assert found(shading.connectivity, make(".... .... .... ...."), ".#.. .... .... ....") == ("", "r2c1")


def test_a_cut_names_the_pocket_and_only_the_cells_around_it():
    grid = Geometry(5, 5)
    shaded = grid.mask([(0, 2), (1, 1), (2, 2), (3, 1), (4, 0)])
    reason = shading.describe_cut(grid, shaded, grid.bit((1, 3)))
    assert reason.clause == "cut r2c3 off from the other white cells"
    assert grid.cells(reason.premises) == ((0, 2), (1, 1), (1, 3), (2, 2))


@pytest.mark.parametrize(("rows", "cols"), [(1, 4), (4, 1), (2, 2), (2, 5), (3, 4), (4, 4)])
def test_connectivity_agrees_with_the_rule_checker_on_every_shading(make, rows, cols):
    grid, puzzle = Geometry(rows, cols), make(" ".join(["." * cols] * rows))
    shadings = [0]
    for cell in each(grid.all):
        shadings += [shaded | cell for shaded in shadings if not grid.beside(cell) & shaded]
    split = {shaded: bool(violations(puzzle, rows_of(grid, shaded))) for shaded in shadings}

    assert {shaded: bool(shading.fences(grid, shaded)) for shaded in shadings} == split
    for shaded in itertools.filterfalse(split.get, shadings):
        kept = [deduction.keep for deduction in shading.connectivity(grid, Board(shaded), grid.all)]
        assert kept == [cell for cell in each(grid.all) if split.get(shaded | cell)]
