"""The search against every shading, judged by the rule checker."""

import random
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from solver import Puzzle, solve, violations
from solver.search import encoding

SIZES = [(1, 1), (1, 2), (1, 3), (1, 6), (2, 1), (7, 1), (2, 2), (2, 5), (3, 3), (4, 3), (3, 4), (4, 4)]


@cache
def shadings(rows, cols):
    """All that keep the two shared rules."""
    blank = Puzzle("hitori", rows, cols, [[None] * cols] * rows)
    lines = [line for line in map("".join, product(".#", repeat=cols)) if "##" not in line]
    return [shading for shading in product(lines, repeat=rows) if not violations(blank, shading)]


def solutions(puzzle, corridor):
    return (s for s in shadings(puzzle.rows, puzzle.cols) if not violations(puzzle, s, corridor))


def with_only(puzzle, cells):
    clues = [
        [x if (r, c) in cells else "?" for c, x in enumerate(line)] for r, line in enumerate(puzzle.clues)
    ]
    return replace(puzzle, clues=clues)


def shared_signs(found):
    sign = {frozenset("#"): "#", frozenset("."): "o", frozenset("#."): "."}
    rows = zip(*found, strict=True)
    return tuple("".join(sign[frozenset(cell)] for cell in zip(*row, strict=True)) for row in rows)


def checked_status(puzzle, corridor):
    found, result = list(solutions(puzzle, corridor)), solve(puzzle, corridor)
    assert result.status == ("unsolvable", "solved", "multiple")[min(len(found), 2)], puzzle
    assert result.solution in (found or [None])
    assert result.forced == (shared_signs(found) if len(found) > 1 else None)
    assert not result.cut_short
    assert solve(puzzle, corridor, explain=False) == replace(result, forced=None, conflict=None)
    if not found:
        conflict = set(result.conflict)
        assert not any(solutions(with_only(puzzle, conflict), corridor)), puzzle
        assert all(any(solutions(with_only(puzzle, conflict - {cell}), corridor)) for cell in conflict), (
            puzzle
        )
    return result.status


@pytest.mark.parametrize(
    ("genre", "corridor"), [("hitori", "borders"), ("heyawake", "borders"), ("heyawake", "rooms")]
)
def test_none_one_or_many(random_puzzle, genre, corridor):
    rng = random.Random(corridor)
    puzzles = [random_puzzle(rng, genre, rows, cols) for rows, cols in SIZES[:-1] * 12 + SIZES[-1:] * 3]
    assert {checked_status(puzzle, corridor) for puzzle in puzzles} == {"unsolvable", "solved", "multiple"}


@pytest.mark.parametrize(
    ("budget", "longest"),
    [(encoding.COUNTER_BUDGET, 99), (0, 99), (0, 0)],
    ids=["counter", "at most", "adder"],
)
def test_the_encodings_of_large_rooms(random_puzzle, monkeypatch, budget, longest):
    monkeypatch.setattr(encoding, "LONGEST_AT_MOST", longest)
    monkeypatch.setattr(encoding, "SMALL_ROOM", 0)
    monkeypatch.setattr(encoding, "COUNTER_BUDGET", budget)
    rng = random.Random(budget)
    puzzles = [random_puzzle(rng, "heyawake", rows, cols) for rows, cols in SIZES[:-1] * 6]
    puzzles += [Puzzle.from_walls("heyawake", [[n, None, None]] + [[None] * 3] * 2, []) for n in range(11)]
    assert {checked_status(puzzle, "borders") for puzzle in puzzles} == {"unsolvable", "solved", "multiple"}
