import pytest

from benchmarks.judging import judge
from scanner import Doubt, Finding, Report
from solver import Puzzle, Status

TRUTH = Puzzle("hitori", 2, 2, [[1, 1], [2, 3]]).to_json() | {"status": "uncertain", "solution": None}


@pytest.mark.parametrize(
    ("clues", "counted_as"),
    [
        ([["?", 1], [2, 3]], "exact"),
        ([["?", 1], [2, 4]], "uncertain"),
        ([["?", 1, 2], [2, 3, 1]], "uncertain"),
    ],
)
def test_a_spoilt_picture_is_exact_only_if_all_that_is_not_doubted_is_right(clues, counted_as):
    puzzle, doubt = Puzzle("hitori", 2, len(clues[0]), clues), Doubt((0, 0), None, "?", "?", 1.0)
    report = Report(None, puzzles=(Finding(1, Status.UNCERTAIN, puzzle, doubts=(doubt,)),))
    assert +judge(report, [TRUTH]) == {"puzzles": 1, counted_as: 1}
