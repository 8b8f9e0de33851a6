"""The one decision: how likely it is that a grid is the puzzle that was read, and what else it may be.

Each way of being wrong starts from the probability that the networks give it.
What the rules found then moves it: a grid that is cut off, misfitted or of another genre seldom has exactly one
solution, and a published puzzle nearly always has. All evidence is in nats.
"""

import math
from typing import NamedTuple

import numpy as np

from scanner.interpret.confidence import any_of, log_odds
from scanner.interpret.draft import CellOrEdge, Interpreter, content_odds
from scanner.interpret.weigh import Weighing
from scanner.model.notes import Mismatch, Note, NoteKind, Skip
from scanner.model.reading import Reading, misfit_chance
from solver.model import Status

BY_CHANCE = 2.5  # against a grid that is not the whole puzzle having one solution: about 1 in 12
LOOKS_LIKE_OURS = 7.0  # for a grid that shows no sign of another genre being ours
#: For having no single solution: apps and makers' drafts show such puzzles more often than print.
MOST_AGAINST = 3.0
#: The share of cut-off grids that come out square. A square one must lose two sides for that.
SQUARE_CUT_SQUARE, OBLONG_CUT_SQUARE = 0.005, 0.12
#: Of misfitted lattices, the shares that are square, and one row or column from square; and the latter of puzzles.
SQUARE_WHEN_MISFITTED, NEARLY_SQUARE_WHEN_MISFITTED, NEARLY_SQUARE = 0.1, 0.6, 0.03
USUAL_OBLONG = 1.5  # against a lattice of one of its genre's usual oblong sizes being cut or misfitted
# For a grid being cut, or misfitted, where its numbers suit a larger one. Some apps do use one number more.
CUT_FROM_LARGER, MISFIT_OF_LARGER = 3.5, 1.5
MOST_FOR_AUDIT = 1.5  # the most that having no single solution adds to a misfit


class Chances(NamedTuple):
    """The probability of each way in which the whole of a reading may be wrong."""

    cut_off: float
    no_grid: float
    other_genre: float
    misfit: float
    wrong_pose: float
    shows_through: float
    audited: float  # the part of the first and the fourth that no network had a part in
    mismatch: Mismatch  # the strongest sign of another genre

    def reason_to_skip(self) -> Note | None:
        """Where the grid is likelier than not to be no whole puzzle of ours."""
        if self.shows_through > 0.5:
            return Note(Skip.TOO_FAINT)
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


def _size_evidence(reading: Reading, genre: Interpreter) -> tuple[float, float, bool]:
    """What its size says for a grid being cut off, and for its being misfitted, and whether that size is odd."""
    ours, (short, long) = genre.square_share, sorted((reading.rows, reading.cols))
    cut_square = ours * SQUARE_CUT_SQUARE + (1 - ours) * OBLONG_CUT_SQUARE
    if short == long:
        return math.log(cut_square / ours), math.log(SQUARE_WHEN_MISFITTED / ours), False
    if (short, long) in genre.usual_oblongs:
        return -USUAL_OBLONG, -USUAL_OBLONG, False
    cut = math.log((1 - cut_square) / (1 - ours))
    return cut, math.log(NEARLY_SQUARE_WHEN_MISFITTED / NEARLY_SQUARE) if long - short == 1 else cut, True


def chances(reading: Reading, genre: Interpreter, signs: dict[Mismatch, float], rules: float) -> Chances:
    """`signs` speak against the genre, and `rules` is as `against_the_rules` gives it."""
    risks, misfits, (cut, misfit, odd) = reading.risks, reading.misfits, _size_evidence(reading, genre)
    unseen = _moved(risks.unseen_cut * odd, rules + cut)
    if genre.suits_larger(reading):
        unseen = max(unseen, _moved(risks.unseen_cuts, rules + CUT_FROM_LARGER))
        misfit += MISFIT_OF_LARGER
    unlike = float(misfit_chance(np.concatenate([misfits.rows, misfits.cols])).max()) if misfits else 0.0
    unlike = _moved(unlike, min(rules, MOST_FOR_AUDIT) + misfit)
    return Chances(
        cut_off=max(_moved(risks.cut_off, rules + cut), unseen),
        no_grid=_moved(risks.no_grid, rules),
        other_genre=_moved(0.5, sum(signs.values()) + rules - LOOKS_LIKE_OURS),
        misfit=max(_moved(risks.misfit, rules + misfit), unlike),
        wrong_pose=risks.wrong_pose,
        shows_through=risks.shows_through,
        audited=max(unseen, unlike),
        mismatch=max(signs, key=lambda sign: signs[sign]),
    )


def unexplained(
    reading: Reading, genre: Interpreter, weighing: Weighing, rules: float
) -> dict[CellOrEdge, float]:
    """The probability of a misreading at each place that the audit doubts, and that could change the puzzle."""
    if not (misfits := reading.misfits):
        return {}
    found: dict[CellOrEdge, float] = {}
    puzzle = weighing.candidates[0].proposal.puzzle
    for r, c in np.argwhere(chance := misfit_chance(misfits.cells)).tolist():
        # More ink in a room that has its number changes nothing.
        room = puzzle.room_cells[puzzle.rooms[r][c]] if puzzle.rooms else ()
        if all(puzzle.clues[r2][c2] is None for r2, c2 in room if (r2, c2) != (r, c)):
            found[r, c] = chance[r, c]
    for down, edges in enumerate((misfits.right, misfits.below) if genre.has_walls else ()):
        chance = misfit_chance(edges)
        found |= {(r, c, r + down, c + 1 - down): chance[r, c] for r, c in np.argwhere(chance).tolist()}
    return {site: _moved(float(each), min(rules, MOST_FOR_AUDIT)) for site, each in found.items()}


def flaws(odds: Chances, weighing: Weighing, genre_is_open: bool) -> dict[NoteKind, float]:
    """The probability behind each note that doubts a whole reading."""
    return {
        NoteKind.CUT_OFF: odds.cut_off,
        NoteKind.HARD_TO_FOLLOW: max(odds.misfit, odds.no_grid),
        NoteKind.UNCLEAR_TURN: odds.wrong_pose,
        NoteKind.MAYBE_OTHER_GENRE: odds.other_genre * genre_is_open,
        NoteKind.TOO_UNCLEAR: weighing.unreached,
    }


def evidence(
    reading: Reading, odds: Chances, doubts: dict[NoteKind, float], weighing: Weighing, audit: float
) -> dict[str, float]:
    """What the confidence is made from. `doubts` are as `flaws` gives them, and `audit` is the most `unexplained`."""
    solved = weighing.candidates[0].result.status == Status.SOLVED
    unclear = (1 - content_odds(reading).max(axis=2)).sum()
    unclear += sum(np.minimum(walls, 1 - walls).sum() for walls in (reading.walls_right, reading.walls_below))
    return {
        "bias": 1.0,
        "lattice": log_odds(any_of(odds.cut_off, odds.misfit, odds.no_grid)),
        "content": log_odds(any_of(weighing.rival_share, doubts.get(NoteKind.TOO_UNCLEAR, 0), audit)),
        "unclear": math.log(unclear + 1e-4),
        "no single solution": float(not solved),
        "repaired": float(solved and weighing.surprise > 0),
        "audit": max(audit, odds.audited),
        "other pose": odds.wrong_pose,
        "other genre": doubts[NoteKind.MAYBE_OTHER_GENRE],
    }
