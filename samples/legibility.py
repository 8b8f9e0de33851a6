"""Says how much of each printed number is left in a picture, by comparing the two. No network has a part in it."""

import cv2
import numpy as np

from samples.page import Printed
from samples.sheet import Cell

PLAY = 2  # printed pixels by which a number may lie aside, as cells on a bent page are not quite straight
SOFTNESS = 0.035  # of a number's height: the blur that both are given
#: The correlation with the number as printed, under which nothing of it counts as left, and over which all does.
LOST, PLAIN = 0.3, 0.7
SMALLEST = (3.5, 6.5)  # the same, for its height in the picture's pixels


def _straightened(pixels: np.ndarray, grid: Printed) -> np.ndarray:
    """The grid as it was printed, with half a cell around it."""
    ring = np.pad(grid.crossings, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd").astype(np.float32)
    places = cv2.resize(ring, None, fx=grid.pitch, fy=grid.pitch)[
        grid.pitch : -grid.pitch, grid.pitch : -grid.pitch
    ]
    return cv2.remap(pixels, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def legibility(pixels: np.ndarray, grid: Printed) -> dict[Cell, float]:
    """For each cell with a text, from 0 where it cannot be made out to 1 where it can."""
    if not grid.glyphs:
        return {}
    tallest = max(len(glyph.face) for glyph in grid.glyphs.values())
    blur = SOFTNESS * tallest
    planes = cv2.split(cv2.GaussianBlur(_straightened(pixels, grid), (0, 0), blur).astype(np.float32))
    zoom = np.linalg.norm(np.diff(grid.crossings, axis=0), axis=2) / grid.pitch
    found = {}
    for cell, glyph in grid.glyphs.items():
        face = cv2.GaussianBlur(np.pad(glyph.face, 1), (0, 0), blur, borderType=cv2.BORDER_CONSTANT)
        y, x = (max(at + grid.pitch // 2 - 1 - PLAY, 0) for at in (glyph.y, glyph.x))
        box = slice(y, y + face.shape[0] + 2 * PLAY), slice(x, x + face.shape[1] + 2 * PLAY)
        likeness = 0.0
        for plane in planes:  # A coloured pen is faint in one of them.
            if likeness < PLAIN:
                likeness = max(
                    likeness, np.abs(cv2.matchTemplate(plane[box], face, cv2.TM_CCOEFF_NORMED)).max()
                )
        size = np.interp(tallest * zoom[cell], SMALLEST, (0, 1))
        found[cell] = float(min(np.interp(likeness, (LOST, PLAIN), (0, 1)), size)) * (cell not in grid.hidden)
    return found
