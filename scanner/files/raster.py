"""Picture files of one page, decoded by Pillow."""

from __future__ import annotations

import io
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from typing import TYPE_CHECKING, BinaryIO

from PIL import Image, ImageFile

from scanner.errors import InputError, ShadescanError
from scanner.files import pixels
from scanner.files.document import MAX_PIXELS, Document, FilePage, broken, check_pixels, too_large
from scanner.files.kinds import HEIF, JPEG, PNG, FileKind

if TYPE_CHECKING:
    import numpy as np

ORIENTATION = 0x0112  # the EXIF tag
ROOMY_PIXELS = 50_000_000  # up to here, the colour picture may be held in memory while the page is read
DECODE_BLOCK = 1 << 24  # bytes; between blocks, a decoding thread must wait for the interpreter's lock
#: The JPEG decoder reads this far past the last pixel, where an end marker may be missing.
LOOK_AHEAD = bytes(8)

# Pillow's own guard would refuse a 200-megapixel photo, and its remarks on odd metadata help no user.
if Image.MAX_IMAGE_PIXELS is not None:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.(Tiff|Jpeg)ImagePlugin")
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def load_plugin(kind: FileKind) -> None:
    """Prepare Pillow for this kind alone: HEIC costs too much time to prepare for every file."""
    if kind == HEIF:
        import pillow_heif

        pillow_heif.register_heif_opener()
    elif kind == PNG:
        from PIL import PngImagePlugin as png

        # An editor's history can be megabytes.
        png.MAX_TEXT_CHUNK = max(png.MAX_TEXT_CHUNK, png.MAX_TEXT_MEMORY)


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
        super().__init__(name, kind, stream)
        load_plugin(kind)

    def _open_page(self, number: int) -> FilePage:
        self.select([number])
        with decoding(self.name):
            self.stream.seek(0)
            stream = _without_damaged_extras(self.stream) if self.kind == PNG else self.stream
            check_pixels(self.name, *Image.open(stream, formats=[self.kind.name]).size)
            stream.seek(0)
            if self.kind == JPEG:
                return JpegPage(self.name, JPEG, stream.read() + LOOK_AHEAD)
            return PicturePage(self.name, self.kind, stream.read())


def _without_damaged_extras(png: BinaryIO) -> BinaryIO:
    """Viewers pass over an optional chunk, such as a colour profile, whose checksum is wrong. Pillow stops at it."""
    kept = io.BytesIO()
    kept.write(png.read(8))
    while len(head := png.read(8)) == 8 and head[4:] != b"IDAT":
        rest = png.read(int.from_bytes(head[:4]) + 4)
        if head[4:5].isupper() or zlib.crc32(head[4:] + rest[:-4]) == int.from_bytes(rest[-4:]):
            kept.write(head + rest)
    kept.write(head + png.read())
    return kept


class RasterPage(FilePage):
    """A page that is decoded whole, with oblong pixels stretched square.

    `size` and `dpi` are those of what `_decode` gives, and `orientation` is the EXIF turn that it leaves to be done.
    """

    def __init__(
        self,
        name: str,
        number: int,
        size: tuple[int, int],
        orientation: int = 1,
        dpi: pixels.Dpi | None = None,
    ) -> None:
        order = -1 if orientation in pixels.SIDEWAYS else 1
        width, height = pixels.square_size(size, dpi)[::order]
        check_pixels(name, width, height)
        super().__init__(number, width, height)
        self._name, self._orientation = name, orientation
        self._stretch = width / size[::order][0], height / size[::order][1]
        self._colour_wanted = False
        self._decoded: Image.Image | None = None

    def prefetch_colour(self) -> None:
        self._colour_wanted = self.width * self.height <= ROOMY_PIXELS

    def _decode(self) -> Image.Image:
        """A new, loaded picture, in the file's own mode."""
        raise NotImplementedError

    def _decode_rgb(self, zoom: float) -> np.ndarray:
        with decoding(self._name):
            image = self._decoded or self._decode()
            self._decoded = image if self._colour_wanted else None
            return self._upright_array(image)

    def _upright_array(self, image: Image.Image) -> np.ndarray:
        return pixels.stretch_array(
            pixels.turn_array(pixels.to_array(image), self._orientation), self._stretch
        )

    def _decode_colour(self) -> Image.Image:
        with decoding(self._name):
            image, self._decoded = pixels.to_rgb(self._decoded or self._decode()), None
            if self._orientation in pixels.TURNS:
                image = image.transpose(pixels.TURNS[self._orientation])
            if image.size != (self.width, self.height):
                image = image.resize((self.width, self.height), Image.Resampling.BILINEAR)
                image.info["dpi"] = (max(image.info.get("dpi", [0])),) * 2
            return image


