"""The server's pixels for a scan: the upload, which is decoded again when they are needed, and a copy to show."""

import io
import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from scanner import api
from scanner.draw.paint import paint
from scanner.files.encoding import encode
from scanner.files.kinds import JPEG
from scanner.files.opening import Text
from scanner.live.trailer import reading_after
from scanner.model.corrections import Corrections
from scanner.model.options import Options
from scanner.model.reading import Reading
from scanner.model.report import PageSize
from scanner.web.requests import Drawing
from scanner.web.scans import Scan, typed_scan
from scanner.web.uploads import LARGE_PIXELS, Upload
from solver.errors import PuzzleError

SHOWN_SIDE = 2600  # pixels, at most, of the picture that the browser gets
SHOWN_QUALITY = 82
CELL_BYTES = 1000  # of a reading, or at most of a typed puzzle


@dataclass(frozen=True, eq=False)
class UploadedPhoto:
    """One page of an upload. `jpeg` is its copy to show, since browsers cannot all show HEIC, TIFF or PDF."""

    upload: Upload
    number: int
    options: Options
    seconds: float
    jpeg: bytes

    def read_placed(self, corrections: Corrections, found: Reading | None) -> Reading:
        with self.upload.document(self.seconds) as document:
            return api.read_placed(document.page(self.number), self.options, corrections, found)

    def shown(self) -> np.ndarray:
        return np.asarray(Image.open(io.BytesIO(self.jpeg)))


def read_scan(upload: Upload, number: int, options: Options, seconds: float) -> Scan:
    """Read one page, counted from 1, or the puzzles of a text."""
    with upload.opened(seconds) as opened:
        if isinstance(opened, Text):
            try:
                return typed_scan(opened.text, options)
            except PuzzleError as error:
                raise opened.fault(error) from error
        page = opened.page(number)
        if page.width * page.height <= LARGE_PIXELS:
            page.prefetch_colour()
        scanned = reading_after(upload.data)
        readings = [scanned] if scanned else api.read_grids(page, options)
        shown = page.colour().reduce(math.ceil(max(page.width, page.height) / SHOWN_SIDE))
        photo = UploadedPhoto(upload, number, options, seconds, jpeg_of(shown))
        return Scan(PageSize(number, page.width, page.height), readings, options, photo, opened.page_count)


def bytes_held(scan: Scan) -> int:
    """About how much memory the scan takes."""
    lattices = (scan.layout(grid, Corrections())[0] for grid in scan.grids)
    pixels = (
        len(scan.photo.upload.data) + len(scan.photo.jpeg) if isinstance(scan.photo, UploadedPhoto) else 0
    )
    return pixels + CELL_BYTES * sum(lattice.rows * lattice.cols for lattice in lattices)


def painted(scan: Scan, drawing: Drawing) -> bytes:
    """A JPEG of the drawing, on the page at full size."""
    if isinstance(photo := scan.photo, UploadedPhoto):
        with photo.upload.document(photo.seconds) as document:
            paint(image := document.page(photo.number).colour(), drawing.shapes)
            return encode(image, JPEG)
    assert drawing.blank
    paint(image := Image.new("RGB", drawing.blank, "white"), drawing.shapes)
    return encode(image, JPEG)


def jpeg_of(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, JPEG.name, quality=SHOWN_QUALITY, icc_profile=image.info.get("icc_profile"))
    return stream.getvalue()
