"""Putting ink on paper. A page is (3, height, width): the share of red, green and blue that it gives back."""

import cv2
import numpy as np
from numpy.typing import NDArray

from samples.colours import Colour

Layer = NDArray[np.float32]
SUBPIXEL_BITS = 3


def coverage_of(drawn: np.ndarray) -> Layer:
    """An 8-bit drawing as coverage from 0 to 1."""
    return np.asarray(drawn / np.float32(255), np.float32)


def blank_page(height: int, width: int, paper: Colour) -> Layer:
    page = np.empty((3, height, width), np.float32)
    page[:] = _planes(paper)
    return page


def pixels_of(page: Layer) -> np.ndarray:
    """A page as (height, width, 3) 8-bit RGB."""
    return np.asarray(cv2.merge([cv2.convertScaleAbs(plane, alpha=255) for plane in page]))


def _planes(colour: Colour) -> Layer:
    return np.array(colour, np.float32)[:, None, None]


def _overlap(page: Layer, coverage: Layer, x: float, y: float) -> tuple[Layer, Layer]:
    """The part of the page under `coverage`, when its top left is at (x, y), and the part of that on the page."""
    left, top = round(x), round(y)
    under = page[
        :, max(top, 0) : max(top + coverage.shape[0], 0), max(left, 0) : max(left + coverage.shape[1], 0)
    ]
    return under, coverage[max(-top, 0) :, max(-left, 0) :][: under.shape[1], : under.shape[2]]


def stamp(page: Layer, coverage: Layer, x: float, y: float, colour: Colour) -> None:
    """Cover what is there, with the top left of `coverage` at (x, y)."""
    under, part = _overlap(page, coverage, x, y)
    under += part * (_planes(colour) - under)


def stain(page: Layer, coverage: Layer, x: float, y: float, colour: Colour, waxy: bool = False) -> None:
    """Write over the print without hiding it. Ink darkens the print too; a `waxy` pencil does not take on it."""
    under, part = _overlap(page, coverage, x, y)
    film = 1 + part * (_planes(colour) - 1)
    under[:] = np.minimum(under, film) if waxy else under * film


def band(length: int, start: float, end: float) -> Layer:
    """How much of each of `length` pixels lies between two positions."""
    pixel = np.arange(length, dtype=np.float32)
    return np.asarray(
        (np.minimum(pixel + 1, float(end)) - np.maximum(pixel, float(start))).clip(0, 1), np.float32
    )


def fill(page: Layer, box: tuple[float, float, float, float], colour: Colour) -> None:
    """Fill the rectangle (x0, y0, x1, y1), whose sides need not fall on whole pixels."""
    x0, y0, x1, y1 = box
    left, top = int(np.floor(x0)), int(np.floor(y0))
    across = band(max(0, int(x1) - left + 1), x0 - left, x1 - left)
    down = band(max(0, int(y1) - top + 1), y0 - top, y1 - top)
    stamp(page, down[:, None] * across, left, top, colour)


def outline(page: Layer, box: tuple[float, float, float, float], width: float, colour: Colour) -> None:
    """Draw the four sides of a rectangle, centred on it."""
    x0, y0, x1, y1 = box
    half = width / 2
    for y in (y0, y1):
        fill(page, (x0 - half, y - half, x1 + half, y + half), colour)
    for x in (x0, x1):
        fill(page, (x - half, y0 - half, x + half, y1 + half), colour)


def strokes(size: int, paths: list[np.ndarray], width: float | None) -> Layer:
    """A square layer holding paths of (x, y) in units of its side, `width` sides wide, or filled for None."""
    canvas = np.zeros((2 * size, 2 * size), np.uint8)
    points = [np.round(path * (2 * size << SUBPIXEL_BITS)).astype(np.int32) for path in paths]
    if width is None:
        cv2.fillPoly(canvas, points, 255, shift=SUBPIXEL_BITS)
    else:
        cv2.polylines(canvas, points, False, 255, max(1, round(2 * size * width)), shift=SUBPIXEL_BITS)
    return coverage_of(cv2.resize(canvas, (size, size), interpolation=cv2.INTER_AREA))


def ring(radius: float | np.ndarray, corners: int = 24, start: float = 0.0, turns: float = 1.0) -> np.ndarray:
    """`corners + 1` points around the origin."""
    angle = start + np.linspace(0, 2 * np.pi * turns, corners + 1)
    return np.stack([np.cos(angle) * radius, np.sin(angle) * radius], axis=1)


def clouds(shape: tuple[int, ...], grain: tuple[float, float], rng: np.random.Generator) -> Layer:
    """Smooth noise of about unit spread, whose features are `grain` (x, y) pixels across."""
    coarse = rng.standard_normal((int(shape[0] / grain[1]) + 2, int(shape[1] / grain[0]) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_LINEAR), np.float32)
