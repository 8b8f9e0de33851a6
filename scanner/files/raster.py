"""Picture files, decoded by Pillow."""

from __future__ import annotations

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageFile

from scanner.errors import InputError, ShadescanError
from scanner.files import pixels
from scanner.files.document import MAX_PIXELS, Document, FilePage, broken, check_pixels, too_large
from scanner.files.kinds import HEIF, JPEG, TIFF, FileKind
from scanner.model.options import MAX_PAGES

ORIENTATION = 0x0112  # the EXIF tag
TIFF_EXTENTS = ((273, 279), (324, 325))  # the tags of the offsets and byte counts of strips, and of tiles
ROOMY_PIXELS = 50_000_000  # up to here, the colour picture may be held in memory while the page is read
DECODE_BLOCK = 1 << 24  # bytes; between blocks, a decoding thread must wait for the interpreter's lock

# Pillow's own guard would refuse a 200-megapixel photo, and its remarks on odd metadata help no user.
if Image.MAX_IMAGE_PIXELS is not None:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.(Tiff|Jpeg)ImagePlugin")
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def load_plugin(kind: FileKind) -> None:
    """Teach Pillow HEIC, which costs too much time to do for every file."""
    if kind == HEIF:
        import pillow_heif

        pillow_heif.register_heif_opener()


@contextmanager
def decoding(name: str) -> Iterator[None]:
    """Decoders raise nearly anything on a damaged file."""
    try:
        yield
    except ShadescanError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise too_large(name) from error
    except MemoryError as error:
        raise InputError(f"There is not enough memory to open {name}; make a smaller copy.") from error
    except Exception as error:
        raise broken(name) from error


class PictureFile(Document):
    """A file with one page. Of an animation or a multi-picture file, that is the main picture."""

    def __init__(self, name: str, kind: FileKind, stream: BinaryIO) -> None:
        super().__init__(name, kind)
        load_plugin(kind)
        self._stream = stream
        self._data: bytes | None = None

    def _open_page(self, number: int) -> FilePage:
        self.select([number])
        with decoding(self.name):
            if self._data is None:
                self._stream.seek(0)
                check_pixels(self.name, *Image.open(self._stream, formats=[self.kind.name]).size)
                self._stream.seek(0)
                self._data = self._stream.read()
            return (JpegPage if self.kind == JPEG else PicturePage)(self.name, self.kind, self._data)


class RasterPage(FilePage):
    """A page that is decoded whole. `orientation` is the EXIF turn that `_decode` leaves to be done."""

    def __init__(self, name: str, number: int, size: tuple[int, int], orientation: int = 1) -> None:
        width, height = size[::-1] if orientation in pixels.SIDEWAYS else size
        check_pixels(name, width, height)
        super().__init__(number, width, height)
        self._name, self._orientation = name, orientation
        self._colour_wanted = False
        self._decoded: Image.Image | None = None

    def prefetch_colour(self) -> None:
        self._colour_wanted = self.width * self.height <= ROOMY_PIXELS

    def _decode(self) -> Image.Image:
        """A new, loaded picture, in the file's own mode."""
        raise NotImplementedError

    def _decode_grey(self, zoom: float) -> np.ndarray:
        return self._decode_array("L", zoom)

    def _decode_rgb(self, zoom: float) -> np.ndarray:
        return self._decode_array("RGB", zoom)

    def _decode_array(self, mode: str, zoom: float) -> np.ndarray:
        with decoding(self._name):
            image = self._decoded or self._decode()
            self._decoded = image if self._colour_wanted else None
            return pixels.turn_array(pixels.to_array(image, mode), self._orientation)

    def _decode_colour(self) -> Image.Image:
        with decoding(self._name):
            image, self._decoded = pixels.to_rgb(self._decoded or self._decode()), None
            turn = pixels.TURNS.get(self._orientation)
            return image if turn is None else image.transpose(turn)


class PicturePage(RasterPage):
    def __init__(self, name: str, kind: FileKind, data: bytes) -> None:
        self._kind, self._data = kind, data
        header = self._open()
        super().__init__(name, 1, header.size, exif_orientation(header))

    def _open(self) -> ImageFile.ImageFile:
        image = Image.open(io.BytesIO(self._data), formats=[self._kind.name])
        image.decodermaxblock = DECODE_BLOCK
        return image

    def _decode(self) -> Image.Image:
        image = self._open()
        image.load()
        return image


