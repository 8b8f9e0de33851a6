import json
import random

import pytest

from samples import puzzles
from solver import ShadescanError, UsageError, solve
from solver.hints import HintError, Step, guide, hint, rate, walk
from solver.hints.board import Board
from solver.hints.chains import Chains
from solver.hints.logic import Logic, after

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


@pytest.mark.parametrize(("genre", "seed"), GENERATED)
def test_the_premises_of_a_deduction_are_enough_to_make_it(genre, seed):
    """So a chain that tells only the steps behind its premises leaves no gap."""
    puzzle, chance = generated(genre, seed), random.Random(seed)
    logic = Logic(puzzle, "borders")
    solution = logic.grid.where(solve(puzzle).solution, "#")
    for _ in range(10):
        known = chance.getrandbits(64) & chance.getrandbits(64) & logic.grid.all
        board = Board(known & solution, known & ~solution | logic.grid.beside(known & solution))
        for technique, (shade, keep, why) in logic.moves(board):
            assert not shade & ~solution and not keep & solution
            bare = Board(board.shaded & why().premises, board.kept & why().premises)
            for move in logic.moves(bare, [technique]):
                shade, keep = shade & ~move.deduction.shade, keep & ~move.deduction.keep
            assert (shade, keep) == (0, 0), technique.name


def test_a_hint_passes_over_obvious_keeps_and_recalls_those_that_it_needs(small):
    (step,) = hint(small, ["....", "....", "....", "#.#."])
    assert (step.technique, step.shade, step.because) == ("twins", ((0, 3),), ((3, 3),))
    assert step.text.startswith("r4c4 is white already (next to a shaded cell).\nThe 4 at r4c4 is white")
    assert hint(small, ["....", "....", "....", "#.#o"])[0].text.startswith("The 4 at r4c4 is white")


def test_a_chain_is_told_step_by_step(make):
    puzzle = make("6543263 7234657 3466155 2723616 6235437 5671334 7316641")
    step = next(step for step in walk(puzzle) if step.technique == "suppose")
    assert (step.shade, step.keep) == ((), ((0, 6),))
    assert step.because == ((0, 0), (0, 5), (1, 0), (1, 6))
    assert step.to_json()["chain"][:2] == [
        {"cell": [0, 6], "shaded": True, "number": 1},
        {"cell": [0, 5], "shaded": False, "number": 2},
    ]
    assert step.contradiction == ((0, 0), (1, 0))
    assert step.text.splitlines() == [
        "(1) Suppose r1c7 were shaded.",
        "(2) r1c7 is shaded and shaded cells never share a side, so r1c6 and r2c7 stay white.",
        "(3) The 6 at r1c6 is white and may not repeat in its row or column, so r1c1 must be shaded.",
        "(4) The 7 at r2c7 is white and may not repeat in its row or column, so r2c1 must be shaded.",
        "(5) Now r1c1 and r2c1 are both shaded and share a side.",
        "This is a dead end, so r1c7 stays white.",
    ]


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


def test_search_comes_only_when_no_chain_does_and_says_so(monkeypatch):
    puzzle = next(p for p in (generated("hitori", seed) for seed in range(50)) if rate(walk(p)) == "hard")
    monkeypatch.setattr(Chains, "suppose", lambda self, board: None)
    steps = walk(puzzle)
    assert rate(steps) == "expert"
    assert all(step.text.startswith("Found by search") == (step.technique == "search") for step in steps)
    assert settled(steps) == cells_of(solve(puzzle).solution)


def test_carried_trials_give_chains_as_short_as_fresh_ones():
    lengths = []
    for seed in range(4):
        logic, board = Logic(puzzles.heyawake(8, 8, seed), "borders"), Board()
        chains = Chains(logic, lambda: None)
        while logic.grid.open(board):
            if move := next(logic.moves(board), None):
                board = after(board, move.deduction)
            elif carried := chains.suppose(board):
                fresh = Chains(logic, lambda: None).suppose(board)
                lengths.append([chain.why().clause.count("\n") for chain in (carried, fresh)])
                board = after(board, carried)
            else:
                break
    assert lengths and all(carried == fresh for carried, fresh in lengths)


@pytest.mark.parametrize(
    ("techniques", "rating"),
    [
        ([], "easy"),
        (["mistake", "neighbours", "long-run"], "easy"),
        (["twins", "connectivity"], "medium"),
        (["suppose", "room-fillings"], "hard"),
        (["search", "suppose"], "expert"),
    ],
)
def test_the_hardest_technique_sets_the_rating(techniques, rating):
    assert rate([Step(name, (), (), (), "") for name in techniques]) == rating


def test_a_step_as_json_counts_from_0_and_its_words_from_1(small):
    (step,) = hint(small)
    data = json.loads(json.dumps(step.to_json()))
    assert data == step.to_json()
    assert data.pop("text").endswith("r4c2 stays white.\n(r4c1 means row 4, column 1.)")
    released = {"technique": "three-in-a-row", "shade": [[3, 0], [3, 2]], "keep": [[3, 1]], "because": []}
    assert released.items() <= data.items()
