"""A small flat picture of a grid, and what it tells with no network: the light, the focus and the glare."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from scanner.model.lattice import Lattice
from scanner.model.page import Page
from scanner.nets import BLACK_LEVEL, quantile
from scanner.read.flatten import pixels_for, sample

PITCH = 16  # pixels a cell
ACROSS = 3  # pixels to each side of an edge, within which its line lies
WHITE, NEARLY_WHITE = 255, 245
# Glare is paper that has gone this share of the way from its usual brightness to white, where a line has also
# faded to this share of the grid's thin lines. Paper that is wholly white could hide a number between its lines.
BRIGHTENED, FADED, BLOWN_OUT = 0.3, 0.45, 0.92
LEAST_HEADROOM = 25  # levels; paper that is nearly white everywhere is glare only where it has faded
BESIDE_GLARE = 0.7  # the share of its clarity that a cell loses beside glare
WIDE_STEP = 4  # pixels
SKETCH_STEP = 4  # pixels in one of the sketch


@dataclass(frozen=True, eq=False)
class Patch:
    """`levels` is grey, from 0 to 255, with `PITCH` pixels a cell and half a cell around."""

    levels: np.ndarray

    @classmethod
    def of(cls, page: Page, lattice: Lattice) -> "Patch":
        rgb, scaled = pixels_for(page, lattice, PITCH)
        return cls(sample(rgb[..., 1], scaled, PITCH, 0.5)[0].astype(np.float32))

    def _by_cell(self, values: np.ndarray) -> np.ndarray:
        """(rows, cols, PITCH, PITCH), of values that start where `levels` does."""
        rows, cols = (side // PITCH - 1 for side in self.levels.shape)
        inner = values[PITCH // 2 :, PITCH // 2 :][: rows * PITCH, : cols * PITCH]
        return inner.reshape(rows, PITCH, cols, PITCH).swapaxes(1, 2)

    @cached_property
    def _ranked(self) -> np.ndarray:
        cells = self._by_cell(self.levels)[..., 1::2, 1::2]
        return np.sort(cells.reshape(*cells.shape[:2], -1))

    @property
    def paper(self) -> np.ndarray:
        """(rows, cols): the brightness that most of each cell has."""
        return self._ranked[..., self._ranked.shape[2] * 2 // 3]

    @property
    def light(self) -> float:
        """The brightness of the paper, or of the print where that is lighter."""
        return quantile(self.levels[::3, ::3], 0.95)

    @property
    def sharpness(self) -> float:
        """How much of a change in brightness takes one pixel and not several, in the more blurred direction."""
        return min(
            float(
                np.sqrt(_squared_steps(levels, 1).mean() / (_squared_steps(levels, WIDE_STEP).mean() + 1e-3))
            )
            for levels in (self.levels, self.levels.T)
        )

    @cached_property
    def _lines(self) -> np.ndarray:
        """(4, rows, cols): the contrast of the line on each side of each cell."""
        level, upright = _contrasts(self.levels), _contrasts(self.levels.T).T
        return np.stack([level[:-1], level[1:], upright[:, :-1], upright[:, 1:]])

    @property
    def ruling(self) -> tuple[np.ndarray, np.ndarray]:
        """For each row, and for each column: the contrast of the lines that cross it."""
        return self._lines[2:].mean(axis=(0, 2)), self._lines[:2].mean(axis=(0, 1))

    @cached_property
    def _brightened(self) -> np.ndarray:
        """(rows, cols): how far a part of the cell, as large as a small number, has gone towards white."""
        brightest = self._ranked[..., self._ranked.shape[2] * 9 // 10]
        usual = quantile(brightest, 0.3)
        return np.asarray(((brightest - usual) / max(WHITE - usual, LEAST_HEADROOM)).clip(0, 1))

    @cached_property
    def glare(self) -> np.ndarray:
        """(rows, cols): whether light could hide what is printed in the cell."""
        faded = self._lines.min(axis=0) < FADED * quantile(self._lines, 0.35)
        bright = (self._brightened > BRIGHTENED) | (self.paper > NEARLY_WHITE)
        return np.asarray((self._brightened > BLOWN_OUT) | (bright & faded))

    @property
    def clarity(self) -> np.ndarray:
        """(rows, cols): how plainly each cell's lines show, which blur and glare both lower. Under glare it is 0."""
        left = (1 - self._brightened) * (1 - BESIDE_GLARE * beside(self.glare))
        return np.asarray((self._lines.mean(axis=0) + 1e-6) * left * ~self.glare)

    @property
    def sketch(self) -> np.ndarray:
        """(rows, cols, n, n): the print, coarsely, with the light taken out."""
        ink = 1 - (self._by_cell(self.levels) + BLACK_LEVEL) / (self.paper[..., None, None] + BLACK_LEVEL)
        blocks = ink.reshape(*ink.shape[:2], *(PITCH // SKETCH_STEP, SKETCH_STEP) * 2)
        return np.asarray(blocks.sum(axis=(3, 5)))


def beside(glare: np.ndarray) -> np.ndarray:
    """The cells under glare or next to it, where a number may be washed out, and a wall may look thin."""
    return np.asarray(cv2.dilate(glare.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0)


def _squared_steps(levels: np.ndarray, step: int) -> np.ndarray:
    return np.asarray((levels[step:, ::2] - levels[:-step, ::2]) ** 2)


def _contrasts(levels: np.ndarray) -> np.ndarray:
    """(rows + 1, cols): of the level edges, as a share of the brightness there."""
    half = PITCH // 2
    strips = levels[:, half:-half].reshape(len(levels) // PITCH, PITCH, -1, PITCH)
    profiles = strips[:, half - ACROSS : half + ACROSS, :, ACROSS:-ACROSS].mean(axis=3)
    lightest = profiles.max(axis=1)
    return np.asarray((lightest - profiles.min(axis=1)) / (lightest + BLACK_LEVEL))


def likeness(sketch: np.ndarray, other: np.ndarray) -> float:
    """From -1 to 1: the correlation of two sketches, without the lines that all cells have alike."""
    if sketch.shape != other.shape:
        return -1.0
    one, two = ((each - each.mean(axis=(0, 1))).ravel() for each in (sketch, other))
    return float(one @ two / (np.sqrt((one @ one) * (two @ two)) + 1e-9))
