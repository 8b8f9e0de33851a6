"""Text of every format, damaged at random, gives puzzles or a PuzzleError, and loses no row unnoticed."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Puzzle, PuzzleError, parse, parse_all, write
from solver.formats import read_all

HITORI = parse("4 1 2 1\n3 3 1 4\n4 4 3 4\n1 3 4 2")
HEYAWAKE = parse("a a b1\na a b")
MARKS = ["#o.", "..o"]

TEXTS = {
    "text": [
        write(HITORI, "text", ["#..."] * 4),
        write(HEYAWAKE, "text", marks=MARKS),
        "a a\na a\nwall 1 1 1 2",
    ],
    "titled": [
        "Puzzle 3\n====\n# easy\n112\n321\n\nMy Heyawake, 2x3\na a b1\na a b",
        "```text\na a b\nc b a\n```",
    ],
    "csv": ['sep=,\n"1","1","2"\n"3.0","2","1"', "a;a;b1;\na;a;b;"],
    "one line": [
        "1 1 2 / 3 2 1",
        "aab/aab/b=1",
        "[[1, 1, 2],\n [3, None, '?']]",
        "x = array([[1 2]\n [2 1]])",
    ],
    "room letters": ["aab\naab\nb=1", "aab\naab\nclues: a 0, b 1", "aab\naab\n. 1"],
    "drawn": [
        "+--+--+\n|1    |\n+  +--+\n|  |0 |\n+--+--+",
        "+---+---+\n| 1 | 1 |\n+---+---+\n| 2 | 1 |\n+---+---+",
    ],
    "json": [
        write(HEYAWAKE, "json", marks=MARKS),
        json.dumps({"format": 1, "puzzles": [{"puzzle": HITORI.to_json(), "marks": None}]}, indent=1),
        write(parse("a a\na a\nwall 1 1 1 2"), "json"),
    ],
    "url": [
        write(HITORI, "url"),
        write(HEYAWAKE, "url"),
        "<pzv.jp/p?type=player&heyawake_play/b/3/2/a0g-11>",
    ],
    "link in a link": [
        f"https://a.b/penpa-edit/?m=solve&p={write(HEYAWAKE, 'url')}",
        "https://puzz.link/p?type=editor&pzprv3/hitori/1/2/1%201%20/%23%20%2B%20/",
    ],
    "tatham": ["3x2dk:112321\n2:1122", "https://a.b/js/singles.html#2x2:1122"],
    "pzprv3": [
        write(HEYAWAKE, "pzprv3", marks=MARKS),
        write(HITORI, "pzprv3").replace("\n", "/"),
        "pzprv3.1\nheyawake\n2\n3\n0 1\n0 1\n0 0 0\n. . 1\n. . .\n. . #\n. . .\nhistory:{\n}",
    ],
    "pencilbox": ["2\n3\n1 1 2\n3 2 1\n# + .\n. . .", "2\n3\n2\n0 0 1 1\n0 2 1 2 1"],
    "janko": [
        "begin\npuzzle heyawake\nrows 2\ncols 3\nproblem\n- - 1\n- - -\nareas\n1 1 2\n1 1 2\nend",
        "2 3\n- - 1\n- - -\n1 1 2\n1 1 2",
    ],
}
PIECES = [
    *"\n\r\0\x1c\t /,;:?#%-+|=&.\"'`[]{}019aoxzZ²٣ſİ字\ufeff\ud800",
    *("", "", "null", "1e999", "1e+99", "9" * 5000, "-1", "[]", "\n\n"),
    *("end", "wall ", "\nmarks\n", "\nhitori\n", "\nheyawake\n", "\n2x2\n", "clues"),
]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


@st.composite
def damaged(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 3))):
        at, source = (draw(st.integers(0, len(text))) for _ in range(2))
        piece = draw(st.sampled_from([*PIECES, *[text[source : source + 12]] * 10]))
        text = text[:at] + piece + text[at + draw(st.sampled_from((0, 1, 1, 4, 200))) :]
    return text


@pytest.mark.parametrize("name", TEXTS)
def test_the_undamaged_texts_are_puzzles(name):
    assert all(map(read_all, TEXTS[name]))


@pytest.mark.parametrize("name", TEXTS)
@seeded
@given(data=st.data())
def test_damaged_text_gives_puzzles_or_one_short_sentence(name, data):
    text = data.draw(damaged(TEXTS[name]))
    try:
        entries = read_all(text)
    except PuzzleError as error:
        assert len(str(error).encode()) < 400 and str(error).isprintable()
        return
    assert parse_all(text) == [entry.puzzle for entry in entries]
    for entry in entries:
        assert isinstance(entry.puzzle, Puzzle)
        assert read_all(write(entry.puzzle, "text", marks=entry.marks)) == [entry]


@seeded
@given(
    puzzle=st.sampled_from([HITORI, parse("a2 a b b\na a c0 c\nd1 d c c\nd d e e")]),
    gaps=st.tuples(st.sampled_from(" ,\t"), st.sampled_from(["\n", "\n\n"])),
    cell=st.tuples(st.integers(0, 3), st.integers(0, 3)),
    slip=st.sampled_from(["", "#", "#DIV/0!", "n/a", "NaN", "TRUE", "about 3", "x", "1x4", "三"]),
)
def test_one_bad_cell_never_changes_the_size(puzzle, gaps, cell, slip):
    table = [line.split() for line in write(puzzle, "text").split("\n")[1:]]
    table[cell[0]][cell[1]] = slip
    with suppress(PuzzleError):
        assert [(p.rows, p.cols) for p in parse_all(gaps[1].join(map(gaps[0].join, table)))] == [(4, 4)]