class JpegPage(PicturePage):
    """JPEG decodes much faster in grey, and faster again at a half, a quarter or an eighth of its size."""

    _prefetch: threading.Thread | None = None
    _prefetched: Image.Image | None = None

    def prefetch_colour(self) -> None:
        if self._prefetch is None and self.width * self.height <= ROOMY_PIXELS:
            self._prefetch = threading.Thread(target=self._fetch, daemon=True)
            self._prefetch.start()

    def _fetch(self) -> None:
        with suppress(InputError):  # It is met again, and raised, on the thread that wants the picture.
            self._prefetched = super()._decode_colour()

    def _decode_array(self, mode: str, zoom: float) -> np.ndarray:
        with decoding(self._name):
            image = self._open()
            # Only these are the very pixels that are being prefetched.
            if self._prefetch and image.mode == mode == "RGB" and zoom > 0.5:
                self._prefetch.join()
                if self._prefetched:
                    return pixels.to_array(self._prefetched, mode)
            image.draft(mode, (max(1, int(image.width * zoom)), max(1, int(image.height * zoom))))
            return pixels.turn_array(pixels.to_array(image, mode), self._orientation)

    def _decode_colour(self) -> Image.Image:
        if self._prefetch:
            self._prefetch.join()
        image, self._prefetched = self._prefetched, None
        return image or super()._decode_colour()


def exif_orientation(header: Image.Image) -> int:
    """The EXIF turn, or none where the metadata is damaged.

    The base class's method reads only the header, while PNG's would decode the pixels to look behind them.
    """
    with suppress(Exception):
        return int(Image.Image.getexif(header).get(ORIENTATION, 1))
    return 1


class TiffFile(Document):
    """A TIFF of any number of pages. One reader serves them all, as it remembers where each starts."""

    def __init__(self, name: str, stream: BinaryIO) -> None:
        super().__init__(name, TIFF)
        self._count: int | None = None
        self._length = stream.seek(0, io.SEEK_END)
        stream.seek(0)
        with decoding(name):
            self._reader = Image.open(stream, formats=[TIFF.name])

    def decode(self, number: int) -> Image.Image:
        """A page as stored, but upright: Pillow turns a TIFF as it loads."""
        self._reader.seek(number - 1)
        tags = self._reader.getexif()
        for starts, lengths in TIFF_EXTENTS:  # Left to find this out, libtiff would print its own complaint.
            ends = np.add(tags.get(starts, 0), tags.get(lengths, 0))
            if ends.max() > self._length:
                raise broken(self.name)
        return self._reader.copy()

    def _count_pages(self) -> int:
        if self._count is None:
            self._count = next((n for n in range(1, MAX_PAGES + 1) if not self._seek(n + 1)), MAX_PAGES + 1)
        return self._count

    def _seek(self, number: int) -> bool:
        with decoding(self.name), suppress(EOFError):
            self._reader.seek(number - 1)
            return True
        return False

    def _open_page(self, number: int) -> FilePage:
        if not self._seek(number):
            self.select([number])
        dpi = pixels.resolution(self._reader)
        if dpi and exif_orientation(self._reader) in pixels.SIDEWAYS:
            dpi = dpi[::-1]
        return TiffPage(self, number, pixels.square_size(self._reader.size, dpi))


class TiffPage(RasterPage):
    def __init__(self, file: TiffFile, number: int, size: tuple[int, int]) -> None:
        super().__init__(file.name, number, size)
        self._file = file

    def plain(self) -> Image.Image:
        with decoding(self._name):
            image = self._file.decode(self.number)
        if image.mode not in ("1", "L"):
            return self.colour()
        image.info = {**pixels.portable_info(image)}  # type: ignore[dict-item]
        return image

    def _decode(self) -> Image.Image:
        image = self._file.decode(self.number)
        if image.size != (self.width, self.height):
            finer = max(image.info["dpi"])
            image = image.convert("L") if image.mode == "1" else image
            image = image.resize((self.width, self.height), Image.Resampling.BILINEAR)
            image.info["dpi"] = (finer, finer)
        return image
