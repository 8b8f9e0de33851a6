"""A string that is a puzzle, and not the name of a file."""

import pytest

import scanner
from solver import parse

PUZZLE = parse("1 1 2\n3 2 1\n2 3 3")
LINK = "https://puzz.link/p?hitori/3/3/112321233"
LINKS = [
    LINK,
    f"https://swaroopg92.github.io/penpa-edit/?m=solve&p={LINK}",
    "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/singles.html#3x3:112321233",
    "https://puzz.link/p?type=editor&pzprv3/hitori/3/3/1%201%202%20/3%202%201%20/2%203%203%20/",
]
OTHERS = [
    "3x3:112321233",
    "3:112321233",
    "pzprv3/hitori/3/3/1 1 2/3 2 1/2 3 3",
    "[[1, 1, 2], [3, 2, 1], [2, 3, 3]]",
    "1 1 2 / 3 2 1 / 2 3 3",
    "1,1,2/3,2,1/2,3,3",
    "112/321/233",
]


@pytest.mark.parametrize("text", LINKS + [link.removeprefix("https://") for link in LINKS] + OTHERS)
def test_a_puzzle_given_in_place_of_a_file(text):
    assert [finding.puzzle for finding in scanner.scan(text).puzzles] == [PUZZLE]


@pytest.mark.parametrize("name", ["2024/05", "10:30.jpg", "my pics/a b.jpg", "scans/page#2.jpg", "[1].jpg"])
def test_a_missing_file_is_not_taken_for_a_puzzle(name):
    with pytest.raises(scanner.ShadescanError, match="There is no file"):
        scanner.scan(name)
