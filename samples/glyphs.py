"""Prints what stands in one cell: a number, a letter or a shape, and the badge behind it."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from samples import colours, fonts, handwriting
from samples.colours import Colour, mix
from samples.paint import Layer, ring, stamp, strokes
from samples.sheet import SHAPES
from samples.style import Style

ARROW = np.array([(0.5, 0.95), (0.5, 0.05), (0.3, 0.35), (0.5, 0.05), (0.7, 0.35)])
SHAPE_PATHS = {
    "○": 0.5 + ring(0.45),
    "●": 0.5 + ring(0.45),
    "△": np.add((0.5, 0.6), ring(0.5, 3, -np.pi / 2)),
    "□": 0.5 + ring(0.55, 4, np.pi / 4),
    "◆": 0.5 + ring(0.48, 4),
    "↑": ARROW,
    "→": 1 - ARROW[:, ::-1],
}
ROMAN = ("0", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
PIPS = ((0, 0), (2, 2), (0, 2), (2, 0), (1, 0), (1, 2), (0, 1), (2, 1))  # as on a die, in pairs


@dataclass(frozen=True, eq=False)
class Glyph:
    """A cell's text as it was printed, with its top left at the pixel (x, y)."""

    face: Layer
    x: int
    y: int
    height: float  # of its font's digits, in cells


def _numeral(number: int, style: Style, height: float) -> Layer:
    if style.numerals == "roman" and number < len(ROMAN):
        return fonts.lettering(ROMAN[number], style.font, height, 0.8)
    if style.numerals == "pips" and 0 < number < 10:
        pips = [*PIPS[: number // 2 * 2], *[(1, 1)] * (number % 2)]
        return strokes(round(1.2 * height), [(np.add(at, 0.5) + ring(0.36)) / 3 for at in pips], None)
    face = np.pad(fonts.lettering(str(number), style.font, 3 * height, weight=3), 3)
    if style.numerals == "outlined":
        face = np.asarray(cv2.morphologyEx(face, cv2.MORPH_GRADIENT, np.ones((4, 4), np.uint8)), np.float32)
    return np.asarray(cv2.resize(face, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA), np.float32)


@lru_cache(maxsize=256)
def _face(text: str, style: Style, pitch: int) -> Layer:
    height = style.digit_height * pitch
    if text[-1] in SHAPES:
        size = round(min(height * 1.15, pitch * 0.8))
        face = strokes(size, [SHAPE_PATHS[text[-1]]], None if text[-1] in "●◆" else 0.07)
        if len(text) > 1:
            number = _face(text[:-1], style, pitch)
            face = np.hstack([number, cv2.resize(face, (size // 2 + 1, number.shape[0]))], dtype=np.float32)
        return face
    if style.numerals and text.isdigit():
        return _numeral(int(text), style, height)
    if style.hinted:
        return fonts.hinted_lettering(text, style.font, height, style.stretch != 1, style.weight == 1)
    return fonts.lettering(text, style.font, height, style.stretch, style.squeeze, style.weight)


def print_sums(page: Layer, text: str, style: Style, x: float, y: float, pitch: int, colour: Colour) -> None:
    """A Kakuro's cell, whose top left is at (x, y): a small number on each side of a diagonal."""
    stamp(page, strokes(pitch, [np.array([(0, 0), (1, 1)])], 0.03), x, y, colour)
    for number, (across, down) in zip(text.split("\\"), ((0.1, 0.6), (0.55, 0.12)), strict=True):
        if number:
            face = fonts.lettering(number, style.font, 0.27 * pitch)
            stamp(page, face, x + across * pitch, y + down * pitch, colour)


def print_badge(
    page: Layer, style: Style, x: float, y: float, pitch: int, ink: Colour, radius: float, width: float
) -> Colour:
    """The style's badge or, with none, a clearing in the lines. Returns the colour of a number on it."""
    path = 0.5 + (ring(1.2 * radius, 4, np.pi / 4) if style.badge == "box" else ring(radius))
    colour = mix(style.ground, ink, {"disc": 1, "tint": 0.22}.get(style.badge, 0))
    stamp(page, strokes(pitch, [path], None), x, y, colour)
    if style.badge in ("ring", "box"):
        stamp(page, strokes(pitch, [path], width), x, y, ink)
    return colours.showing_on([colour], 0.25, lambda: style.ground if style.badge == "disc" else ink)


def print_text(
    page: Layer,
    text: str,
    style: Style,
    x: float,
    y: float,
    pitch: int,
    colour: Colour,
    rng: np.random.Generator,
) -> Glyph:
    """Print in the cell whose top left is at (x, y)."""
    if style.writer and text.isdigit():
        height = style.digit_height * pitch * rng.uniform(0.9, 1.1)
        face = handwriting.write(text, style.writer, height, max(style.wall / 2, 0.03) * pitch, rng)
        shift = rng.normal(0, 0.05, 2)
    else:
        face, shift = _face(text, style, pitch), np.array(style.shift) * (0.3 if style.badge else 1)
    widest = round((style.widest - style.corner) * pitch)
    if face.shape[1] > widest:
        tall = face.shape[0] if style.squeeze % 2 else max(1, round(face.shape[0] * widest / face.shape[1]))
        face = np.asarray(cv2.resize(face, (widest, tall), interpolation=cv2.INTER_AREA), np.float32)
    room = (pitch - np.array(face.shape[::-1])) / 2
    if style.corner:
        step = (room - style.corner * pitch) * (2 * np.array(style.towards) - 1)
    else:
        step = np.clip(shift * pitch, -abs(room), abs(room))
    left, top = np.round(np.array([x, y]) + room + step).astype(int).tolist()
    stamp(page, face, left, top, colour)
    return Glyph(face, left, top, style.digit_height)
