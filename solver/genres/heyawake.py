"""Heyawake: a room's number counts its shaded cells, and no unshaded run spans more than two rooms."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from solver.model import Cell, Corridor, Puzzle, Violation, cell_name
from solver.search.constraints import Constraints, Count, lines


def constraints(puzzle: Puzzle, corridor: Corridor) -> Constraints:
    """Each number is a count, and each shortest forbidden corridor needs a shaded cell."""
    cols = puzzle.cols
    room_at = [-1, *(room for line in puzzle.rooms or () for room in line)]
    inner_walls = {(r * cols + c + 1, r2 * cols + c2 + 1) for r, c, r2, c2 in puzzle.inner_walls}
    runs: list[Sequence[int]] = []
    for line in lines(puzzle.rows, cols):
        if corridor == "borders":
            runs += _runs_over_two_walls(line, room_at, inner_walls)
        else:
            runs += _runs_into_three_rooms(line, room_at)
    counts = [
        Count(r * cols + c + 1, [row * cols + col + 1 for row, col in puzzle.room_cells[room]], clue)
        for r, (clues, rooms) in enumerate(zip(puzzle.clues, puzzle.rooms or (), strict=True))
        for c, (clue, room) in enumerate(zip(clues, rooms, strict=True))
        if isinstance(clue, int)
    ]
    return Constraints(runs=runs, counts=counts)


def _runs_over_two_walls(line: range, room_at: list[int], inner_walls: set[tuple[int, int]]) -> list[range]:
    walls = [(a, b) for a, b in pairwise(line) if room_at[a] != room_at[b] or (a, b) in inner_walls]
    return [range(first, last + 1, line.step) for (first, _), (_, last) in pairwise(walls)]


def _runs_into_three_rooms(line: range, room_at: list[int]) -> Iterator[range]:
    for first, second in pairwise(line):
        two_rooms = (room_at[first], room_at[second])
        if two_rooms[0] != two_rooms[1]:
            for last in range(second, line.stop, line.step):
                if room_at[last] not in two_rooms:
                    yield range(first, last + 1, line.step)
                    break


def violations(
    puzzle: Puzzle, shaded: frozenset[Cell], kept: frozenset[Cell], corridor: Corridor
) -> Iterator[Violation]:
    """Rooms that cannot have their count, then kept runs that are too long."""
    for cells in puzzle.room_cells:
        found = len(shaded.intersection(cells))
        for row, col in cells:
            clue = puzzle.clues[row][col]
            if isinstance(clue, int) and not found <= clue <= len(cells) - len(kept.intersection(cells)):
                has = f"{found} shaded {'cell' if found == 1 else 'cells'}"
                if found < clue and (space := len(cells) - len(kept.intersection(cells))) > found:
                    has = f"space for only {space} shaded {'cell' if space == 1 else 'cells'}"
                text = f"The room with the {clue} at {cell_name((row, col))} has {has}."
                yield Violation("count", text, cells)
    for run in _runs_of(puzzle, kept):
        if corridor == "borders":
            spanned = 1 + sum((*a, *b) in puzzle.walls for a, b in pairwise(run))
            fault = f"cross {spanned - 1} walls"
        else:
            spanned = len({puzzle.rooms[row][col] for row, col in run if puzzle.rooms})
            fault = f"span {spanned} rooms"
        if spanned > 2:
            text = f"The unshaded cells from {cell_name(run[0])} to {cell_name(run[-1])} {fault}."
            yield Violation("corridor", text, run)


def _runs_of(puzzle: Puzzle, kept: frozenset[Cell]) -> Iterator[tuple[Cell, ...]]:
    across = [[(row, col) for col in range(puzzle.cols)] for row in range(puzzle.rows)]
    for line in (*across, *zip(*across, strict=True)):
        for is_kept, run in groupby(line, kept.__contains__):
            if is_kept:
                yield tuple(run)
