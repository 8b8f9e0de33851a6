"""The site's own build of MiniCard, held to PySAT's."""

import json
import random
from dataclasses import replace

from phone.headless import evaluate
from samples import puzzles
from solver import Puzzle, solve

RESULTS = """
import json, solver
puzzles = [*map(solver.Puzzle.from_json, json.loads({!r}))]
json.dumps([repr(solver.solve(puzzle, timeout=100)) for puzzle in puzzles])
"""


def misprinted(puzzle: Puzzle, rng):
    """With three numbers changed, or left out."""
    clues = [list(row) for row in puzzle.clues]
    numbered = [(r, c) for r, row in enumerate(clues) for c, clue in enumerate(row) if clue is not None]
    drop = rng.random() < 0.5
    for r, c in rng.sample(numbered, 3):
        clues[r][c] = "?" if drop else clues[r][c] + 1
    return replace(puzzle, clues=tuple(map(tuple, clues)))


def test_it_finds_the_same_solutions_and_the_same_clashing_clues(site):
    rng = random.Random(0)
    sound = [make(10, 10, seed) for make in (puzzles.heyawake, puzzles.hitori) for seed in range(3)]
    cases = [*sound, *(misprinted(puzzle, rng) for puzzle in sound * 4)]
    results = [solve(puzzle, timeout=100) for puzzle in cases]
    assert {str(each.status) for each in results} == {"solved", "multiple", "unsolvable"}
    vendor = {path.removeprefix("vendor/"): data for path, data in site.items() if path.startswith("vendor/")}
    code = RESULTS.format(json.dumps([puzzle.to_json() for puzzle in cases]))
    assert evaluate(vendor, code) == [*map(repr, results)]
