"""What the user says is obeyed, slips are pointed out, and a confirmation drops every doubt that it can."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from scanner import Corrections, Doubt, Finding, Skipped, core
from scanner.interpret import answering
from scanner.model.notes import NoteKind, Skip
from scanner.model.options import Options
from scanner.model.reading import Risks
from scanner.model.report import finding_from_json, finding_to_json
from scanner.model.summary import explanation, remarks
from scanner.web.views import grid_view
from solver import Puzzle, Status

BOTH = pytest.mark.parametrize("typed", [False, True], ids=["picture", "typed"])


def answer(grid, *given, **said):
    return core.answer(grid, Options(), Corrections(*given, **said))


@BOTH
def test_a_number_too_large_for_a_hitori_is_kept_and_pointed_out(eye, examples, typed):
    grid = examples.hitori if typed else eye(examples.hitori)
    found = answer(grid, {(0, 0): 89})
    assert (found.status, found.puzzle.clues[0][0], found.doubts[0].cell) == ("uncertain", 89, (0, 0))
    assert found.notes[0].kind == NoteKind.TOO_LARGE
    assert answer(grid, {(0, 0): 89}, confirm=True).status != "uncertain"


@BOTH
def test_a_wall_drawn_part_of_the_way_is_pointed_out(eye, typed):
    blank = [None] * 4
    puzzle = Puzzle("heyawake", 4, 4, [[2, None, 0, None], blank, blank, blank], [[0, 0, 1, 1]] * 4)
    grid, walls = puzzle if typed else eye(puzzle), {(1, 0, 2, 0): True, (2, 2, 3, 2): True}
    found = answer(grid, walls=walls, genre="heyawake")
    assert (found.status, {doubt.edge for doubt in found.doubts}) == ("uncertain", walls.keys())
    assert found.notes[0].kind == NoteKind.DANGLING_WALL and not found.flawed
    confirmed = answer(grid, walls=walls, confirm=True)
    assert confirmed.status != "uncertain" and {*confirmed.puzzle.inner_walls} == walls.keys()


def test_numbers_may_be_typed_into_an_empty_grid_before_its_walls(examples):
    puzzle = examples.heyawake
    empty = Puzzle.from_walls("heyawake", [[None] * puzzle.cols] * puzzle.rows, ())
    clues = {(r, c): clue for r, row in enumerate(puzzle.clues) for c, clue in enumerate(row)}
    assert answer(empty, clues).notes[0].kind == NoteKind.SECOND_NUMBER
    found = answer(empty, clues, dict.fromkeys(puzzle.walls, True))
    assert (found.status, found.puzzle) == ("solved", puzzle)


def test_an_uncertain_reading_names_the_confirmation_that_settles_it(eye, examples):
    reading = eye(examples.hitori, risks=Risks(wrong_pose=0.4))
    found = answer(reading)
    assert found.status == "uncertain" and "--confirm" in found.notes[-1]
    assert grid_view(found)["offers"] == ["turn", "correct", "confirm"]
    found = answer(reading, confirm=True)
    assert (found.status, found.notes, found.flawed) == ("solved", (), False)


def test_a_hidden_number_cannot_be_confirmed_and_no_better_picture_is_advised(eye, examples):
    clues = [list(row) for row in examples.hitori.clues]
    clues[0][0] = "?"
    reading = eye(replace(examples.hitori, clues=clues))
    for found in (answer(reading), answer(reading, confirm=True)):
        words = " ".join(found.notes)
        assert found.status == "uncertain" and "--set r1c1" in words
        assert "--confirm" not in words and "picture" not in words


@pytest.mark.parametrize("said", [{"genre": "hitori"}, {"size": (4, 4)}, {"confirm": True}])
def test_a_skipped_grid_says_why_and_is_read_if_the_user_insists(eye, said):
    latin = eye(Puzzle("hitori", 4, 4, [[(r + c) % 4 + 1 for c in range(4)] for r in range(4)]))
    skipped = answer(latin)
    assert "no number is repeated" in skipped.reason and grid_view(skipped)["offers"] == ["genre"]
    assert not isinstance(answer(latin, **said), Skipped)


def test_placing_a_grid_of_another_genre_does_not_make_it_a_sure_puzzle(eye):
    latin = eye(Puzzle("hitori", 4, 4, [[(r + c) % 4 + 1 for c in range(4)] for r in range(4)]))
    found = answer(latin, size=(4, 4))
    assert found.status == "uncertain" and "--genre" in found.notes[0]


def test_a_pinned_puzzle_stands_whatever_is_read(eye, examples):
    misread = eye(replace(examples.hitori, clues=[[1] * 5] * 5))
    found = answer(misread, confirm=True, puzzle=examples.hitori, label={"author": "X"})
    assert (found.status, found.puzzle, found.label.author) == ("solved", examples.hitori, "X")
    assert found.lattice is misread.lattice
    assert answer(misread, reject=True).kind == Skip.REJECTED


def test_walls_wait_while_the_genre_has_none(eye, examples):
    found = answer(eye(examples.hitori), walls={(0, 0, 0, 1): True}, genre="hitori")
    assert found.status == "solved" and found.corrections.walls


@pytest.mark.parametrize("said", [{"confirm": True}, {"clues": {(0, 0): "A"}, "confirm": True}])
def test_the_timeout_is_spent_once(eye, examples, monkeypatch, said):
    clock = [0.0]

    def using_all_its_time(step):
        def slow(grid, options, corrections):
            found = step(grid, options, corrections)
            clock[0] += options.timeout
            return found

        return slow

    monkeypatch.setattr(answering, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    for name in ("interpret", "solve_typed"):
        monkeypatch.setattr(answering, name, using_all_its_time(getattr(answering, name)))
    found = answer(eye(examples.hitori), **said)
    assert found.status != "timeout" and found.seconds == Options().timeout


def test_the_next_step_is_said_once_however_often_a_report_is_read(eye, examples):
    found = answer(eye(examples.hitori, risks=Risks(wrong_pose=0.4)))
    again = answer(finding_from_json(finding_to_json(found)))
    assert again.notes == found.notes and grid_view(again)["offers"] == ["correct", "confirm"]
    assert [note for note in found.notes if "--set" in note or "--confirm" in note] == [found.notes[-1]]


def test_a_half_typed_grid_is_not_called_a_misprint():
    found = answer(Puzzle("hitori", 3, 3, [[1, "?", "?"], ["?"] * 3, ["?"] * 3]))
    assert [note.kind for note in explanation(found)] == [NoteKind.SEVERAL_TYPED]


@pytest.mark.parametrize(
    ("seen", "used", "words"),
    [
        (7, 1, ["r1c1 was read as 1, though it looks like 7."]),
        ("?", 1, ["r1c1 was read as 1, though it looks hidden."]),
        (None, "?", []),
    ],
)
def test_a_repair_in_plain_words(examples, seen, used, words):
    repair = (Doubt((0, 0), None, seen, used, 0.1),)
    assert remarks(Finding(1, Status.UNCERTAIN, examples.hitori, repairs=repair, doubts=repair)) == words
