"""The page: one upright picture, whose pixels are decoded only when asked for, at the size asked for."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from PIL.Image import Image


class Page(ABC):
    """`number` counts from 1. Lattices refer to `width` x `height` pixels, the size after the EXIF turn."""

    def __init__(self, number: int, width: int, height: int) -> None:
        self.number, self.width, self.height = number, width, height
        self._greys: list[np.ndarray] = []

    @staticmethod
    def of(array: np.ndarray) -> Page:
        """The page in an OpenCV array: grey, BGR or BGRA."""
        from scanner.files.memory import ArrayPage

        return ArrayPage(array)

    def grey(self, zoom: float) -> np.ndarray:
        """The whole page as contiguous uint8, `zoom` times its size or larger. Do not write to it.

        A raster is never enlarged, and a PDF page only up to a limit, so take the scale from the shape.
        """
        zoom = min(zoom, self._largest_zoom())
        enough = [grey for grey in self._greys if grey.shape[1] >= int(self.width * zoom)]
        if enough:
            return min(enough, key=lambda grey: grey.size)
        self._greys.append(self._decode_grey(zoom))
        return self._greys[-1]

    def colour(self) -> Image:
        """A new full-size RGB picture to draw on, with no metadata but its colour profile and resolution."""
        self._greys.clear()  # Reading is over, and the largest pictures need the room.
        return self._decode_colour()

    def plain(self) -> Image:
        """As `colour`, for a page that is not drawn on: a one-bit or grey scan may stay so."""
        return self.colour()

    def prefetch_colour(self) -> None:  # noqa: B027 - optional for subclasses
        """Say that `colour` will be wanted, so that it can be decoded while the page is read."""

    def _largest_zoom(self) -> float:
        return 1.0

    @abstractmethod
    def _decode_grey(self, zoom: float) -> np.ndarray: ...

    @abstractmethod
    def _decode_colour(self) -> Image: ...
