"""Lays out a page of grids, has it written on, and keeps the truth about it."""

from dataclasses import dataclass, field, replace

import numpy as np

from samples import furniture, mishaps, paper, pencil
from samples.glyphs import Glyph
from samples.paint import Layer, blank_page, pixels_of
from samples.pencil import Hand
from samples.press import HIDING, Place, print_grid
from samples.sheet import Cell, Sheet
from samples.style import Style
from solver import Edge

HIDDEN_SHARE = 0.5  # of the middle of a cell or of an edge, covered


@dataclass(frozen=True)
class Printed:
    """One grid as it ended up: its content, its (rows + 1, cols + 1, 2) crossings, and what cannot be seen."""

    sheet: Sheet
    crossings: np.ndarray
    hidden: frozenset[Cell] = frozenset()
    hidden_edges: frozenset[Edge] = frozenset()
    glyphs: dict[Cell, Glyph] = field(default_factory=dict)  # as printed, from the grid's top left crossing
    pitch: int = 0  # pixels a cell in those

    def box(self, cell: Cell) -> np.ndarray:
        """The steps down and across from a cell's middle to that of its text, and the digits' height. All in cells."""
        glyph = self.glyphs[cell]
        middle = np.add((glyph.y, glyph.x), np.divide(glyph.face.shape, 2)) / self.pitch
        return np.append(middle - cell - 0.5, glyph.height)


@dataclass(frozen=True)
class Scene:
    """A page or a picture of one in 8-bit RGB, and the truth about the grids in it."""

    pixels: np.ndarray
    grids: tuple[Printed, ...]


def print_page(
    sheets: list[Sheet],
    style: Style,
    pitch: int,
    rng: np.random.Generator,
    furnished: bool = True,
    hand: Hand | None = None,
    gap: float | None = None,
) -> Scene:
    """Print up to two sheets a row, `pitch` pixels a cell and `gap` cells apart. `hand` makes their marks."""
    margin = rng.uniform(1.7, 2.6) if rng.random() < 0.7 else rng.uniform(2.6, 4)
    gap = (rng.uniform(0.8, 2.2) if gap is None else gap) + 2 * style.reach
    across = min(2, len(sheets))
    slot_y, slot_x = (sheets[0].shape[axis] + gap for axis in (0, 1))
    corners = [
        (margin + i % across * slot_x, margin + 0.5 + i // across * slot_y) for i in range(len(sheets))
    ]
    width, height = np.max(
        [np.add(at, sheet.shape[::-1]) for at, sheet in zip(corners, sheets, strict=True)], axis=0
    )
    page = blank_page(round((height + margin + 1.5) * pitch), round((width + margin) * pitch), style.paper)
    places = [Place(round(x * pitch), round(y * pitch), pitch) for x, y in corners]
    if style.squares:
        furniture.squared_paper(page, places[0], style.squares, rng)
    if furnished and not style.writer:
        furniture.around_the_page(page, style, pitch, margin, rng)
    for i, (sheet, place) in enumerate(zip(sheets, places, strict=True)):
        furniture.around_a_grid(page, sheet.shape, style, place, furnished and (i < across or gap > 1.4), rng)
    glyphs = [print_grid(page, sheet, style, place, rng) for sheet, place in zip(sheets, places, strict=True)]
    if furnished and style.look != "app":
        paper.show_through(page, style, pitch, rng)
        paper.add_grain(page, pitch, style.real_paper, rng)
    hand = hand or pencil.random_hand(len(sheets[0].texts) == sheets[0].rooms.size, rng, "pencil")
    grids = tuple(_finish(page, *each, style, hand, rng) for each in zip(sheets, places, glyphs, strict=True))
    return Scene(pixels_of(page), grids)


def page_without_a_grid(shape: tuple[int, int], style: Style, pitch: int, rng: np.random.Generator) -> Scene:
    """Text or ruling. Its one "grid" is empty, and only says where a lattice would line up with the rows."""
    page, place = (
        blank_page((shape[0] + 4) * pitch, (shape[1] + 4) * pitch, style.paper),
        Place(2 * pitch, 2 * pitch, pitch),
    )
    furniture.no_puzzle(page, style, place, rng)
    return Scene(pixels_of(page), (Printed(Sheet(np.zeros(shape, int), {}), place.crossings(shape)),))


def _finish(
    page: Layer,
    sheet: Sheet,
    place: Place,
    glyphs: dict[Cell, Glyph],
    style: Style,
    hand: Hand,
    rng: np.random.Generator,
) -> Printed:
    """Add the marks, notes and blots, and work out what they hide."""
    pencil.draw_marks(page, sheet, place, hand, rng)
    pencil.draw_notes(page, sheet, place, hand, rng)
    hidden = {cell for cell, mark in sheet.marks.items() if mark == "solid" and style.solid in HIDING}
    hidden |= {cell for cell, text in sheet.texts.items() if text == "?"}
    edges = mishaps.befall(page, sheet, style, place, rng)
    if sheet.blots:
        cover = pencil.draw_blots(page, sheet, place, rng)
        half = max(2, round(style.digit_height * place.pitch * 0.4))
        for r, c in sheet.cells:
            x0, y0, x1, y1 = (round(side) for side in place.box((r, c)))
            # A blank cell is hidden if the place where its number would stand is.
            aside = style.corner + style.digit_height / 2 if style.corner else 0.5
            x, y = np.round((x0, y0) + np.abs(np.subtract(style.towards, aside)) * place.pitch).astype(int)
            if glyph := glyphs.get((r, c)):
                x, y = glyph.x + glyph.face.shape[1] // 2, glyph.y + glyph.face.shape[0] // 2
            if cover[y - half : y + half, x - half : x + half].mean() > HIDDEN_SHARE * (
                0.5 if (r, c) in glyphs else 1
            ):
                hidden.add((r, c))
            sides = {(r, c, r, c + 1): cover[y0:y1, x1], (r, c, r + 1, c): cover[y1, x0:x1]}
            edges |= {edge for edge, along in sides.items() if along.mean() > 1.5 * HIDDEN_SHARE}
    glyphs = {
        cell: replace(each, x=each.x - round(place.x), y=each.y - round(place.y))
        for cell, each in glyphs.items()
    }
    return Printed(
        sheet, place.crossings(sheet.shape), frozenset(hidden), frozenset(edges), glyphs, place.pitch
    )
