"""What the user reads: a step in parts, the primer, the folded walk, and hints without uniqueness."""

import json

import pytest

from benchmarks.chain_audit import picture_faults
from samples import puzzles
from solver import Puzzle, hint, rate, solve, walk
from solver.hints.folding import folded


def settled(steps):
    signs = [(*cell, "#") for step in steps for cell in step.shade]
    return sorted(signs + [(*cell, ".") for step in steps for cell in step.keep])


def solution_of(puzzle):
    return [(r, c, sign) for r, row in enumerate(solve(puzzle).solution) for c, sign in enumerate(row)]


@pytest.fixture
def crowded():
    """A 16 that fills a 7x7 grid, with a 1 that leaves it one solution."""
    clues = [[None] * 7 for _ in range(7)]
    clues[0][0], clues[2][2] = 16, 1
    return Puzzle("heyawake", 7, 7, clues, [[int((r, c) == (2, 2)) for c in range(7)] for r in range(7)])


def test_the_parts_are_the_text_and_only_the_last_gives_the_cells_away(harder):
    for step in (step for puzzle in harder for step in walk(puzzle)[1:]):
        *before, last = step.parts
        assert step.text == "\n".join(part.text for part in step.parts)
        assert (last.shade, last.keep) == (step.shade, step.keep)
        assert not any(part.shade or part.keep for part in before)
        assert max(len(part.text.split()) for part in step.parts) <= 80
        assert json.loads(json.dumps(step.to_json())) == step.to_json()


def test_every_cut_is_named_and_drawn_as_it_is(harder):
    cuts = 0
    for puzzle in harder:
        shaded = set()
        for step in walk(puzzle):
            assert not list(picture_faults(puzzle, shaded, step))
            assert "would cut off white cells" not in step.text
            cuts += sum(bool(part.cut_off) for part in step.parts if step.cases)
            shaded.update(step.shade)
    assert cuts


def test_loops_are_taught_once_in_a_walk_and_before_they_are_counted(crowded):
    counts = [step for step in walk(crowded) if "loop" in step.text]
    assert len(counts) > 1
    assert [any(part.example for part in step.parts) for step in counts] == [True] + [False] * len(counts[1:])
    assert counts[0].text.startswith("A new idea first") and "o---o---o" in counts[0].text
    assert hint(crowded, ["." * 7, "..o....", ".o#o...", "..o....", *["." * 7] * 3])[0].parts[0].example


def test_a_folded_walk_is_whole_and_has_no_step_for_neighbours(harder):
    for puzzle in harder:
        steps = folded(walk(puzzle))
        assert settled(steps) == solution_of(puzzle)
        assert "neighbours" not in {step.technique for step in steps}
        assert all(f"r{r + 1}c{c + 1}" in step.text for step in steps for r, c in step.keep)


def test_the_neighbours_of_cells_that_were_shaded_before_are_one_step(make):
    first, second, *_ = folded(walk(make("3234 3432 2143 3334"), ["....", "....", "....", "#.#."]))
    assert first.text.startswith(
        "Next to the shaded cells, r3c1, r3c3, r4c2 and r4c4 stay white.\n(r3c1 means"
    )
    assert second.text.endswith("r1c4 must be shaded. Next to it, r1c3 and r2c4 stay white.")


def test_without_uniqueness_a_walk_is_still_whole(harder):
    for puzzle in harder:
        steps = walk(puzzle, uniqueness=False)
        assert settled(steps) == solution_of(puzzle)
        assert not any(step.technique == "no-twin-left" or "solution" in step.text for step in steps)


def test_without_uniqueness_an_easy_hitori_stays_easy():
    easy = [puzzle for seed in range(8) if rate(walk(puzzle := puzzles.hitori(8, 8, seed))) == "easy"]
    assert easy and {rate(walk(puzzle, uniqueness=False)) for puzzle in easy} == {"easy"}


def test_without_uniqueness_no_hint_recalls_it_or_gives_it_for_a_cell(make):
    puzzle = make("3234 3432 2143 3334")
    assert hint(puzzle, near=[(1, 1)])[0].technique == "no-twin-left"
    steps = walk(puzzle, near=[(1, 1)], uniqueness=False)
    assert (1, 1) in steps[-1].keep and "no-twin-left" not in {step.technique for step in steps}
