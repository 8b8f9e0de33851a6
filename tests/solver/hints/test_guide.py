import json
import re

import pytest

from samples import puzzles
from solver import ShadescanError, UsageError, solve
from solver.hints import HintError, guide, hint, rate, route, walk
from solver.hints.chains import Chains

GENERATED = [(genre, seed) for genre in ("hitori", "heyawake") for seed in range(8)]


def generated(genre, seed):
    return getattr(puzzles, genre)(6, 7, seed)


def settled(steps):
    signs = [(*cell, "#") for step in steps for cell in step.shade]
    return sorted(signs + [(*cell, ".") for step in steps for cell in step.keep])


def cells_of(solution):
    return [(r, c, sign) for r, row in enumerate(solution) for c, sign in enumerate(row)]


def marked(marks, step):
    changes = dict.fromkeys(step.shade, "#") | dict.fromkeys(step.keep, "o")
    return ["".join(changes.get((r, c), sign) for c, sign in enumerate(row)) for r, row in enumerate(marks)]


@pytest.fixture
def small(make):
    """Its solution is #..# ..#. .... #.#., and it needs only easy techniques."""
    return make("3234 3432 2143 3334")


@pytest.mark.parametrize(("genre", "seed"), GENERATED)
def test_a_walk_settles_each_cell_once_as_the_solution_has_it(genre, seed):
    puzzle = generated(genre, seed)
    assert settled(walk(puzzle)) == cells_of(solve(puzzle).solution)


@pytest.mark.parametrize(("genre", "seed"), GENERATED)
def test_hints_lead_to_the_end_someone_who_marks_only_what_they_say(genre, seed):
    puzzle = generated(genre, seed)
    marks = ["." * puzzle.cols] * puzzle.rows
    while steps := hint(puzzle, marks):
        (step,) = steps
        assert step.technique not in ("mistake", "neighbours", "full-room", "no-twin-left")
        assert {marks[r][c] for r, c in step.shade + step.keep} == {"."}
        marks = marked(marks, step)
    assert tuple(row.replace("o", ".") for row in marks) == solve(puzzle).solution


def test_a_hint_passes_over_obvious_keeps_and_recalls_those_that_it_needs(small):
    (step,) = hint(small, ["....", "....", "....", "#.#."])
    assert (step.technique, step.shade, step.because) == ("twins", ((0, 3),), ((3, 3),))
    assert step.text.startswith("r4c4 is white already (next to a shaded cell).\nThe 4 at r4c4 is white")
    assert hint(small, ["....", "....", "....", "#.#o"])[0].text.startswith("The 4 at r4c4 is white")


def test_walks_follow_the_rooms_reading_too():
    irregular = (puzzles.heyawake(6, 6, seed, irregular=2) for seed in range(8))
    results = [(puzzle, solve(puzzle, "rooms")) for puzzle in irregular]
    unique = [(puzzle, result.solution) for puzzle, result in results if result.status == "solved"]
    assert unique
    for puzzle, solution in unique:
        steps = walk(puzzle, corridor="rooms")
        assert settled(steps) == cells_of(solution)
        assert not any("two walls" in step.text for step in steps)


def test_a_mistake_comes_first(small):
    (step,) = hint(small, ["o...", ".#..", "....", "...."])
    assert (step.technique, step.shade, step.keep) == ("mistake", ((0, 0),), ((1, 1),))
    assert "r2c2 is shaded but must stay white; r1c1 is marked white but must be shaded" in step.text


def test_a_walk_corrects_mistakes_and_goes_on_from_the_marks(small):
    steps = walk(small, ["...#", ".#..", "....", "...."])
    assert steps[0].technique == "mistake"
    assert settled(steps) == [cell for cell in cells_of(solve(small).solution) if cell[:2] != (0, 3)]


def test_no_hint_once_the_shading_is_done(small):
    assert hint(small, solve(small).solution) == ()


@pytest.mark.parametrize("function", [hint, walk])
@pytest.mark.parametrize(
    ("clues", "words"),
    [("11 11", "no solution"), ("12 21", "several solutions"), ("?2 21", "1 number hidden")],
)
def test_a_puzzle_without_one_solution_gets_a_sentence(make, function, clues, words):
    with pytest.raises(HintError, match=words) as caught:
        function(make(clues))
    assert isinstance(caught.value, ShadescanError) and caught.value.exit_code == 1


