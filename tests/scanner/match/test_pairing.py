from dataclasses import replace

import numpy as np
import pytest

import solver
from samples import puzzles
from scanner.match import evidence
from scanner.match.evidence import Location, PuzzleGrid
from scanner.match.findings import with_printed_answers
from scanner.match.pairing import AnswerGrid, pair
from scanner.match.sketch import Sketch
from scanner.match.turns import TURNS, Turn, identity
from scanner.model.finding import Finding, Skipped
from scanner.model.label import Label
from scanner.model.lattice import Lattice
from scanner.model.notes import Skip
from scanner.model.reading import Mark
from tests.scanner.batch.shelves import answer_reading, turned, with_clue
from tests.scanner.conftest import square_lattice

HEYAWAKE, HITORI, OTHER = puzzles.heyawake(8, 9, 1), puzzles.hitori(8, 8, 1), puzzles.hitori(8, 8, 2)


def asked(puzzle, page=1, number=None):
    result, lattice = solver.solve(puzzle), square_lattice(puzzle.rows, puzzle.cols)
    return Finding(
        page, result.status, puzzle, solution=result.solution, lattice=lattice, label=Label(number)
    )


def printed(puzzle, page=9, number=None, **how):
    return skipped(replace(answer_reading(puzzle, **how), page=page, label=Label(number)))


def skipped(reading):
    corners = tuple(map(tuple, reading.lattice.corners.tolist()))
    return Skipped(reading.page, "", corners, reading, Skip.PRINTED_ANSWER)


def ties(*grids):
    found = [
        each.printed_answer for each in with_printed_answers(grids, "a.pdf") if isinstance(each, Finding)
    ]
    return [each and (each.page, each.agrees, list(each.differences)) for each in found]


@pytest.mark.parametrize("bare", [False, True])
def test_each_answer_finds_its_puzzle_in_any_order(bare):
    answers = [printed(each, page, bare=bare) for page, each in enumerate([HITORI, HEYAWAKE], 7)]
    assert ties(asked(HEYAWAKE), asked(OTHER), asked(HITORI), *answers) == [
        (8, True, []),
        None,
        (7, True, []),
    ]


@pytest.mark.parametrize("turn", TURNS)
def test_a_misprint_is_named_in_the_puzzles_own_cells_however_the_answer_was_read(turn):
    seen = answer_reading(HEYAWAKE, bare=True, slips=[(2, 5)])
    arrays = {name: np.array(turn.of(getattr(seen, name))) for name in ("kinds", "numbers", "marks")}
    lattice = Lattice(np.array(turn.of(seen.lattice.crossings)))
    walls = np.zeros((lattice.rows, lattice.cols - 1)), np.zeros((lattice.rows - 1, lattice.cols))
    seen = replace(seen, lattice=lattice, walls_right=walls[0], walls_below=walls[1], **arrays)
    assert ties(asked(HEYAWAKE), skipped(seen)) == [(1, False, [(2, 5)])]


def test_an_unclear_cell_is_never_called_a_misprint_nor_taken_to_agree():
    seen = answer_reading(HITORI, slips=[(3, 3)])
    seen.marks[3, 3] = 0.8 * seen.marks[3, 3] + 0.1 * np.eye(4)[[Mark.NONE, Mark.SOLID]].sum(axis=0)
    assert ties(asked(HITORI), skipped(seen)) == [(1, None, [])]


def test_an_answer_that_is_unclear_all_over_proves_nothing():
    seen = answer_reading(HITORI)
    assert ties(asked(HITORI), skipped(replace(seen, marks=0.6 * seen.marks + 0.1))) == [(1, None, [])]


def test_last_issues_answers_are_not_tied_by_their_numbers():
    assert ties(asked(HITORI, number="1"), printed(OTHER, number="1", bare=True)) == [None]


def test_a_turned_reprint_and_its_original_each_get_their_own():
    reprint = turned(HITORI, Turn(True, False, True))
    answers = printed(reprint, 8, bare=True), printed(HITORI, 9, bare=True, slips=[(0, 0)])
    assert ties(asked(HITORI), asked(reprint), *answers) == [(9, False, [(0, 0)]), (8, True, [])]
    assert ties(asked(HITORI), asked(reprint), answers[0]) == [None, (8, True, [])]


