"""What a page holds beside its grids: headings, prose, tables, labels and ruling."""

import numpy as np

from samples import colours, fonts
from samples.colours import Colour, grey, mix
from samples.paint import Layer, fill, outline, ring, stain, stamp, strokes
from samples.press import Place
from samples.style import Style

WORDS = "shade the cells so that no two touch and all white ones stay joined Time Level 10 25 min Easy HARD".split()  # noqa: SIM905


def prose(words: int, rng: np.random.Generator) -> str:
    return " ".join(WORDS[i] for i in rng.integers(len(WORDS), size=words))


def _text_ink(style: Style) -> Colour:
    return colours.showing_on([style.paper], 0.4, lambda: style.ink)


def _centred(page: Layer, face: Layer, x: float, y: float, colour: Colour) -> None:
    stamp(page, face, x - face.shape[1] / 2, y - face.shape[0] / 2, colour)


def around_the_page(page: Layer, style: Style, pitch: int, margin: float, rng: np.random.Generator) -> None:
    """A banner above the grids, prose below, and perhaps a rule, a column or a drawing beside them."""
    (height, width), ink = page.shape[1:], _text_ink(style)
    if rng.random() < 0.7:
        band = colours.any_hue((0, 0.8), (0.1, 0.9), rng)
        fill(page, (0, 0, width, rng.uniform(0.6, 1.1) * pitch), band)
        title = fonts.lettering(f"Puzzles {rng.integers(1, 200)}", style.font, 0.45 * pitch)
        stamp(page, title, margin * pitch, 0.1 * pitch, grey(colours.brightness(band) < 0.5))
    size = rng.triangular(0.16, 0.25, 0.7) * pitch
    top = height - (margin + 1.5 - style.reach - rng.uniform(0.25, margin - 0.7)) * pitch
    for y in np.arange(top, height - 2 * size, size * rng.uniform(1.3, 2.2))[: rng.integers(0, 7)]:
        line = fonts.lettering(prose(int(width / size / 4.5), rng), style.font, size, weight=style.weight)
        stamp(page, line[:, : round(width - 2 * margin * pitch)], margin * pitch, y, ink)
    side = (margin - style.reach - rng.uniform(0.25, 0.6)) * pitch
    extra = (
        rng.choice(["none", "rule", "column", "drawing"], p=[0.55, 0.15, 0.15, 0.15]) if side > 4 else "none"
    )
    if extra == "rule":
        fill(
            page,
            (side - rng.uniform(0.02, 0.4) * pitch, 0, side, height),
            mix(ink, style.paper, rng.random() / 2),
        )
    elif extra == "column":
        for y in np.arange(pitch, height, size * 1.8):
            stamp(page, fonts.lettering(prose(3, rng), style.font, size)[:, : int(side)], 0, y, ink)
    elif extra == "drawing":
        for y in np.arange(pitch, height, side):
            paths = [
                rng.random((4, 2)),
                0.5 + ring(rng.uniform(0.1, 0.5), int(rng.choice([4, 24])), np.pi / 4),
            ]
            stamp(page, strokes(int(side), paths, rng.uniform(0.01, 0.05)), width - side, y, ink)


