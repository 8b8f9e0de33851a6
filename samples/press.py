"""Prints one grid on a page: its fills, solid cells, lines and walls, with a glyph in each cell that has one."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from samples import colours
from samples.colours import Colour, grey, mix
from samples.glyphs import Glyph, print_badge, print_sums, print_text
from samples.paint import Layer, band, clouds, coverage_of, fill, outline, ring, stamp, strokes
from samples.sheet import Cell, Sheet
from samples.style import Style

HIDING = ("opaque", "discs")  # the solid cells on which no number is printed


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
) -> dict[Cell, Glyph]:
    """Print `sheet`, and return each cell's text as it was printed."""
    rows, cols = sheet.shape
    whole = (place.x, place.y, place.x + cols * place.pitch, place.y + rows * place.pitch)
    solid = {cell for cell, mark in sheet.marks.items() if mark == "solid"}
    _grounds(page, sheet, style, place, rng)
    solid_colour = _solids(page, solid, style, place, rng)
    if style.writer:
        _lines_by_hand(page, sheet.rooms, style, place, rng)
    else:
        for walls in (False, True):
            _lines(page, sheet.rooms, style, place, walls)
            _lines(page.swapaxes(1, 2), sheet.rooms.T, style, Place(place.y, place.x, place.pitch), walls)
        if style.dots:
            _dots(page, sheet.shape, style, place)
        if style.frame:
            out = rng.choice([0, max(0, style.frame - style.thin) / 2]) * place.pitch
            box = whole[0] - out, whole[1] - out, whole[2] + out, whole[3] + out
            outline(page, box, style.frame * place.pitch, style.ink)
    on_solid = colours.showing_on([solid_colour], 0.3, lambda: style.digit_ink)
    if style.look == "app":  # Some dim the numbers that are shaded.
        dimmed = mix(solid_colour, on_solid, rng.uniform(0.3, 1))
        on_solid = dimmed if colours.contrast(dimmed, solid_colour) > 0.17 else on_solid
    glyphs, radius, rim, clears = {}, rng.uniform(0.34, 0.46), rng.uniform(0.015, 0.045), rng.random() < 0.6
    for cell, text in sheet.texts.items():
        if cell not in solid or style.solid not in HIDING:
            own = (
                style.digit_inks[_index_of(text) % len(style.digit_inks)]
                if style.digit_inks
                else style.digit_ink
            )
            colour = on_solid if cell in solid else own
            y, x = (place.y, place.x) + (cell + np.divide(sheet.on_lines.get(cell, (0, 0)), 2)) * place.pitch
            if "\\" in text:
                print_sums(page, text, style, x, y, place.pitch, colour)
                continue
            if style.badge or (cell in sheet.on_lines and clears and not style.fills):
                colour = print_badge(page, style, x, y, place.pitch, own, radius, rim)
            glyphs[cell] = print_text(page, text, style, x, y, place.pitch, colour, rng)
    return glyphs


def _dots(page: Layer, shape: tuple[int, int], style: Style, place: Place) -> None:
    dot = strokes(place.pitch, [0.5 + ring(style.dots)], None)
    dots = np.tile(dot, (shape[0] - 1, shape[1] - 1))
    stamp(page, dots, place.x + place.pitch / 2, place.y + place.pitch / 2, style.thin_ink)


def _index_of(text: str) -> int:
    return sum(map(ord, text))


def _fills(sheet: Sheet, style: Style, rng: np.random.Generator) -> np.ndarray:
    """Each cell's place in the palette. Two rooms that touch differ, so one may get the place past its end."""
    count, (r, c) = len(style.palette), np.indices(sheet.shape)
    if style.fills == "rooms":
        chosen = np.full(sheet.shape, -1)
        for room in np.unique(sheet.rooms):
            own = sheet.rooms == room
            beside = cv2.dilate(own.astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))) > 0
            chosen[own] = rng.choice(sorted(set(range(count)) - set(chosen[beside].tolist())) or [count])
        return chosen
    if style.fills == "numbers":
        return np.reshape([_index_of(sheet.texts.get(cell, "")) % count for cell in sheet.cells], sheet.shape)
    return (r + c) % 2 if style.fills == "chequer" else rng.integers(count, size=sheet.shape)


