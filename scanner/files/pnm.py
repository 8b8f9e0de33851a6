"""PNM files (PBM, PGM and PPM), decoded by Pillow. A file may hold several pages, one after another."""

from functools import cached_property
from typing import BinaryIO

from PIL import Image
from PIL.PpmImagePlugin import PpmImageFile

from scanner.errors import InputError
from scanner.files.document import Document, FilePage, too_long
from scanner.files.kinds import HEAD, PNM, kind_of
from scanner.files.raster import RasterPage, decoding
from scanner.model.options import MAX_PAGES

BITS = {b"P4": 1, b"P5": 8, b"P6": 24}  # a pixel, where samples are bytes; the other forms hold one page
RELATIVES = {b"P7": "PAM", b"PF": "colour PFM"}  # which Pillow does not read
FULL_16_BITS = 65535


class PnmFile(Document):
    def __init__(self, name: str, stream: BinaryIO) -> None:
        super().__init__(name, PNM, stream)
        stream.seek(0)
        if relative := RELATIVES.get(stream.read(2)):
            raise InputError(f"{name} is a {relative} picture, which is not read; save it as PNM or PNG.")

    def unloaded(self, number: int) -> PpmImageFile:
        """A page of which only the header has been read."""
        image = self._at(self._starts[number - 1])
        if image.tile[0].codec_name == "ppm" and image.tile[0].args == ("RGB", FULL_16_BITS):
            # Pillow would scale each sample in Python, which takes a minute for a scanner's page.
            image.tile = [image.tile[0]._replace(codec_name="raw", args="RGB;16B")]
        return image

    def _at(self, start: int) -> PpmImageFile:
        self.stream.seek(start)
        return PpmImageFile(self.stream)

    @cached_property
    def _starts(self) -> list[int]:
        starts = [0]
        with decoding(self.name):
            while (start := self._next_start(starts[-1])) is not None:
                starts.append(start)
                if len(starts) > MAX_PAGES:
                    raise too_long(self.name)
        return starts

    def _next_start(self, start: int) -> int | None:
        self.stream.seek(start)
        bits, image = BITS.get(self.stream.read(2)), self._at(start)
        if bits is None:
            return None
        tile = image.tile[0]
        deep = image.mode == "I" or (isinstance(tile.args, tuple) and tile.args[-1] > 255)
        end = self.stream.seek(tile.offset + (image.width * bits * (1 + deep) + 7) // 8 * image.height)
        head = self.stream.read(HEAD)
        return end + len(head) - len(head.lstrip()) if kind_of(head.lstrip()) == PNM else None

    def _count_pages(self) -> int:
        return len(self._starts)

    def _open_page(self, number: int) -> FilePage:
        self.select([number])
        return PnmPage(self, number)


class PnmPage(RasterPage):
    def __init__(self, file: PnmFile, number: int) -> None:
        with decoding(file.name):
            super().__init__(file.name, number, file.unloaded(number).size)
        self._file = file

    def _decode(self) -> Image.Image:
        image = self._file.unloaded(self.number)
        image.load()
        return image
