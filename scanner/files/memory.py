"""Pictures that are already in memory: OpenCV arrays and Pillow images. Neither is ever changed."""

import io

import numpy as np
from PIL import Image

from scanner.errors import InputError
from scanner.files import pixels, tiff
from scanner.files.document import Document, FilePage
from scanner.files.kinds import PNG, TIFF
from scanner.files.raster import RasterPage, decoding, exif_orientation

NAME = "the picture"


class MemoryDocument(Document):
    def __init__(self, picture: np.ndarray | Image.Image) -> None:
        super().__init__(NAME, PNG, io.BytesIO())
        self._picture = picture

    def _open_page(self, number: int) -> FilePage:
        self.select([number])
        if isinstance(self._picture, np.ndarray):
            return OpenCvPage(self._picture)
        with decoding(NAME):
            return ImagePage(self._picture)


class ImagePage(RasterPage):
    def __init__(self, image: Image.Image) -> None:
        # Only one straight from a file has a format. A resized copy still names the original's resolution.
        dpi = pixels.density(image) if image.format else None
        if image.format == TIFF.name:
            super().__init__(NAME, 1, image.size, dpi=tiff.upright_resolution(image))
        else:
            super().__init__(NAME, 1, image.size, exif_orientation(image), dpi)
        self._image = image

    def _decode(self) -> Image.Image:
        return tiff.upright_copy(self._image) if self._image.format == TIFF.name else self._image.copy()


class OpenCvPage(RasterPage):
    def __init__(self, array: np.ndarray) -> None:
        if array.ndim == 3 and array.shape[2] == 1:
            array = array[:, :, 0]
        grey_or_colour = array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))
        if not grey_or_colour or array.dtype not in (np.uint8, np.uint16):
            raise InputError(
                f"The array is {array.dtype} of shape {array.shape}; expected uint8 or uint16, "
                "in grey (height, width), BGR (height, width, 3) or BGRA (height, width, 4)."
            )
        super().__init__(NAME, 1, (array.shape[1], array.shape[0]))
        self._array = np.ascontiguousarray(array if array.dtype == np.uint8 else array >> 8, np.uint8)

    def _decode(self) -> Image.Image:
        channels = self._array.size // (self.width * self.height)
        mode, stored = {1: ("L", "L"), 3: ("RGB", "BGR"), 4: ("RGBA", "BGRA")}[channels]
        return Image.frombytes(mode, (self.width, self.height), self._array, "raw", stored)