@lru_cache(maxsize=8)
def _button(pitch: int, gap: float, rounding: float) -> Layer:
    """How far each pixel of a cell lies outside its button, in pixels."""
    radius = min(rounding, 0.5 - gap / 2)
    far = np.abs((np.arange(pitch) + 0.5) / pitch - 0.5) - (0.5 - gap / 2 - radius)
    x, y = np.meshgrid(far, far)
    outside = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0) - radius
    return np.asarray(outside * pitch, np.float32)


def _cursor(page: Layer, sheet: Sheet, style: Style, place: Place, rng: np.random.Generator) -> None:
    """Bands over a row and a column. A game starts with them on the first, where they look like headers."""
    r, c = rng.integers(sheet.shape) * (rng.random() < 0.5)
    (rows, cols), bare = sheet.shape, not (style.thin or style.tiles)
    thinner, longer = rng.uniform(0, 0.25, (2, 2)) * bare * place.pitch
    (x0, y0), (x1, y1) = place.box((0, 0))[:2] - longer, place.box((rows - 1, cols - 1))[2:] + longer
    (left, top), (right, bottom) = place.box((r, c))[:2] + thinner, place.box((r, c))[2:] - thinner
    fill(page, (x0, top, x1, bottom), style.palette[1])
    fill(page, (left, y0, right, y1), style.palette[1])
    own = colours.showing_on([style.digit_ink], 0.3, lambda: colours.any_hue((0.2, 0.7), (0.3, 1), rng))
    fill(page, (left, top, right, bottom), mix(style.palette[1], own, rng.random()))


def _grounds(page: Layer, sheet: Sheet, style: Style, place: Place, rng: np.random.Generator) -> None:
    """What lies behind the numbers: one tint, a colour for each cell, or buttons."""
    rows, cols = sheet.shape
    outside = _button(place.pitch, style.tiles, style.rounding)
    face = np.clip(0.5 - outside, 0, 1) if style.tiles else np.ones_like(outside)
    if style.fills == "cursor":
        stamp(page, np.tile(face, sheet.shape), place.x, place.y, style.ground)
        _cursor(page, sheet, style, place, rng)
    elif style.fills:
        for cell, index in zip(sheet.cells, _fills(sheet, style, rng).ravel(), strict=True):
            stamp(page, face, *place.box(cell)[:2], (*style.palette, style.ground)[index])
    elif style.ground != style.paper:
        stamp(page, np.tile(face, sheet.shape), place.x, place.y, style.ground)
    if style.tiles and style.thin:
        rim = np.clip(0.5 + style.thin * place.pitch / 2 - np.abs(outside), 0, 1)
        if style.bevel:
            rim *= np.add.outer(np.arange(place.pitch), np.arange(place.pitch)) >= place.pitch
        stamp(page, np.tile(rim, sheet.shape), place.x, place.y, style.thin_ink)
    if style.grain:
        along = place.pitch * float(rng.choice([0.04, 0.1, 1]))
        grain = clouds((rows * place.pitch, cols * place.pitch), (along, place.pitch * 0.04), rng)
        stamp(page, np.abs(grain) * np.float32(style.grain), place.x, place.y, style.digit_ink)


