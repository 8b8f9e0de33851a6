"""Checks a reading against the picture, with no network.

A reading implies a picture: these lines, glyphs and marks, and bare paper. Each is expected to look like the others
that were read as the same thing in the same grid. What a place holds beyond that, or lacks, is its misfit: 0 where it
looks as it should, and about 1 where it could as well be something else.
"""

from dataclasses import replace

import numpy as np

from scanner.model.reading import Kind, Mark, Misfits, Reading, misfit_chance
from scanner.nets import quantile
from scanner.read.audit.glyphs import audit_glyphs
from scanner.read.audit.ink import EDGE, ink_in, spread
from scanner.read.audit.lines import LineAudit, audit_lines, bleached, open_sides, unfaded
from scanner.read.audit.marks import USUAL_MISFIT, audit_marks, is_even

MOST_OTHER_MARK = 0.3  # the probability that the audit can give another mark: it asks, and never overrules
#: The doubt about a shaded cell goes with this power of its misfit, from this share of the usual one. The network
#: doubts shading that touches other shading, which is just the mistake that people make.
STEEPNESS, LEAST_OF_USUAL = 4, 0.3
EVEN_IS_PRINT = 30  # how much likelier than the network thinks it is that an even shading is solid


def audit(reading: Reading, flat: np.ndarray, written: np.ndarray) -> Misfits:
    """The misfits of an upright grid. `written` says which cells hold handwriting."""
    kinds, marks, crossings = (
        reading.kinds.argmax(axis=2),
        reading.marks.argmax(axis=2),
        reading.lattice.crossings,
    )
    printed = (kinds == Kind.NUMBER) | (kinds == Kind.SYMBOL)
    busy = (marks != Mark.NONE) | (kinds == Kind.HIDDEN) | written
    right, below = reading.walls_right > 0.5, reading.walls_below > 0.5
    ink = ink_in(flat, printed & (marks <= Mark.KEPT), right, below)

    def audit_both(strokes: np.ndarray) -> tuple[np.ndarray, LineAudit, LineAudit]:
        strokes = unfaded(strokes, right, below)
        upright = audit_lines(strokes, crossings, right, busy, printed)
        return strokes, upright, audit_lines(strokes.T, crossings.swapaxes(0, 1), below.T, busy.T, printed.T)

    strokes, upright, level = audit_both(ink.glyphs)
    excess = np.maximum(strokes - spread(np.maximum(upright.implied, level.implied.T), 1), 0)
    line_depth = quantile(upright.implied.max(axis=1), 0.5)
    if ink.lines is not ink.glyphs:
        _, upright, level = audit_both(ink.lines)
    rows, cols = level.lattice, upright.lattice
    ends = np.maximum([rows[[0, -1]], cols[[0, -1]]], open_sides(level, upright, flat[3]).reshape(2, 2))
    rows[[0, -1]], cols[[0, -1]] = ends

    excess[:EDGE] = excess[-EDGE:] = excess[:, :EDGE] = excess[:, -EDGE:] = 0
    letters = 0 if reading.letters is None else reading.letters.argmax(axis=2)
    texts = np.where(kinds == Kind.NUMBER, reading.numbers.argmax(axis=2), -1 - letters)
    cells = audit_glyphs(excess, texts, printed, busy, line_depth)
    edges = (
        np.maximum(upright.edges, bleached(ink.lines, below) * ~right),
        np.maximum(level.edges, bleached(ink.lines.T, right.T) * ~below.T).T,
    )
    found = cells, *edges, audit_marks(ink, marks >= Mark.SHADED), rows, cols
    return Misfits(*(each.clip(0).astype(np.float32) for each in found))


def audited(reading: Reading, flat: np.ndarray, written: np.ndarray) -> Reading:
    """The reading with its misfits. Where a cell's shading misfits, the other answer becomes plausible."""
    misfits, marks = audit(reading, flat, written), reading.marks.copy()
    shaded = marks.argmax(axis=2) >= Mark.SHADED
    if is_even(flat, shaded):
        moved = np.minimum(marks[shaded, Mark.SHADED], EVEN_IS_PRINT * marks[shaded, Mark.SOLID])
        marks[shaded, Mark.SHADED :] += np.outer(moved, (-1, 1))
    doubt = marks[shaded, : Mark.SHADED].sum(axis=1)
    times = (misfits.marks[shaded] / USUAL_MISFIT).clip(LEAST_OF_USUAL) ** STEEPNESS
    marks[shaded, : Mark.SHADED] *= np.minimum(times, (MOST_OTHER_MARK / (doubt + 1e-12)).clip(1))[:, None]
    marks /= marks.sum(axis=2, keepdims=True)
    other = np.eye(len(Mark))[np.where(shaded, Mark.NONE, Mark.SOLID)]
    share = MOST_OTHER_MARK * misfit_chance(misfits.marks) * (~shaded | (misfits.marks >= 1))
    return replace(reading, misfits=misfits, marks=marks + share[..., None] * (other - marks))
