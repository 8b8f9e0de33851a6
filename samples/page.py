"""Lays grids out on a page, among the captions, prose and decoration that a magazine has."""

from dataclasses import dataclass

import cv2
import numpy as np

from samples import fonts, pencil
from samples.paint import Layer, clouds, fill, outline, ring, stamp, strokes
from samples.press import Place, print_grid
from samples.sheet import Cell, Sheet
from samples.style import Style

WORDS = "shade the cells so that no two touch and all white ones stay joined Time Level 10 25 min Easy HARD".split()  # noqa: SIM905
HIDDEN_SHARE = 0.5  # of the middle of a cell, covered


@dataclass(frozen=True)
class Printed:
    """One grid as it ended up: its content, its (rows + 1, cols + 1, 2) crossings and its unreadable cells."""

    sheet: Sheet
    crossings: np.ndarray
    hidden: frozenset[Cell]


@dataclass(frozen=True)
class Scene:
    """A page or a picture of one, and the truth about the grids in it."""

    pixels: np.ndarray
    grids: tuple[Printed, ...]


def print_page(
    sheets: list[Sheet], style: Style, pitch: int, rng: np.random.Generator, furniture: bool = True
) -> Scene:
    """Print up to two sheets a row, `pitch` pixels a cell. Without `furniture`, the grids stand alone."""
    margin = rng.uniform(1.6, 2.6) if rng.random() < 0.6 else rng.uniform(2.6, 4.5)
    # Neighbours one cell apart are the hardest to tell from one grid.
    gap = rng.choice([rng.uniform(0.4, 2.2), rng.uniform(0.85, 1.15)]) + 2 * max(style.box, style.labels)
    across = min(2, len(sheets))
    slot_y, slot_x = (max(sheet.shape[axis] for sheet in sheets) + gap for axis in (0, 1))
    width = across * slot_x - gap + 2 * margin
    height = -(-len(sheets) // across) * slot_y - gap + 2 * margin + 2
    page = np.ones((round(height * pitch), round(width * pitch)), np.float32)
    places = [
        Place((margin + i % across * slot_x) * pitch, (margin + 0.5 + i // across * slot_y) * pitch, pitch)
        for i in range(len(sheets))
    ]
    if furniture:
        _page_furniture(page, style, pitch, margin, rng)
    middles = [
        print_grid(page, sheet, style, place, rng) for sheet, place in zip(sheets, places, strict=True)
    ]
    for i, (sheet, place) in enumerate(zip(sheets, places, strict=True) if furniture else ()):
        _grid_furniture(page, sheet, style, place, i < across or gap > 1.4, rng)
    if furniture:
        _show_through(page, pitch, rng)
    grids = tuple(_finish(page, *each, style, rng) for each in zip(sheets, places, middles, strict=True))
    return Scene(page, grids)


def _finish(
    page: Layer, sheet: Sheet, place: Place, middles: dict[Cell, Cell], style: Style, rng: np.random.Generator
) -> Printed:
    """Add the marks and blots, and work out what they hide."""
    pencil.draw_marks(page, sheet, place, rng)
    hidden = {cell for cell, mark in sheet.marks.items() if mark == "solid" and style.solid == "opaque"}
    hidden |= {cell for cell, text in sheet.texts.items() if text == "?"}
    if sheet.blots:
        bare = pencil.draw_blots(page, sheet, place, rng)
        half = max(2, round(style.digit_height * place.pitch * 0.4))
        for r, c in np.ndindex(sheet.shape):
            x0, y0, x1, y1 = (round(side) for side in place.box((r, c), 0.1))
            covered = 1 - bare[y0:y1, x0:x1].mean() > HIDDEN_SHARE
            if (r, c) in middles:
                y, x = middles[r, c]
                covered = 1 - bare[y - half : y + half, x - half : x + half].mean() > HIDDEN_SHARE / 2
            if covered:
                hidden.add((r, c))
    return Printed(sheet, place.crossings(sheet.shape), frozenset(hidden))


def _prose(words: int, rng: np.random.Generator) -> str:
    return " ".join(WORDS[i] for i in rng.integers(len(WORDS), size=words))


def _page_furniture(page: Layer, style: Style, pitch: int, margin: float, rng: np.random.Generator) -> None:
    """A banner above the grids, prose below, and perhaps a rule, a column or a drawing beside them."""
    height, width = page.shape
    if rng.random() < 0.7:
        fill(page, (0, 0, width, rng.uniform(0.6, 1.1) * pitch), tone := rng.uniform(0.1, 0.8))
        title = fonts.lettering(f"Puzzles {rng.integers(1, 200)}", style.font, 0.45 * pitch)
        stamp(page, title, margin * pitch, 0.1 * pitch, float(tone < 0.5), opaque=True)
    size = rng.triangular(0.16, 0.25, 0.7) * pitch
    top = height - (margin + 1.5 - max(style.box, style.labels) - rng.uniform(0.25, margin - 0.7)) * pitch
    for y in np.arange(top, height - 2 * size, size * rng.uniform(1.3, 2.2))[: rng.integers(0, 10)]:
        line = fonts.lettering(_prose(int(width / size / 3.5), rng), style.font, size, weight=style.weight)
        stamp(page, line[:, : round(width - 2 * margin * pitch)], margin * pitch, y, style.ink)
    side = (margin - max(style.box, style.labels) - rng.uniform(0.25, 0.6)) * pitch
    extra = (
        rng.choice(["none", "rule", "column", "drawing"], p=[0.55, 0.15, 0.15, 0.15]) if side > 4 else "none"
    )
    if extra == "rule":
        fill(page, (side - rng.uniform(0.02, 0.4) * pitch, 0, side, height), rng.uniform(0, 0.6))
    elif extra == "column":
        for y in np.arange(pitch, height, size * 1.8):
            stamp(page, fonts.lettering(_prose(4, rng), style.font, size)[:, : int(side)], 0, y, style.ink)
    elif extra == "drawing":
        for y in np.arange(pitch, height, side):
            paths = [
                rng.random((4, 2)),
                0.5 + ring(rng.uniform(0.1, 0.5), int(rng.choice([4, 24])), np.pi / 4),
            ]
            stamp(page, strokes(int(side), paths, rng.uniform(0.01, 0.05)), width - side, y, style.ink)


def _grid_furniture(
    page: Layer, sheet: Sheet, style: Style, place: Place, captioned: bool, rng: np.random.Generator
) -> None:
    """A caption, the row and column labels, and a box around it all."""
    (rows, cols), pitch = sheet.shape, place.pitch
    if captioned:
        name = rng.choice(["No.", "Puzzle", "Problem"])
        caption = fonts.lettering(f"{name} {rng.integers(1, 99)}", style.font, rng.uniform(0.25, 0.5) * pitch)
        above = (rng.uniform(0.15, 0.45) + 0.65 * style.labels) * pitch + caption.shape[0]
        stamp(page, caption, place.x, place.y - above, style.ink)
    if style.labels:
        size = rng.uniform(0.22, 0.45) * pitch
        names = [((r, -1), str(r + 1)) for r in range(rows)]
        names += [((-1, c), str(c + 1) if style.squeeze else chr(97 + c % 26)) for c in range(cols)]
        for cell, name in names:
            label = fonts.lettering(name, style.font, size)
            x, y, _, _ = place.box(cell, 0.53)
            stamp(page, label, x - label.shape[1] / 2, y - label.shape[0] / 2, style.ink)
    if style.box:
        out = style.box * pitch
        top = place.y - rng.choice([out, out + 0.6 * pitch])
        box = (place.x - out, top, place.x + cols * pitch + out, place.y + rows * pitch + out)
        outline(page, box, rng.uniform(0.012, 0.06) * pitch, style.ink)


def _show_through(page: Layer, pitch: int, rng: np.random.Generator) -> None:
    """The other side of the leaf, seen faintly and mirrored, and the grain of the paper."""
    if rng.random() < 0.65:
        cells = rng.uniform(-5, 5, 2) * rng.choice([0.3, 1, 1], 2)
        # Where its lines carry on from those of the front, it is easily taken for more of the grid.
        cells = np.where(rng.random(2) < 0.4, cells.round(), cells)
        back = np.roll(page[:, ::-1], (cells * pitch).astype(int), axis=(0, 1))
        back = np.asarray(cv2.GaussianBlur(back, (0, 0), rng.uniform(0.006, 0.035) * pitch), np.float32)
        strength = rng.uniform(0.05, 0.2)
        page *= back * strength + (1 - strength)
    if rng.random() < 0.4:
        page *= 1 + clouds(page.shape, (pitch / 14, pitch / 14), rng) * rng.uniform(0, 0.025)
