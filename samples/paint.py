"""Putting ink on paper. A page is reflectance, from 0 (black) to 1 (bare paper)."""

import cv2
import numpy as np
from numpy.typing import NDArray

Layer = NDArray[np.float32]
SUBPIXEL_BITS = 3


def coverage_of(drawn: np.ndarray) -> Layer:
    """An 8-bit drawing as coverage from 0 to 1."""
    return np.asarray(drawn / np.float32(255), np.float32)


def stamp(
    page: Layer, coverage: Layer, x: float, y: float, tone: float | Layer, opaque: bool = False
) -> None:
    """Lay `coverage` with its top left at (x, y). Ink only darkens; an `opaque` thing covers what is there."""
    left, top = round(x), round(y)
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + coverage.shape[1], page.shape[1]), min(top + coverage.shape[0], page.shape[0])
    if x0 >= x1 or y0 >= y1:
        return
    window = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
    under = page[y0:y1, x0:x1]
    step = (tone[window] if isinstance(tone, np.ndarray) else float(tone)) - under
    under += coverage[window] * (step if opaque else np.minimum(step, 0))


def band(length: int, start: float, end: float) -> Layer:
    """How much of each of `length` pixels lies between two positions."""
    pixel = np.arange(length, dtype=np.float32)
    return np.asarray(
        (np.minimum(pixel + 1, float(end)) - np.maximum(pixel, float(start))).clip(0, 1), np.float32
    )


def fill(page: Layer, box: tuple[float, float, float, float], tone: float, opaque: bool = False) -> None:
    """Fill the rectangle (x0, y0, x1, y1), whose sides need not fall on whole pixels."""
    x0, y0, x1, y1 = box
    left, top = int(np.floor(x0)), int(np.floor(y0))
    across = band(max(0, int(x1) - left + 1), x0 - left, x1 - left)
    down = band(max(0, int(y1) - top + 1), y0 - top, y1 - top)
    stamp(page, down[:, None] * across, left, top, tone, opaque)


def outline(page: Layer, box: tuple[float, float, float, float], width: float, tone: float) -> None:
    """Draw the four sides of a rectangle, centred on it."""
    x0, y0, x1, y1 = box
    half = width / 2
    for y in (y0, y1):
        fill(page, (x0 - half, y - half, x1 + half, y + half), tone)
    for x in (x0, x1):
        fill(page, (x - half, y0 - half, x + half, y1 + half), tone)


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
