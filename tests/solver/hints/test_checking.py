import random

import pytest

from samples import puzzles
from solver import Puzzle, Result, Status, solve
from solver.hints import check, checking

CLUES, SOLUTION = "3234 3432 2143 3334", "#..# ..#. .... #.#."


def hidden_under(puzzle, marks):
    """The puzzle as it is read when solid ink covers every shaded number."""
    clues = [
        ["?" if mark == "#" else clue for clue, mark in zip(*lines, strict=True)]
        for lines in zip(puzzle.clues, marks, strict=True)
    ]
    return Puzzle(puzzle.genre, puzzle.rows, puzzle.cols, clues, puzzle.rooms)


def test_cells_to_go_are_counted_from_the_marks_alone(make):
    verdict = check(make(CLUES), ["#...", "....", "..o.", "...."])
    assert verdict.text == "no mistakes so far, 12 cells to go"
    assert (verdict.mistakes, verdict.remaining, verdict.finished, verdict.certain) == ((), 12, False, True)


def test_wrong_shading_and_wrong_dots_are_mistakes(make):
    verdict = check(make(CLUES), ["##.o", "....", ".o..", "...."])
    assert verdict.mistakes == ((0, 1), (0, 3))
    assert verdict.text == "2 mistakes: r1c2 and r1c4"


def test_finished_without_a_single_dot(make):
    verdict = check(make(CLUES), SOLUTION.split())
    assert (verdict.finished, verdict.remaining, verdict.text) == (True, 0, "finished, with no mistakes")


def test_a_finished_hitori_with_its_shaded_numbers_hidden_is_checked_against_the_rules(make):
    verdict = check(hidden_under(make(CLUES), SOLUTION.split()), SOLUTION.split())
    assert (verdict.finished, verdict.certain, verdict.mistakes) == (True, False, ())
    assert verdict.text.startswith("finished, and no rule is broken; with 5 numbers hidden")


def test_marks_that_break_a_rule_together_are_not_each_called_wrong(make):
    verdict = check(make("??1 ??2 123"), ["##.", "...", "..."])
    assert (verdict.mistakes, verdict.finished) == (((0, 0), (0, 1)), False)
    assert verdict.text.startswith("at least one of the marks at r1c1 and r1c2 is wrong")


def test_a_mark_that_every_solution_shares_is_never_accused(make):
    verdict = check(make("222? 1345 3451"), ["..##", "....", "...."])
    assert verdict.mistakes == ((0, 3),)


def test_shading_answers_for_the_undotted_cells_beside_it(make):
    verdict = check(make("1231 ?45? 6789"), ["....", "#..#", "...."])
    assert verdict.mistakes == ((1, 0), (1, 3))
    assert "row 1 has two white 1s" in verdict.text


def test_without_a_solution_only_the_rules_accuse(make):
    assert check(make("11 11"), ["#.", ".."]).mistakes == ()
    assert "no solution" in check(make("11 11"), ["#.", ".."]).text
    assert check(make("11 11"), ["##", ".."]).mistakes == ((0, 0), (0, 1))


def test_a_time_out_falls_back_on_the_rules(make, monkeypatch):
    monkeypatch.setattr(checking, "solve", lambda *args, **options: Result(Status.TIMEOUT))
    verdict = check(make(CLUES), ["##..", "....", "....", "...#"])
    assert (verdict.mistakes, verdict.certain) == (((0, 0), (0, 1)), False)
    assert "ran out of time" in verdict.text


@pytest.mark.parametrize("genre", ["hitori", "heyawake"])
@pytest.mark.parametrize("seed", range(6))
def test_right_marks_are_never_accused_whatever_the_ink_hides(genre, seed):
    puzzle, chance = getattr(puzzles, genre)(6, 6, seed), random.Random(seed)
    marks = [
        "".join(chance.choice([".", sign.replace(".", "o")]) for sign in row)
        for row in solve(puzzle).solution
    ]
    assert check(hidden_under(puzzle, marks), marks).mistakes == ()


@pytest.mark.parametrize("seed", range(40))
def test_any_scribble_on_any_grid_accuses_only_marked_cells(seed):
    chance = random.Random(seed)
    rows, cols = chance.randint(1, 5), chance.randint(1, 5)
    clues = [chance.choices([1, 2, 3, "?"], k=cols) for _ in range(rows)]
    marks = ["".join(chance.choices("##o.", k=cols)) for _ in range(rows)]
    verdict = check(Puzzle("hitori", rows, cols, clues), marks)
    assert all(marks[r][c] != "." for r, c in verdict.mistakes)
    assert not (verdict.finished and verdict.mistakes)


def test_the_count_alone_names_no_cell(make):
    assert check(make(CLUES), ["##.o", "....", ".o..", "...."], count_only=True).text == "2 mistakes"
    text = check(make("??1 ??2 123"), ["##.", "...", "..."], count_only=True).text
    assert text.startswith("rules are broken in 1 place; with 4 numbers hidden")
