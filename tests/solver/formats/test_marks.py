import json
import random

import pytest

from solver import PuzzleError, UsageError, parse, write
from solver.formats import MARK_FORMATS, MarkedPuzzle, read_all

GRID = "1 1 2\n3 2 1\n"
PUZZLE = parse(GRID)
MARKS = ("#o.", "..o")
PZPRV3 = f"pzprv3\nhitori\n2\n3\n{GRID}"


@pytest.mark.parametrize("name", MARK_FORMATS)
@pytest.mark.parametrize("genre", ["heyawake", "hitori"])
def test_marks_survive_a_round_trip(random_puzzle, genre, name):
    rng = random.Random(name)
    for rows, cols in [(1, 1), (1, 5), (5, 1), (2, 2), (6, 7)] * 8:
        puzzle = random_puzzle(rng, genre, rows, cols)
        marks = tuple("".join(rng.choices(rng.choice(["#o.", "#", "o"]), k=cols)) for _ in range(rows))
        if not puzzle.inner_walls and "".join(marks).strip("."):
            text = write(puzzle, name, marks=marks)
            assert read_all(f"{text}\n{text}") == [MarkedPuzzle(puzzle, marks)] * 2


@pytest.mark.parametrize(
    "text",
    [
        f"{GRID}marks\n#o.\n..o",
        f"{GRID}Marks:\n# so far\n# O .\n. . o\n# more tomorrow",
        f"{GRID}solution\n#..\n...\nmarks\n#o.\n..o",
        write(PUZZLE, "text", ["#..", "..."], marks=MARKS),
        write(PUZZLE, "json", ["#..", "..."], marks=MARKS),
        json.dumps({"puzzles": [{"puzzle": PUZZLE.to_json(), "marks": MARKS}]}),
        f"{PZPRV3}# + . \n. . + \n\nhistory:{{\n}}",
    ],
)
def test_marks_are_read(text):
    assert read_all(text) == [MarkedPuzzle(PUZZLE, MARKS)]
    assert parse(text) == PUZZLE


def test_marks_follow_the_wall_flags_of_a_newer_pzprv3_file():
    text = "pzprv3.1\nheyawake\n2\n3\n0 1\n0 1\n0 0 0\n. . 1\n. . .\n# + .\n. . +\n0 0\n0 0\n0 0 0"
    assert read_all(text) == [MarkedPuzzle(parse("a a b1\na a b"), MARKS)]


@pytest.mark.parametrize(
    "text",
    [GRID, PZPRV3, f"{PZPRV3}history:{{\n}}", write(PUZZLE, "pzprv3"), "3x2:112321"]
    + [write(PUZZLE, name, ["#..", "..."]) for name in ("text", "json")],
)
def test_a_text_without_marks(text):
    assert read_all(text) == [MarkedPuzzle(PUZZLE, None)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{GRID}marks\n#o.", "Line 3: expected 2 rows of marks, found 1"),
        (f"{GRID}marks\n#o.\n...\n#..", "found more"),
        (f"{GRID}marks\n#o\n...", "Line 4: expected 3 cells, found 2"),
        (f"{GRID}marks\n#o.\n.x.", "Line 5, cell 2: expected '#' for shaded"),
    ],
)
def test_broken_typed_marks_name_the_line(text, message):
    with pytest.raises(PuzzleError, match=message):
        read_all(text)


@pytest.mark.parametrize(
    "text",
    [f"{PZPRV3}# + .", f"{PZPRV3}# + .\n. x ."]
    + [json.dumps(PUZZLE.to_json() | {"marks": marks}) for marks in (5, ["#o."], ["#x.", "..."], [1, 2])],
)
def test_broken_marks_in_a_file_matter_only_when_asked_for(text):
    assert parse(text) == PUZZLE
    with pytest.raises(PuzzleError):
        read_all(text)


@pytest.mark.parametrize(
    ("name", "solution", "marks", "message"),
    [
        ("url", None, MARKS, "cannot hold marks"),
        ("svg", None, MARKS, "cannot hold marks"),
        ("pzprv3", MARKS, MARKS, "either a solution or marks"),
        ("text", None, ["#o."], "2 strings of 3"),
        ("json", None, ["#x.", "..."], "'x'"),
    ],
)
def test_marks_that_cannot_be_written(name, solution, marks, message):
    with pytest.raises(UsageError, match=message):
        write(PUZZLE, name, solution, marks=marks)