class PicturePage(RasterPage):
    def __init__(self, name: str, kind: FileKind, data: bytes) -> None:
        self._kind, self._data = kind, data
        # A PNG's EXIF may follow the pixels, so they are decoded now, and kept for their first use.
        late_exif = kind == PNG
        image = self._decode() if late_exif else self._open()
        super().__init__(name, 1, image.size, exif_orientation(image), pixels.density(image))
        self._decoded = image if late_exif else None

    def _open(self) -> ImageFile.ImageFile:
        image = Image.open(io.BytesIO(self._data), formats=[self._kind.name])
        image.decodermaxblock = DECODE_BLOCK
        return image

    def _decode(self) -> Image.Image:
        image = self._open()
        image.load()
        return image


class _Prefetch(Thread):
    """Decodes a picture on a thread of its own, once the one `after` is done."""

    def __init__(self, decode: Callable[[], Image.Image], after: Thread | None = None) -> None:
        super().__init__(daemon=True)
        self._decode, self._after = decode, after
        self._image: Image.Image | None = None
        self.start()

    def run(self) -> None:
        if self._after:
            self._after.join()
        with suppress(Exception):  # It is met again, and raised, on the thread that wants the picture.
            self._image = self._decode()

    def result(self) -> Image.Image:
        self.join()
        return self._image or self._decode()


class JpegPage(PicturePage):
    """JPEG decodes much faster at a half, a quarter or an eighth of its size."""

    _reduced: _Prefetch | None = None  # for the first look
    _whole: _Prefetch | None = None

    def prefetch_colour(self) -> None:
        if self._whole is None and self.width * self.height <= ROOMY_PIXELS:
            if self._first_zoom <= 0.5:
                self._reduced = _Prefetch(lambda: self._draft(self._first_zoom))
            self._whole = _Prefetch(super()._decode_colour, self._reduced)

    @property
    def _first_zoom(self) -> float:
        return self.first_look / max(self.width, self.height)

    def _draft(self, zoom: float) -> Image.Image:
        image = self._open()
        image.draft("RGB", (max(1, int(image.width * zoom)), max(1, int(image.height * zoom))))
        image.load()
        return image

    def _decode_rgb(self, zoom: float) -> np.ndarray:
        with decoding(self._name):
            if self._reduced and zoom == self._first_zoom:
                reduced, self._reduced = self._reduced, None
                return self._upright_array(reduced.result())
            # Only these are the very pixels that are being prefetched.
            if self._whole and self._open().mode == "RGB" and zoom > 0.5 and max(self._stretch) == 1:
                return pixels.to_array(self._whole.result())
            return self._upright_array(self._draft(zoom))

    def _decode_colour(self) -> Image.Image:
        whole, self._whole = self._whole, None
        return whole.result() if whole else super()._decode_colour()


def exif_orientation(image: Image.Image) -> int:
    """The EXIF turn, or none where the metadata is damaged."""
    with suppress(Exception):
        return int(image.getexif().get(ORIENTATION, 1))
    return 1
