"""Links that carry another format, and Pencilbox's files."""

from urllib.parse import quote

import pytest

from solver import PuzzleError, parse, parse_all, write
from solver.formats import MarkedPuzzle, read_all

HITORI = parse("1 1 2\n3 2 1\n2 3 3")
HEYAWAKE = parse("a2 a b b b\na a c0 c c\nd1 d c c c\nd d e e f")
PENPA = "https://swaroopg92.github.io/penpa-edit/"
SINGLES = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/singles.html"
PENCILBOX_ROOMS = "4\n5\n6\n0 0 1 1 2\n0 2 0 4 \n1 2 2 4 0\n2 0 3 1 1\n3 2 3 3 \n3 4 3 4 \n"


def duplicated(puzzle, marks=None):
    """The link that "duplicate the board" makes on puzz.link."""
    lines = write(puzzle, "pzprv3", marks=marks).split("\n")
    return "https://puzz.link/p?type=editor&" + "/".join(quote(line) for line in lines) + "/"


@pytest.mark.parametrize("puzzle", [HITORI, HEYAWAKE])
def test_a_link_or_a_file_inside_a_link(puzzle):
    link = write(puzzle, "url")
    texts = [
        f"{PENPA}?m=solve&p={link}",
        f"{PENPA}#m=edit&p={link}&l=solvedup",
        f"<{PENPA}?m=solve&p={quote(link, safe='')}>",
        duplicated(puzzle),
        duplicated(puzzle).replace("%20", " ").replace("type=editor&", "") + "&from=chat",
        f"`{link}`",
    ]
    assert parse_all("\n".join(texts)) == [puzzle] * len(texts)
    assert [parse(text) for text in texts] == [puzzle] * len(texts)


def test_a_duplicated_board_keeps_its_marks():
    marks = ("#o.", "o..", "..#")
    assert read_all(duplicated(HITORI, marks)) == [MarkedPuzzle(HITORI, marks)]


@pytest.mark.parametrize(
    "text",
    [
        f"{SINGLES}#3x3:112321233",
        f"{SINGLES}#3x3%3A112321233",
        "3:112321233",
        "3dk:112321233",
        "3\n3\n1 1 2 \n3 2 1 \n2 3 3 \n. . . \n. . . \n. . . \n",
        "3\n1 1 2\n3 2 1\n2 3 3",
    ],
)
def test_singles_and_pencilbox(text):
    assert read_all(text) == [MarkedPuzzle(HITORI)]


def test_a_pencilbox_heyawake_with_marks():
    text = PENCILBOX_ROOMS + "# + . . . \n" + ". . . . . \n" * 3
    assert read_all(text) == [MarkedPuzzle(HEYAWAKE, ("#o...", *["....."] * 3))]


def test_a_zero_in_a_pencilbox_hitori_is_an_empty_cell():
    assert parse("1\n3\n1 0 2").clues == ((1, None, 2),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{PENPA}?m=solve&p=tVRNb9pAEL3zK6I978Ef4A/f0jT0ktIPqKLIspBJnIACdmrjJjLiv+", "own links"),
        (f"{PENPA}?m=solve&p=https://puzz.link/p?lits/2/2/00", "'lits'"),
        (SINGLES.replace("singles", "towers") + "#3:112321233", "'towers'"),
        (f"{SINGLES}#5x5de%23123456", "seed"),
        ("3:11232123", "Expected 9 cells"),
        (duplicated(HITORI)[:70], "cut short"),
        (
            f"Puzzle 1: {write(HITORI, 'url')}\n{write(HITORI, 'url')}",
            "Line 1: a link needs a line of its own",
        ),
        ("3\n3\n1 1 2\n3 2 1", "expected row 3 of 3"),
        ("2\n2\n1 1\n2 1\n2\n2", "Line 5: expected the end"),
        ("3\n3\n. . 2\n. . .\n3 . .", "another genre"),
        (PENCILBOX_ROOMS.replace("0 2 0 4", "0 1 0 4"), "Line 5: two rooms overlap"),
        (PENCILBOX_ROOMS.replace("0 2 0 4", "0 3 0 4"), "row 1, column 3 is in no room"),
        (PENCILBOX_ROOMS.replace("0 2 0 4", "0 2 0 5"), "Line 5: .* inside the grid"),
    ],
)
def test_what_cannot_be_read_says_why(text, message):
    with pytest.raises(PuzzleError, match=message):
        parse_all(text)