def around_a_grid(
    page: Layer, shape: tuple[int, int], style: Style, place: Place, captioned: bool, rng: np.random.Generator
) -> None:
    """A caption, the row and column labels, and a box around it all."""
    (rows, cols), pitch, ink = shape, place.pitch, _text_ink(style)
    if captioned:
        name = rng.choice(["No.", "Puzzle", "Problem"])
        caption = fonts.lettering(f"{name} {rng.integers(1, 99)}", style.font, rng.uniform(0.25, 0.6) * pitch)
        above = (rng.uniform(0.15, 0.45) + 0.85 * bool(style.labels)) * pitch + caption.shape[0]
        stamp(page, caption, place.x, place.y - above, ink)
    if style.labels:
        size = rng.choice([rng.uniform(0.22, 0.45), style.digit_height]) * pitch
        first = ord(rng.choice(["a", "A"])) if rng.random() < 0.45 else 0
        sides = (-1, rows) if style.labels == "around" else (-1,)
        names = [((r, c if c < 0 else cols), str(r + 1)) for r in range(rows) for c in sides]
        names += [((r, c), chr(first + c % 26) if first else str(c + 1)) for c in range(cols) for r in sides]
        tint = mix(style.paper, ink, rng.choice([0, rng.uniform(0.05, 0.3)], p=[0.25, 0.75]))
        for cell, name in [*names, ((-1, -1), "")][: len(names) + int(rng.random() < 0.7)]:
            if style.labels == "ruled":
                fill(page, place.box(cell), tint)
                outline(page, place.box(cell), max(style.thin, 0.015) * pitch, style.thin_ink)
            if name:
                _centred(page, fonts.lettering(name, style.font, size), *place.box(cell, 0.5)[:2], ink)
    if style.box:
        out = max(style.box, 1.1 * bool(style.labels)) * pitch
        top = place.y - rng.choice([out, out + 0.6 * pitch])
        box = (place.x - out, top, place.x + cols * pitch + out, place.y + rows * pitch + out)
        outline(page, box, rng.uniform(0.012, 0.06) * pitch, mix(ink, style.paper, rng.choice([0, 0.5])))


def squared_paper(page: Layer, place: Place, squares: int, rng: np.random.Generator) -> None:
    """Faint ruling over the whole page, with `squares` of it along the side of a cell."""
    step, width = place.pitch / squares, rng.uniform(0.012, 0.03) * place.pitch
    down, across = (
        np.clip(0.5 + width / 2 - np.abs((np.arange(n) + 0.5 - start + step / 2) % step - step / 2), 0, width)
        for n, start in zip(page.shape[1:], (place.y, place.x), strict=True)
    )
    ruling = np.maximum.outer(down, across).clip(0, 1).astype(np.float32)
    stain(
        page,
        ruling,
        0,
        0,
        colours.of_hue(rng.normal(0.58, 0.08), rng.uniform(0, 0.35), rng.uniform(0.62, 0.9)),
    )


def no_puzzle(page: Layer, style: Style, place: Place, rng: np.random.Generator) -> None:
    """Fill the page with something regular that is no grid of cells: prose, a listing, a price table or ruling."""
    (height, width), pitch, ink = page.shape[1:], place.pitch, _text_ink(style)
    kind = rng.choice(["prose", "listing", "table", "ruling"], p=[0.25, 0.3, 0.35, 0.1])
    size, columns = rng.uniform(0.45, 0.75) * pitch, np.cumsum(rng.uniform(1.9, 4, 12)) * pitch - 1.5 * pitch
    ruled, starts = rng.random() < 0.6, prose(2, rng)
    if kind == "ruling":
        return squared_paper(page, place, 1, rng)
    for y in np.arange(place.y % pitch, height, pitch):
        if kind == "table":
            fill(page, (0, y, width * ruled, y + 0.03 * pitch), ink)
            for x in columns[columns < width]:
                fill(page, (x, y, x + 0.03 * pitch * ruled, y + pitch), ink)
                text = f"{rng.integers(1000) / 100:.2f}" if x // 7 % 2 else str(rng.integers(300))
                stamp(
                    page,
                    fonts.lettering(text, style.font, size * 0.8),
                    x + 0.2 * pitch,
                    y + 0.25 * pitch,
                    ink,
                )
        else:
            listed = starts + "{" + ",".join(map(str, rng.integers(10, size=rng.integers(4, 14)))) + "}"
            text = listed if kind == "listing" else prose(int(width / size / 3.5), rng)
            stamp(page, fonts.lettering(text, style.font, size), 0, y + 0.1 * pitch, ink)
