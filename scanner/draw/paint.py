"""Paint shapes on an RGB picture, in place, touching only the pixels under each."""

import math
from collections.abc import Iterable
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image

from scanner.draw.palette import Colour
from scanner.draw.shapes import Lettering, Patch, Shape

FINE_SIDE = 256  # pixels; a smaller patch is drawn up to MOST_SAMPLES times as large, then reduced
MOST_SAMPLES = 6
FRACTION_BITS = 4  # of the coordinates that OpenCV takes
TEXT_SAMPLES = 2


def paint(image: Image.Image, shapes: Iterable[Shape]) -> None:
    for shape in shapes:
        if isinstance(shape, Patch):
            _paint_patch(image, shape)
        else:
            _paint_lettering(image, shape)


def _paint_patch(image: Image.Image, patch: Patch) -> None:
    origin, (width, height) = _bounds(image, patch.outlines[0])
    if width <= 0 or height <= 0:
        return
    samples = min(max(FINE_SIDE // max(width, height), 1), MOST_SAMPLES)
    mask = np.zeros((height * samples, width * samples), np.uint8)
    outlines = [((outline - origin + 0.5) * samples - 0.5) * 2**FRACTION_BITS for outline in patch.outlines]
    points = [outline.round().astype(np.int32) for outline in outlines]
    cv2.fillPoly(mask, points, (patch.colour[3],), cv2.LINE_AA, FRACTION_BITS)
    _tint(image, mask, samples, origin, patch.colour)


def _paint_lettering(image: Image.Image, lettering: Lettering) -> None:
    letters = _letters(
        lettering.text, round(lettering.size, 2), round(lettering.room, 2), lettering.colour[3]
    )
    middle = (np.array(letters.shape[::-1]) - 1) / 2
    turn = np.array([[lettering.along[0], -lettering.along[1]], [lettering.along[1], lettering.along[0]]])
    corners = (
        np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * middle
    ) @ turn.T / TEXT_SAMPLES + lettering.centre
    origin, (width, height) = _bounds(image, corners)
    if width <= 0 or height <= 0:
        return
    shift = (lettering.centre - origin + 0.5) * TEXT_SAMPLES - 0.5 - turn @ middle
    mask = cv2.warpAffine(
        letters, np.column_stack([turn, shift]), (width * TEXT_SAMPLES, height * TEXT_SAMPLES)
    )
    _tint(image, mask, TEXT_SAMPLES, origin, lettering.colour)


@lru_cache(maxsize=128)  # A clean grid has the same few numbers many times.
def _letters(text: str, size: float, room: float, opacity: int) -> np.ndarray:
    """The text as a level uint8 mask, TEXT_SAMPLES times as large as it will be."""
    from PIL import ImageDraw, ImageFont

    length = ImageFont.load_default(100).getlength(text) / 100  # in font sizes
    size = max(min(size, room / length) * TEXT_SAMPLES, 4)
    mask = Image.new("L", (math.ceil((length + 1) * size), math.ceil(1.6 * size)))
    ImageDraw.Draw(mask).text(
        (mask.width / 2, mask.height / 2 + 0.36 * size),
        text,
        fill=opacity,
        font=ImageFont.load_default(size),
        anchor="ms",
        stroke_width=size / 60,
    )
    return np.asarray(mask)


def _bounds(image: Image.Image, points: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """The top left (x, y) and the [width, height] of the picture's pixels around the points."""
    low = np.maximum(np.floor(points.min(axis=0)) - 1, 0).astype(int)
    high = np.minimum(np.ceil(points.max(axis=0)) + 2, image.size).astype(int)
    return low, (high - low).tolist()


def _tint(image: Image.Image, fine: np.ndarray, samples: int, origin: np.ndarray, colour: Colour) -> None:
    """The mask is `samples` times too `fine`. Pillow pastes a picture of one colour faster than the colour itself."""
    mask = Image.fromarray(
        cv2.resize(fine, None, fx=1 / samples, fy=1 / samples, interpolation=cv2.INTER_AREA)
    )
    image.paste(Image.new("RGB", mask.size, colour[:3]), (int(origin[0]), int(origin[1])), mask)
