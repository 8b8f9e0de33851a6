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
from scanner.match.evidence import Laid, Place, Question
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
class Answer:
    place: Place
    sketch: Sketch


@dataclass(frozen=True)
class Tie:
    """`turn` lays the answer as the puzzle is read. `differences` are cells of the puzzle."""

    answer: Answer
    turn: Turn
    agrees: bool | None
    differences: list[Cell]


class _Index:
    """Questions by key, each list in reading order."""

    def __init__(self, filed: Iterable[tuple[Hashable, Question]]) -> None:
        self._lists: dict[Hashable, list[Question]] = defaultdict(list)
        for key, question in filed:
            self._lists[key].append(question)

    def near(self, key: Hashable, place: Place, count: int) -> list[Question]:
        questions = self._lists.get(key, [])
        at = bisect_left(questions, place.order, key=lambda each: each.place.order)
        return questions[max(at - count, 0) : at + count]


def pair(questions: Sequence[Question], answers: Sequence[Answer]) -> dict[Question, Tie]:
    """Both are in reading order. An answer goes to a puzzle of its own file first, and then of its own folder."""
    ties: dict[Question, Tie] = {}
    if answers:
        index = _Index((key, each) for each in questions if each.solution for key in _bands(each))
        offers = [offer for answer in answers for offer in _offers(answer, _sharing_a_band(answer, index))]
        _accept(offers, ties)
    tied = {tie.answer for tie in ties.values()}
    if left := [answer for answer in answers if answer not in tied]:
        index = _Index((each.size, each) for each in questions if each not in ties)
        _accept([offer for each in left for offer in _offers(each, _of_its_size(each, index), True)], ties)
    return ties


def _bands(grid: Question | Laid) -> Iterator[Hashable]:
    for band, mask in enumerate(_masks(grid.size[0] * grid.size[1])):
        yield grid.size, band, grid.shaded & mask


@cache
def _masks(cells: int) -> list[int]:
    """Each band is scattered over the grid, since cells that are apart say more than neighbours do."""
    return [sum(1 << cell for cell in range(band, cells, BANDS)) for band in range(BANDS)]


def _sharing_a_band(answer: Answer, index: _Index) -> Iterator[tuple[Question, Laid]]:
    for laid in (Laid(answer.sketch, turn) for turn in TURNS):
        near = (each for key in _bands(laid) for each in index.near(key, answer.place, NEAREST))
        yield from ((question, laid) for question in dict.fromkeys(near))


def _of_its_size(answer: Answer, index: _Index) -> Iterator[tuple[Question, Laid]]:
    for laid in (Laid(answer.sketch, turn) for turn in TURNS):
        yield from ((question, laid) for question in index.near(laid.size, answer.place, NEAREST_LEFT_OVER))


Offer = tuple[tuple[float, ...], Question, Answer, Turn]  # the best has the lowest rank, which comes first


def _offers(
    answer: Answer, pairs: Iterable[tuple[Question, Laid]], left_over: bool = False
) -> Iterator[Offer]:
    here, lies = answer.place, dict[Question, Turn]()
    for question, laid in pairs:
        there = question.place
        apart = 0 if there.file == here.file else 1 if there.folder == here.folder else 2
        if question not in lies:
            lies[question] = evidence.turn_as_printed(there.corners, here.corners)
        as_printed = laid.turn == lies[question]
        bits = evidence.evidence(question, laid) + AS_PRINTED * as_printed
        needed = ENOUGH[apart] + PER_LEFT_OVER * left_over
        if left_over and as_printed and needed - evidence.FITS_RULES <= bits < needed:
            bits += evidence.FITS_RULES * evidence.fits_rules(question, laid)
        if bits >= needed:
            # Answers follow their puzzles, and in the same order.
            yield (
                (apart, -bits, there.order > here.order, there.order, here.order),
                question,
                answer,
                laid.turn,
            )


def _accept(offers: list[Offer], ties: dict[Question, Tie]) -> None:
    tied = set()
    for _, question, answer, turn in sorted(offers, key=lambda offer: offer[0]):
        if question not in ties and answer not in tied:
            tied.add(answer)
            ties[question] = Tie(answer, turn, *evidence.agreement(question, Laid(answer.sketch, turn)))
