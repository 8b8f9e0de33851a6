"""What the audit's misfits do to the networks' probabilities. What was seen stays the likeliest."""

from dataclasses import replace

import numpy as np

from scanner.model.reading import Kind, Mark, Misfits, Reading, misfit_chance
from scanner.read.audit.ink import typical
from scanner.read.audit.marks import USUAL_MISFIT, likelier_printed

#: A misfit up to which the networks' odds hold, and the nats that their rivals gain over the next 1 of it.
#: These follow how often the networks erred, by misfit and by their own odds, on 4,500 simulated pictures.
HARMLESS, CELL_NATS, EDGE_NATS = 0.15, 4.0, 5.0
#: The share of its log odds that is left to a wall beside pen, whose stroke it may be, and to an open edge beside a
#: fill, which may hide a wall. These and the next follow the errors in 3,600 simulated part-solved pictures,
#: and lean to doubt, as those errors were few.
BESIDE_PEN, BESIDE_FILL = 0.4, 0.55
UNDER_PEN = 0.45  # the least misfit of a blank cell that is shaded in pen, which may hide a number
MOST_RIVALS = 0.8  # the odds against the likeliest answer that this can lead to
MOST_OTHER_MARK = 0.3  # the probability that the audit can give another mark: it asks, and never overrules
#: The doubt about a shaded cell goes with this power of its misfit, from this share of the usual one. The network
#: doubts shading that touches other shading, which is just the mistake that people make.
STEEPNESS, LEAST_OF_USUAL = 4, 0.3


def _tempered(odds: np.ndarray, misfits: np.ndarray, nats: float) -> np.ndarray:
    """Probabilities from odds by (..., answer), with more for the rivals where the likeliest answer misfits."""
    best = np.arange(odds.shape[-1]) == odds.argmax(axis=-1)[..., None]
    most = (MOST_RIVALS * odds.max(axis=-1) / ((odds * ~best).sum(axis=-1) + 1e-12)).clip(1)
    times = np.minimum(np.exp(nats * (misfits - HARMLESS).clip(0, 1)), most)
    odds = np.where(best, odds, odds * times[..., None])
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _beside_shading(walls: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """The odds of no wall and of one right of each cell, less sure where the cell on either side is shaded."""
    pen, fill = ((marks[:, 1:] == each) | (marks[:, :-1] == each) for each in (Mark.SHADED, Mark.SOLID))
    shares = np.where(walls > 0.5, BESIDE_PEN**pen, BESIDE_FILL**fill)
    return np.asarray(np.stack([1 - walls, walls], axis=-1) ** shares[..., None])


def with_print_weighed(reading: Reading, misfits: Misfits, damage: np.ndarray) -> Reading:
    """The networks are wrong more often than they think at shading, and at a place that misfits at all."""
    marks = reading.marks.argmax(axis=2)
    right = _tempered(_beside_shading(reading.walls_right, marks), misfits.right, EDGE_NATS)
    below = _tempered(_beside_shading(reading.walls_below.T, marks.T), misfits.below.T, EDGE_NATS)
    covered = (marks == Mark.SHADED) & (reading.kinds.argmax(axis=2) == Kind.BLANK)
    return replace(
        reading,
        walls_right=right[..., 1],
        walls_below=below[..., 1].T,
        kinds=_tempered(reading.kinds, np.maximum(damage, UNDER_PEN * covered), CELL_NATS),
        numbers=_tempered(reading.numbers, damage, CELL_NATS),
        letters=None if reading.letters is None else _tempered(reading.letters, damage, CELL_NATS),
    )


def with_marks_weighed(reading: Reading, misfits: Misfits, flat: np.ndarray) -> Reading:
    """Where a cell's shading misfits, the other answer becomes plausible."""
    marks = reading.marks.copy()
    shaded = marks.argmax(axis=2) >= Mark.SHADED
    solid = marks[..., Mark.SOLID]
    gained = (likelier_printed(flat, shaded, solid) - 1) * solid[shaded]
    moved = np.minimum(marks[shaded, Mark.SHADED], gained)
    marks[shaded, Mark.SHADED :] += np.outer(moved, (-1, 1))
    doubt = marks[shaded, : Mark.SHADED].sum(axis=1)
    times = (misfits.marks[shaded] / USUAL_MISFIT).clip(LEAST_OF_USUAL) ** STEEPNESS
    # To look like the other shading makes a cell no surer than that is.
    times = np.maximum(times, (typical(doubt)[0] / (doubt + 1e-12)).clip(max=1))
    marks[shaded, : Mark.SHADED] *= np.minimum(times, (MOST_OTHER_MARK / (doubt + 1e-12)).clip(1))[:, None]
    marks /= marks.sum(axis=2, keepdims=True)
    other = np.eye(len(Mark))[np.where(shaded, Mark.NONE, Mark.SOLID)]
    share = MOST_OTHER_MARK * misfit_chance(misfits.marks) * (~shaded | (misfits.marks >= 1))
    return replace(reading, marks=marks + share[..., None] * (other - marks))
