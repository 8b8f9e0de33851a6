"""Every deduction, held against every solution of small puzzles that have many.

A walk that ends in the right solution could have been lucky. Here a deduction must hold in all the shadings that
agree with its premises, so it is also tested that a hint names all that it rests on.
"""

import random
from functools import cache, partial

from solver import Puzzle
from solver.genres import genre_named
from solver.hints.board import Board, Geometry, each
from solver.hints.chains import Chains
from solver.hints.logic import Logic
from solver.hints.patterns import find_pattern
from solver.hints.shading import fences

ROWS, COLS = 4, 5
GRID = Geometry(ROWS, COLS)
CELLS = frozenset(GRID.cells(GRID.all))


@cache
def shadings():
    """All that obey the two shared rules, as masks and as cells."""
    found = [0]
    for cell in each(GRID.all):
        found += [shaded | cell for shaded in found if not GRID.beside(cell) & shaded]
    return {shaded: frozenset(GRID.cells(shaded)) for shaded in found if not fences(GRID, shaded)}


def solves(puzzle, shaded):
    cells = shadings()[shaded]
    return not any(genre_named(puzzle.genre).violations(puzzle, cells, CELLS - cells, "borders"))


def heyawake(chance, shaded, walls=(1, 2, 2)):
    """Random walls, and the counts of `shaded` in most rooms."""
    down, across = (chance.sample(range(1, side), chance.choice(walls)) for side in (ROWS, COLS))
    rooms = [
        [3 * sum(r >= wall for wall in down) + sum(c >= wall for wall in across) for c in range(COLS)]
        for r in range(ROWS)
    ]
    clues = [[None] * COLS for _ in range(ROWS)]
    for cells in Puzzle("heyawake", ROWS, COLS, clues, rooms).room_cells:
        if chance.random() < 0.6:
            clues[cells[0][0]][cells[0][1]] = (GRID.mask(cells) & shaded).bit_count()
    return Puzzle("heyawake", ROWS, COLS, clues, rooms)


def hitori(chance, shaded):
    """A Latin rectangle, with any number in the `shaded` cells."""
    starts, order = chance.sample(range(COLS), ROWS), chance.sample(range(COLS), COLS)
    clues = [[(start + step) % COLS + 1 for step in order] for start in starts]
    for r, c in GRID.cells(shaded):
        clues[r][c] = chance.choice([chance.randint(1, COLS), clues[r][c - 1]])
    return Puzzle("hitori", ROWS, COLS, clues)


def inferences(logic, board):
    """All that any technique finds, each pattern for some cell, and one chain."""
    # Needs one solution.
    direct = [technique for technique in logic.genre.direct if technique.name != "no-twin-left"]
    yield from logic.inferences(board, [*direct, *logic.genre.counting])
    for cell in each(GRID.open(board)):
        if inference := find_pattern(logic, board, cell, lambda: None, set()):
            yield inference
    if chain := Chains(logic, lambda: None).suppose(board, GRID.all):
        yield "suppose", chain


def counts(logic, board):
    return logic.inferences(board, [logic.genre.direct[-1], *logic.genre.counting])


def techniques_tested(make_puzzle, find, seeds, most_known=6, fullest_of=2):
    tested = set()
    for chance in map(random.Random, range(seeds)):
        shaded = max(chance.sample(list(shadings()), fullest_of), key=int.bit_count)
        if not solves(puzzle := make_puzzle(chance, shaded), shaded):
            continue
        known = GRID.mask(chance.sample(GRID.cells(GRID.all), chance.randint(0, most_known)))
        board = Board(known & shaded, known & ~shaded | GRID.beside(known & shaded))
        is_solution = cache(partial(solves, puzzle))
        for technique, (shade, keep, why) in find(Logic(puzzle, "borders"), board):
            premises = why().premises
            assert not premises & ~board.settled and not (shade | keep) & board.settled
            agreeing = (other for other in shadings() if not (other ^ shaded) & premises)
            assert not any(is_solution(other) for other in agreeing if shade & ~other or keep & other), (
                technique
            )
            tested.add(technique)
    return tested


def test_heyawake():
    patterns = {"room-fillings", "line-stops", "two-rooms", "room-and-line", "two-lines"}
    assert techniques_tested(heyawake, inferences, 100, fullest_of=10) >= patterns | {"long-run", "suppose"}


def test_lines_that_use_up_a_room():
    assert "lines-take-all" in techniques_tested(heyawake, counts, 1500, most_known=10, fullest_of=4)


def test_dense_rooms():
    dense = partial(heyawake, walls=(0, 0, 1))
    assert "penalties" in techniques_tested(dense, counts, 60, fullest_of=300)


def test_hitori():
    patterns = {"either-twin", "closing-twins", "two-pairs"}
    assert techniques_tested(hitori, inferences, 30, fullest_of=10) >= patterns | {
        "twins",
        "connectivity",
        "suppose",
    }
