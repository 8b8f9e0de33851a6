"""The leaf itself: its other side showing through, and its grain."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from samples import fonts
from samples.furniture import prose
from samples.paint import Layer, clouds
from samples.style import Style

SCANS = Path("/usr/share/mypaint/backgrounds/mrmamurk")  # MrMamurk's, CC0, from Debian's mypaint-data-extras


@cache
def real_papers() -> tuple[str, ...]:
    """The files of the scans of real paper that are installed."""
    return tuple(map(str, sorted(SCANS.glob("*.png"))))


@cache
def _grain(file: str) -> Layer:
    """A scan's brightness about its mean, with a spread of 1. It tiles."""
    level = np.asarray(cv2.imread(file, cv2.IMREAD_GRAYSCALE), np.float32)
    return np.asarray((level - level.mean()) / level.std(), np.float32)


def add_grain(page: Layer, pitch: int, real_paper: str, rng: np.random.Generator) -> None:
    height, width = page.shape[1:]
    if real_paper:
        zoom = rng.uniform(0.5, 2)
        move = np.array([[zoom, 0, rng.uniform(0, 500)], [0, zoom, rng.uniform(0, 500)]])
        grain = cv2.warpAffine(_grain(real_paper), move, (width, height), borderMode=cv2.BORDER_WRAP)
        page *= 1 + (grain - 1).clip(-4, 1) * np.float32(rng.uniform(0.005, 0.045))
    elif rng.random() < 0.3:
        page *= 1 + clouds((height, width), (pitch / 14, pitch / 14), rng) * np.float32(rng.uniform(0, 0.03))


def show_through(page: Layer, style: Style, pitch: int, rng: np.random.Generator) -> None:
    """The other side of the leaf, seen faintly and mirrored."""
    if rng.random() < 0.65:
        cells = rng.uniform(-5, 5, 2) * rng.choice([0.3, 1, 1], 2)
        # Where its lines carry on from those of the front, it is easily taken for more of the grid.
        cells = np.where(rng.random(2) < 0.4, cells.round(), cells)
        back, strength = page[1].copy(), rng.uniform(0.04, 0.18)
        if rng.random() < 0.25:  # headlines, through thin newsprint
            size, strength = rng.uniform(0.3, 1.1) * pitch, rng.uniform(0.08, 0.3)
            back[:] = 1
            for y in np.arange(0, len(back), 2 * size):
                line = fonts.lettering(prose(int(back.shape[1] / size / 3), rng), style.font, size, weight=2)
                part = back[int(y) : int(y) + len(line), : line.shape[1]]
                part -= line[: part.shape[0], : part.shape[1]]
        back = np.roll(back[:, ::-1], (cells * pitch).astype(int), axis=(0, 1))
        page *= cv2.GaussianBlur(back, (0, 0), rng.uniform(0.006, 0.04) * pitch) * np.float32(
            strength
        ) + np.float32(1 - strength)
