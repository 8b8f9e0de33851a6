"""A flat grid as the audit sees it, at half the size: the tone of its paper, and the strokes of its print."""

from typing import NamedTuple

import cv2
import numpy as np

from scanner.nets import quantile
from scanner.read import flatten

PITCH = flatten.PITCH // 2  # pixels a cell
EDGE = round(flatten.MARGIN * PITCH)  # pixels around the grid
WIDEST_STROKE = 3  # pixels to each side of its middle
LEAST_INK = 0.02  # the depth of a stroke that is more than grain
SPREADS = 4.0  # times the usual difference between two places of a kind: a misfit of 1 is never less
FAINT_COLOUR = 0.5  # of the print's strongest: a colour in which it is fainter is passed over
SAME_COLOUR = 0.9  # the cosine between two colours


class Ink(NamedTuple):
    """The strokes of each kind of print: what is narrow and has its colour, so no shadow, tint or coloured pen.

    They are positive, whether the print is dark or light.
    """

    colours: np.ndarray  # the flat picture's three planes
    darkness: float  # 1 where the numbers are darker than the paper, and -1 where they are lighter
    glyphs: np.ndarray
    lines: np.ndarray  # the same array, where lines and numbers have one colour


def spread(picture: np.ndarray, reach: int) -> np.ndarray:
    """The greatest of the pixels up to `reach` away, down and across."""
    square = np.ones((2 * reach + 1,) * 2, np.uint8)
    return cv2.dilate(np.ascontiguousarray(picture, np.float32), square).astype(picture.dtype, copy=False)


def summed(picture: np.ndarray, reach: int) -> np.ndarray:
    """Their sum."""
    side = 2 * reach + 1
    return np.asarray(cv2.blur(np.ascontiguousarray(picture, np.float32), (side, side)) * side**2)


def tiles(picture: np.ndarray) -> np.ndarray:
    """(..., rows, cols, PITCH, PITCH): a view of the grid's cells."""
    grid = picture[..., EDGE:-EDGE, EDGE:-EDGE]
    rows, cols = (side // PITCH for side in grid.shape[-2:])
    return grid.reshape(*grid.shape[:-2], rows, PITCH, cols, PITCH).swapaxes(-3, -2)


def ranked(values: np.ndarray, share: float = 0.5) -> np.ndarray:
    """Along the last axis, the value with `share` of the others below it."""
    return np.sort(values, axis=-1)[..., round(share * (values.shape[-1] - 1))]


def steps_across(picture: np.ndarray, share: float) -> tuple[np.ndarray, np.ndarray]:
    """By how much (..., height, width) values rise across the edge right of each cell, and the one below.

    They are taken just beside the edge, which a shadow seldom follows, and `ranked` at this share.
    """
    cells, near, along = tiles(picture), slice(2, 5), slice(2, -2)
    sides = [cells[..., near, along], cells[..., ::-1, :][..., near, along]]
    sides += [cells[..., along, near], cells[..., ::-1][..., along, near]]
    top, bottom, left, right = (ranked(side.reshape(*side.shape[:-2], -1), share) for side in sides)
    return left[..., 1:] - right[..., :-1], top[..., 1:, :] - bottom[..., :-1, :]


def typical(values: np.ndarray, otherwise: float = 0.0) -> tuple[float, float]:
    """The median, and the median distance from it."""
    if not values.size:
        return otherwise, 0.0
    middle = quantile(values, 0.5)
    return middle, quantile(np.abs(values - middle), 0.5)


def over_cells(cells: np.ndarray, reach: int) -> np.ndarray:
    """A picture that is true on these cells and `reach` pixels around."""
    return spread(np.pad(cells.repeat(PITCH, axis=0).repeat(PITCH, axis=1), EDGE), reach)


def _glyph_colour(half: np.ndarray, printed: np.ndarray) -> np.ndarray:
    examples = tiles(half)[:, printed, 3:-3, 3:-3] if printed.any() else tiles(half)
    pixels = examples.reshape(3, -1, examples.shape[-1] ** 2)[:, :40]
    pixels = (pixels - ranked(pixels)[..., None]).reshape(3, -1)
    strength = np.abs(pixels).sum(axis=0)
    return np.asarray(pixels[:, strength >= quantile(strength, 0.97)].mean(axis=1))


def _wall_colour(half: np.ndarray, right: np.ndarray, below: np.ndarray) -> np.ndarray:
    """That of a wall's middle, less that of the paper to both sides."""
    found = []
    for picture, walls in ((half, right), (half.swapaxes(1, 2), below.T)):
        y, x = EDGE + PITCH * np.add(np.argwhere(walls), (0, 1)).T
        across = picture[:, y[:, None] + PITCH // 2, x[:, None] + [-1, 0, -5, 4]]
        found.append(across @ [0.5, 0.5, -0.5, -0.5])
    return ranked(np.hstack(found)) if right.any() or below.any() else np.zeros(3)


def _strokes(half: np.ndarray, colour: np.ndarray) -> np.ndarray:
    used = np.abs(colour) >= FAINT_COLOUR * np.abs(colour).max()
    planes = half[used] * (np.abs(colour).max() / (colour[used] + 1e-9))[:, None, None].astype(np.float32)
    return np.asarray(
        np.minimum.reduce([each - spread(-spread(-each, WIDEST_STROKE), WIDEST_STROKE) for each in planes])
    )


def ink_in(flat: np.ndarray, printed: np.ndarray, right: np.ndarray, below: np.ndarray) -> Ink:
    """`printed` says which cells hold a number on bare paper, and `right` and `below` which edges are walls."""
    half = flat[:3, ::2] + flat[:3, 1::2]
    half = (half[..., ::2] + half[..., 1::2]) / 4
    glyph, wall = _glyph_colour(half, printed), _wall_colour(half, right, below)
    glyphs, depth = _strokes(half, glyph), np.linalg.norm(wall)
    alike = depth < 2 * LEAST_INK or glyph @ wall > SAME_COLOUR * depth * np.linalg.norm(glyph)
    return Ink(half, float(np.sign(glyph.sum())), glyphs, glyphs if alike else _strokes(half, wall))
