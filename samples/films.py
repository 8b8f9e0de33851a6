"""Simulated films from a hand-held phone: it comes in on a page, shakes, hunts for focus, and catches a lamp."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from samples import camera, puzzles
from samples.page import Scene, page_without_a_grid, print_page
from samples.settings import random_setting
from samples.sheet import Sheet, of_puzzle
from samples.style import Style
from solver import Puzzle

SIZE = (1080, 1440)  # pixels, upright
SIZES = {"heyawake": ((8, 8), (10, 10), (10, 10), (12, 12)), "hitori": ((8, 8), (9, 9), (10, 10), (12, 12))}
EXPOSURE = 1 / 30  # seconds
SWAY = (0.15, 0.4, 1.1, 7.0)  # hertz, from the arm's drift to the fingers' tremor
SWAY_SHARES = np.array([1.0, 0.4, 0.12, 0.012])


@dataclass(frozen=True)
class Handling:
    """Lengths are shares of the frame's width, unless they are said to be cells."""

    span: float = 0.72  # of the grids
    arrival: float = 1.0  # seconds in which the phone comes in from the side
    shake: float = 0.025
    defocus: float = 0.09  # cells of blur, at the worst of each hunt for focus
    glare: float = (
        0.1  # the radius within which a lamp's reflection leaves nothing to see; it crosses the grids
    )
    glare_period: float = 7.0  # seconds
    light: float = 0.75  # of white paper
    offset: tuple[float, float] = (0.0, 0.0)  # of the grids from the middle


STILL = Handling(arrival=0, shake=0, defocus=0, glare=0)


class Film:
    """A printed page under a moving camera. Any moment of it can be asked for, and is always the same."""

    def __init__(self, page: Scene, handling: Handling, seed: int, size: tuple[int, int] = SIZE) -> None:
        rng = np.random.default_rng([seed, 3])
        self._handling, self._seed, self._size = handling, seed, size
        pose = camera.random_pose(0.35, rng)
        pose = replace(pose, roll=(pose.roll + np.pi / 4) % (np.pi / 2) - np.pi / 4)
        self._scene = camera.pose_page(page, pose, 1, 0.5 * max(page.pixels.shape), rng)
        points = np.concatenate([grid.crossings.reshape(-1, 2) for grid in self._scene.grids])
        self._middle = (points.min(axis=0) + points.max(axis=0)) / 2
        self._zoom = handling.span * (size / np.ptp(points, axis=0)).min()
        self._cell = self._zoom * float(np.diff(page.grids[0].crossings[0, :2, 0])[0])
        self._phases, self._speeds = rng.uniform(0, 2 * np.pi, (8, 4)), rng.uniform(0.7, 1.4, (8, 4))

    def _placing(self, seconds: float) -> np.ndarray:
        """The (2, 3) matrix from the scene to the frame."""
        handling, width = self._handling, self._size[0]
        waves = np.sin(2 * np.pi * seconds * self._speeds * SWAY + self._phases)
        x, y, turn, nearer = handling.shake * waves[:4] @ SWAY_SHARES
        away = max(1 - seconds / handling.arrival, 0) ** 2 if handling.arrival else 0
        zoom = self._zoom * (1 + nearer) * (1 - 0.4 * away)
        linear = zoom * np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
        middle = np.divide(self._size, 2) + width * (np.array([x + 0.6 * away, y]) + handling.offset)
        return np.column_stack([linear, middle - linear @ self._middle])

    def _glare(self, seconds: float) -> np.ndarray:
        """The levels that the reflection adds."""
        handling, (width, height) = self._handling, self._size
        angle = 2 * np.pi * seconds / handling.glare_period * self._speeds[5, 0] + self._phases[5, 0]
        x, y = np.meshgrid(*((np.arange(0, side, 8) - side / 2) / width for side in self._size))
        distance = np.hypot(x - 0.3 * handling.span * np.cos(angle), y - 0.3 * handling.span * np.sin(angle))
        levels = 255 * 2 ** (1 - (distance / handling.glare) ** 2)
        return np.asarray(cv2.resize(levels.clip(0, 255).astype(np.uint8), (width, height)))

    def frame(self, seconds: float) -> Scene:
        """The picture at this moment, and where its grids lie."""
        handling, placing = self._handling, self._placing(seconds)
        rng = np.random.default_rng([self._seed, round(1000 * seconds)])
        pixels = cv2.warpAffine(self._scene.pixels, placing, self._size, borderMode=cv2.BORDER_REPLICATE)
        pixels = cv2.convertScaleAbs(pixels, alpha=handling.light)
        if handling.glare:
            pixels = cv2.add(pixels, cv2.cvtColor(self._glare(seconds), cv2.COLOR_GRAY2RGB))
        grids = (
            replace(grid, crossings=grid.crossings @ placing[:, :2].T + placing[:, 2])
            for grid in self._scene.grids
        )
        trail = (self._placing(seconds + EXPOSURE) - placing) @ (*self._middle, 1)
        hunting = max(np.sin(2 * seconds * self._speeds[4, 0] + self._phases[4, 0]), 0) ** 2
        focus = self._cell * (0.012 + handling.defocus * hunting)
        scene = camera.blur(Scene(pixels, tuple(grids)), focus, float(np.hypot(*trail)), rng)
        return camera.record(scene, 0.008, 85, rng)

    def photo(self) -> Scene:
        """The page as the same camera would take it from a tripod, in focus and with no glare."""
        still = copy(self)
        still._handling = replace(self._handling, arrival=0, shake=0, defocus=0, glare=0)
        return still.frame(0)

    def write(self, path: Path, moments: Iterable[float], repeats: int = 1) -> None:
        """Write a Motion-JPEG file, which Chromium can play as its camera, at 30 frames a second."""
        with path.open("wb") as file:
            for seconds in moments:
                file.write(cv2.imencode(".jpg", self.frame(seconds).pixels[..., ::-1])[1].tobytes() * repeats)


def film_of(
    shown: list[Puzzle] | list[Sheet],
    handling: Handling,
    seed: int = 0,
    style: Style | None = None,
    size: tuple[int, int] = SIZE,
) -> Film:
    """These puzzles or other grids on one page, or with none a page of text."""
    rng, style = np.random.default_rng(seed), style or Style()
    sheets = [of_puzzle(each) if isinstance(each, Puzzle) else each for each in shown]
    if not sheets:
        return Film(page_without_a_grid((10, 10), style, 70, rng), handling, seed, size)
    pitch = round(handling.span * min(size) / max(sheets[0].shape) / min(len(sheets), 2))
    return Film(print_page(sheets, style, max(pitch, 30), rng), handling, seed, size)


def random_film(seed: int) -> tuple[Film, Puzzle]:
    """Either genre, in any printed style and a font that training never saw."""
    rng = np.random.default_rng([seed, 4])
    genre = str(rng.choice(list(SIZES)))
    make = puzzles.heyawake if genre == "heyawake" else puzzles.hitori
    puzzle = make(*SIZES[genre][rng.integers(len(SIZES[genre]))], seed)
    while (style := random_setting(of_puzzle(puzzle), True, 70, rng).style).look != "print":
        pass
    handling = Handling(
        span=rng.uniform(0.6, 0.8),
        shake=rng.uniform(0.01, 0.035),
        defocus=rng.uniform(0.04, 0.12),
        glare=rng.uniform(0.04, 0.12),
        light=rng.uniform(0.5, 0.85),
    )
    return film_of([puzzle], handling, seed, style), puzzle
