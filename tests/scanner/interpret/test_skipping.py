"""What is not a puzzle to solve: another genre, a grid that is cut off, or a printed answer."""

import numpy as np
import pytest

from samples import puzzles
from scanner import Skipped
from scanner.interpret import interpret
from scanner.model.notes import Mismatch, Skip
from scanner.model.options import Options
from scanner.model.reading import Kind, Mark
from solver import Puzzle, solve

HEYAWAKE, HITORI = puzzles.heyawake(8, 8, 3), puzzles.hitori(6, 6, 3)


def latin_square(eye):
    return eye(Puzzle("hitori", 5, 5, [[(r + c) % 5 + 1 for c in range(5)] for r in range(5)]))


def lettered(eye):
    reading = eye(HEYAWAKE)
    reading.kinds[reading.kinds[..., Kind.NUMBER] > 0.5] = np.eye(4)[Kind.SYMBOL]
    return reading


def crowded(eye):
    reading = eye(HEYAWAKE)
    reading.kinds[::2, ::2] = np.eye(4)[Kind.NUMBER]
    reading.numbers[::2, ::2] = np.eye(100)[2]
    return reading


def answered(eye):
    reading = eye(HEYAWAKE)
    reading.marks[np.array([list(row) for row in solve(HEYAWAKE).solution]) == "#"] = np.eye(4)[Mark.SOLID]
    return reading


def nonogram(eye):
    rooms = [[r // 5 * 2 + c // 5 for c in range(10)] for r in range(10)]
    reading = eye(Puzzle("heyawake", 10, 10, [[None] * 10] * 10, rooms))
    reading.marks[2:7, 3:8] = np.eye(4)[Mark.SOLID]
    return reading


def table(eye):
    return eye(Puzzle("hitori", 5, 4, [[20 + (7 * r + c // 2) % 30 for c in range(4)] for r in range(5)]))


def bent(eye):
    rooms = [[0, 0, 1, 1], [0, 2, 2, 1], [3, 2, 2, 4], [3, 3, 4, 4]]
    return eye(Puzzle("heyawake", 4, 4, [[None] * 4] * 4, rooms))


@pytest.mark.parametrize(
    ("make", "kind", "mismatch"),
    [
        (latin_square, Skip.OTHER_GENRE, Mismatch.NO_DUPLICATES),
        (lettered, Skip.OTHER_GENRE, Mismatch.SYMBOLS),
        (crowded, Skip.OTHER_GENRE, Mismatch.CROWDED_ROOM),
        (nonogram, Skip.OTHER_GENRE, Mismatch.TOUCHING_SOLIDS),
        (table, Skip.OTHER_GENRE, Mismatch.LARGE_NUMBERS),
        (answered, Skip.PRINTED_ANSWER, None),
        (bent, Skip.OTHER_GENRE, Mismatch.BENT_ROOMS),
        (lambda eye: eye(HITORI, cut_off=True), Skip.CUT_OFF, None),
    ],
)
def test_what_is_not_ours_is_skipped_unless_the_user_insists(eye, make, kind, mismatch):
    skipped = interpret(make(eye), Options())
    assert isinstance(skipped, Skipped)
    assert (skipped.kind, skipped.reason.facts.get("mismatch")) == (kind, mismatch)
    assert skipped.reading.rows
    assert "--genre" in skipped.reason
    assert interpret(make(eye), Options(genre="heyawake")).puzzle.genre == "heyawake"


def test_a_finished_grid_is_the_users_work_for_check(eye):
    assert interpret(answered(eye), Options(shading_is_work=True)).marks == solve(HEYAWAKE).solution


@pytest.mark.parametrize(("mark", "skipped"), [(Mark.SOLID, True), (Mark.SHADED, False)])
def test_faint_solids_on_just_the_solution_are_a_printed_answer(eye, mark, skipped):
    reading = eye(HITORI)
    shaded = np.array([list(row) for row in solve(HITORI).solution]) == "#"
    reading.marks[shaded] = (0.8, 0, 0, 0.01)
    reading.marks[shaded, mark] += 0.19
    assert isinstance(interpret(reading, Options()), Skipped) == skipped


@pytest.mark.parametrize(("filled", "skipped"), [(1.0, True), (0.6, False)], ids=["finished", "half played"])
def test_one_tone_on_just_the_solution_is_a_printed_answer_though_no_mark_is_seen(eye, filled, skipped):
    puzzle = puzzles.hitori(8, 8, 3)
    shaded = np.argwhere(np.array([list(row) for row in solve(puzzle).solution]) == "#")
    tones = np.random.default_rng(0).uniform(-0.02, 0.02, (8, 8))
    tones[tuple(shaded[: round(filled * len(shaded))].T)] = 0.1
    assert isinstance(interpret(eye(puzzle, tones=tones), Options()), Skipped) == skipped


def test_tints_on_the_solution_and_on_other_repeated_numbers_are_no_printed_answer(eye):
    puzzle = puzzles.hitori(8, 8, 3)
    shaded = np.array([list(row) for row in solve(puzzle).solution]) == "#"
    tones = np.where(shaded, 0.1, 0.0)
    tones[tuple(np.argwhere(~shaded)[::8].T)] = 0.1
    assert interpret(eye(puzzle, tones=tones), Options()).status == "solved"


@pytest.mark.parametrize(("filled", "skipped"), [(1.0, True), (0.6, False)])
def test_an_answer_among_tinted_cells_is_told_from_a_game_half_played(eye, filled, skipped):
    reading = eye(HITORI)
    shaded = np.array([list(row) for row in solve(HITORI).solution]) == "#"
    for cell in np.argwhere(~shaded)[::6]:
        reading.marks[tuple(cell)] = (0.4, 0, 0, 0.6)
    for cell in np.argwhere(shaded)[: round(filled * shaded.sum())]:
        reading.marks[tuple(cell)] = (0, 0, 0, 1)
    assert isinstance(interpret(reading, Options()), Skipped) == skipped


def test_an_answer_of_a_few_plain_fills_is_skipped_though_a_shadow_may_be_one_more(eye):
    puzzle, shaded = next(
        (puzzle, shaded)
        for puzzle in (puzzles.heyawake(6, 6, seed) for seed in range(60))
        for shaded in [np.array([list(row) for row in solve(puzzle).solution]) == "#"]
        if 3 <= shaded.sum() < 6
    )
    reading = eye(puzzle)
    reading.marks[shaded] = (0, 0, 0, 1)
    r, c = np.argwhere(shaded)[0]
    reading.marks[r, c - 1 if c else 1] = (0.6, 0, 0, 0.4)
    reading.marks[tuple(np.argwhere(shaded)[1:].T)] = (0.55, 0, 0, 0.45)
    assert isinstance(interpret(reading, Options()), Skipped)
