from solver.hints.hitori import rules

NOTHING = ("", "")


def test_twins_of_a_kept_number_are_shaded(make, found):
    assert found(rules.twins, make("121 314 156"), "o.. ... ...") == ("r1c3 and r3c1", "")


def test_hidden_numbers_are_not_twins(make, found):
    assert found(rules.twins, make("?2? 314 ?56"), "o.. ... ...") == NOTHING


def test_three_in_a_row(make, found):
    assert found(rules.three_in_a_row, make("2221 1345")) == ("r1c1 and r1c3", "r1c2")
    assert found(rules.three_in_a_row, make("21 23 24")) == ("r1c1 and r3c1", "r2c1")
    assert found(rules.three_in_a_row, make("2121 1345")) == NOTHING


def test_an_adjacent_pair_shades_the_other_twins_of_its_line_only(make, found):
    assert found(rules.adjacent_pair, make("3313 1245 3456")) == ("r1c4", "")


def test_a_pair_does_not_wrap_round_the_edge(make, found):
    assert found(rules.adjacent_pair, make("3123 3453")) == NOTHING


def test_a_cell_between_twins_is_kept(make, found):
    assert found(rules.between_twins, make("414 235 617")) == ("", "r1c2 and r2c2")


def test_a_number_with_no_twin_left_is_kept(make, found):
    assert found(rules.no_twin_left, make("121 233"), "#.. ...") == ("", "r1c2, r1c3 and r2c1")
