"""Close-ups of numbers and letters to learn from. They come from small grids, so that few share a style."""

from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from models.training.examples import BYTE, Arrays, cell_labels
from samples import fonts
from samples.legibility import legibility
from samples.settings import random_setting
from samples.sheet import Sheet, random_mishap, random_number, random_rooms, random_symbol, worked_on
from samples.style import Style
from scanner.model.lattice import Lattice
from scanner.read.closeups import HEIGHTS, closeups
from scanner.read.flatten import flatten

#: The share of the grids whose close-ups miss their mark, and how far they do, in digits' heights and in log size.
MISSED, MISSED_BY = 0.2, (0.35, 0.35, 0.2)
ANY_FACE = 0.2  # share of the grids for which an italic is as likely as any other face
STORED = 40  # pixels a side, which leaves room to move a close-up about
ROOMED, LETTERED, SYMBOLS = 0.4, 0.2, 0.025  # shares of the grids, of those without rooms, and of the texts


def _sheet(rng: np.random.Generator) -> Sheet:
    roomed = rng.random() < ROOMED
    sheet = Sheet(random_rooms(5, 5, rng) if roomed else np.zeros((4, 4), int), {}, mishap=random_mishap(rng))
    letters = list((ascii_lowercase if rng.random() < 0.45 else ascii_uppercase)[: rng.choice([10, 17, 26])])
    lettered = not roomed and rng.random() < LETTERED

    def text() -> str:
        if rng.random() < SYMBOLS:
            return random_symbol(rng)
        return str(rng.choice(letters)) if lettered else random_number(rng, 0.1 if roomed else 0.3)

    texts = {cell: text() for cell in (sheet.firsts if roomed else sheet.cells)}
    return worked_on(replace(sheet, texts=texts), rng)


def _in_any_corner(style: Style, rng: np.random.Generator) -> Style:
    """So that the walls beside a text say nothing of its pose. That sign would count again for each close-up."""
    right, bottom = rng.integers(2, size=2).tolist()
    return replace(style, towards=(right, bottom), numbers_in=style.numbers_in or "corner")


def closeup_examples(held_out: bool, rng: np.random.Generator) -> list[Arrays]:
    """Those of one scene. `labels` holds the kind, number, letter, mark, legibility and box."""
    sheet = _sheet(rng)
    setting = random_setting(sheet, held_out, 60, rng)
    style = _in_any_corner(setting.style, rng)
    if (families := fonts.installed(held_out, False)) and rng.random() < ANY_FACE:
        style = replace(style, font=str(rng.choice(families[rng.integers(len(families))])))
    scene = replace(setting, style=style).picture([sheet], rng, upright=True)
    grid = scene.grids[0]
    if not (cells := [cell for cell in grid.glyphs if cell not in grid.hidden]):
        return []
    flat, _ = flatten(scene.pixels, Lattice(grid.crossings))
    boxes, legible = np.array([grid.box(cell) for cell in cells]), legibility(scene.pixels, grid)
    misses = (rng.normal(0, MISSED_BY, boxes.shape) * (rng.random() < MISSED)).clip(-0.9, 0.9)
    height = float(np.clip(boxes[0, 2] * np.exp(-misses[0, 2]), *HEIGHTS))
    misses[:, 2] = np.log(boxes[0, 2] / height)
    pictures = closeups(flat, np.add(cells, 0.5) + boxes[:, :2] - height * misses[:, :2], height, STORED)
    return [
        {
            "picture": np.rint(picture * BYTE).astype(np.int8),
            "labels": np.array(
                [*cell_labels(grid, *cell), round(BYTE * legible[cell]), *np.rint(BYTE * miss)], np.int8
            ),
        }
        for cell, picture, miss in zip(cells, pictures, misses, strict=True)
    ]
