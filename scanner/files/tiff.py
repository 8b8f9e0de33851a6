"""TIFF files, decoded by Pillow."""

import io
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps
from PIL import TiffImagePlugin as tags

from scanner.files import pixels
from scanner.files.document import Document, FilePage, broken, too_long
from scanner.files.kinds import TIFF
from scanner.files.raster import RasterPage, decoding, exif_orientation
from scanner.model.options import MAX_PAGES

NEW_SUBFILE_TYPE, THUMBNAIL_OR_MASK = 254, 0b101  # a tag, and the bits of it that mark what is no page
SUBFILE_TYPE, THUMBNAIL = 255, 2  # the older tag, and its value
MOST_FRAMES = 10 * MAX_PAGES  # pages and their thumbnails
WHITE_IS_ZERO = 0
BIG_TIFF = b"+"  # in the third or fourth byte; such a header is twice as long
EXTENTS = ((tags.STRIPOFFSETS, tags.STRIPBYTECOUNTS), (tags.TILEOFFSETS, tags.TILEBYTECOUNTS))

# Pillow knows 16-bit white-is-zero only in the other byte order.
tags.OPEN_INFO.setdefault((tags.MM, WHITE_IS_ZERO, (1,), 1, (16,), ()), ("I;16B", "I;16B"))


class TiffFile(Document):
    """A TIFF of any number of pages. One reader serves them all, as it remembers where each starts."""

    def __init__(self, name: str, stream: BinaryIO) -> None:
        super().__init__(name, TIFF, stream)
        self._length = stream.seek(0, io.SEEK_END)
        with decoding(name):
            self._reader = Image.open(stream, formats=[TIFF.name])

    def decode(self, number: int) -> Image.Image:
        """A page as stored, but upright."""
        self._reader.seek(self._frames[number - 1])
        if (
            self._reader.info["compression"] != "raw"
        ):  # libtiff would refuse this too, but print its complaint.
            found = self._reader.getexif()
            ends = (np.add(found.get(starts, 0), found.get(lengths, 0)) for starts, lengths in EXTENTS)
            if any(end.max() > self._length for end in ends):
                raise broken(self.name)
        return upright_copy(self._reader)

    @cached_property
    def _frames(self) -> list[int]:
        """Pillow's number for each page. Where a file calls all its pictures thumbnails, they are its pages."""
        with decoding(self.name):
            is_page = list(islice(map(_is_page, _directories(self.stream)), MOST_FRAMES))
        if len(is_page) == MOST_FRAMES:
            raise too_long(self.name)
        return [frame for frame, page in enumerate(is_page) if page] or list(range(len(is_page)))

    def _count_pages(self) -> int:
        return len(self._frames)

    def _open_page(self, number: int) -> FilePage:
        self.select([number])
        with decoding(self.name):
            self._reader.seek(self._frames[number - 1])
            return TiffPage(self, number, self._reader.size, upright_resolution(self._reader))


class TiffPage(RasterPage):
    def __init__(self, file: TiffFile, number: int, size: tuple[int, int], dpi: pixels.Dpi | None) -> None:
        super().__init__(file.name, number, size, dpi=dpi)
        self._file = file

    def plain(self) -> Image.Image:
        with decoding(self._name):
            image = self._decode()
        if image.mode not in ("1", "L"):
            self._decoded = image
            return self.colour()
        image.info = {**pixels.portable_info(image)}  # type: ignore[dict-item]
        return image

    def _decode(self) -> Image.Image:
        return self._file.decode(self.number)


def upright_resolution(tiff: Image.Image) -> pixels.Dpi | None:
    """Pillow turns a TIFF as it loads, but not its resolution. Ask before then."""
    dpi = pixels.resolution(tiff)
    return dpi[::-1] if dpi and exif_orientation(tiff) in pixels.SIDEWAYS else dpi


def upright_copy(tiff: Image.Image) -> Image.Image:
    """The current frame, with black as 0. Pillow sees to that only up to 8 bits."""
    dpi, negative = (
        upright_resolution(tiff),
        tiff.getexif().get(tags.PHOTOMETRIC_INTERPRETATION) == WHITE_IS_ZERO,
    )
    image = ImageOps.invert(pixels.eight_bits(tiff)) if negative and pixels.is_deep(tiff) else tiff.copy()
    image.info = {**tiff.info, "dpi": dpi or (0, 0)}
    return image


def _directories(stream: BinaryIO) -> Iterator[tags.ImageFileDirectory_v2]:
    """The tags of each picture in turn. Seeking would fail on a mask or thumbnail that Pillow cannot decode."""
    stream.seek(0)
    header = stream.read(16)
    directory, seen = tags.ImageFileDirectory_v2(header if BIG_TIFF in header[2:4] else header[:8]), {0}
    while directory.next not in seen:
        seen.add(stream.seek(directory.next))
        directory.load(stream)
        yield directory


def _is_page(directory: tags.ImageFileDirectory_v2) -> bool:
    return (
        not directory.get(NEW_SUBFILE_TYPE, 0) & THUMBNAIL_OR_MASK
        and directory.get(SUBFILE_TYPE) != THUMBNAIL
    )
