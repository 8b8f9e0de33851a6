import json
import re

import pytest

from solver import Puzzle, PuzzleError, parse, parse_all
from solver.formats import lines

HITORI = Puzzle("hitori", 2, 3, [[1, 1, 2], [3, 2, 1]])
HEYAWAKE = Puzzle("heyawake", 2, 3, [[None, None, 1], [None] * 3], [[0, 0, 1], [0, 0, 1]])

FILES = [
    (HITORI, "hitori\n1 1 2\n3 2 1"),
    (HITORI, "1 1 2\n3 2 1"),
    (HITORI, "112\n321"),
    (HITORI, "# from page 3\nhitori 2x3\n1 1 2\n# checked\n3 2 1\nsolution\n#..\n..."),
    (HITORI, "hitori: 3 × 2\n1 1 2\n3 2 1"),
    (HITORI, "2 3\n1 1 2\n3 2 1"),
    (HITORI, "pzprv3\nhitori\n2\n3\n1 1 2\n3 2 1\n# + .\n. . ."),
    (HITORI, "begin\npuzzle hitori\nrows 2\ncols 3\nproblem\n1 1 2\n3 2 1\nsolution\nx - -\n- - -\nend"),
    (HEYAWAKE, "heyawake\na a b1\na a b"),
    (HEYAWAKE, "x x y1\nx x y"),
    (HEYAWAKE, "2 3\n- - 1\n- - -\n1 1 2\n1 1 2"),
    (HEYAWAKE, "pzprv3\nheyawake\n2\n3\n2\n0 0 1\n0 0 1\n. . 1\n. . ."),
    (HEYAWAKE, "pzprv3.1\nheyawake\n2\n3\n0 1\n0 1\n0 0 0\n. . 1\n. . .\n. . #\n. . .\nhistory:{\n}"),
    (
        HEYAWAKE,
        "[setup]\npuzzle heyawake\n[problem]\n- - 1\n- - -\n[areas]\nq q 7\nq q 7\n[moves]\nz;ab\n[end]",
    ),
]
SINGLE_LINES = [
    (HITORI, "https://puzz.link/p?hitori/3/2/112321"),
    (HITORI, "3x2:112321"),
    (HITORI, "3x2dk:112321"),
    (HITORI, "pzprv3/hitori/2/3/1 1 2 /3 2 1 /"),
    (HITORI, json.dumps(HITORI.to_json())),
    (HITORI, json.dumps([HITORI.to_json()], indent=2)),
    (HEYAWAKE, json.dumps({"format": 1, "puzzles": [{"status": "solved", "puzzle": HEYAWAKE.to_json()}]})),
    (HEYAWAKE, "http://pzv.jp/p.html?heyawake/3/2/a0g1"),
    (HEYAWAKE, "pzv.jp/p?heyawacky_edit/3/2/a0g1/"),
    (HEYAWAKE, "<https://pzplus.tck.mn/p?type=player&heyawake_play/b/3/2/a0g1&from=chat>"),
    (HEYAWAKE, "https://puzz.link/p?heyawake%2F3%2F2%2Fa0g1="),
    (HEYAWAKE, "heyawake/3/2/a0g1"),
]
HABITS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "cr": lambda text: text.replace("\n", "\r"),
    "mark": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n") + "\n\n",
    "padding": lambda text: "  " + text.replace("\n", " \n\t") + " ",
    "upper case": lambda text: text.replace("hitori", "HITORI").replace("heyawake", "Heyawake"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_text_as_people_save_it(habit):
    for puzzle, text in FILES + SINGLE_LINES:
        assert parse(HABITS[habit](text)) == puzzle, text


@pytest.mark.parametrize("gap", ["\t", ",", ", ", ";", "   ", "\N{NO-BREAK SPACE}"])
def test_any_gap_between_cells(gap):
    for puzzle, text in FILES:
        assert parse(re.sub(r"(?<=[\dabxyq.-]) (?=[\dabxyq.-]\d?\b|[.-])", gap, text)) == puzzle, text


def test_a_sheet_saved_with_padded_rows():
    assert parse("Hitori,,\n1,1,2\n,,\n3,2,1\n") == HITORI


def test_rooms_that_do_not_touch_may_share_a_label():
    assert parse("a b a").rooms == parse("begin\nareas\n1 2 1\nend").rooms == ((0, 1, 2),)


def test_a_link_puts_a_clue_at_the_top_of_the_leftmost_column():
    assert parse("https://puzz.link/p?heyawake/2/2/ggg1").clues == ((None, None), (1, None))


def test_the_signs_of_a_hitori_link():
    assert parse("hitori/3/2/h-0h-10.%@/").clues == ((17, 17, 36), (None, "?", "?"))


def test_two_columns_are_a_size_only_where_the_count_fits():
    assert parse("2 2\n1 -\n- -\n1 1\n1 2").clues == ((1, None), (None, None))
    assert parse("1 2\n1 1\n2 2\n2 1").rows == 4


@pytest.mark.parametrize(
    "text",
    [
        "3x2:112321\n# and a link\nheyawake/3/2/a0g1",
        f"{FILES[3][1]}\n\n{FILES[8][1]}",
        f"{FILES[6][1]}\n{FILES[11][1]}",
        f"{FILES[7][1]}\n{FILES[13][1]}",
        f"{json.dumps(HITORI.to_json())}\n{SINGLE_LINES[6][1]}",
    ],
)
def test_several_puzzles(text):
    assert parse_all(text) == [HITORI, HEYAWAKE]
    with pytest.raises(PuzzleError, match="holds several"):
        parse(text)


def test_a_report_with_no_puzzle():
    assert parse_all('{"format": 1, "puzzles": []}') == []
    with pytest.raises(PuzzleError, match="holds none"):
        parse('{"format": 1, "puzzles": []}')


ERRORS = [
    (" \n", "empty"),
    ("1 2 3\n\n1 x 3\n1 2 3", r"Line 3, cell 2: expected a number.*found 'x'"),
    ("hitori\n1 2\n1 2 3\n1 2 3", "Line 2: expected 3 cells, found 2"),
    ("1 2\n1 2 3\n1 2 3", "Line 1: expected 3 cells, found 2"),
    ("hitori 3x3\n1 2 3\n1 2 3", "heading says 3x3, but the grid is 2x3"),
    ("sudoku\n1 2\n2 1", "Line 1.*'sudoku'"),
    ("heyawake\na 1", "Line 2, cell 2: expected a room's letter"),
    ("a A", "Use one case"),
    ("a1 a2", "in one room"),
    ("a a\nwall 1 1 2 1", "Line 2: expected the row and column"),
    ("https://puzz.link/p?nurikabe/2/2/j", "'nurikabe'"),
    ("https://puzz.link/p?heyawake/v:/3/2/a0g1", "variant"),
    ("https://puzz.link/p?heyawake/3/2/a0g", "ends before the clue of room 2 of 2"),
    ("https://puzz.link/p?heyawake/3/2/z0g1", "Character 1.*walls"),
    ("https://puzz.link/p?hitori/2/2/112", "ends before the clue at row 2, column 2"),
    ("https://puzz.link/p?hitori/2/2/11223", "goes on after"),
    ("https://puzz.link/p?hitori/2", "COLUMNS/ROWS"),
    ("https://example.org/puzzle.png", "not fetched"),
    ("2x2:1122\n2x2:112", "Line 2: Expected 4 cells"),
    ("2x2:11!2", "row 2, column 1"),
    ("6x6dk#12345", "seed"),
    ("pzprv3\nlits\n2\n2", "'lits'"),
    ("pzprv3.2\nheyawake", "expected pzprv3 or pzprv3.1"),
    ("pzprv3\nhitori\n2\n2\n1 1", "ends after line 5; expected row 2 of 2"),
    ("pzprv3.1\nheyawake\n1\n2\n7\n. .", "Line 5, cell 1: expected 0 or 1"),
    ("begin\npuzzle akari\nend", "'akari'"),
    ("begin\npuzzle heyawake\nproblem\n1\nend", "'areas'"),
    ("begin\nsize 2\n1 1\n1 2", "'problem'"),
    ("begin\nsize 2\nproblem\n1 1\nend", "Line 4: expected 2 rows"),
    ('{"genre":\n hitori}', "Line 2, column 2"),
    ('\n\n{"genre": "hitori"}', 'Line 3: .*no "rows"'),
    ('{"format": 2, "puzzles": []}', "upgrade"),
    ('{"a":' * 100_000, "nested too deeply"),
    ('{"rows": ' + "9" * 5000 + "}", "too long"),
    ("1 " * 101, "limit is 100x100"),
    ("1 2 3\n" * 101, "limit is 100x100"),
    ("hitori/101/2/1", "limit is 100x100"),
    ("999999999x2:1", "limit is 100x100"),
    ("pzprv3\nhitori\n5000\n5000", "limit is 100x100"),
    ("begin\nsize 101\nproblem\n1", "limit is 100x100"),
]


@pytest.mark.parametrize(("text", "message"), ERRORS, ids=range(len(ERRORS)))
def test_an_error_names_the_place_and_the_cause(text, message):
    with pytest.raises(PuzzleError, match=message):
        parse_all(text)


@pytest.mark.parametrize(("sign", "count"), [(" ", 10_000_000), ("字", 3_400_000)])
def test_a_text_over_10_mb_is_refused(sign, count):
    with pytest.raises(PuzzleError, match="10 MB"):
        parse("2x2:1122" + sign * count)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#\n" * 100_001 + "1 1", "100,000 lines for one puzzle"),
        ("begin\n" + "size 1\n" * 100_001, "100,000 lines for one puzzle"),
        ("[]" * 100_001, "100,000 values with no puzzle"),
        ("https://puzz.link/p?" + "%" * 500_000, "500,000 characters"),
    ],
    ids=range(4),
)
def test_junk_is_refused_at_a_limit(text, message):
    with pytest.raises(PuzzleError, match=message):
        parse_all(text)


def test_the_limit_on_lines_is_for_each_puzzle(monkeypatch):
    monkeypatch.setattr(lines, "MAX_PUZZLE_LINES", 30)
    for text in (FILES[0][1], FILES[6][1], FILES[7][1], "3x2:112321"):
        assert parse_all(f"{text}\n" * 40) == [HITORI] * 40


def test_rooms_of_a_pencilbox_file_that_overlap_are_refused():
    with pytest.raises(PuzzleError, match="Line 5: two rooms overlap"):
        parse("2\n3\n2\n0 0 1 1\n0 1 1 2 1")
