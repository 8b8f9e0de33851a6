"""Ties printed answers to their puzzles, one to one.

An answer is compared with a bounded number of puzzles, so the work grows in step with the collection: first with
those that share a band of its shading, wherever they are, and then, if it is left over, with the nearest of its size.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from scanner.match import evidence
from scanner.match.evidence import Location, PuzzleGrid, TurnedAnswer
from scanner.match.sketch import Sketch
from scanner.match.turns import TURNS, Turn
from solver.model import Cell

BANDS = 3  # of the cells; an answer with fewer slips than this has one band right
NEAREST = 4  # puzzles compared on each side of an answer, of those that share a band
NEAREST_LEFT_OVER = 24  # the same, of those that only have its size
ENOUGH = (9.0, 12.0, 24.0)  # bits for a tie within a file, within a folder, and from further away
PER_LEFT_OVER = 4.0  # bits more in the second round, which looks at many more strangers
#: Bits for lying as the puzzle does, which tells the answers of a puzzle and its turned reprint apart.
AS_PRINTED = 3.0


@dataclass(frozen=True, eq=False)
class AnswerGrid:
    place: Location
    sketch: Sketch


@dataclass(frozen=True)
class Tie:
    """`turn` lays the answer as the puzzle is read. `differences` are cells of the puzzle."""

    answer: AnswerGrid
    turn: Turn
    agrees: bool | None
    differences: list[Cell]


class _Index:
    """Puzzles by key, each list in reading order."""

    def __init__(self, filed: Iterable[tuple[Hashable, PuzzleGrid]]) -> None:
        self._lists: dict[Hashable, list[PuzzleGrid]] = defaultdict(list)
        for key, puzzle_grid in filed:
            self._lists[key].append(puzzle_grid)

    def near(self, key: Hashable, place: Location, count: int) -> list[PuzzleGrid]:
        puzzle_grids = self._lists.get(key, [])
        at = bisect_left(puzzle_grids, place.order, key=lambda each: each.place.order)
        return puzzle_grids[max(at - count, 0) : at + count]


def pair(puzzle_grids: Sequence[PuzzleGrid], answers: Sequence[AnswerGrid]) -> dict[PuzzleGrid, Tie]:
    """Both are in reading order. An answer goes to a puzzle of its own file first, and then of its own folder."""
    ties: dict[PuzzleGrid, Tie] = {}
    if answers:
        index = _Index((key, each) for each in puzzle_grids if each.solution for key in _bands(each))
        offers = [offer for answer in answers for offer in _offers(answer, _sharing_a_band(answer, index))]
        _accept(offers, ties)
    tied = {tie.answer for tie in ties.values()}
    if left := [answer for answer in answers if answer not in tied]:
        index = _Index((each.size, each) for each in puzzle_grids if each not in ties)
        _accept([offer for each in left for offer in _offers(each, _of_its_size(each, index), True)], ties)
    return ties


def _bands(grid: PuzzleGrid | TurnedAnswer) -> Iterator[Hashable]:
    for band, mask in enumerate(_masks(grid.size[0] * grid.size[1])):
        yield grid.size, band, grid.shaded & mask


@cache
def _masks(cells: int) -> list[int]:
    """Each band is scattered over the grid, since cells that are apart say more than neighbours do."""
    return [sum(1 << cell for cell in range(band, cells, BANDS)) for band in range(BANDS)]


def _sharing_a_band(answer: AnswerGrid, index: _Index) -> Iterator[tuple[PuzzleGrid, TurnedAnswer]]:
    for turned in (TurnedAnswer(answer.sketch, turn) for turn in TURNS):
        near = (each for key in _bands(turned) for each in index.near(key, answer.place, NEAREST))
        yield from ((puzzle_grid, turned) for puzzle_grid in dict.fromkeys(near))


def _of_its_size(answer: AnswerGrid, index: _Index) -> Iterator[tuple[PuzzleGrid, TurnedAnswer]]:
    for turned in (TurnedAnswer(answer.sketch, turn) for turn in TURNS):
        yield from (
            (puzzle_grid, turned) for puzzle_grid in index.near(turned.size, answer.place, NEAREST_LEFT_OVER)
        )


#: The best has the lowest rank, which comes first.
Offer = tuple[tuple[float, ...], PuzzleGrid, AnswerGrid, Turn]


def _offers(
    answer: AnswerGrid, pairs: Iterable[tuple[PuzzleGrid, TurnedAnswer]], left_over: bool = False
) -> Iterator[Offer]:
    here, lies = answer.place, dict[PuzzleGrid, Turn]()
    for puzzle_grid, turned in pairs:
        there = puzzle_grid.place
        apart = 0 if there.file == here.file else 1 if there.folder == here.folder else 2
        if puzzle_grid not in lies:
            lies[puzzle_grid] = evidence.turn_as_printed(there.corners, here.corners)
        as_printed = turned.turn == lies[puzzle_grid]
        bits = evidence.evidence(puzzle_grid, turned) + AS_PRINTED * as_printed
        needed = ENOUGH[apart] + PER_LEFT_OVER * left_over
        if left_over and as_printed and needed - evidence.FITS_RULES <= bits < needed:
            bits += evidence.FITS_RULES * evidence.fits_rules(puzzle_grid, turned)
        if bits >= needed:
            # Answers follow their puzzles, and in the same order.
            yield (
                (apart, -bits, there.order > here.order, there.order, here.order),
                puzzle_grid,
                answer,
                turned.turn,
            )


def _accept(offers: list[Offer], ties: dict[PuzzleGrid, Tie]) -> None:
    tied = set()
    for _, puzzle_grid, answer, turn in sorted(offers, key=lambda offer: offer[0]):
        if puzzle_grid not in ties and answer not in tied:
            tied.add(answer)
            ties[puzzle_grid] = Tie(
                answer, turn, *evidence.agreement(puzzle_grid, TurnedAnswer(answer.sketch, turn))
            )