def test_running_out_of_time_names_the_option(small, monkeypatch):
    result = solve(small)
    monkeypatch.setattr(guide, "solve", lambda *args, **options: result)
    with pytest.raises(HintError, match="--timeout"):
        walk(small, timeout=-1)


@pytest.mark.parametrize("marks", [["...."] * 3, ["....."] * 4, [".x.."] * 4])
def test_malformed_marks_are_refused(small, marks):
    with pytest.raises(UsageError):
        hint(small, marks)


@pytest.mark.parametrize(
    "arguments",
    [
        {"puzzle": "12 21"},
        {"timeout": "1"},
        {"near": (1, 2)},
        {"near": [(0.5, 1)]},
        {"near": [(4, 0)]},
        {"near": 3},
    ],
)
def test_wrong_arguments_are_refused(small, arguments):
    with pytest.raises(UsageError):
        hint(**{"puzzle": small, **arguments})


def test_search_comes_only_when_nothing_else_does_and_says_so(monkeypatch):
    monkeypatch.setattr(route, "find_pattern", lambda *args: None)
    monkeypatch.setattr(Chains, "suppose", lambda *args: None)
    puzzle = generated("heyawake", 0)
    steps = walk(puzzle)
    assert rate(steps) == "expert"
    assert all(step.text.startswith("Found by search") == (step.technique == "search") for step in steps)
    assert settled(steps) == cells_of(solve(puzzle).solution)


@pytest.mark.parametrize(("genre", "seed"), GENERATED)
def test_the_first_two_stages_give_no_cell_away(genre, seed):
    puzzle = generated(genre, seed)
    for step in walk(puzzle):
        assert step.look.startswith("Look ") and step.area and step.name and step.idea
        assert not re.search(r"r\d+c\d+", step.name + step.idea)
        for r, c in re.findall(r"r(\d+)c(\d+)", step.look):  # A room is named by its clue.
            assert puzzle.clues[int(r) - 1][int(c) - 1] is not None and genre == "heyawake"
        assert not re.search("shade|white", step.look)


@pytest.mark.parametrize(("genre", "seed"), GENERATED[::3])
def test_asking_about_a_cell_again_and_again_settles_it(genre, seed):
    puzzle = generated(genre, seed)
    solution = solve(puzzle).solution
    for r, c in [(0, 0), (3, 3), (5, 6)]:
        marks = ["." * puzzle.cols] * puzzle.rows
        while steps := hint(puzzle, marks, near=[(r, c)]):
            (step,) = steps
            assert ((r, c) not in step.shade + step.keep) == ("cannot be settled yet" in step.look)
            marks = marked(marks, step)
        assert marks[r][c] == solution[r][c].replace(".", "o")


def test_a_hint_near_a_cell_passes_over_easier_ones_elsewhere(small):
    assert hint(small)[0].keep == ((3, 1),)
    (step,) = hint(small, near=[(1, 1)])
    assert (step.technique, step.keep) == ("no-twin-left", ((1, 1),))


def test_an_obvious_keep_is_told_to_someone_who_asks_about_it(small):
    (step,) = hint(small, ["....", "....", "....", "#.#."], near=[(3, 3)])
    assert step.technique == "neighbours" and (3, 3) in step.keep


def test_a_walk_to_a_cell_has_only_the_steps_that_it_needs(small):
    steps = walk(small, near=[(0, 3)])
    assert [step.technique for step in steps] == ["three-in-a-row", "neighbours", "twins"]
    assert steps[-1].shade == ((0, 3),)


def test_a_step_as_json_counts_from_0_and_its_words_from_1(small):
    (step,) = hint(small)
    data = json.loads(json.dumps(step.to_json()))
    assert data == step.to_json()
    assert data.pop("text").endswith("r4c2 stays white.\n(r4c1 means row 4, column 1.)")
    released = {"technique": "three-in-a-row", "shade": [[3, 0], [3, 2]], "keep": [[3, 1]], "because": []}
    assert released.items() <= data.items()
