from solver.hints import hitori

NOTHING = ("", "")


def test_twins_of_a_kept_number_are_shaded(make, found):
    assert found(hitori.twins, make("121 314 156"), "o.. ... ...") == ("r1c3 and r3c1", "")


def test_hidden_numbers_are_not_twins(make, found):
    assert found(hitori.twins, make("?2? 314 ?56"), "o.. ... ...") == NOTHING


def test_three_in_a_row(make, found):
    assert found(hitori.three_in_a_row, make("2221 1345")) == ("r1c1 and r1c3", "r1c2")
    assert found(hitori.three_in_a_row, make("21 23 24")) == ("r1c1 and r3c1", "r2c1")
    assert found(hitori.three_in_a_row, make("2121 1345")) == NOTHING


def test_an_adjacent_pair_shades_the_other_twins_of_its_line_only(make, found):
    assert found(hitori.adjacent_pair, make("3313 1245 3456")) == ("r1c4", "")


def test_a_pair_does_not_wrap_round_the_edge(make, found):
    assert found(hitori.adjacent_pair, make("3123 3453")) == NOTHING


def test_a_cell_between_twins_is_kept(make, found):
    assert found(hitori.between_twins, make("414 235 617")) == ("", "r1c2 and r2c2")


def test_a_number_with_no_twin_left_is_kept(make, found):
    assert found(hitori.no_twin_left, make("121 233"), "#.. ...") == ("", "r1c2, r1c3 and r2c1")


def test_a_square_in_a_corner_shades_the_corner_and_its_diagonal(make, found):
    assert found(hitori.corner_square, make("112 113 234")) == ("r1c1 and r2c2", "")
    assert found(hitori.corner_square, make("211 311 432")) == ("r1c3 and r2c2", "")
    assert found(hitori.corner_square, make("2113 3114 4321")) == NOTHING


def test_connectivity_picks_the_diagonal_of_a_square(make, found):
    puzzle = make("2113 3114 4325 5432")
    assert found(hitori.square, puzzle) == NOTHING
    assert found(hitori.square, puzzle, ".... .... #... ....") == ("r1c2 and r2c3", "")


def test_two_different_pairs_are_no_square(make, found):
    assert found(hitori.corner_square, make("112 223 334")) == NOTHING
