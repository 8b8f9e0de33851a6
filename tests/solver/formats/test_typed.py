"""Grids as people type, paste or export them: the same puzzle, or a message that names the cause."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest

from samples.puzzles import heyawake, hitori
from solver import Puzzle, PuzzleError, parse, parse_all, write

NUMBERS = [[4, 1, 2, 1], [3, 3, 1, 4], [4, 4, 3, 4], [1, 3, 4, 2]]
HITORI = Puzzle("hitori", 4, 4, NUMBERS)
SPACED = "4 1 2 1\n3 3 1 4\n4 4 3 4\n1 3 4 2"
UNSPACED = SPACED.replace(" ", "")
CSV = SPACED.replace(" ", ",")
LETTERS = SPACED.translate(str.maketrans("1234", "abcd"))

ROOMS = "a2 a b b b\na a c0 c c\nd1 d c c c\nd d e e f"
HEYAWAKE = parse(ROOMS)
ROOM_LETTERS = "aabbb\naaccc\nddccc\nddeef"
DRAWN = """\
+--+--+--+--+--+
|2    |        |
+  +  +--+--+--+
|     |0       |
+--+--+  +  +  +
|1    |        |
+  +  +--+--+--+
|     |     |  |
+--+--+--+--+--+"""
DRAWN_NARROW = (
    "+-+-+-+-+-+\n|2 .|. . .|\n+ + +-+-+-+\n|. .|0 . .|\n+-+-+ + + +\n"
    "|1 .|. . .|\n+ + +-+-+-+\n|. .|. .|.|\n+-+-+-+-+-+"
)
DRAWN_SPARSE = """\
  +-------+-----------+
  | 2     |           |
  |       +-----------+
  |       | 0         |
  +-------+           |
  | 1     |           |
  |       +-------+---+
  |       |       |   |
  +-------+-------+---+"""
RULE = "+---+---+---+---+\n"

HITORI_TEXTS = [
    SPACED,
    UNSPACED,
    CSV,
    "\n".join(",".join(f'"{n}"' for n in row) for row in NUMBERS),
    "\n".join(";".join(f"{n}.0" for n in row) for row in NUMBERS),
    "\n".join(" ".join(f"{n:.18e}" for n in row) for row in NUMBERS),
    SPACED.replace("\n", " / "),
    UNSPACED.replace("\n", "/") + "/",
    CSV.replace("\n", "/"),
    str(NUMBERS),
    f"grid = {NUMBERS}",
    json.dumps(NUMBERS, indent=2),
    json.dumps(UNSPACED.split()).replace('", "', '"], ["').join("[]"),
    str([list(map(str, row)) for row in NUMBERS]),
    "\n".join(map(str, NUMBERS)),
    str(np.array(NUMBERS)),
    str(np.array(NUMBERS, float)),
    repr(np.array(NUMBERS, np.uint8)),
    LETTERS,
    LETTERS.upper().replace(" ", ""),
    LETTERS.replace(" ", "").replace("\n", "/"),
    RULE + "".join(f"| {' | '.join(map(str, row))} |\n{RULE}" for row in NUMBERS),
]
HEYAWAKE_TEXTS = [
    ROOMS,
    ROOMS.replace("\n", " / "),
    json.dumps([row.split() for row in ROOMS.split("\n")]),
    "\n".join(",".join(f'"{cell}"' for cell in row.split()) for row in ROOMS.split("\n")),
    *(
        f"{ROOM_LETTERS}\n{clues}"
        for clues in (
            "a=2 c=0 d=1",
            "a2 c0 d1",
            "\na: 2, c: 0, d: 1",
            "\nClues: a 2, c 0, d 1",
            "2 . 0 1 . .",
        )
    ),
    f"{ROOM_LETTERS}\na=2\nc=0\nd=1".upper(),
    f"{ROOM_LETTERS}\na=2 c=0 d=1".replace("\n", "\n\n"),
    f"{ROOM_LETTERS}\na=2 c=0 d=1".replace("\n", "/"),
    ROOM_LETTERS.replace("\n", "/") + "\na=2 c=0 d=1",
    " ".join(ROOM_LETTERS) + "\na=2 c=0 d=1",
    DRAWN,
    DRAWN_NARROW,
    DRAWN_SPARSE,
]
TEXTS = [(HITORI, text) for text in HITORI_TEXTS] + [(HEYAWAKE, text) for text in HEYAWAKE_TEXTS]
TITLES = [
    "",
    "{genre}\n",
    "Puzzle 12\n",
    "Sunday paper, page 3\n\n",
    "Daily {genre} No. 7 (hard), 12/05/2024\nby Inkwell\n",
    "My {genre}\n==========\n",
    "第3問\n",
    "sep=,\n",
    '"Weekend puzzle","","",""\n"","","",""\n',
    "# Exported: 2024-05-12\n# from page 3\n",
    "{rows} x {cols}\n",
]


@pytest.mark.parametrize("title", TITLES)
def test_every_notation_under_every_title(title):
    for puzzle, text in TEXTS:
        assert parse(title.format(**puzzle.to_json()) + text) == puzzle, text


@pytest.mark.parametrize(
    "fence", ["```\n{}\n```", "Here it is:\n\n```text\n{}\n```\n", "~~~csv\r\n{}\r\n~~~"]
)
def test_a_markdown_fence_makes_no_difference(fence):
    others = [(HITORI, write(HITORI, name)) for name in ("json", "url", "pzprv3", "tatham")]
    for puzzle, text in TEXTS + others:
        assert parse(fence.format(text)) == puzzle, text


def test_titles_part_several_puzzles():
    assert parse_all("\n\n".join(f"Puzzle {n}\n{text}" for n, (_, text) in enumerate(TEXTS))) == [
        puzzle for puzzle, _ in TEXTS
    ]


def test_generated_puzzles_in_letters():
    for seed in range(5):
        puzzle = hitori(5 + seed, 6, seed)
        assert parse("\n".join(" ".join(chr(64 + n) for n in row) for row in puzzle.clues)) == puzzle
        blank = Puzzle.from_walls("heyawake", [[None] * 6] * 7, heyawake(7, 6, seed).walls)
        assert parse(write(blank, "text").partition("\n")[2]) == blank


def test_a_large_grid_on_one_line(random_puzzle):
    for genre in ("heyawake", "hitori"):
        puzzle = random_puzzle(random.Random(0), genre, 100, 100)
        puzzle = replace(puzzle, inner_walls=())
        rows = write(puzzle, "text").split("\n")[1:]
        assert parse(" / ".join(rows)) == parse(str([row.split() for row in rows])) == puzzle


def test_letters_among_digits_count_from_ten():
    puzzle = hitori(12, 12, 0)
    assert parse("\n".join("".join(f"{n:X}" for n in row) for row in puzzle.clues)) == puzzle


def test_a_drawn_wall_that_closes_no_room_is_an_inner_wall():
    assert parse(DRAWN.replace("|0       |", "|0 |     |")).inner_walls == ((1, 2, 1, 3),)


def test_a_list_may_hold_blank_and_unknown_cells():
    assert parse("[[1, None], ['?', null]]").clues == ((1, None), ("?", None))


def test_a_last_row_that_ends_in_an_unknown_cell_is_no_clue():
    assert parse("daba/ccad/ddcd/acd?").clues[3] == (1, 3, 4, "?")


def test_a_row_that_numpy_folds_stays_one_row():
    puzzle = hitori(3, 40, 0)
    assert parse(str(np.array(puzzle.clues))) == puzzle


@pytest.mark.parametrize(
    "comment", ["#", "# 2024 05 12", "# a copy of No 3", "# 4 1 2 1", "#" * 20, "#easy1", "# Puzzle 12 of 50"]
)
def test_a_comment_that_is_no_row_is_passed_over(comment):
    for puzzle, text in [(HITORI, SPACED), (HITORI, UNSPACED), (HEYAWAKE, ROOMS)]:
        assert parse(f"{comment}\n{text}\n{comment}") == puzzle


def replace_row(text, row, new):
    rows = text.split("\n")
    return "\n".join([*rows[:row], new, *rows[row + 1 :]])


@pytest.mark.parametrize("row", range(4))
@pytest.mark.parametrize(
    ("text", "new"),
    [
        (SPACED, "# 3 1 4"),
        (SPACED, "#3 3 1 4"),
        (SPACED, "# 3 3 1 4"),
        (CSV, "#DIV/0!,3,1,4"),
        (CSV, '"#N/A","#N/A","#N/A","#N/A"'),
        (UNSPACED, "#314"),
        (ROOMS, "#REF! a c0 c c"),
        (ROOM_LETTERS, "#accc"),
    ],
)
def test_a_row_that_begins_with_a_hash_is_not_dropped(text, new, row):
    for heading in ("", "4x4\n" if text in (SPACED, CSV, UNSPACED) else "4x5\n"):
        with pytest.raises(PuzzleError, match=f"Line {row + 1 + bool(heading)}: .* begins with '#'"):
            parse(heading + replace_row(text, row, new))


AMBIGUOUS = [
    (f"# 3 1 4\n{SPACED}", "put a line '4x4' at the top", "4x4"),
    (f"0 1 2 3\n{SPACED}", "numbers of the columns", "5x4"),
    ("1 4 1 2 1\n2 3 3 1 4\n3 4 4 3 4\n4 1 3 4 2", "numbers of the rows", "4x5"),
    (f"{SPACED}\n\n{SPACED}", "Line 6: a second grid", "8x4"),
    ("4,1,2,\n3,3,1,\n4,4,3,\n1,3,4,", "one column of this square sheet is empty", "4x3"),
    (SPACED.replace("\n", " "), "all 16 cells are in one row", "1x16"),
    ("a a b b\nc c a a\na a b b\nc c a a", "could be a Hitori, or the rooms", "heyawake"),
    ("2 2\n1 2\n2 1", "the grid's size or its first row", "3x2"),
    ("today\naabbb\naaccc\nc=1", "'today' could be a title or a row", "3x5"),
]


@pytest.mark.parametrize(("text", "message", "heading"), AMBIGUOUS)
def test_ambiguous_text_names_the_cause_and_a_heading_settles_it(text, message, heading):
    with pytest.raises(PuzzleError, match=message):
        parse(text)
    puzzle = parse(f"{heading}\n{text}")
    assert heading in (puzzle.genre, f"{puzzle.rows}x{puzzle.cols}")


ERRORS = [
    ("Not found", "Line 1: expected a puzzle, found only words: 'Not found'"),
    (f"Daily Sudoku\n{SPACED}", "this says 'sudoku'"),
    (f"Day one\n{SPACED}", "Line 1: expected 4 cells.*If it is a title, delete it"),
    (f"about {CSV}", "Line 1: .* could be a title or a row"),
    (replace_row(CSV, 0, "null,null,null,null"), "Line 1: .* could be a title or a row"),
    (replace_row(CSV, 0, "NaN,1,2,1"), "Line 1: .* could be a title or a row"),
    (replace_row(UNSPACED, 0, "4xx1"), "Line 1: .* could be a title or a row"),
    (replace_row(CSV, 0, "n/a,1,2,1"), "Line 1, cell 1: expected a number.*'n/a'"),
    (replace_row(CSV, 2, "4,error,3,4"), "Line 3, cell 2: .*'error'"),
    (replace_row(CSV, 2, "\n4,error,3,4"), "Line 4: .* could be a title or a row"),
    (replace_row(CSV, 2, "4,a,3,4"), "Line 3, cell 2: .*'a'"),
    (replace_row(CSV, 2, "4,4.5,3,4"), "Line 3, cell 2: .*'4.5'"),
    (",1,2,4\n3,,1,4\n2,3,,1", "Line 1: cell 1 is empty"),
    ("1\t2\t3\n3\t\t1\n2\t3\t1", "Line 2: cell 2 is empty"),
    ("1 2 3 / 1 2 / 3 2 1", "Line 1, row 2: expected 3 cells"),
    ("[[1, 2],\n [1, 2, 3],\n [2, 1]]", "Line 2, row 2: expected 2 cells"),
    ("[[1, 2], [2, 1]", "closing"),
    ("[[1, 2], 3, [2, 1]]", "expected a list of rows"),
    ("[[[1, 2], [2, 1]], [[1, 2], [2, 1]]]", "expected a list of rows"),
    (f"{NUMBERS}\n{NUMBERS}", "Line 2: expected one list of rows"),
    (f"{ROOM_LETTERS}\na=2 z=1", "Line 5: .*'z', but no room has"),
    (f"{ROOM_LETTERS}\na=2 a=1", "room 'a' has two clues"),
    (f"{ROOM_LETTERS}\n2 0 1", "Line 5: expected each clue with its room's letter"),
    ("aba\naba\na=1", "several rooms have that letter"),
    (f"{ROOMS}\na=1", "room 'a' has two clues"),
    ("a a2 b\na a b\na=1", "room 'a' has two clues"),
    (f"hitori\n{ROOM_LETTERS}\na=1", "no rooms"),
    (replace_row(ROOM_LETTERS, 0, "aabb") + "\na=2", "Line 1: 'aabb' could be a title or a row"),
    (replace_row(ROOM_LETTERS, 2, "ddcc") + "\na=2", "Line 3: expected 5 cells"),
    (replace_row(DRAWN, 3, "|     |0      |"), "Line 4: expected 16 characters"),
    (replace_row(DRAWN, 3, "|    | 0       |"), "Line 4: a '.' or '.' is out of line"),
    (replace_row(DRAWN, 3, "|##   |0       |"), "Line 4, character 2: expected a number"),
    (replace_row(DRAWN, 3, "|  1  |0       |"), "Line 4, character 4: expected '.' or a space"),
    (DRAWN.rsplit("\n", 1)[0], "a line of edges above and below each row"),
    (DRAWN.rsplit("\n", 2)[0], "bottom of the frame"),
    ("+-------+-------+\n|       |       |\n+-------+-------+", "columns cannot be counted"),
    (f"heyawake 5x5\n{DRAWN}", "heading says 5x5, but the grid is 4x5"),
]


@pytest.mark.parametrize(("text", "message"), ERRORS, ids=range(len(ERRORS)))
def test_a_slip_is_refused_and_named(text, message):
    with pytest.raises(PuzzleError, match=message):
        parse_all(text)


@pytest.mark.parametrize("wrapped", ["```json\n{}\n```", "My report\n{}", "# saved\n{}", "`{}"])
def test_a_report_must_stand_alone_so_that_it_keeps_its_doubts(wrapped):
    report = json.dumps({"puzzles": [{"status": "uncertain", "puzzle": HITORI.to_json()}]})
    with pytest.raises(PuzzleError, match="JSON alone"):
        parse(wrapped.format(report))


def test_a_size_may_be_given_with_the_columns_first():
    assert parse(f"heyawake 5x4\n{ROOMS}") == parse(f"heyawake 5x4\n{DRAWN}") == HEYAWAKE


def test_a_ruled_table_is_a_heyawake_where_its_heading_says_so():
    table = "+-+-+\n|1|0|\n+-+-+\n|0|0|\n+-+-+"
    assert parse(table).genre == "hitori"
    assert parse(f"heyawake\n{table}").rooms == ((0, 1), (2, 3))
