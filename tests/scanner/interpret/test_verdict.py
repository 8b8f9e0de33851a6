"""The rules help the reading, and are never allowed to make it confidently wrong."""

import time
from dataclasses import replace

import numpy as np
import pytest

from samples import puzzles
from scanner import Corrections
from scanner.fitted import fitted
from scanner.interpret import interpret
from scanner.interpret.coaching import check
from scanner.interpret.verdict import INTERPRETERS
from scanner.interpret.weigh import MISPRINT, weigh
from scanner.model.notes import NoteKind, Skip
from scanner.model.options import Options
from scanner.model.reading import Risks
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


@pytest.mark.parametrize(
    ("risks", "kind"),
    [(Risks(misfit=0.9), NoteKind.HARD_TO_FOLLOW), (Risks(wrong_pose=0.1), NoteKind.UNCLEAR_TURN)],
)
def test_a_reading_that_may_be_wrong_as_a_whole_is_uncertain(eye, risks, kind):
    finding = interpret(eye(HITORI, risks=risks), Options())
    assert (finding.status, finding.flawed, [note.kind for note in finding.notes]) == (
        "uncertain",
        True,
        [kind],
    )
    assert "flatten" not in finding.notes[0]


def test_small_doubts_add_up_against_one_threshold(eye):
    cell, number = misprint(HITORI, "solved")
    each = 0.9 * fitted().most_doubt
    readings = [
        torn(eye(HITORI, risks=Risks(wrong_pose=pose)), cell, number, rival)
        for pose, rival in ((each, 1e-9), (0, each / 2), (each, each / 2))
    ]
    findings = [interpret(reading, Options()) for reading in readings]
    assert [finding.status for finding in findings] == ["solved", "solved", "uncertain"]
    assert findings[2].confidence == pytest.approx(findings[0].confidence * findings[1].confidence, abs=1e-3)


@pytest.mark.parametrize(("printed", "status"), [("solved", "uncertain"), ("unsolvable", "unsolvable")])
def test_solved_allows_less_doubt_than_the_other_statuses(eye, printed, status):
    reading = eye(
        with_clue(HITORI, *misprint(HITORI, printed)), risks=Risks(wrong_pose=1.5 * fitted().most_doubt)
    )
    assert interpret(reading, Options()).status == status


def test_the_rules_weigh_a_side_that_may_be_cut_off(eye):
    whole, part = HITORI, Puzzle("hitori", 6, 5, [row[:5] for row in HITORI.clues])
    assert solve(part).status == "unsolvable"
    assert interpret(eye(whole, risks=Risks(cut_off=0.1)), Options()).status == "solved"
    assert interpret(eye(part, risks=Risks(cut_off=0.1)), Options()).kind == Skip.CUT_OFF
    assert interpret(eye(part), Options()).status == "unsolvable"


@pytest.mark.parametrize(
    ("size", "status"), [((6, 5), "uncertain"), ((6, 6), "solved"), ((10, 18), "solved")]
)
def test_an_odd_size_on_the_pictures_edge_may_be_cut_where_nothing_shows_it(eye, size, status):
    puzzle = puzzles.heyawake(*size, 0)
    assert interpret(eye(puzzle), Options()).status == "solved"
    assert interpret(eye(puzzle, risks=Risks(unseen_cut=0.15)), Options()).status == status


def test_a_faint_rival_is_weighed_when_the_rules_favour_it(eye):
    cell, number = misprint(HITORI, "unsolvable")
    finding = interpret(torn(eye(HITORI), cell, number, 1 - 0.0009), Options())
    assert (finding.status, [doubt.cell for doubt in finding.doubts]) == ("uncertain", [cell])


def test_a_reading_with_doubts_everywhere_ends_as_uncertain(eye):
    reading = eye(HITORI)
    reading.numbers[..., 1:7] += 0.4
    reading.numbers[...] /= reading.numbers.sum(axis=2, keepdims=True)
    assert interpret(reading, Options()).status == "uncertain"


def test_a_long_wall_that_plainly_dangles_is_not_taken_out_as_a_repair(eye):
    puzzle, wall = next(
        (puzzle, wall)
        for puzzle in (puzzles.heyawake(8, 8, seed) for seed in range(20))
        for r, c in np.ndindex(5, 7)
        for wall in [{(r + n, c, r + n, c + 1) for n in range(3)}]
        if {*Puzzle.from_walls("heyawake", puzzle.clues, puzzle.walls | wall).inner_walls} == wall
    )
    reading = eye(puzzle)
    for r, c, _, _ in wall:
        reading.walls_right[r, c] = 0.9999
    finding = interpret(reading, Options())
    assert (finding.status, wall <= finding.puzzle.walls) == ("uncertain", True)