def test_numbers_tell_two_printings_apart_and_else_their_order():
    twice = asked(HITORI, number="2"), asked(HITORI, number="12")
    assert [each[0] for each in ties(*twice, printed(HITORI, 8, "12"), printed(HITORI, 9, "2"))] == [9, 8]
    assert [each[0] for each in ties(*twice, printed(HITORI, 8), printed(HITORI, 9))] == [8, 9]


@pytest.mark.parametrize("bare", [False, True])
def test_a_misread_puzzle_with_no_solution_is_caught_by_its_answer(bare):
    room = next(room for room in HEYAWAKE.room_cells if HEYAWAKE.clues[room[0][0]][room[0][1]] is not None)
    misread = asked(with_clue(HEYAWAKE, *room[0], 40))
    assert misread.status == "unsolvable"
    assert ties(misread, printed(HEYAWAKE, bare=bare)) == [(9, False, list(room))]


def test_one_of_several_solutions_agrees():
    loose = solver.Puzzle.from_walls("heyawake", [[None] * 9] * 8, HEYAWAKE.walls)
    assert asked(loose).solution != asked(HEYAWAKE).solution
    assert ties(asked(loose), printed(HEYAWAKE)) == [(9, True, [])]


def shelf(count, tied):
    """Random shadings as puzzles, then as many answers: their own with one slip each, or strangers."""
    rng, corners = np.random.default_rng(count), [[0, 0], [1, 0], [1, 1], [0, 1]]
    cells = (rng.random((2, count, 10, 10)) < 0.5) & (np.indices((10, 10)).sum(axis=0) % 2 == 0)
    if tied:
        cells[1] = cells[0]
        cells[1, :, 4, 5] = True
    solutions, shadings = (
        [["".join(row) for row in grid] for grid in np.where(half, "#", ".")] for half in cells
    )
    puzzle = {"genre": "hitori", "rows": 10, "cols": 10, "clues": [[1] * 10] * 10}
    puzzle_grids = [
        PuzzleGrid(Location("", f"{n}", n, corners), puzzle, each) for n, each in enumerate(solutions)
    ]
    sketches = [Sketch(each, ["?" * 19] * 19, [[None] * 10] * 10) for each in shadings]
    return puzzle_grids, [
        AnswerGrid(Location("", "answers", count + n, corners), each) for n, each in enumerate(sketches)
    ]


@pytest.mark.parametrize("tied", [True, False])
def test_the_comparisons_grow_in_step_with_the_collection(monkeypatch, tied):
    calls, compare = [], evidence.evidence
    monkeypatch.setattr(evidence, "evidence", lambda *both: calls.append(1) or compare(*both))
    monkeypatch.setattr(evidence, "fits_rules", lambda *both: False)
    counts = []
    for count in (30, 120):
        calls.clear()
        puzzle_grids, answers = shelf(count, tied)
        found = pair(puzzle_grids, answers)
        assert not tied or [found[each].answer for each in puzzle_grids] == answers
        counts.append(len(calls) / count)
    assert counts[1] < 1.5 * counts[0]


@pytest.mark.parametrize("puzzle", [HEYAWAKE, HITORI])
def test_a_puzzle_is_itself_in_every_turn_and_no_other(puzzle):
    assert len({turned(puzzle, turn) for turn in TURNS}) == 8
    assert {identity(turned(puzzle, turn)) for turn in TURNS} == {identity(puzzle)}
    r, c = next((r, c) for r, c in np.ndindex(8, 8) if puzzle.clues[r][c] is not None)
    assert identity(with_clue(puzzle, r, c, 30)) != identity(puzzle)


def test_a_number_elsewhere_in_its_room_is_the_same_puzzle():
    room = next(room for room in HEYAWAKE.room_cells if room[1:] and HEYAWAKE.clues[room[0][0]][room[0][1]])
    moved = with_clue(with_clue(HEYAWAKE, *room[0], None), *room[-1], HEYAWAKE.clues[room[0][0]][room[0][1]])
    assert moved != HEYAWAKE and identity(moved) == identity(HEYAWAKE)
