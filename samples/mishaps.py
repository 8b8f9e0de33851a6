"""What may befall a printed grid beside its owner's marks: streaks, fading, shadows, stains and stamps."""

import cv2
import numpy as np

from samples import colours, fonts
from samples.colours import grey
from samples.paint import Layer, clouds, ring, stain, stamp, strokes
from samples.pens import PENS, random_pen
from samples.press import Place
from samples.sheet import Sheet
from samples.style import Style
from solver import Edge

ON_THE_LINE = 0.12  # cells between a streak and an edge that it hides


def befall(page: Layer, sheet: Sheet, style: Style, place: Place, rng: np.random.Generator) -> set[Edge]:
    """Draw the sheet's mishap, and return the edges that it hides."""
    y, x = (place.y, place.x) + rng.uniform(0, sheet.shape) * place.pitch
    if sheet.mishap == "streak":
        if rng.random() < 0.6:
            return _streak(page, sheet.shape, style, place, rng)
        turned = _streak(
            page.swapaxes(1, 2), sheet.shape[::-1], style, Place(place.y, place.x, place.pitch), rng
        )
        return {(c, r, c2, r2) for r, c, r2, c2 in turned}
    if sheet.mishap:
        _DRAWN[sheet.mishap](page, style, x, y, place.pitch, rng)
    return set()


def _from_line(page: Layer, x: float, y: float, angle: float) -> Layer:
    """How far each pixel is from the line through (x, y) that leans `angle` from the upright."""
    down, across = (np.arange(side, dtype=np.float32) for side in page.shape[1:])
    return np.asarray(
        np.abs(np.add.outer((y - down) * np.sin(angle), (across - x) * np.cos(angle))), np.float32
    )


def _streak(
    page: Layer, shape: tuple[int, int], style: Style, place: Place, rng: np.random.Generator
) -> set[Edge]:
    """A sheet feeder's line from the top of the page to the bottom: dark, or sometimes white."""
    col, lean = rng.uniform(0.2, shape[1] - 0.2), rng.normal(0, rng.choice([0.001, 0.02]))
    col = np.clip(round(col), 1, shape[1] - 1) + rng.normal(0, 0.04) if rng.random() < 0.25 else col
    width = rng.uniform(0.015, 0.09) * place.pitch
    away = _from_line(page, place.x + col * place.pitch, place.y, lean)
    colour = style.paper if rng.random() < 0.15 else grey(rng.uniform(0, 0.5))
    stamp(page, np.clip(0.5 + width / 2 - away, 0, min(width, 1)), 0, 0, colour)
    passes = col + np.tan(lean) * (np.arange(shape[0]) + 0.5)
    near = [(r, round(at)) for r, at in enumerate(passes) if abs(at - round(at)) < ON_THE_LINE]
    return {(r, c - 1, r, c) for r, c in near if 0 < c < shape[1]}


def _stray_line(page: Layer, style: Style, x: float, y: float, pitch: int, rng: np.random.Generator) -> None:
    """A slip of the pen or an arrow's shaft, across several cells and at a slant, which marks none of them."""
    pen, cells = random_pen(str(rng.choice(PENS[:3])), rng), 4
    slants = np.pi / 4 + rng.integers(4, size=2) * np.pi / 2 + rng.uniform(-0.5, 0.5, 2)
    ends = 0.5 + np.stack([np.cos(slants), np.sin(slants)], axis=1) * rng.uniform(0.3, 0.48, (2, 1))
    line = strokes(cells * pitch, [np.array([ends[0], (0.5, 0.5), ends[1]])], pen.width / cells)
    stain(page, line, x - cells / 2 * pitch, y - cells / 2 * pitch, pen.colour)


def _faded_band(page: Layer, style: Style, x: float, y: float, pitch: int, rng: np.random.Generator) -> None:
    """A worn crease, or a stripe that a printer short of toner leaves."""
    away = _from_line(page, x, y, rng.integers(2) * np.pi / 2 + rng.normal(0, 0.03))
    width = np.float32(np.exp(rng.uniform(np.log(0.06), np.log(0.9))) * pitch)
    stamp(page, np.float32(rng.uniform(0.4, 0.85)) / (1 + (away / width) ** 4), 0, 0, style.paper)


def _shadow(page: Layer, style: Style, x: float, y: float, pitch: int, rng: np.random.Generator) -> None:
    """Of a pen or a finger: about as wide as a cell, so that it can pass for shading."""
    angle = rng.uniform(0, np.pi)
    away = np.maximum(
        _from_line(page, x, y, angle) / (rng.uniform(0.3, 0.9) * pitch),
        _from_line(page, x, y, angle + np.pi / 2) / (rng.uniform(1.5, 7) * pitch),
    )
    inside = 0.5 + 0.5 * np.tanh((1 - away) / np.float32(rng.uniform(0.05, 0.5)))
    stain(page, inside, 0, 0, grey(rng.uniform(0.45, 0.8)))


def _watermark(page: Layer, style: Style, x: float, y: float, pitch: int, rng: np.random.Generator) -> None:
    """A large word, at a slant."""
    word = fonts.lettering(
        str(rng.choice(["SAMPLE", "COPY 2", "Draft"])), style.font, rng.uniform(0.7, 2) * pitch
    )
    side = max(word.shape) + 2
    word = np.pad(word, [((side - n) // 2, (side - n + 1) // 2) for n in word.shape])
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(10, 50), 1)
    colour = colours.any_hue((0, 0.6), (0.55, 0.9), rng)
    stain(
        page,
        np.asarray(cv2.warpAffine(word, turn, (side, side)), np.float32),
        x - side / 2,
        y - side / 2,
        colour,
    )


def _cup_ring(page: Layer, style: Style, x: float, y: float, pitch: int, rng: np.random.Generator) -> None:
    side = round(rng.uniform(3, 7) * pitch)
    rim = strokes(side, [0.5 + ring(0.45, 60)], rng.uniform(0.08, 0.3) * pitch / side)
    rim *= np.clip(0.7 + 0.4 * clouds(rim.shape, (pitch, pitch), rng), 0, 1)
    stain(
        page,
        rim,
        x - side / 2,
        y - side / 2,
        colours.of_hue(0.08, rng.uniform(0.4, 0.7), rng.uniform(0.4, 0.8)),
    )


_DRAWN = {
    "stray line": _stray_line,
    "faded band": _faded_band,
    "shadow": _shadow,
    "watermark": _watermark,
    "cup ring": _cup_ring,
}
