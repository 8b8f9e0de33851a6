"""The user's marks: the likeliest in each cell, and the cells where a doubt about it matters."""

from dataclasses import replace

import numpy as np

from scanner.model.finding import Finding
from scanner.model.reading import Mark, Reading
from solver.model import Status

SIGNS = ".o#"  # in the order of Mark
PLAUSIBLE = 0.02  # probability
#: The same, where the likeliest mark would be a mistake, as a power of ten. People make few, which the network does not
#: know, and a shadow, an erased mark or a speck can pass for one. It is the first in a grid where such marks are clear.
PLAUSIBLE_EXCUSE = {Mark.SHADED: (-2.0, -4.5), Mark.KEPT: (-3.7, -5.0)}
#: Powers of ten: the mean doubt of those marks in such a grid, and in one that is unclear.
CLEAR_MARKS = (-2.4, -1.6)
#: A count, and a share of the marks. Where so many can hardly be seen, others may not have been seen at all.
FEWEST_FAINT, MOST_FAINT = 3, 0.5


def right_marks(solution: tuple[str, ...] | None, forced: tuple[str, ...] | None) -> tuple[str, ...]:
    """Rows of the mark that all solutions bear out, or "."; no rows where there is no solution."""
    return forced or tuple(row.replace(".", "o") for row in solution or ())


def with_marks(found: Finding, reading: Reading) -> Finding:
    """The finding with the likeliest marks, and each cell with several plausible marks of which one may be a mistake.

    The solution of an uncertain finding makes a mark suspect, but clears none. Nor does any where marks are faint.
    """
    right = right_marks(found.solution, found.forced)
    odds = reading.marks[..., : Mark.SOLID].copy()
    odds[..., Mark.SHADED] += reading.marks[..., Mark.SOLID]
    rows = tuple("".join(SIGNS[mark] for mark in row) for row in odds.argmax(axis=2).tolist())
    plausible, unclear = odds > PLAUSIBLE, np.log10(np.minimum(odds, 1 - odds).clip(1e-9).mean(axis=(0, 1)))
    for r, c in np.ndindex(odds.shape[:2]) if right else ():
        if right[r][c] != "." and rows[r][c] not in (".", right[r][c]):
            mark = Mark(SIGNS.index(rows[r][c]))
            plausible[r, c] = odds[r, c] > 10 ** np.interp(unclear[mark], CLEAR_MARKS, PLAUSIBLE_EXCUSE[mark])
    marked = plausible[..., Mark.KEPT :].any(axis=2) & odds.argmax(axis=2).any()  # A bare page has none.
    faint = (marked & plausible[..., Mark.NONE]).sum() >= max(FEWEST_FAINT, MOST_FAINT * marked.sum())
    relied_on = right and found.status != Status.UNCERTAIN and not faint
    unsure = tuple(
        (r, c)
        for r, c in np.argwhere(plausible.sum(axis=2) > 1).tolist()
        if not relied_on or {SIGNS[mark] for mark in np.flatnonzero(plausible[r, c])} - {".", right[r][c]}
    )
    return replace(found, marks=rows, unsure_marks=unsure)
