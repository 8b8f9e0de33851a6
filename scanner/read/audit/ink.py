"""A flat grid as the audit sees it, at half the size: the tone of its paper, and the strokes of its print."""

from typing import NamedTuple

import numpy as np

from scanner.nets import quantile
from scanner.read import flatten

PITCH = flatten.PITCH // 2  # pixels a cell
EDGE = round(flatten.MARGIN * PITCH)  # pixels around the grid
WIDEST_STROKE = 3  # pixels to each side of its middle
LEAST_INK = 0.02  # the depth of a stroke that is more than grain
SPREADS = 4.0  # times the usual difference between two places of a kind: a misfit of 1 is never less
FAINT_COLOUR = 0.5  # of the print's strongest: a colour in which it is fainter is passed over


class Ink(NamedTuple):
    """Pictures in which print is positive, whether it is dark or light."""

    tone: np.ndarray
    strokes: np.ndarray  # what is narrow and has the print's colour: no shadow, tint or coloured pen


def spread(picture: np.ndarray, reach: int, combine: np.ufunc = np.maximum) -> np.ndarray:
    """Each pixel combined with those up to `reach` away, down and across."""
    for _ in range(2):
        combined = picture.copy(order="K")
        for step in range(1, reach + 1):
            combine(combined[..., step:], picture[..., :-step], out=combined[..., step:])
            combine(combined[..., :-step], picture[..., step:], out=combined[..., :-step])
        picture = combined.swapaxes(-1, -2)
    return picture


def tiles(picture: np.ndarray) -> np.ndarray:
    """(..., rows, cols, PITCH, PITCH): a view of the grid's cells."""
    grid = picture[..., EDGE:-EDGE, EDGE:-EDGE]
    rows, cols = (side // PITCH for side in grid.shape[-2:])
    return grid.reshape(*grid.shape[:-2], rows, PITCH, cols, PITCH).swapaxes(-3, -2)


def ranked(values: np.ndarray, share: float = 0.5) -> np.ndarray:
    """Along the last axis, the value with `share` of the others below it."""
    return np.sort(values, axis=-1)[..., round(share * (values.shape[-1] - 1))]


def typical(values: np.ndarray, otherwise: float = 0.0) -> tuple[float, float]:
    """The median, and the median distance from it."""
    if not values.size:
        return otherwise, 0.0
    middle = quantile(values, 0.5)
    return middle, quantile(np.abs(values - middle), 0.5)


def over_cells(cells: np.ndarray, reach: int) -> np.ndarray:
    """A picture that is true on these cells and `reach` pixels around."""
    return spread(np.pad(cells.repeat(PITCH, axis=0).repeat(PITCH, axis=1), EDGE), reach)


def ink_in(flat: np.ndarray, printed: np.ndarray) -> Ink:
    """`printed` says which cells hold a number on bare paper. They show the colour of the print."""
    half = flat[:3, ::2] + flat[:3, 1::2]
    half = (half[..., ::2] + half[..., 1::2]) / 4
    examples = tiles(half)[:, printed, 3:-3, 3:-3] if printed.any() else tiles(half)
    pixels = examples.reshape(3, -1, examples.shape[-1] ** 2)[:, :40]
    pixels = (pixels - ranked(pixels)[..., None]).reshape(3, -1)
    strength = np.abs(pixels).sum(axis=0)
    colour = pixels[:, strength >= quantile(strength, 0.97)].mean(axis=1)
    used = np.abs(colour) >= FAINT_COLOUR * np.abs(colour).max()
    planes = half[used] * (np.abs(colour).max() / (colour[used] + 1e-9))[:, None, None].astype(np.float32)
    strokes = planes - spread(spread(planes, WIDEST_STROKE, np.minimum), WIDEST_STROKE)
    return Ink(half.mean(axis=0) * np.sign(colour.sum()), strokes.min(axis=0))
