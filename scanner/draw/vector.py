"""Add shapes to the pages of a PDF as paths and text, leaving what is there as it is."""

import ctypes
from collections.abc import Iterable, Mapping
from contextlib import closing

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from scanner.draw.shapes import Label, Patch, Shape
from scanner.errors import OutputError
from scanner.files.pdf import PdfFile, pdf_bytes

FONT = b"Helvetica-Bold"  # one of the fonts that every PDF reader has
BASELINE = 0.36  # font sizes below the middle of a capital


def annotated(file: PdfFile, shapes: Mapping[int, Iterable[Shape]]) -> bytes:
    """The whole file, with the shapes of each page number on top."""
    with file.copy() as pdf:
        for number, on_page in shapes.items():
            size = file.page(number).width, file.page(number).height
            with closing(pdf[number - 1]) as page:
                to_points = _pixels_to_points(page, size)
                for shape in on_page:
                    added = _path(shape) if isinstance(shape, Patch) else _text(pdf, shape)
                    raw.FPDFPageObj_SetFillColor(added, *shape.colour)
                    raw.FPDFPageObj_Transform(added, *to_points)
                    raw.FPDFPage_InsertObject(page, added)
                if not raw.FPDFPage_GenerateContent(page):
                    raise OutputError(f"Cannot draw on page {number} of {file.name}; write a TIFF instead.")
        return pdf_bytes(pdf)


def _pixels_to_points(page: pdfium.PdfPage, size: tuple[int, int]) -> list[float]:
    """The PDF matrix from pixel centres to the page's own space, which may be turned, cropped and offset."""

    def point(x: int, y: int) -> np.ndarray:
        page_x, page_y = ctypes.c_double(), ctypes.c_double()
        raw.FPDF_DeviceToPage(page, 0, 0, *size, 0, x, y, page_x, page_y)
        return np.array([page_x.value, page_y.value])

    origin = point(0, 0)
    across, down = (point(size[0], 0) - origin) / size[0], (point(0, size[1]) - origin) / size[1]
    return [*across, *down, *(origin + (across + down) / 2)]


def _path(patch: Patch) -> object:
    path = raw.FPDFPageObj_CreateNewPath(*patch.outlines[0][0])
    for index, outline in enumerate(patch.outlines):
        if index:
            raw.FPDFPath_MoveTo(path, *outline[0])
        for x, y in outline[1:]:
            raw.FPDFPath_LineTo(path, x, y)
        raw.FPDFPath_Close(path)
    raw.FPDFPath_SetDrawMode(path, raw.FPDF_FILLMODE_ALTERNATE, False)
    return path


def _text(pdf: pdfium.PdfDocument, label: Label) -> object:
    text = raw.FPDFPageObj_NewTextObj(pdf, FONT, 1)
    letters = ctypes.create_string_buffer(f"{label.text}\0".encode("utf-16-le"))
    raw.FPDFText_SetText(text, ctypes.cast(letters, raw.FPDF_WIDESTRING))
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    raw.FPDFPageObj_GetBounds(text, left, bottom, right, top)
    size = min(label.size, label.room / right.value)
    along, up = label.along * size, np.array([label.along[1], -label.along[0]]) * size
    raw.FPDFPageObj_Transform(text, *along, *up, *(label.centre - along * right.value / 2 - up * BASELINE))
    return text
