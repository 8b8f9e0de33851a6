"""The rules help the eye, and are never allowed to make it confidently wrong."""

from dataclasses import replace

import numpy as np
import pytest

from samples import puzzles
from scanner import Corrections, Skipped
from scanner.interpret import interpret
from scanner.model.notes import Mismatch, Note, NoteKind, Skip
from scanner.model.options import Options
from scanner.model.reading import Kind, Mark
from solver import Puzzle, solve

HEYAWAKE, HITORI = puzzles.heyawake(8, 8, 3), puzzles.hitori(6, 6, 3)


def with_clue(puzzle, cell, clue):
    clues = [list(row) for row in puzzle.clues]
    clues[cell[0]][cell[1]] = clue
    return replace(puzzle, clues=clues)


def misprint(puzzle, status):
    """A cell, and another number for it that gives this status."""
    cells = [
        cell for cell in np.ndindex(puzzle.rows, puzzle.cols) if puzzle.clues[cell[0]][cell[1]] is not None
    ]
    return next(
        (cell, number)
        for cell in cells
        for number in range(1, 6)
        if number != puzzle.clues[cell[0]][cell[1]]
        and solve(with_clue(puzzle, cell, number)).status == status
    )


def torn(reading, cell, number, probability):
    reading.numbers[cell] *= 1 - probability
    reading.numbers[cell][number] = probability
    return reading


@pytest.mark.parametrize("puzzle", [HEYAWAKE, HITORI])
def test_a_clear_reading_is_solved_without_doubts(eye, puzzle):
    finding = interpret(eye(puzzle), Options())
    assert (finding.status, finding.puzzle, finding.doubts, finding.repairs) == ("solved", puzzle, (), ())
    assert finding.solution == solve(puzzle).solution


@pytest.mark.parametrize("puzzle", [HEYAWAKE, HITORI])
def test_a_doubted_number_is_repaired(eye, puzzle):
    cell, number = misprint(puzzle, "unsolvable")
    finding = interpret(torn(eye(puzzle), cell, number, 0.6), Options())
    assert (finding.status, finding.puzzle) == ("solved", puzzle)
    ((repair),) = finding.repairs
    assert (repair.cell, repair.seen, repair.used) == (cell, number, puzzle.clues[cell[0]][cell[1]])
    assert repair.probability == pytest.approx(0.4)


@pytest.mark.parametrize("status", ["unsolvable", "multiple"])
def test_a_clear_misprint_stays_a_misprint(eye, status):
    printed = with_clue(HITORI, *misprint(HITORI, status))
    finding = interpret(eye(printed), Options())
    assert (finding.status, finding.puzzle, finding.repairs) == (status, printed, ())
    assert finding.conflict or finding.forced


def test_a_repair_that_the_eye_barely_allows_is_uncertain(eye):
    cell, number = misprint(HITORI, "unsolvable")
    finding = interpret(torn(eye(HITORI), cell, number, 0.995), Options())
    assert (finding.status, [doubt.cell for doubt in finding.doubts]) == ("uncertain", [cell])


def test_a_rival_that_also_solves_is_uncertain_until_the_user_decides(eye):
    cell, number = misprint(HITORI, "solved")
    reading = torn(eye(HITORI), cell, number, 0.2)
    finding = interpret(reading, Options())
    assert (finding.status, [doubt.cell for doubt in finding.doubts]) == ("uncertain", [cell])
    assert finding.solution == solve(HITORI).solution
    decided = interpret(reading, Options(), Corrections(clues={cell: number}))
    assert (decided.status, decided.puzzle) == ("solved", with_clue(HITORI, cell, number))


def long_wall():
    """Two neighbouring edges of one upright wall between the same two rooms."""
    rooms = np.array(HEYAWAKE.rooms)
    return next(
        (r, c)
        for r, c in np.ndindex(7, 7)
        if rooms[r, c] != rooms[r, c + 1] and (rooms[r, c : c + 2] == rooms[r + 1, c : c + 2]).all()
    )


def test_a_gap_in_a_wall_is_repaired(eye):
    reading, (r, c) = eye(HEYAWAKE), long_wall()
    reading.walls_right[r, c] = 0.2
    finding = interpret(reading, Options())
    assert (finding.status, finding.puzzle) == ("solved", HEYAWAKE)
    assert [(each.edge, each.seen, each.used) for each in finding.repairs] == [
        ((r, c, r, c + 1), "none", "wall")
    ]


def test_a_dangling_wall_is_never_certain(eye):
    reading, (r, c) = eye(HEYAWAKE), long_wall()
    reading.walls_right[r, c] = 1e-9
    assert interpret(reading, Options()).status == "uncertain"
    assert interpret(reading, Options(), Corrections(walls={(r, c, r, c + 1): True})).puzzle == HEYAWAKE


@pytest.mark.parametrize(("numbered", "status"), [(True, "solved"), (False, "uncertain")])
def test_a_hidden_cell_matters_where_it_could_hold_a_clue(eye, numbered, status):
    room = next(
        cells
        for cells in HEYAWAKE.room_cells
        if len(cells) > 1 and (HEYAWAKE.clues[cells[0][0]][cells[0][1]] is not None) == numbered
    )
    finding = interpret(eye(with_clue(HEYAWAKE, room[-1], "?")), Options())
    assert (finding.status, finding.solution) == (status, solve(HEYAWAKE).solution)
    assert any("--set" in note for note in finding.notes) != numbered


def test_a_flawed_reading_is_uncertain(eye):
    finding = interpret(eye(HITORI, flaws=(Note(NoteKind.LOST_ROW),)), Options())
    assert (finding.status, finding.notes) == ("uncertain", (Note(NoteKind.LOST_ROW),))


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


def bent(eye):
    rooms = [[0, 0, 1, 1], [0, 2, 2, 1], [3, 2, 2, 4], [3, 3, 4, 4]]
    return eye(Puzzle("heyawake", 4, 4, [[None] * 4] * 4, rooms))


@pytest.mark.parametrize(
    ("make", "kind", "mismatch"),
    [
        (latin_square, Skip.OTHER_GENRE, Mismatch.NO_DUPLICATES),
        (lettered, Skip.OTHER_GENRE, Mismatch.SYMBOLS),
        (crowded, Skip.OTHER_GENRE, Mismatch.CROWDED_ROOM),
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
    assert interpret(answered(eye), Options(finished=True)).marks == solve(HEYAWAKE).solution


def test_a_reading_with_doubts_everywhere_ends_as_uncertain(eye):
    reading = eye(HITORI)
    reading.numbers[..., 1:7] += 0.4
    reading.numbers[...] /= reading.numbers.sum(axis=2, keepdims=True)
    assert interpret(reading, Options()).status == "uncertain"
