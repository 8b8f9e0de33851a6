"""What the rest of a grid says of a cell, which the network cannot know from that cell alone."""

from dataclasses import replace

import cv2
import numpy as np

from scanner.model.reading import Kind, Mark
from scanner.nets import quantile
from scanner.read.cells import Cells

INSET = 9  # pixels of a patch on each side that hold the cell's lines
SURE = 0.97  # probability of the numbers that set the standard
FEWEST_NUMBERS = 3
PRINT_DARK = 0.75  # of the darkest ink of a typical number
TOO_LITTLE = 0.25  # of the area of such ink in a small number
FAINTEST_BLANK = 0.03  # probability; a cell that the network is surer about than this is left alone
BLANK_ODDS = 200.0

RIVAL = 0.002  # the probability from which another number is worth a comparison
GOOD_EXAMPLE = 0.9
MOST_COMPARED, MOST_EXAMPLES = 48, 6  # cells; examples of each number
SHIFT = 3  # pixels
NOISE = 0.01  # the unlikeness of two prints of one glyph
MOST_SWAY = 50.0  # odds

WIDEST_COVER = 5  # cells

ERASED = 0.5  # of the darkness of typical shading
ODD_MARK = 0.5  # the odds that a mark unlike the others is none


def without_specks(patches: np.ndarray, cells: Cells) -> Cells:
    """Favour blank in a doubted cell that has too little ink as dark as the print: pencil, dust or show-through."""
    sure = cells.kinds[:, Kind.NUMBER] * cells.numbers.max(axis=1) > SURE
    if sure.sum() < FEWEST_NUMBERS:
        return cells
    inner = patches[:, INSET:-INSET, INSET:-INSET]
    dark = (inner > PRINT_DARK * quantile(inner[sure].max(axis=(1, 2)), 0.25)).sum(axis=(1, 2))
    bare = (dark < TOO_LITTLE * quantile(dark[sure], 0.25)) & (cells.kinds[:, Kind.BLANK] > FAINTEST_BLANK)
    kinds = cells.kinds.copy()
    kinds[np.ix_(bare, [Kind.NUMBER, Kind.SYMBOL])] /= BLANK_ODDS
    return replace(cells, kinds=kinds / kinds.sum(axis=1, keepdims=True))


def _unlikeness(patch: np.ndarray, others: np.ndarray) -> float:
    """One minus the best correlation of a cell's middle with any of the others, a little shifted."""
    middle = np.ascontiguousarray(patch[INSET:-INSET, INSET:-INSET])
    edge = INSET - SHIFT
    matches = (
        cv2.matchTemplate(other[edge:-edge, edge:-edge], middle, cv2.TM_CCOEFF_NORMED) for other in others
    )
    return 1 + NOISE - max(float(match.max()) for match in matches)


def with_lookalikes(patches: np.ndarray, cells: Cells) -> Cells:
    """Move each doubted number towards the rival that it looks like elsewhere in the grid.

    Two numbers are compared only where the grid has good examples of both, so a glyph that is misread
    everywhere cannot vouch for itself.
    """
    plain = (cells.kinds.argmax(axis=1) == Kind.NUMBER) & (cells.marks.argmax(axis=1) == Mark.NONE)
    best, certainty, numbers = cells.numbers.argmax(axis=1), cells.numbers.max(axis=1), cells.numbers.copy()
    surest_first = np.argsort(-certainty)
    examples = surest_first[(plain & (certainty > GOOD_EXAMPLE))[surest_first]]
    for cell in surest_first[(plain & (certainty < 1 - RIVAL))[surest_first]][-MOST_COMPARED:]:
        unlike = {
            number: _unlikeness(patches[cell], patches[others])
            for number in np.flatnonzero(numbers[cell] > RIVAL)
            if len(others := examples[(best[examples] == number) & (examples != cell)][:MOST_EXAMPLES])
        }
        for number, distance in unlike.items() if best[cell] in unlike else ():
            numbers[cell, number] *= np.clip((unlike[best[cell]] / distance) ** 3, 1 / MOST_SWAY, MOST_SWAY)
    return replace(cells, numbers=numbers / numbers.sum(axis=1, keepdims=True))


def covered(cells: Cells, shape: tuple[int, int]) -> np.ndarray:
    """Which cells lie under a blot or a finger. Unlike shading, those hide the edges between them too."""
    return np.asarray(
        (cells.kinds.argmax(axis=1) == Kind.HIDDEN) & (cells.marks.argmax(axis=1) == Mark.NONE)
    ).reshape(shape)


def with_covered(cells: Cells, shape: tuple[int, int]) -> Cells:
    """Take a blank between covered cells for covered: the middle of a broad finger looks like shaded paper."""
    rim = covered(cells, shape).astype(np.uint8)
    spans = [
        cv2.morphologyEx(np.pad(rim, WIDEST_COVER), cv2.MORPH_CLOSE, np.ones(size, np.uint8))
        for size in ((1, WIDEST_COVER), (WIDEST_COVER, 1))
    ]
    between = np.maximum(*spans)[WIDEST_COVER:-WIDEST_COVER, WIDEST_COVER:-WIDEST_COVER].ravel() > 0
    inner = (between & (cells.kinds.argmax(axis=1) == Kind.BLANK))[:, None]
    return replace(cells, kinds=np.where(inner, np.eye(len(Kind))[Kind.HIDDEN], cells.kinds))


def with_one_hand(patches: np.ndarray, cells: Cells) -> Cells:
    """Doubt marks unlike the user's others: shading far paler than the rest is erased, and a lone dot is dust."""
    marks, seen = cells.marks.copy(), cells.marks.argmax(axis=1)
    shaded, kept = np.flatnonzero(seen == Mark.SHADED), np.flatnonzero(seen == Mark.KEPT)
    if len(shaded) >= FEWEST_NUMBERS:
        inner = patches[shaded, INSET:-INSET, INSET:-INSET]
        darkness = np.sort(inner.reshape(len(shaded), -1), axis=1)[:, inner[0].size * 7 // 10]
        marks[shaded[darkness < ERASED * quantile(darkness, 0.5)], Mark.NONE] += ODD_MARK
    if len(kept) < len(shaded) / 2:
        marks[kept, Mark.NONE] += ODD_MARK
    return replace(cells, marks=marks / marks.sum(axis=1, keepdims=True))
