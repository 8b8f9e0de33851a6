import pytest

from solver.hints.board import Board
from solver.hints.heyawake import choices, counting, rules
from solver.hints.logic import Logic

NOTHING = ("", "")


def test_a_room_that_has_its_count_keeps_the_rest(make, found):
    assert found(rules.full_room, make("1.. ...", "aab aab"), "#.. ...") == ("", "r1c2, r2c1 and r2c2")


def test_a_zero_keeps_its_room_and_a_hidden_number_does_not(make, found):
    assert found(rules.full_room, make("?.0 ...", "aab aab")) == ("", "r1c3 and r2c3")


def test_a_room_with_just_enough_cells_shades_them(make, found):
    puzzle = make("2.. ...", "aaa bbb")
    assert found(rules.just_enough, puzzle, ".o. ...") == ("r1c1 and r1c3", "")
    assert found(rules.just_enough, puzzle) == NOTHING


def test_a_run_that_would_grow_too_long_shades_its_last_open_cell(make, found):
    puzzle = make(".... ....", "abbc abbc")
    assert found(rules.long_run, puzzle, "oo.o ....") == ("r1c3", "")
    assert found(rules.long_run, puzzle, "oo.. oo#o") == NOTHING


@pytest.mark.parametrize(("corridor", "expected"), [("borders", ("r1c3", "")), ("rooms", NOTHING)])
def test_a_run_back_into_its_first_room_depends_on_the_reading(make, found, corridor, expected):
    assert found(rules.long_run, make("... ...", "aba aaa"), "oo. ...", corridor) == expected


@pytest.mark.parametrize(("corridor", "expected"), [("borders", ("r1c3", "")), ("rooms", NOTHING)])
def test_an_inner_wall_is_a_border_but_no_new_room(make, found, corridor, expected):
    puzzle = make("... ...", "aab aab", inner_walls=[(0, 0, 0, 1)])
    assert found(rules.long_run, puzzle, "oo. ...", corridor) == expected


def test_a_2_in_a_corner_2x2(make, found):
    puzzle = make("2.. ... ...", "aab aab bbb")
    assert found(choices.room_fillings, puzzle) == ("r1c1 and r2c2", "r1c2 and r2c1")


def test_a_3_in_a_2x3_with_its_long_side_on_the_edge(make, found):
    puzzle = make(".3... ..... .....", "baaab baaab bbbbb")
    assert found(choices.room_fillings, puzzle) == ("r1c3, r2c2 and r2c4", "r1c2, r1c4 and r2c3")


def test_a_5_in_a_3x3(make, found):
    puzzle = make("..... .5... ..... ..... .....", "bbbbb baaab baaab baaab bbbbb")
    shade, keep = found(choices.room_fillings, puzzle)
    assert (shade, keep) == ("r2c2, r2c4, r3c3, r4c2 and r4c4", "r2c3, r3c2, r3c4 and r4c3")


def test_several_fillings_give_what_they_share(make, found):
    puzzle = make("2..... ......", "aaaaab bbbbbb")
    assert found(choices.room_fillings, puzzle, ".o.o.. ......") == NOTHING
    assert found(choices.room_fillings, puzzle, ".oo... ......") == ("r1c1", "")


def test_a_filling_must_stop_a_run_through_its_room(make, found):
    puzzle = make(".1.. .... ....", "abbc abbc dddd")
    assert found(choices.room_fillings, puzzle, "o..o .... ....") == ("", "r2c2 and r2c3")


def test_lines_that_a_room_must_stop_use_up_its_shaded_cells(make, found):
    puzzle = make(".2... ..... ..... .....", "abbbc abbbc abbbc abbbc")
    assert found(counting.lines_take_all, puzzle, "o...o ..... ..... .....") == NOTHING
    keep = "r2c2, r2c3, r2c4, r3c2, r3c3 and r3c4"
    assert found(counting.lines_take_all, puzzle, "o...o ..... ..... o...o") == ("", keep)


def test_a_cell_bears_on_all_of_its_numbered_room(make):
    grid = Logic(make("1...... .......", "aaaaabb aaaaabb"), "borders").grid
    corner = grid.mask([(0, 0)])
    partners = grid.cells(grid.partners(Board(corner), corner))
    assert (1, 4) in partners and (1, 6) not in partners
