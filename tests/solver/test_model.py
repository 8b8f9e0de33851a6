import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import solver
from solver import Puzzle, PuzzleError, rooms_from_walls

GOOD = {
    "genre": "heyawake",
    "rows": 2,
    "cols": 3,
    "rooms": [[0, 0, 1], [0, 0, 1]],
    "clues": [["?", None, 1], [None, None, None]],
}


def test_json_comes_back_as_it_went_in():
    assert Puzzle.from_json(GOOD | {"author": "ignored"}).to_json() == GOOD
    with_wall = GOOD | {"inner_walls": [[0, 0, 0, 1]]}
    assert Puzzle.from_json(with_wall).to_json() == with_wall


def test_puzzles_that_look_the_same_are_equal():
    puzzle = Puzzle.from_json(GOOD)
    other = Puzzle.from_json(GOOD | {"genre": "Heyawake", "rooms": [[7, 7, 3], [7, 7, 3]]})
    assert {puzzle, other, pickle.loads(pickle.dumps(other))} == {puzzle}


def test_walls_that_close_no_room_are_inner_walls():
    walls = {(0, 1, 0, 2), (1, 1, 1, 2), (0, 0, 1, 0)}
    puzzle = Puzzle.from_walls("heyawake", GOOD["clues"], walls)
    assert puzzle.rooms == rooms_from_walls(2, 3, walls) == ((0, 0, 1), (0, 0, 1))
    assert (puzzle.inner_walls, puzzle.walls) == (((0, 0, 1, 0),), walls)
    assert puzzle.room_cells[1] == ((0, 2), (1, 2))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"genre": "nurikabe"}, "'nurikabe'; Shadescan knows heyawake and hitori"),
        ({"genre": "hitori"}, "Hitori has no rooms"),
        ({"format": 2}, "upgrade"),
        ({"rows": 0}, "number of rows is 0"),
        ({"cols": 3.0}, "number of columns is 3.0"),
        ({"rows": 101}, "limit is 100x100"),
        ({"rows": 3}, 'Expected 3 rows in "clues", found 2'),
        ({"clues": [[1, 2], [None] * 3]}, 'Expected 3 cells in row 1 of "clues"'),
        ({"clues": [[None] * 3, [None, -1, None]]}, "row 2, column 2 is -1"),
        ({"clues": [[True, None, None], [None] * 3]}, "row 1, column 1 is True"),
        (
            {"clues": [[1, None, None], [None, 0, None]]},
            "row 1, column 1 and row 2, column 2 are in one room",
        ),
        ({"rooms": None}, 'rows in "rooms"'),
        ({"rooms": [[0, 1, 0], [0, 1, 0]]}, "row 1, column 3 is cut off"),
        ({"rooms": [[0, 0, []], [0, 0, 1]]}, "room at row 1, column 3"),
        ({"inner_walls": [[0, 0, 1, 1]]}, "not between two neighbouring cells"),
        ({"inner_walls": [[1, 2, 2, 2]]}, "not between two neighbouring cells"),
        ({"inner_walls": [[0, 1, 0, 2]]}, "between two rooms"),
        ({"inner_walls": [[0, 2, 1, 2]]}, "cut off"),
        ({"inner_walls": [[0, 1]]}, "Expected a wall as"),
    ],
)
def test_a_malformed_puzzle_says_what_is_wrong(change, message):
    with pytest.raises(PuzzleError, match=message):
        Puzzle.from_json(GOOD | change)


def test_every_public_name_exists():
    assert all(getattr(solver, name) is not None for name in solver.__all__)
    assert solver.check.__module__.startswith("solver.hints")
    assert not hasattr(solver, "quoted")


def test_the_model_loads_without_the_search_formats_or_hints():
    code = "import sys; from solver import Puzzle, solve; print(*sys.modules)"
    root = Path(solver.__file__).parents[1]
    loaded = subprocess.run(
        [sys.executable, "-c", code], cwd=root, capture_output=True, text=True, check=True
    )
    assert {"pysat", "solver.formats", "solver.hints"}.isdisjoint(loaded.stdout.split())