def _solids(page: Layer, cells: set[Cell], style: Style, place: Place, rng: np.random.Generator) -> Colour:
    """The shaded cells of a printed answer or an app. Returns their colour, seen from afar."""
    light = colours.brightness(style.ground) > 0.4
    colour = (
        mix(style.ink, grey(rng.uniform(0, 0.25)), rng.choice([0, 1])) if light else grey(rng.uniform(0.6, 1))
    )
    colour = colours.showing_on([style.ground, *style.palette], 0.45, lambda: colour)
    inset = rng.choice([0, 0, rng.uniform(0.04, 0.2)])
    face = np.clip(0.5 - _button(place.pitch, style.tiles or inset, style.rounding * bool(style.tiles)), 0, 1)
    if style.solid == "grey":
        plain = not style.fills and not style.grain
        colour = mix(colour, style.ground, rng.uniform(0.3, 0.84 if plain else 0.62))
    elif style.solid == "discs":
        face = np.clip(0.5 - _button(place.pitch, rng.uniform(0.05, 0.4), 0.5), 0, 1)
    elif style.solid == "hatched":
        y, x = np.indices(face.shape) * (rng.uniform(3, 7) / place.pitch)
        share, both = rng.uniform(0.2, 0.45), rng.random() < 0.35
        slopes = (1, -1) if both else (rng.choice([1, -1]),)
        face = face * np.max([(x + slope * y) % 1 < share / len(slopes) for slope in slopes], axis=0)
    for cell in cells:
        stamp(page, face, *place.box(cell)[:2], colour)
    return style.ground if style.solid == "hatched" else colour


def _lines(page: Layer, rooms: np.ndarray, style: Style, place: Place, walls: bool) -> None:
    """The level thin lines, or the level walls."""
    rows, cols = rooms.shape
    width, half = page.shape[2], style.wall * place.pitch / 2

    def rule(row: int, along: Layer, thickness: float, colour: Colour) -> None:
        start = place.y + row * place.pitch - thickness / 2
        across = band(int(thickness) + 3, start % 1, start % 1 + thickness)
        stamp(page, across[:, None] * along, 0, int(start), colour)

    if walls and style.wall:
        starts = place.x + np.arange(cols) * place.pitch
        pieces = np.stack([band(width, x - half, x + place.pitch + half) for x in starts])
        for r in range(1, rows):
            if (parted := rooms[r] != rooms[r - 1]).any():
                rule(r, pieces[parted].max(axis=0), 2 * half, style.ink)
                if style.hollow:
                    rule(r, pieces[parted].max(axis=0), 1.1 * half, style.ground)
    elif not walls and style.thin and not style.tiles:
        thin = band(width, place.x, place.x + cols * place.pitch)
        if style.dash:
            thin *= (np.arange(width) - place.x) / (place.pitch * style.dash) % 1 < style.dash_share
        for r in range(rows + 1):
            rule(r, thin, style.thin * place.pitch, style.thin_ink)


def _lines_by_hand(
    page: Layer, rooms: np.ndarray, style: Style, place: Place, rng: np.random.Generator
) -> None:
    """Lines that wander. Walls and the frame are drawn again, edge by edge, over the thin lines."""
    wander, again = rng.uniform(0.004, 0.035) * place.pitch, rng.uniform(0.003, 0.02) * place.pitch
    at = place.crossings((rooms.shape[0], rooms.shape[1]))
    at = at + rng.normal(0, wander, at.shape)
    around = np.pad(rooms, 1, constant_values=-1)
    level, upright = around[1:, 1:-1] != around[:-1, 1:-1], around[1:-1, 1:] != around[1:-1, :-1]
    edges = [at[r, c : c + 2] for r, c in np.argwhere(level)] + [
        at[r : r + 2, c] for r, c in np.argwhere(upright)
    ]
    twice = [edge + rng.normal(0, again, (2, 2)) for edge in edges * 2]
    for paths, width, colour in (
        ([*at, *at.swapaxes(0, 1)], style.thin, style.thin_ink),
        (twice, style.wall, style.ink),
    ):
        if width:
            drawn = np.zeros((2 * page.shape[1], 2 * page.shape[2]), np.uint8)
            points = [np.round((path + 0.25) * 16).astype(np.int32) for path in paths]
            cv2.polylines(drawn, points, False, 255, max(1, round(2 * width * place.pitch - 0.7)), shift=3)
            stamp(
                page,
                coverage_of(cv2.resize(drawn, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)),
                0,
                0,
                colour,
            )
