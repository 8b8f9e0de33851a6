"""PDF files, rendered by PDFium."""

from __future__ import annotations

import ctypes
import io
import logging
import math
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import lru_cache
from typing import TYPE_CHECKING, BinaryIO

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from scanner.errors import InputError
from scanner.files.document import Document, FilePage, broken
from scanner.files.kinds import PDF, SUFFIXES
from solver.model import quoted

if TYPE_CHECKING:
    from PIL.Image import Image

PDFIUM = threading.RLock()  # PDFium is not thread-safe, even between documents.
POINTS_PER_INCH = 72
NOMINAL_DPI = 300
LONG_SIDE = (2000, 5000)  # pixels; a page's nominal size is held to this, whatever size it claims
MAX_RENDER_PIXELS = 80_000_000
LOADS_AN_OPENING = 32  # PDFium keeps all that it has parsed, until the file is closed
THUMBNAIL = 400  # pixels on the long side
WHITE = (255, 255, 255, 255)

log = logging.getLogger(__name__)


class PdfFile(Document):
    def __init__(self, name: str, stream: BinaryIO) -> None:
        super().__init__(name, PDF, stream)
        self._loads = 0
        with self._using_pdfium():
            self._pdf = pdfium.PdfDocument(stream)
        self.resources.callback(self._close)

    @contextmanager
    def loaded(self, number: int) -> Iterator[pdfium.PdfPage]:
        """PDFium's page. PDFium is locked meanwhile."""
        with self._using_pdfium():
            self._loads += 1
            if self._loads % LOADS_AN_OPENING == 0:
                self._pdf.close()
                self._pdf = pdfium.PdfDocument(self.stream)
            with closing(self._pdf[number - 1]) as page:
                yield page

    def thumbnail(self, number: int) -> np.ndarray:
        """A small picture of a page, by which two files can be compared."""
        page = self._open_page(number)  # A page that was read would give the larger picture that it holds.
        return page.rgb(THUMBNAIL / max(page.width, page.height))

    def repaired(self) -> BinaryIO:
        """The file as PDFium understands it, in memory."""
        with self._using_pdfium():
            self._pdf.save(copy := io.BytesIO())
        return copy

    @contextmanager
    def _using_pdfium(self) -> Iterator[None]:
        try:
            with PDFIUM:
                yield
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError(f"{self.name} is locked; save a copy without a password.") from error
            raise broken(self.name) from error

    def name_attachments(self) -> None:
        """Attached scans are not read, so say so. The one page of a portfolio is only its cover."""
        with self._using_pdfium():
            names = [self._pdf.get_attachment(n).get_name() for n in range(self._pdf.count_attachments())]
        if not (scans := [name for name in names if name.lower().endswith(SUFFIXES)]):
            return
        listed = quoted(scans[0]) + f" and {len(scans) - 1} more" * (len(scans) > 1)
        advice = "Save each from a PDF viewer, and give that file."
        if _is_portfolio(self.stream):
            raise InputError(
                f"{self.name} is a portfolio, whose content is in attachments: {listed}. {advice}"
            )
        log.warning("%s has attachments, which are not read: %s. %s", self.name, listed, advice)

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


def _is_portfolio(stream: BinaryIO) -> bool:
    import pikepdf

    with suppress(pikepdf.PdfError, pikepdf.PasswordError), pikepdf.open(stream) as pdf:
        return "/Collection" in pdf.Root
    return False


class PdfPage(FilePage):
    def __init__(self, file: PdfFile, number: int, points: tuple[float, float]) -> None:
        long_side = min(max(max(points) * NOMINAL_DPI / POINTS_PER_INCH, LONG_SIDE[0]), LONG_SIDE[1])
        self._file, self._scale = file, long_side / max(points)
        super().__init__(number, *(max(1, round(side * self._scale)) for side in points))

    def pixels_to_points(self) -> np.ndarray:
        """The (3, 2) PDF matrix from pixel centres to the page's own space, which may be turned and offset."""
        x, y, corners = ctypes.c_double(), ctypes.c_double(), []
        with self._file.loaded(self.number) as page:
            for corner in ((0, 0), (self.width, 0), (0, self.height)):
                raw.FPDF_DeviceToPage(page, 0, 0, self.width, self.height, 0, *corner, x, y)
                corners.append((x.value, y.value))
        origin, right, bottom = np.array(corners)
        across, down = (right - origin) / self.width, (bottom - origin) / self.height
        return np.array([across, down, origin + (across + down) / 2])

    def loaded(self) -> AbstractContextManager[pdfium.PdfPage]:
        """PDFium's page. PDFium is locked meanwhile."""
        return self._file.loaded(self.number)

    def _largest_zoom(self) -> float:
        return math.sqrt(MAX_RENDER_PIXELS / (self.width * self.height))

    def _decode_colour(self) -> Image:
        from PIL import Image

        image = Image.fromarray(self._decode_rgb(1))
        image.info["dpi"] = (self._scale * POINTS_PER_INCH,) * 2
        return image

    def _decode_rgb(self, zoom: float) -> np.ndarray:
        """The page stretched over exactly `zoom` times its size, which `PdfPage.render` would round up."""
        width, height = math.ceil(self.width * zoom), math.ceil(self.height * zoom)
        with (
            self._file.loaded(self.number) as page,
            closing(pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)) as bitmap,
        ):
            bitmap.fill_rect(WHITE, 0, 0, width, height)
            placing = (0, 0, width, height, 0, raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER)
            raw.FPDF_RenderPageBitmap(bitmap, page, *placing)
            if raw.FPDFPage_GetAnnotCount(page):
                _draw_fields(bitmap, page, placing)
            # Python owns these pixels, so they outlast the bitmap.
            return np.ascontiguousarray(bitmap.to_numpy())


def _draw_fields(bitmap: pdfium.PdfBitmap, page: pdfium.PdfPage, placing: tuple[int, ...]) -> None:
    """Draw the form fields. `init_forms` would pass over those of a page that was taken out of its form."""
    settings = raw.FPDF_FORMFILLINFO(version=2)
    form = raw.FPDFDOC_InitFormFillEnvironment(page.pdf, settings)
    try:
        raw.FORM_OnAfterLoadPage(page, form)
        raw.FPDF_FFLDraw(form, bitmap, page, *placing)
    finally:
        raw.FORM_OnBeforeClosePage(page, form)
        raw.FPDFDOC_ExitFormFillEnvironment(form)


@lru_cache(maxsize=1024)
def text_width(text: str, font: str) -> float:
    """How long the text is in one of PDF's standard fonts, in font sizes."""
    letters = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    with PDFIUM, closing(pdfium.PdfDocument.new()) as pdf:
        line = raw.FPDFPageObj_NewTextObj(pdf, font.encode(), 1)
        raw.FPDFText_SetText(line, ctypes.cast(letters, raw.FPDF_WIDESTRING))
        raw.FPDFPageObj_GetBounds(line, left, bottom, right, top)
        raw.FPDFPageObj_Destroy(line)
    return right.value
