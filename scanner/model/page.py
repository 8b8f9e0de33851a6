"""The page: one upright picture, whose pixels are decoded only when asked for, at the size asked for."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from scanner.errors import InputError

if TYPE_CHECKING:
    import numpy as np

FIRST_LOOK = 1024  # pixels on the long side of the first copy that is searched, for a page of usual shape
NARROWEST_LOOK = 320  # pixels on its short side, to which a strip such as a scrolling screenshot is held
LARGEST_LOOK = 3_000_000  # pixels in all, however long the strip


class Page(ABC):
    """`number` counts from 1. Lattices refer to `width` x `height` pixels, the size after the EXIF turn."""

    def __init__(self, number: int, width: int, height: int) -> None:
        self.number, self.width, self.height = number, width, height
        self._rgbs: list[np.ndarray] = []

    @property
    def first_look(self) -> int:
        """The pixels on the long side of the first copy that is searched for grids."""
        ratio = max(self.width, self.height) / min(self.width, self.height)
        return max(FIRST_LOOK, int(min(NARROWEST_LOOK * ratio, (LARGEST_LOOK * ratio) ** 0.5)))

    def rgb(self, zoom: float) -> np.ndarray:
        """The whole page as contiguous uint8 (height, width, 3), `zoom` times its size or larger. Do not write to it.

        A raster is never enlarged, and a PDF page only up to a limit, so take the scale from the shape.
        """
        zoom = min(zoom, self._largest_zoom())
        if enough := [copy for copy in self._rgbs if copy.shape[1] >= int(self.width * zoom)]:
            return min(enough, key=lambda copy: copy.size)
        self._rgbs.append(self._decode_rgb(zoom))
        return self._rgbs[-1]

    def _largest_zoom(self) -> float:
        return 1.0

    @abstractmethod
    def _decode_rgb(self, zoom: float) -> np.ndarray: ...


class ArrayPage(Page):
    """A page that is already decoded and upright: uint8, in grey (height, width) or RGB (height, width, 3)."""

    def __init__(self, pixels: np.ndarray, number: int = 1) -> None:
        if (
            pixels.dtype != "uint8"
            or pixels.ndim < 2
            or pixels.shape[2:] not in ((), (3,))
            or not pixels.size
        ):
            raise InputError(
                f"The array is {pixels.dtype} of shape {pixels.shape}; expected uint8 in grey or RGB."
            )
        super().__init__(number, pixels.shape[1], pixels.shape[0])
        self._pixels = pixels if pixels.flags.c_contiguous else pixels.copy()

    def _decode_rgb(self, zoom: float) -> np.ndarray:
        return self._pixels if self._pixels.ndim == 3 else self._pixels[..., None].repeat(3, axis=2)
