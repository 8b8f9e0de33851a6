"""Corrections stay on the same paper when the grid is turned, grown, shrunk or placed again."""

import pytest

from scanner import Corrections, UsageError, core
from scanner.model.adjusting import adjusted, carried, reshaped
from scanner.model.lattice import regular
from scanner.model.options import Options

LATTICE = regular(3, 4, 10, 100)
SAID = Corrections({(0, 0): 1, (2, 3): None}, {(0, 0, 0, 1): True}, {(1, 3): "#"}, genre="heyawake")


def cells(corrections):
    return [*corrections.clues], [*corrections.walls], [*corrections.marks]


@pytest.mark.parametrize(
    ("adjustment", "size", "first_corner", "expected"),
    [
        ({"turn": 90}, (4, 3), (100, 130), ([(0, 2), (3, 0)], [(0, 2, 1, 2)], [(3, 1)])),
        ({"turn": 180}, (3, 4), (140, 130), ([(2, 3), (0, 0)], [(2, 2, 2, 3)], [(1, 0)])),
        ({"add": "top"}, (4, 4), (100, 90), ([(1, 0), (3, 3)], [(1, 0, 1, 1)], [(2, 3)])),
        ({"add": "right"}, (3, 5), (100, 100), cells(SAID)),
        ({"remove": "left"}, (3, 3), (110, 100), ([(2, 2)], [], [(1, 2)])),
        ({"remove": "bottom"}, (2, 4), (100, 100), ([(0, 0)], [(0, 0, 0, 1)], [(1, 3)])),
        ({"corners": [[101, 99], [141, 101], [139, 131], [100, 129]]}, (3, 4), (101, 99), cells(SAID)),
        (
            {"corners": [[90, 100], [140, 100], [140, 130], [90, 130]]},
            (3, 5),
            (90, 100),
            ([(0, 1), (2, 4)], [(0, 1, 0, 2)], [(1, 4)]),
        ),
    ],
)
def test_a_move_keeps_the_corrections_that_still_apply(adjustment, size, first_corner, expected):
    after = adjusted(SAID, LATTICE, adjustment)
    assert (after.size, after.corners[0], cells(after), after.genre) == (
        size,
        first_corner,
        expected,
        "heyawake",
    )


@pytest.mark.parametrize(
    "adjustment", [None, {}, {"turn": 45}, {"add": "middle"}, {"size": [1, 4]}, {"corners": 7}]
)
def test_a_bad_move_is_refused(adjustment):
    with pytest.raises(UsageError):
        adjusted(SAID, LATTICE, adjustment)


def test_a_confirmation_lasts_only_while_the_cells_do(examples):
    confirmed, lattice = Corrections(confirm=True, puzzle=examples.hitori), regular(5, 5, 10)
    assert carried(confirmed, lattice, regular(5, 5, 10, 1)) == confirmed
    grown = adjusted(confirmed, lattice, {"add": "left"})
    assert (grown.confirm, grown.puzzle, grown.genre) == (False, None, "hitori")
    assert [grown.clues[0, c + 1] for c in range(5)] == list(examples.hitori.clues[0])


@pytest.mark.parametrize("moves", [[{"turn": 90}] * 4, [{"add": "left"}, {"remove": "left"}]])
def test_moves_that_cancel_out_give_a_typed_puzzle_back(examples, moves):
    puzzle, said = examples.heyawake, Corrections()
    marks = ("o......", *["......."] * 5)
    for adjustment in moves:
        said = Corrections.from_json(reshaped(said, puzzle, marks, adjustment).to_json())
        found = core.answer(puzzle, Options(), said)
    assert (found.status, found.puzzle, found.marks) == ("solved", puzzle, marks)
