"""Shapes as the paths and text of a PDF."""

from collections.abc import Iterator, Sequence

import numpy as np
from pikepdf import Name

from scanner.draw.shapes import Lettering, Patch, Shape
from scanner.files.annotations import PdfDrawing
from scanner.files.pdf import PdfPage, text_width

FONT = "Helvetica-Bold"  # one of the fonts that every PDF reader has
FONT_ENTRY = {
    "/Type": Name.Font,
    "/Subtype": Name.Type1,
    "/BaseFont": Name(f"/{FONT}"),
    "/Encoding": Name.WinAnsiEncoding,
}
BASELINE = 0.36  # font sizes below the middle of a capital


def drawing(page: PdfPage, shapes: Sequence[Shape]) -> PdfDrawing:
    """The shapes, of which there is at least one, for their place on the page."""
    matrix = page.pixels_to_points()
    lines = [f"{_numbers(matrix, 8)} cm"]
    for shape in shapes:
        lines.append(f"/Opacity{shape.colour[3]} gs {_numbers(np.array(shape.colour[:3]) / 255)} rg")
        lines += _path(shape) if isinstance(shape, Patch) else [_text(shape)]
    opacities = {f"/Opacity{shape.colour[3]}": {"/ca": shape.colour[3] / 255} for shape in shapes}
    points = np.concatenate([*map(_extent, shapes)]) @ matrix[:2] + matrix[2]
    box = (*np.floor(points.min(axis=0)).tolist(), *np.ceil(points.max(axis=0)).tolist())
    resources = {"/ExtGState": opacities, "/Font": {"/Label": FONT_ENTRY}}
    return PdfDrawing(page.number, box, "\n".join(lines).encode(), resources)


def _path(patch: Patch) -> Iterator[str]:
    for outline in patch.outlines:
        yield from (
            f"{x:.2f} {y:.2f} {'l' if index else 'm'}" for index, (x, y) in enumerate(outline.tolist())
        )
    yield "f*"


def _text(lettering: Lettering) -> str:
    width = text_width(lettering.text, FONT)
    size = lettering.size if width * lettering.size <= lettering.room else lettering.room / width
    along, up = lettering.along * size, np.array([lettering.along[1], -lettering.along[0]]) * size
    matrix = np.array([along, up, lettering.centre - along * width / 2 - up * BASELINE])
    return f"BT /Label 1 Tf {_numbers(matrix)} Tm <{lettering.text.encode('cp1252', 'replace').hex()}> Tj ET"


def _extent(shape: Shape) -> np.ndarray:
    """(n, 2) points whose box holds the shape."""
    if isinstance(shape, Patch):
        return shape.outlines[0]
    reach = np.abs(shape.along) * shape.room / 2 + shape.size
    return np.array([shape.centre - reach, shape.centre + reach])


def _numbers(values: np.ndarray, decimals: int = 3) -> str:
    return " ".join(f"{value:.{decimals}f}" for value in values.flat)
