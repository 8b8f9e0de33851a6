"""The one decision: how likely it is that a grid is the puzzle that was read, and what else it may be.

Each way of being wrong starts from the probability that the networks give it, which is calibrated in training.
What the rules found then moves it: a grid that is cut off, misfitted or of another genre seldom has exactly one
solution, and a published puzzle nearly always has. All evidence is in nats.
"""

import math
from dataclasses import dataclass

from scanner.interpret.draft import Interpreter
from scanner.interpret.weigh import Weighing
from scanner.model.notes import Mismatch, Note, NoteKind, Skip
from scanner.model.reading import Reading
from solver.model import Status

MOST_DOUBT = 0.02  # the probability of being wrong in any way that a confident status allows
BY_CHANCE = 2.5  # against a grid that is not the whole puzzle having one solution: about 1 in 12
LOOKS_LIKE_OURS = 7.0  # for a grid that shows no sign of another genre being ours
#: For having no single solution: apps and makers' drafts show such puzzles more often than print.
MOST_AGAINST = 3.0
# The share of grids that come out square.
SQUARE_CUT_SQUARE, OBLONG_CUT_SQUARE = (
    0.005,
    0.12,
)  # of those that are cut off; a square one must lose two sides
SQUARE_WHEN_MISFITTED = 0.1


@dataclass(frozen=True)
class Chances:
    """The probability of each way in which the whole of a reading may be wrong."""

    cut_off: float
    no_grid: float
    other_genre: float
    misfit: float
    wrong_pose: float
    mismatch: Mismatch  # the strongest sign of another genre

    def reason_to_skip(self) -> Note | None:
        """Where the grid is likelier than not to be no whole puzzle of ours."""
        if self.cut_off > 0.5:
            return Note(Skip.CUT_OFF)
        if self.other_genre > 0.5:
            return Note(Skip.OTHER_GENRE, mismatch=self.mismatch)
        return Note(Skip.UNCLEAR_LINES) if self.no_grid > 0.5 else None


def _moved(chance: float, evidence: float) -> float:
    """A probability after this much evidence for it."""
    odds = chance * math.exp(min(evidence, 100))
    return odds / (odds + 1 - chance)


def against_the_rules(weighing: Weighing) -> float:
    """How much better the solver's results fit a grid that is not the whole puzzle than one that is."""
    solved = weighing.candidates[0].result.status == Status.SOLVED
    return min(weighing.surprise, MOST_AGAINST if weighing.complete else BY_CHANCE) - BY_CHANCE * solved


def chances(reading: Reading, genre: Interpreter, signs: dict[Mismatch, float], rules: float) -> Chances:
    """`signs` speak against the genre, and `rules` is as `against_the_rules` gives it."""
    ours = genre.square_share
    cut, misfit = (
        math.log(share / ours if reading.rows == reading.cols else (1 - share) / (1 - ours))
        for share in (ours * SQUARE_CUT_SQUARE + (1 - ours) * OBLONG_CUT_SQUARE, SQUARE_WHEN_MISFITTED)
    )
    risks, size = reading.risks, (min(reading.rows, reading.cols), max(reading.rows, reading.cols))
    unseen = risks.unseen_cut * (size[0] != size[1] and size not in genre.usual_oblongs)
    return Chances(
        cut_off=_moved(max(risks.cut_off, unseen), rules + cut),
        no_grid=_moved(risks.no_grid, rules),
        other_genre=_moved(0.5, sum(signs.values()) + rules - LOOKS_LIKE_OURS),
        misfit=_moved(risks.misfit, rules + misfit),
        wrong_pose=risks.wrong_pose,
        mismatch=max(signs, key=lambda sign: signs[sign]),
    )


def flaws(odds: Chances, weighing: Weighing, genre_is_open: bool) -> dict[NoteKind, float]:
    """The probability behind each note that doubts a whole reading."""
    return {
        NoteKind.CUT_OFF: odds.cut_off,
        NoteKind.HARD_TO_FOLLOW: max(odds.misfit, odds.no_grid),
        NoteKind.UNCLEAR_TURN: odds.wrong_pose,
        NoteKind.MAYBE_OTHER_GENRE: odds.other_genre * genre_is_open,
        NoteKind.TOO_UNCLEAR: weighing.unreached,
    }


def confidence(doubts: dict[NoteKind, float], weighing: Weighing) -> float:
    """The probability that the best candidate is what the page shows."""
    return (1 - weighing.rival_share) * math.prod(1 - chance for chance in doubts.values())
