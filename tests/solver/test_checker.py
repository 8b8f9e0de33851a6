import random

import pytest

from samples import puzzles
from solver import UsageError, broken_rules, parse, solve, violations


def broken(text, shading, corridor="borders"):
    return [(found.rule, found.cells) for found in violations(parse(text), shading, corridor)]


def test_shaded_cells_may_not_touch():
    assert broken("1 2 3\n4 5 6", ["##.", "..."]) == [("adjacent", ((0, 0), (0, 1)))]


def test_the_smaller_area_is_the_one_cut_off():
    assert broken("1 2 3\n4 5 6", [".#.", "#.."]) == [("connected", ((0, 0),))]


def test_a_number_shows_once_in_a_line():
    assert broken("1 2 1\n1 5 6", ["...", "oo."]) == [
        ("duplicate", ((0, 0), (0, 2))),
        ("duplicate", ((0, 0), (1, 0))),
    ]
    assert broken("1 2 1\n1 5 6", ["#..", "..."]) == []


def test_a_room_has_its_count():
    [found] = violations(parse("a2 a a\na a a"), ["#..", "..."])
    assert found.text == "The room with the 2 at row 1, column 1 has 1 shaded cell."


def test_unknown_clues_constrain_nothing():
    assert broken("? ? .\n? . .", ["...", "..."]) == broken("a? a b?", ["..#"]) == []


def test_the_two_corridor_readings():
    there_and_back, top_row = "a b a\na a a", ((0, 0), (0, 1), (0, 2))
    assert broken(there_and_back, ["...", "..."]) == [("corridor", top_row)]
    assert broken(there_and_back, ["...", "..."], "rooms") == []
    assert broken("a b c", ["..."], "rooms") == [("corridor", top_row)]


def test_an_inner_wall_counts_as_a_border():
    text = "a a b\na a b\nwall 1 1 1 2"
    assert [rule for rule, _ in broken(text, ["...", "..."])] == ["corridor"]
    assert broken(text, ["...", "..."], "rooms") == []


@pytest.mark.parametrize(("shading", "corridor"), [([".."], "borders"), (["..."], "walls")])
def test_wrong_arguments_are_usage_errors(shading, corridor):
    with pytest.raises(UsageError):
        violations(parse("a b c"), shading, corridor)


@pytest.mark.parametrize(
    ("text", "marks", "rules"),
    [
        ("1 1\n2 3", ".. ..", []),
        ("1 1\n2 3", "oo ..", ["duplicate"]),
        ("1 1\n2 3", "## ..", ["adjacent"]),
        ("1 1\n2 3", ".# #.", ["connected"]),
        ("a1 a a\nb b b", "... ...", []),
        ("a1 a a\nb b b", "#.# ...", ["count"]),
        ("a2 a a\nb b b", "oo. ...", ["count"]),
        ("heyawake\na b c\na b c", "o.o ...", []),
        ("heyawake\na b c\na b c", "ooo ...", ["corridor"]),
    ],
)
def test_unfinished_marks_break_a_rule_only_where_no_further_mark_could_mend_it(text, marks, rules):
    assert [each.rule for each in broken_rules(parse(text), marks.split())] == rules


@pytest.mark.parametrize("genre", ["hitori", "heyawake"])
def test_no_part_of_a_solution_breaks_a_rule(genre):
    chance = random.Random(0)
    for seed in range(10):
        puzzle = getattr(puzzles, genre)(6, 6, seed)
        rows = [row.replace(".", "o") for row in solve(puzzle).solution]
        assert not broken_rules(puzzle, ["".join(chance.choice([mark, "."]) for mark in row) for row in rows])
