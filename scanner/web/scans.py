"""The scan: one page of an upload, read once and kept, so that corrections need no second upload."""

import io
import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from scanner import api
from scanner.draw.pictures import draw_page
from scanner.errors import UsageError
from scanner.files.encoding import encode
from scanner.files.kinds import JPEG
from scanner.model.answers import Answer
from scanner.model.options import Options
from scanner.model.reading import Reading
from scanner.model.report import PageSize
from scanner.web.uploads import LARGE_PIXELS, Upload
from scanner.web.views import flat_view

SHOWN_SIDE = 2600  # pixels, at most, of the picture that the browser gets
SHOWN_QUALITY = 82


@dataclass(frozen=True, eq=False)
class Scan:
    """`shown` is the page as a JPEG, since browsers cannot all show HEIC, TIFF or PDF."""

    upload: Upload
    page: PageSize
    page_count: int
    readings: tuple[Reading, ...]
    shown: bytes

    @property
    def size(self) -> int:
        """The bytes that it holds."""
        fields = (value for reading in self.readings for value in vars(reading).values())
        arrays = sum(value.nbytes for value in fields if isinstance(value, np.ndarray))
        return len(self.upload.data) + len(self.shown) + arrays

    def reading(self, index: int) -> Reading:
        if index >= len(self.readings):
            raise UsageError(f"There is no grid {index + 1}: the page has {len(self.readings)}.")
        return self.readings[index]


def read_scan(upload: Upload, number: int, options: Options, seconds: float) -> Scan:
    """Read one page, counted from 1."""
    with upload.document(seconds) as document:
        page = document.page(number)
        if page.width * page.height <= LARGE_PIXELS:
            page.prefetch_colour()
        readings = tuple(api.read_grids(page, options))
        shown = page.colour().reduce(math.ceil(max(page.width, page.height) / SHOWN_SIDE))
        size = PageSize(number, page.width, page.height)
        return Scan(upload, size, document.page_count, readings, _jpeg(shown))


def flat_picture(scan: Scan, index: int) -> bytes:
    """A JPEG of one grid, straightened through its lattice."""
    lattice, shown = scan.reading(index).lattice, Image.open(io.BytesIO(scan.shown))
    zoom = np.array(shown.size) / (scan.page.width, scan.page.height)
    return _jpeg(Image.fromarray(flat_view(np.asarray(shown), lattice.scaled(zoom))))


def saved_picture(scan: Scan, item: Answer, seconds: float) -> bytes:
    """A JPEG of the page at full size, drawn on as the command line would."""
    with scan.upload.document(seconds) as document:
        return encode(draw_page(document.page(scan.page.page), [item]), JPEG)


def _jpeg(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, JPEG.name, quality=SHOWN_QUALITY, icc_profile=image.info.get("icc_profile"))
    return stream.getvalue()
