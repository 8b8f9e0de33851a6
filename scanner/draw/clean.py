"""A clean picture of a puzzle, as a magazine would print it."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scanner.model.lattice import Lattice
from solver.model import Puzzle

PITCH = 64  # pixels a cell
LONGEST_SIDE = 3200  # pixels; a giant gets smaller cells
NARROWEST = 7  # cells of width, so that a banner fits over a tiny grid
INK, THIN_INK, PENCIL = (20, 20, 20), (150, 150, 150), (165, 165, 165)


def clean_picture(
    puzzle: Puzzle, marks: Sequence[str] | None = None, above: float = 0.0, below: float = 0.0
) -> tuple[Image.Image, Lattice]:
    """An RGB picture with room for a banner above the grid, and the grid's lattice.

    `above` and `below` are further room, in cells.
    """
    pitch = min(PITCH, LONGEST_SIDE // max(puzzle.rows, puzzle.cols))
    top = round(pitch * (above + max(1, 0.4 + 0.085 * puzzle.cols)))
    left = pitch * max(2, NARROWEST - puzzle.cols) // 2
    xs, ys = left + pitch * np.arange(puzzle.cols + 1), top + pitch * np.arange(puzzle.rows + 1)
    image = Image.new("RGB", (int(xs[-1]) + left, int(ys[-1]) + round(pitch * (1 + below))), "white")
    draw = ImageDraw.Draw(image)
    _marks(draw, marks or (), xs.tolist(), ys.tolist(), pitch)
    _lines(draw, puzzle, xs.tolist(), ys.tolist(), pitch)
    _clues(draw, puzzle, xs.tolist(), ys.tolist(), pitch)
    return image, Lattice(np.stack(np.meshgrid(xs, ys), axis=-1) - 0.5)


def _marks(draw: ImageDraw.ImageDraw, marks: Sequence[str], xs: list[int], ys: list[int], pitch: int) -> None:
    for r, row in enumerate(marks):
        for c, mark in enumerate(row):
            if mark == "#":
                draw.rectangle((xs[c], ys[r], xs[c + 1], ys[r + 1]), PENCIL)
            elif mark == "o":
                draw.circle((xs[c] + 0.78 * pitch, ys[r] + 0.78 * pitch), 0.08 * pitch, PENCIL)


def _lines(draw: ImageDraw.ImageDraw, puzzle: Puzzle, xs: list[int], ys: list[int], pitch: int) -> None:
    def line(x: int, y: int, x2: int, y2: int, half: int, ink: tuple[int, int, int]) -> None:
        draw.rectangle((x - half, y - half, x2 + half - 1, y2 + half - 1), ink)

    thick = max(2, round(pitch / 21))
    for x in xs:
        line(x, ys[0], x, ys[-1], 1, THIN_INK)
    for y in ys:
        line(xs[0], y, xs[-1], y, 1, THIN_INK)
    for r, c, r2, c2 in puzzle.walls:
        line(xs[c2], ys[r2], xs[c + 1], ys[r + 1], thick, INK)
    draw.rectangle(
        (xs[0] - thick, ys[0] - thick, xs[-1] + thick - 1, ys[-1] + thick - 1), None, INK, 2 * thick
    )


def _clues(draw: ImageDraw.ImageDraw, puzzle: Puzzle, xs: list[int], ys: list[int], pitch: int) -> None:
    fonts = {digits: ImageFont.load_default(pitch * min(0.56, 1.3 / digits)) for digits in range(1, 6)}
    for r, row in enumerate(puzzle.clues):
        for c, clue in enumerate(row):
            if clue is not None:
                middle = xs[c] + pitch / 2, ys[r] + pitch / 2
                draw.text(middle, puzzle.symbol(clue), INK, fonts[len(puzzle.symbol(clue))], anchor="mm")
