import pytest

from scanner.model.label import Label
from scanner.ocr.wording import label_of


@pytest.mark.parametrize(
    ("printed", "label"),
    [
        ("No. 12|Hard|by Inkwell", ("12", "Inkwell", "Hard")),
        ("No.12 Hard by Night Owl", ("12", "Night Owl", "Hard")),
        ("7|Medium|Author: Blue Heron", ("7", "Blue Heron", "Medium")),
        ("21.|Very hard / by Marmot", ("21", "Marmot", "Very hard")),
        ("#3|Puzzle by Hard Hat|Difficulty: Spicy", ("3", "Hard Hat", "Spicy")),
        ("Hitori 104 (10x10) - EASY", ("104", None, "EASY")),
        ("Heyawake 10 × 18|Level 4|Set by quince", (None, "quince", "4")),
        ("Problem 2-14a|★★★☆☆|Author:|J. Doe", ("2-14a", "J. Doe", "★★★☆☆")),
        ("Battle of the Rooms by Quince|Level Spicy", (None, "Quince", "Spicy")),
        ("Difficulty|Hard|Advanced by Quince", (None, "Quince", "Hard")),
        ("№ 5|Trlcky", ("5", None, "Tricky")),
        ("第１２問|たいへん|作：ねこまんま", ("12", "ねこまんま", "たいへん")),
        ("問題 3|難易度：上級|カラス 作", ("3", "カラス", "上級")),
        ("1|作 @ たかはし", ("1", "たかはし", None)),
        ("⑧|作ノさくら", ("8", "さくら", None)),
        ("4|Answer on page 60|Target time: 10 min", ("4", None, None)),
    ],
)
def test_headings(printed, label):
    assert label_of(printed.split("|")) == Label(*label)


@pytest.mark.parametrize(
    "printed",
    [
        "Prices by region",
        "It is easy to start|by shading the corners",
        "Puzzle pages 5",
        "1|2|3|4|5",
        "Compare it with puzzle 4",
        "The Long Corridor",
        "10 x 10|12:30|2.50",
        "Author: ~%&",
        "light square level prize by by the",
        "the next level prize",
        "Level crossing",
        "Level Crossings Ahead",
        "it starts at level|Prizes",
        "go to level 10",
        "these are set by|Puzzles Monthly",
        "by|Puzzles Monthly",
        "This was first solved by Euler",
        "Photograph by Jane Doe",
        "Published by Nikoli",
        "このレベルの問題は、むずかしい。",
        "",
    ],
)
def test_other_text_gives_nothing(printed):
    assert label_of(printed.split("|")) == Label()
