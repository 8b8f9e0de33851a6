import json
from dataclasses import replace

import pytest

import solver
from solver import Puzzle, PuzzleError
from solver.letters import number_of, symbol_of

LETTERS = "hitori\nd a b a\na b c d\nb b d c\nc d a a"
MIXED = "1 2 3 4 5 6 7 8 9 a B"


def test_letters_alone_count_from_one_and_the_clues_stay_numbers():
    data = solver.parse(LETTERS).to_json()
    assert data["clues"][0] == [4, 1, 2, 1]
    assert data["symbols"] == {"1": "A", "2": "B", "3": "C", "4": "D"}


def test_letters_beside_digits_count_from_ten():
    symbols = solver.parse(f"hitori 1x11\n{MIXED}").symbols
    assert (symbols[9], symbols[10], symbols[11]) == ("9", "A", "B")


def test_a_puzzle_in_digits_has_no_symbols():
    puzzle = solver.parse("1 2 3\n2 3 1\n3 1 1")
    assert puzzle.symbols is None
    assert "symbols" not in puzzle.to_json()


@pytest.mark.parametrize("format", ["json", "text"])
@pytest.mark.parametrize("text", [LETTERS, f"hitori 1x11\n{MIXED}", "hitori\na ?\n. z"])
def test_the_letters_come_back(text, format):
    puzzle = solver.parse(text)
    again = solver.parse(solver.write(puzzle, format))
    assert (again, again.symbols) == (puzzle, puzzle.symbols)


@pytest.mark.parametrize(
    ("clues", "letter_a"), [(((10, 11), (11, 10)), 10), (((1, 30), (2, 1)), 1), (((0, 1), (2, 1)), 1)]
)
def test_text_is_in_digits_where_letters_would_be_read_as_other_numbers(clues, letter_a):
    puzzle = Puzzle("hitori", 2, 2, clues, letter_a=letter_a)
    assert solver.parse(solver.write(puzzle, "text")).clues == clues


@pytest.mark.parametrize("symbols", [{"2": "A"}, {"1": "A", "2": "C"}, ["A"], {"x": "A"}, {"1": "<b>"}, 3])
def test_other_symbols_are_refused(symbols):
    with pytest.raises(PuzzleError, match="symbols"):
        solver.parse(json.dumps(solver.parse(LETTERS).to_json() | {"symbols": symbols}))


def test_a_heyawake_has_no_letters():
    with pytest.raises(PuzzleError, match="counts"):
        replace(solver.parse("a1 a\nb b"), letter_a=1)


@pytest.mark.parametrize("letter_a", [1, 10])
def test_each_letter_gives_its_number_back(letter_a):
    numbers = range(letter_a, letter_a + 26)
    assert [number_of(symbol_of(number, letter_a).lower(), letter_a) for number in numbers] == list(numbers)


def test_pictures_broken_rules_and_hints_show_the_letters():
    puzzle = solver.parse("hitori\na a a\nb c d\nc d b")
    assert ">D</text>" in solver.write(puzzle, "svg")
    assert solver.violations(puzzle, ["..."] * 3)[0].text == "The letter A is unshaded 3 times in row 1."
    puzzle = replace(solver.parse("hitori\n1 1 1\n2 3 1\n3 1 2"), letter_a=1)
    assert "Three A's" in solver.hint(puzzle)[0].text
    assert "Repeated letter" in {step.name for step in solver.walk(puzzle)}
