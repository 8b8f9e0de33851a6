"""Heyawake, as the scanner knows it: rooms that are usually rectangles, each with one number at most."""

from collections import Counter, defaultdict

import numpy as np

from scanner.interpret.draft import BLANK, SYMBOL, CellOrEdge, Draft, Interpreter, Proposal
from scanner.model.notes import Mismatch, Note, NoteKind
from scanner.model.reading import CLEAR, Kind, Reading
from solver.model import Cell, Clue, Puzzle, rooms_from_walls

# How unusual each thing is in a published puzzle, in nats.
DANGLING_WALL = 7.0  # a straight piece of wall within a room, however long
SECOND_NUMBER = 9.0
BENT_ROOM = 3.0
OUT_OF_CORNER = 3.0  # a number away from its room's first cell, where most are in it
MOST_BENT_ROOMS = 2
# How much each thing speaks for another genre, in nats.
NO_ROOMS = 20.0
CROWDED_ROOM = 12.0  # for each clear number that shares a room
NO_NUMBERS = 4.0
MANY_BENT_ROOMS = 9.0


def _signs(reading: Reading) -> dict[Mismatch, float]:
    odds = reading.wall_odds()
    possible = {edge for edge, p in odds.items() if p > 1 - CLEAR}
    rooms = np.array(rooms_from_walls(reading.rows, reading.cols, possible))
    counts = Counter(rooms[reading.kinds[..., Kind.NUMBER] > CLEAR].tolist())
    spare = counts.total() - len(counts)
    # One wall of ours, partly missed, joins two numbered rooms and leaves its other part dangling.
    dangling = any(rooms[r, c] == rooms[r2, c2] and p > CLEAR for (r, c, r2, c2), p in odds.items())
    return {
        Mismatch.NO_ROOMS: NO_ROOMS * (sum(p > 0.5 for p in odds.values()) < min(reading.rows, reading.cols)),
        Mismatch.CROWDED_ROOM: CROWDED_ROOM * max(spare - 2 * dangling, 0),
        Mismatch.NO_NUMBERS: NO_NUMBERS * bool((reading.kinds[..., Kind.BLANK] > 0.5).all()),
    }


def _usual_contents(reading: Reading) -> np.ndarray:
    weights = np.ones(103)
    weights[10:20], weights[20:BLANK], weights[SYMBOL] = 0.3, 0.03, 0.02
    return weights


def _bent_rooms(puzzle: Puzzle) -> int:
    return sum(
        len(cells) != len({r for r, _ in cells}) * len({c for _, c in cells}) for cells in puzzle.room_cells
    )


def _propose(draft: Draft, rows: int, cols: int) -> Proposal:
    rooms = rooms_from_walls(rows, cols, draft.walls)
    filled: dict[int, list[Cell]] = defaultdict(list)
    for r, c in sorted(draft.contents):
        filled[rooms[r][c]].append((r, c))
    clues: list[list[Clue]] = [[None] * cols for _ in range(rows)]
    dangling = tuple((r, c, r2, c2) for r, c, r2, c2 in draft.walls if rooms[r][c] == rooms[r2][c2])
    flaws: list[CellOrEdge] = list(dangling)
    numbered, spare = [], 0
    for cells in filled.values():
        numbers = [cell for cell in cells if draft.contents[cell] < BLANK]
        r, c = (numbers or cells)[0]
        clues[r][c] = draft.contents[r, c] if numbers else "?"
        # A hidden cell matters only in a room whose number has not been seen.
        flaws += [cell for cell in cells if not numbers or draft.contents[cell] == SYMBOL] + numbers[1:]
        numbered += numbers[:1]
        spare += len(numbers[1:])
    puzzle = Puzzle("heyawake", rows, cols, tuple(map(tuple, clues)), rooms, dangling)
    astray = sum((r, c) != puzzle.room_cells[rooms[r][c]][0] for r, c in numbered)
    next_in_line = {(r + c2 - c, c + r2 - r, r2 + c2 - c, c2 + r2 - r) for r, c, r2, c2 in dangling}
    cost = DANGLING_WALL * len(next_in_line.difference(dangling)) + SECOND_NUMBER * spare
    cost += BENT_ROOM * min(_bent_rooms(puzzle), MOST_BENT_ROOMS + 1) + OUT_OF_CORNER * min(astray, 2)
    remarks = {NoteKind.DANGLING_WALL: dangling, NoteKind.SECOND_NUMBER: spare}
    return Proposal(puzzle, cost, tuple(flaws), tuple(Note(kind) for kind, found in remarks.items() if found))


def _signs_in(puzzle: Puzzle) -> dict[Mismatch, float]:
    return {Mismatch.BENT_ROOMS: MANY_BENT_ROOMS * (_bent_rooms(puzzle) > MOST_BENT_ROOMS)}


NIKOLI_SIZES = ((10, 18), (14, 24), (20, 36), (31, 45))
HEYAWAKE = Interpreter(
    "heyawake", True, 0.65, _signs, _usual_contents, _propose, _signs_in, usual_oblongs=NIKOLI_SIZES
)
