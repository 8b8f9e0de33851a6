from dataclasses import replace

import pytest

from benchmarks.chain_audit import faults
from samples import puzzles
from solver.hints import route, walk
from solver.hints.board import Board
from solver.hints.chains import Chains
from solver.hints.logic import Logic

HITORI = "6543263 7234657 3466155 2723616 6235437 5671334 7316641"


@pytest.fixture(autouse=True)
def no_patterns(monkeypatch):
    """So that there are many chains."""
    monkeypatch.setattr(route, "find_pattern", lambda *args: None)


def chains(puzzle):
    """Each supposition of a walk, after the shaded and the white cells before it."""
    shaded, white = set(), set()
    for step in walk(puzzle):
        if step.technique == "suppose":
            yield shaded, white, step
        shaded, white = shaded | set(step.shade), white | set(step.keep)


def test_a_chain_is_told_and_drawn_with_the_same_numbers(make):
    _, _, step = next(chains(make(HITORI)))
    assert (step.shade, step.keep) == ((), ((0, 6),))
    assert step.because == ((0, 0), (0, 5), (1, 0), (1, 6))
    assert step.text.splitlines() == [
        "(1) Suppose r1c7 were shaded. Next to it, r1c6 and r2c7 stay white.",
        "(2) The 6 at r1c6 is white and may not repeat in its row or column, so r1c1 must be shaded.",
        "(3) The 7 at r2c7 is white and may not repeat in its row or column, so r2c1 must be shaded.",
        "(4) But now r1c1 and r2c1 are both shaded and share a side.",
        "That cannot be, so r1c7 stays white.",
    ]
    assert [tuple(link.values()) for link in step.to_json()["chain"]] == [
        ([0, 6], True, 1),
        ([0, 5], False, 1),
        ([1, 6], False, 1),
        ([0, 0], True, 2),
        ([1, 0], True, 3),
    ]
    assert step.contradiction == ((0, 0), (1, 0))


def test_each_part_of_a_chain_shows_just_what_its_lines_have_settled(make):
    _, _, step = next(chains(make(HITORI)))
    assert [(part.if_shaded, part.new) for part in step.parts] == [
        (((0, 6),), ((0, 5), (0, 6), (1, 6))),
        (((0, 0), (0, 6)), ((0, 0),)),
        (((0, 0), (0, 6), (1, 0)), ((1, 0),)),
        (((0, 0), (0, 6), (1, 0)), ()),
        ((), ()),
    ]
    assert [part.contradiction for part in step.parts[2:4]] == [(), step.contradiction]
    assert [part.keep for part in step.parts] == [(), (), (), (), step.keep]


def test_each_line_follows_from_the_board_as_the_earlier_lines_left_it(harder):
    told = [(puzzle, *chain) for puzzle in harder for chain in chains(puzzle)]
    assert len(told) > 10
    assert [fault for chain in told for fault in faults(*chain)] == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("6 at r1c6 is white", "3 at r1c7 is white"),
        ("it, r1c6 and", "it, r1c5 and"),
        ("and r2c1 are", "and r1c2 are"),
    ],
)
def test_the_audit_finds_a_line_that_is_not_true(make, right, wrong):
    shaded, white, step = next(chains(puzzle := make(HITORI)))
    assert len(list(faults(puzzle, shaded, white, replace(step, text=step.text.replace(right, wrong))))) == 1


def test_carried_trials_give_chains_as_short_as_fresh_ones():
    lengths = []
    for seed in range(4):
        logic, board = Logic(puzzles.heyawake(8, 8, seed), "borders"), Board()
        carrying = Chains(logic, lambda: None)
        while logic.grid.open(board):
            if inference := next(logic.inferences(board, logic.genre.direct), None):
                board = board.plus(*inference.deduction[:2])
            elif carried := carrying.suppose(board, logic.grid.all):
                fresh = Chains(logic, lambda: None).suppose(board, logic.grid.all)
                lengths.append([len(chain.why().chain) for chain in (carried, fresh)])
                board = board.plus(*carried[:2])
            else:
                break
    assert lengths and all(carried == fresh for carried, fresh in lengths)
