"""PDF files, rendered by PDFium."""

from __future__ import annotations

import io
import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, BinaryIO

import numpy as np
import pypdfium2 as pdfium

from scanner.errors import InputError
from scanner.files.document import Document, FilePage, broken
from scanner.files.kinds import PDF

if TYPE_CHECKING:
    from PIL.Image import Image

PDFIUM = threading.RLock()  # PDFium is not thread-safe, even between documents.
POINTS_PER_INCH = 72
NOMINAL_DPI = 300
LONG_SIDE = (2000, 5000)  # pixels; a page's nominal size is held to this, whatever size it claims
MAX_RENDER_PIXELS = 80_000_000
TAIL = 1 << 16  # bytes within which a whole file has its end marker


class PdfFile(Document):
    def __init__(self, name: str, stream: BinaryIO) -> None:
        super().__init__(name, PDF)
        self._stream = stream
        stream.seek(max(0, stream.seek(0, io.SEEK_END) - TAIL))
        if b"%%EOF" not in stream.read():  # PDFium would show what is left, with blank pages for the rest.
            raise broken(name)
        with self._using_pdfium():
            self._pdf = pdfium.PdfDocument(stream)
        self.resources.callback(self._close)

    @contextmanager
    def copy(self) -> Iterator[pdfium.PdfDocument]:
        """A second view of the file, to change and save. PDFium is locked meanwhile."""
        with self._using_pdfium(), closing(pdfium.PdfDocument(self._stream)) as pdf:
            yield pdf

    @contextmanager
    def loaded(self, number: int) -> Iterator[pdfium.PdfPage]:
        """PDFium's page. PDFium is locked meanwhile."""
        with self._using_pdfium(), closing(self._pdf[number - 1]) as page:
            yield page

    @contextmanager
    def _using_pdfium(self) -> Iterator[None]:
        try:
            with PDFIUM:
                yield
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise InputError(f"{self.name} is locked; save a copy without a password.") from error
            raise broken(self.name) from error

    def _close(self) -> None:
        with PDFIUM:
            self._pdf.close()

    def _count_pages(self) -> int:
        with PDFIUM:
            return len(self._pdf)

    def _open_page(self, number: int) -> FilePage:
        self.select([number])
        with self._using_pdfium():
            points = self._pdf.get_page_size(number - 1)
        if not all(0 < side < math.inf for side in points):
            raise broken(self.name)
        return PdfPage(self, number, points)


class PdfPage(FilePage):
    def __init__(self, file: PdfFile, number: int, points: tuple[float, float]) -> None:
        long_side = min(max(max(points) * NOMINAL_DPI / POINTS_PER_INCH, LONG_SIDE[0]), LONG_SIDE[1])
        self._file, self._scale = file, long_side / max(points)
        super().__init__(number, *(max(1, round(side * self._scale)) for side in points))

    def _largest_zoom(self) -> float:
        return math.sqrt(MAX_RENDER_PIXELS / (self.width * self.height))

    def _decode_grey(self, zoom: float) -> np.ndarray:
        return self._render(zoom, pdfium.raw.FPDFBitmap_Gray)

    def _decode_rgb(self, zoom: float) -> np.ndarray:
        return self._render(zoom, pdfium.raw.FPDFBitmap_BGR, pdfium.raw.FPDF_REVERSE_BYTE_ORDER)

    def _decode_colour(self) -> Image:
        from PIL import Image

        image = Image.fromarray(self._decode_rgb(1))
        image.info["dpi"] = (self._scale * POINTS_PER_INCH,) * 2
        return image

    def _render(self, zoom: float, pixel_format: int, flags: int = 0) -> np.ndarray:
        """The page stretched over exactly `zoom` times its size, which `PdfPage.render` would round up."""
        width, height = math.ceil(self.width * zoom), math.ceil(self.height * zoom)
        with (
            self._file.loaded(self.number) as page,
            closing(pdfium.PdfBitmap.new_native(width, height, pixel_format)) as bitmap,
        ):
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            pdfium.raw.FPDF_RenderPageBitmap(
                bitmap, page, 0, 0, width, height, 0, pdfium.raw.FPDF_ANNOT | flags
            )
            return np.array(bitmap.to_numpy())


def pdf_bytes(pdf: pdfium.PdfDocument) -> bytes:
    """The file. PDFium writes through a callback that would swallow the error of a full disk."""
    buffer = io.BytesIO()
    pdf.save(buffer)
    return buffer.getvalue()