@pytest.mark.parametrize("seen", [0.03, 0.6, 0.97])
def test_a_whole_wall_is_as_doubtful_as_each_of_its_edges_until_the_user_settles_one(eye, seen):
    puzzle, wall = next(
        (puzzle, wall)
        for puzzle in (puzzles.heyawake(8, 8, seed) for seed in range(20))
        for r, c in np.ndindex(6, 7)
        for wall in [{(r + n, c, r + n, c + 1) for n in range(3)}]
        for split in [Puzzle.from_walls("heyawake", puzzle.clues, puzzle.walls | wall)]
        if not wall & puzzle.walls and not split.inner_walls and solve(split).status == "solved"
    )
    reading = eye(puzzle)
    for r, c, _, _ in wall:
        reading.walls_right[r, c] = seen
    finding = interpret(reading, Options())
    assert (finding.status, {doubt.edge for doubt in finding.doubts}) == ("uncertain", wall)
    settled = interpret(reading, Options(), Corrections(walls={min(wall): seen > 0.9}))
    assert (settled.status, wall <= settled.puzzle.walls) == ("solved", seen > 0.9)


@pytest.mark.parametrize(("usual", "status"), [(2e-4, "uncertain"), (1e-8, "solved")])
def test_a_number_far_too_large_for_a_hitori_must_be_very_clear(eye, usual, status):
    cell = next(cell for cell in np.ndindex(6, 6) if solve(with_clue(HITORI, cell, 9)).status == "solved")
    reading = torn(eye(with_clue(HITORI, cell, 9)), cell, HITORI.clues[cell[0]][cell[1]], usual / 5)
    assert interpret(reading, Options()).status == status


@pytest.mark.parametrize(("clear", "all_clear"), [(1, False), (4, True)])
def test_where_most_marks_are_faint_others_may_be_unseen(eye, clear, all_clear):
    reading = eye(HITORI)
    white = np.argwhere(np.array([list(row) for row in solve(HITORI).solution]) == ".")
    for n, cell in enumerate(map(tuple, white[: 3 + clear])):
        reading.marks[cell] = (0.4, 0.6, 0, 0) if n < 3 else (0, 1, 0, 0)
    assert check(interpret(reading, Options(shading_is_work=True))).ok == all_clear


def test_specks_on_a_bare_page_are_not_asked_about(eye):
    reading = eye(HITORI)
    reading.marks[np.array([list(row) for row in solve(HITORI).solution]) == "."] = (0.9, 0.1, 0, 0)
    assert interpret(reading, Options(shading_is_work=True)).unsure_marks == ()


def test_a_puzzle_of_the_other_corridor_rule_is_not_doubted_as_a_misprint_would_be(eye):
    rooms = [[0, 1, 0, 0], [0, 0, 0, 0], [2, 2, 3, 3], [2, 2, 3, 3]]
    clues = [[2, 0, None, None], [None] * 4, [0, None, 2, None], [None] * 4]
    reading = eye(Puzzle("heyawake", 4, 4, clues, rooms))
    weighing = weigh(reading, INTERPRETERS["heyawake"], "borders", time.monotonic() + 60)
    assert weighing.candidates[0].result.status != "solved"
    assert weighing.surprise < MISPRINT / 2


@pytest.mark.parametrize(("touches_the_edges", "doubted"), [(True, True), (False, False)])
def test_numbers_that_suit_a_larger_hitori_may_mean_that_it_was_cropped(eye, touches_the_edges, doubted):
    larger = replace(HITORI, clues=[[7 if clue == 6 else clue for clue in row] for row in HITORI.clues])
    finding = interpret(eye(larger, risks=Risks(unseen_cuts=0.03 * touches_the_edges)), Options())
    assert (finding.status == "uncertain") == doubted


def test_a_faint_rival_to_a_puzzle_with_no_solution_is_shown_as_the_cause_of_the_doubt(eye):
    cell, number = misprint(HITORI, "unsolvable")
    clues = [
        [number if (r, c) == cell else clue for c, clue in enumerate(row)]
        for r, row in enumerate(HITORI.clues)
    ]
    reading = eye(Puzzle("hitori", HITORI.rows, HITORI.cols, clues), risks=Risks(misfit=1e-3))
    finding = interpret(torn(reading, cell, HITORI.clues[cell[0]][cell[1]], 1e-5), Options())
    assert (finding.status, [doubt.cell for doubt in finding.doubts]) == ("uncertain", [cell])
    assert NoteKind.HARD_TO_FOLLOW not in [note.kind for note in finding.notes]


def test_a_number_on_a_line_may_belong_to_either_cell(eye):
    reading = eye(HEYAWAKE)
    one, other, *_ = next(
        room for room in HEYAWAKE.room_cells if len(room) > 2 and HEYAWAKE.clues[room[0][0]][room[0][1]]
    )
    reading.numbers[other] = reading.numbers[one]
    reading.kinds[one], reading.kinds[other] = (0.02, 0.98, 0, 0), (0.5, 0.5, 0, 0)
    finding = interpret(reading, Options())
    assert (finding.status, finding.solution) == ("solved", solve(HEYAWAKE).solution)
