"""Prints one grid on a page: its tints, lines, walls, numbers and symbols."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from samples import fonts
from samples.paint import Layer, band, fill, outline, ring, stamp, strokes
from samples.sheet import SHAPES, Cell, Sheet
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


@dataclass(frozen=True)
class Place:
    """Where a grid lies on its page: the top left crossing and a cell's side, in pixels."""

    x: float
    y: float
    pitch: int

    def box(self, cell: Cell, inset: float = 0.0) -> tuple[float, float, float, float]:
        """A cell as (x0, y0, x1, y1), shrunk by `inset` cells on each side."""
        x, y, gap = self.x + cell[1] * self.pitch, self.y + cell[0] * self.pitch, inset * self.pitch
        return x + gap, y + gap, x + self.pitch - gap, y + self.pitch - gap

    def crossings(self, shape: tuple[int, int]) -> np.ndarray:
        """(rows + 1, cols + 1, 2) positions, with whole numbers at the centres of pixels."""
        steps = np.stack(np.meshgrid(np.arange(shape[1] + 1), np.arange(shape[0] + 1)), axis=-1)
        return np.asarray(steps * self.pitch + (self.x - 0.5, self.y - 0.5))


def print_grid(
    page: Layer, sheet: Sheet, style: Style, place: Place, rng: np.random.Generator
) -> dict[Cell, Cell]:
    """Print `sheet`, and return the pixel (row, col) at the middle of each cell's text."""
    rows, cols = sheet.shape
    whole = (place.x, place.y, place.x + cols * place.pitch, place.y + rows * place.pitch)
    fill(page, whole, style.tint)
    tint = style.tint * rng.uniform(0.72, 0.9)
    for cell in sheet.tints:
        fill(page, place.box(cell), tint)
    solid = {cell for cell, mark in sheet.marks.items() if mark == "solid"}
    tone = rng.uniform(0.35, 0.52) if style.solid == "grey" else rng.uniform(0.03, 0.3)
    inset = rng.choice([0, 0, rng.uniform(0.02, 0.1)])
    for cell in solid:
        fill(page, place.box(cell, inset), tone)
    if style.tiles:
        _tiles(page, sheet, style, place, rng)
    else:
        _lines(page, sheet.rooms, style, place)
        _lines(page.T, sheet.rooms.T, style, Place(place.y, place.x, place.pitch))
    if style.frame:
        out = rng.choice([0, max(0, style.frame - style.thin) / 2]) * place.pitch
        box = whole[0] - out, whole[1] - out, whole[2] + out, whole[3] + out
        outline(page, box, style.frame * place.pitch, style.ink)
    return {
        cell: _text(page, text, style, place, cell, cell in solid)
        for cell, text in sheet.texts.items()
        if cell not in solid or style.solid != "opaque"
    }


def _lines(page: Layer, rooms: np.ndarray, style: Style, place: Place) -> None:
    """The horizontal thin lines and walls."""
    rows, cols = rooms.shape
    width, half = page.shape[1], style.wall * place.pitch / 2
    thin = band(width, place.x, place.x + cols * place.pitch)
    if style.dash:
        thin *= (np.arange(width) - place.x) / (place.pitch * style.dash) % 1 < style.dash_share
    pieces = np.stack(
        [band(width, x - half, x + place.pitch + half) for x in place.x + np.arange(cols) * place.pitch]
    )

    def rule(y: float, along: Layer, thickness: float, tone: float) -> None:
        top = int(y - thickness / 2)
        across = band(int(thickness) + 3, y - thickness / 2 - top, y + thickness / 2 - top)
        stamp(page, across[:, None] * along, 0, top, tone)

    for r in range(rows + 1):
        y = place.y + r * place.pitch
        rule(y, thin, style.thin * place.pitch, style.thin_tone * style.tint)
        if 0 < r < rows and (walls := rooms[r] != rooms[r - 1]).any():
            rule(y, pieces[walls].max(axis=0), 2 * half, style.ink)


def _tiles(page: Layer, sheet: Sheet, style: Style, place: Place, rng: np.random.Generator) -> None:
    """Cells as an app draws them: buttons with round corners, on a ground."""
    radius = rng.uniform(0, 0.16)
    far = np.abs((np.arange(place.pitch) + 0.5) / place.pitch - 0.5) - (0.5 - style.tiles / 2 - radius)
    outside = (np.hypot(*np.meshgrid(*[np.maximum(far, 0)] * 2)) - radius - 1e-3) * place.pitch
    ground = np.clip(outside, 0, 1).astype(np.float32)
    rim = ground * np.clip(1.5 + style.thin * place.pitch - outside, 0, 1).astype(np.float32)
    if style.bevel:
        rim *= np.add.outer(np.arange(place.pitch), np.arange(place.pitch)) >= place.pitch
        ground = rim
    stamp(page, np.tile(ground, sheet.shape), place.x, place.y, rng.uniform(0.6, 0.97))
    stamp(page, np.tile(rim, sheet.shape), place.x, place.y, min(style.thin_tone, 0.7))


@lru_cache(maxsize=256)
def _face(text: str, style: Style, pitch: int) -> Layer:
    height = style.digit_height * pitch
    if text[-1] in SHAPES:
        size = round(min(height * 1.15, pitch * 0.8))
        face = strokes(size, [SHAPE_PATHS[text[-1]]], None if text[-1] in "●◆" else 0.07)
        if len(text) > 1:
            number = _face(text[:-1], style, pitch)
            face = np.hstack([number, cv2.resize(face, (size // 2 + 1, number.shape[0]))], dtype=np.float32)
    elif style.hinted:
        face = fonts.hinted_lettering(text, style.font, height, style.stretch != 1, style.weight == 1)
    else:
        face = fonts.lettering(text, style.font, height, style.stretch, style.squeeze, style.weight)
    widest = round((style.widest - style.corner) * pitch)
    if face.shape[1] > widest:
        tall = face.shape[0] if style.squeeze % 2 else round(face.shape[0] * widest / face.shape[1])
        face = np.asarray(cv2.resize(face, (widest, tall), interpolation=cv2.INTER_AREA), np.float32)
    return face


def _text(page: Layer, text: str, style: Style, place: Place, cell: Cell, on_solid: bool) -> Cell:
    face = _face(text, style, place.pitch)
    x, y, _, _ = place.box(cell, style.corner)
    if not style.corner:
        room_x, room_y = (place.pitch - face.shape[1]) / 2, (place.pitch - face.shape[0]) / 2
        x += room_x + np.clip(style.shift[0] * place.pitch, -abs(room_x), abs(room_x))
        y += room_y + np.clip(style.shift[1] * place.pitch, -abs(room_y), abs(room_y))
    if on_solid and style.solid == "reversed":
        stamp(page, face, x, y, 1 - style.digit_tone / 2, opaque=True)
    else:
        stamp(page, face, x, y, 0.03 if on_solid else style.digit_tone * style.tint)
    return round(y + face.shape[0] / 2), round(x + face.shape[1] / 2)
