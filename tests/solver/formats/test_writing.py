import json
import random
from xml.etree import ElementTree

import pytest

from samples.puzzles import hitori
from solver import FORMATS, Puzzle, PuzzleError, UsageError, parse, write
from solver.formats import ONE_LINE_FORMATS

SIZES = [(1, 1), (1, 7), (7, 1), (2, 2), (3, 2), (6, 9), (12, 11)]


def meaning(puzzle):
    """All of a puzzle but which cell of its room holds a clue."""
    clues = [{puzzle.clues[r][c] for r, c in cells} for cells in puzzle.room_cells] or puzzle.clues
    return puzzle.genre, puzzle.rows, puzzle.cols, puzzle.walls, clues


def assert_survives(puzzle):
    assert parse(write(puzzle, "json")) == parse(write(puzzle, "text")) == puzzle
    assert meaning(parse(write(puzzle, "url"))) == meaning(puzzle)
    if not puzzle.inner_walls:
        assert parse(write(puzzle, "pzprv3")) == puzzle


@pytest.mark.parametrize("genre", ["heyawake", "hitori"])
def test_random_puzzles_survive_a_round_trip(random_puzzle, genre):
    rng = random.Random(genre)
    for rows, cols in [*SIZES * 10, (100, 100)]:
        assert_survives(random_puzzle(rng, genre, rows, cols))


def test_published_puzzles_survive_a_round_trip(published):
    for puzzle, _ in published:
        assert_survives(puzzle)


@pytest.mark.parametrize("clue", [0, 15, 16, 35, 36, 255, 256, 1295])
def test_large_numbers_survive(clue):
    assert_survives(Puzzle("hitori", 2, 1, [[clue], [clue]]))
    assert_survives(Puzzle("heyawake", 1, 43, [[clue] + [None] * 41 + [clue]], [list(range(43))]))


@pytest.mark.parametrize("name", ["url", "pzprv3"])
def test_a_number_outranks_an_unknown_clue_in_its_room(name):
    assert set(parse(write(parse("a? a1 a?"), name)).clues[0]) == {1, None}


def test_singles_ids():
    assert write(parse("1 1 2\n3 2 1"), "tatham") == "3x2:112321"
    assert parse(write(hitori(3, 61, 0), "tatham")) == hitori(3, 61, 0)


def test_the_text_is_aligned():
    puzzle = parse("a a b1\na a b\nwall 1 1 2 1")
    expected = "heyawake 2x3\na  a  b1\na  a  b\nwall 1 1 2 1\nsolution\n..#\n..."
    assert write(puzzle, "text", ["oo#", "..."]) == expected


def test_only_one_line_formats_take_one_line():
    assert {name for name in FORMATS if "\n" not in write(hitori(4, 4, 0), name)} == set(ONE_LINE_FORMATS)


def test_a_solution_does_not_change_the_puzzle():
    puzzle = parse("1 1 2\n3 2 1")
    for name in ("json", "text", "pzprv3"):
        assert parse(write(puzzle, name, ["#..", "..."])) == puzzle
    assert json.loads(write(puzzle, "json", ["#..", "..."]))["solution"] == ["#..", "..."]


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("a b", "tatham", "only Hitori"),
        ("1 2 3", "tatham", "sides from 2"),
        ("hitori\n1 ?\n1 2", "tatham", r"row 1, column 2 has \?"),
        ("hitori\n1 2\n3 2", "tatham", "from 1 to 2"),
        ("a a\na a\nwall 1 1 1 2", "pzprv3", "wall inside a room"),
        ("hitori\n1296", "url", "up to 1295"),
        ("a4096", "url", "up to 4095"),
    ],
)
def test_a_format_that_cannot_hold_a_puzzle_says_why(text, name, message):
    with pytest.raises(PuzzleError, match=message):
        write(parse(text), name)


@pytest.mark.parametrize(("name", "solution"), [("janko", None), ("url", ["#."]), ("svg", ["#"])])
def test_wrong_arguments_are_usage_errors(name, solution):
    with pytest.raises(UsageError):
        write(parse("a b"), name, solution)


def test_the_svg_shows_clues_walls_and_shading():
    root = ElementTree.fromstring(write(parse("a? a b1\na a b"), "svg", ["..#", "..."]))
    assert [(t.text, t.get("x"), t.get("fill")) for t in root.iterfind(".//{*}text")] == [
        ("?", "20", "#000"),
        ("1", "100", "#fff"),
    ]
    assert [(rect.get("x"), rect.get("y")) for rect in root.findall("{*}rect")[1:]] == [("80", "0")]
    assert root.findall("{*}path")[-1].get("d") == "M0 0h120v80H0zM80 0v40M80 40v40"


def test_a_giant_svg_fits_a_page():
    root = ElementTree.fromstring(write(hitori(31, 45, 0), "svg"))
    assert root.get("width") == "190.0mm"
