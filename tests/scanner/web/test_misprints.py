"""The guesses that the page offers for a misprint."""

import pytest

import solver
from samples import puzzles
from scanner.model.finding import Finding
from scanner.web import misprints
from solver import Status


@pytest.mark.parametrize("genre", [puzzles.heyawake, puzzles.hitori])
def test_a_misprint_is_offered_only_changes_that_give_one_solution(genre, monkeypatch):
    monkeypatch.setattr(misprints, "SEARCH_SECONDS", 600)
    puzzle, mended = genre(6, 6, 1), 0
    for row, line in enumerate(puzzle.clues):
        for col in (col for col, clue in enumerate(line) if clue is not None):
            misprinted = misprints.with_clue(puzzle, (row, col), line[col] % 6 + 1)
            result = solver.solve(misprinted)
            mends = misprints.mends(Finding(1, result.status, misprinted, conflict=result.conflict))
            assert bool(mends) == (result.status == Status.UNSOLVABLE)
            for mend in mends:
                assert solver.solve(misprints.with_clue(misprinted, *mend)).status == Status.SOLVED
            mended += bool(mends)
    assert mended
