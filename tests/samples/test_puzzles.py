import pytest

import solver
from samples.puzzles import heyawake, hitori


def is_rectangle(cells):
    return len(cells) == len({row for row, _ in cells}) * len({col for _, col in cells})


@pytest.mark.parametrize("generate", [heyawake, hitori])
@pytest.mark.parametrize(("rows", "cols"), [(3, 3), (3, 9), (8, 5), (10, 10)])
def test_every_puzzle_has_one_solution(generate, rows, cols):
    for seed in range(3):
        puzzle = generate(rows, cols, seed)
        result = solver.solve(puzzle)
        assert (puzzle.rows, puzzle.cols, result.status) == (rows, cols, "solved")
        assert not solver.violations(puzzle, result.solution)


@pytest.mark.parametrize("generate", [heyawake, hitori])
def test_the_seed_decides_the_puzzle(generate):
    assert generate(7, 7, 1) == generate(7, 7, 1) != generate(7, 7, 2)


def test_a_heyawake_looks_published():
    puzzle = heyawake(12, 12, 0)
    numbered = {
        (r, c) for r, line in enumerate(puzzle.clues) for c, clue in enumerate(line) if clue is not None
    }
    assert all(map(is_rectangle, puzzle.room_cells))
    assert numbered <= {cells[0] for cells in puzzle.room_cells}
    assert 0.35 < len(numbered) / len(puzzle.room_cells) < 0.8
    assert len(set(map(len, puzzle.room_cells))) >= 4
    assert 144 / len(puzzle.room_cells) > 3.5


def test_some_rooms_can_be_irregular():
    for seed in range(3):
        puzzle = heyawake(10, 10, seed, irregular=2)
        assert 1 <= sum(not is_rectangle(cells) for cells in puzzle.room_cells) <= 2
        assert solver.solve(puzzle).status == "solved"


def test_a_hitori_uses_the_numbers_up_to_its_longer_side():
    assert {clue for line in hitori(9, 12, 0).clues for clue in line} == set(range(1, 13))


@pytest.mark.parametrize("generate", [heyawake, hitori])
def test_a_tiny_grid_is_refused(generate):
    with pytest.raises(solver.UsageError, match="at least 3"):
        generate(2, 8, 0)
