"""Checks a reading against the picture, with no network.

A reading implies a picture: these lines, glyphs and marks, and bare paper. Each is expected to look like the others
that were read as the same thing in the same grid. What a place holds beyond that, or lacks, is its misfit: 0 where it
looks as it should, and about 1 where it could as well be something else.
"""

from dataclasses import replace

import numpy as np

from scanner.model.reading import Kind, Mark, Misfits, Reading
from scanner.nets import quantile
from scanner.read.audit.glyphs import audit_glyphs
from scanner.read.audit.ink import EDGE, ink_in, spread
from scanner.read.audit.lines import (
    LineAudit,
    audit_lines,
    bleached,
    bleached_cells,
    open_sides,
    rows_beyond,
    unfaded,
)
from scanner.read.audit.marks import audit_marks, tones_in
from scanner.read.audit.streaks import streaked
from scanner.read.audit.tints import audit_tints
from scanner.read.audit.trust import with_marks_weighed, with_print_weighed


def audit(reading: Reading, flat: np.ndarray, written: np.ndarray) -> tuple[Misfits, np.ndarray]:
    """The misfits of an upright grid, and each cell's damage. `written` says which cells hold handwriting."""
    kinds, marks, crossings = (
        reading.kinds.argmax(axis=2),
        reading.marks.argmax(axis=2),
        reading.lattice.crossings,
    )
    printed = (kinds == Kind.NUMBER) | (kinds == Kind.SYMBOL)
    busy = (marks != Mark.NONE) | (kinds == Kind.HIDDEN) | written
    right, below = reading.walls_right > 0.5, reading.walls_below > 0.5
    ink, shown = ink_in(flat, printed & (marks <= Mark.KEPT), right, below), flat[3, ::2, ::2] == 0

    def audit_both(strokes: np.ndarray) -> tuple[np.ndarray, LineAudit, LineAudit]:
        strokes = unfaded(strokes, right, below)
        upright = audit_lines(strokes, shown, crossings, right, busy, printed)
        level = audit_lines(strokes.T, shown.T, crossings.swapaxes(0, 1), below.T, busy.T, printed.T)
        return strokes, upright, level

    strokes, upright, level = audit_both(ink.glyphs)
    excess = np.maximum(strokes - spread(np.maximum(upright.implied, level.implied.T), 1), 0)
    line_depth = quantile(upright.implied.max(axis=1), 0.5)
    if ink.lines is not ink.glyphs:
        _, upright, level = audit_both(ink.lines)
    rows, cols = level.lattice, upright.lattice
    beyond = [rows_beyond(excess, printed), rows_beyond(excess.T, printed.T)]
    ends = np.maximum(beyond, open_sides(level, upright, shown).reshape(2, 2))
    rows[[0, -1]], cols[[0, -1]] = np.maximum([rows[[0, -1]], cols[[0, -1]]], ends)
    struck = printed & busy  # Without a mark over it, a number's twins show what a streak did to it.
    if struck.any():
        struck &= streaked(strokes, excess) | streaked(strokes.T, excess.T).T

    excess[:EDGE] = excess[-EDGE:] = excess[:, :EDGE] = excess[:, -EDGE:] = 0
    letters = 0 if reading.letters is None else reading.letters.argmax(axis=2)
    texts = np.where(kinds == Kind.NUMBER, reading.numbers.argmax(axis=2), -1 - letters)
    cells, damage = audit_glyphs(excess, texts, printed, busy, line_depth)
    wiped = np.maximum(bleached_cells(ink.lines, below), bleached_cells(ink.lines.T, right.T)[:, None])
    cells = np.maximum(cells, wiped * ~printed)
    tints = audit_tints(ink, right, below, busy)
    edges = (
        np.maximum(upright.edges, np.maximum(bleached(ink.lines, below), tints[0]) * ~right),
        np.maximum(level.edges.T, np.maximum(bleached(ink.lines.T, right.T)[:, None], tints[1]) * ~below),
    )
    found = cells, *edges, audit_marks(ink, marks >= Mark.SHADED), rows, cols
    return Misfits(*(each.clip(0).astype(np.float32) for each in found)), np.maximum(damage, struck)


def audited(reading: Reading, flat: np.ndarray, written: np.ndarray) -> Reading:
    """The reading with its misfits, and with more doubt where it misfits."""
    misfits, damage = audit(reading, flat, written)
    reading = with_marks_weighed(with_print_weighed(reading, misfits, damage), misfits, flat)
    tones, saturations = tones_in(flat)
    return replace(reading, misfits=misfits, tones=tones, saturations=saturations)
