"""Pillow pictures of any mode as they look on white paper, in grey or in RGB.

NumPy and OpenCV are imported late, so that a photo can be decoded while they load.
"""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

from PIL import Image

if TYPE_CHECKING:
    import numpy as np

Dpi = tuple[float, float]  # across and down

#: Converted at a time, so that a large picture is never held twice, and each strip reuses the memory of the last.
STRIP_PIXELS = 1 << 18
OBLONG_RATIOS = (1.15, 4.5)  # of the two resolutions: less is rounding, and more is a faulty tag
TURNS = {  # what makes a picture upright, by its EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
SIDEWAYS = (5, 6, 7, 8)


def to_array(image: Image.Image) -> np.ndarray:
    """uint8: (height, width, 3), in red, green and blue."""
    import numpy as np

    image = eight_bits(image)
    array = np.empty((image.height, image.width, 3), np.uint8)
    step = max(1, STRIP_PIXELS // image.width)
    for top in range(0, image.height, step):
        strip = image.crop((0, top, image.width, min(top + step, image.height)))
        array[top : top + step] = np.asarray(_on_white(strip))
    return array


def to_rgb(image: Image.Image) -> Image.Image:
    """RGB with no metadata but the colour profile and resolution. It may share the pixels of `image`."""
    kept = portable_info(image)
    profile = kept.pop("icc_profile", None)
    image = eight_bits(image)
    if isinstance(profile, bytes) and profile[16:20] == b"RGB ":  # the header's colour space
        kept["icc_profile"] = profile
    elif isinstance(profile, bytes) and image.mode in ("L", "CMYK"):
        image = _to_srgb(image, profile)
    image = _on_white(image)
    image = image._new(image.im)  # The same pixels, without the EXIF that a picture from a file remembers.
    image.info = {**kept}  # type: ignore[dict-item]
    return image


def portable_info(image: Image.Image) -> dict[str, object]:
    """The metadata that an output keeps. A position may hide in EXIF, XMP or a maker's notes, so those go."""
    kept = {"icc_profile": image.info.get("icc_profile"), "dpi": resolution(image)}
    return {key: value for key, value in kept.items() if value}


def resolution(image: Image.Image) -> Dpi | None:
    """Dots per inch across and down, where the file gives believable ones."""
    across, down = (float(value) for value in image.info.get("dpi", (0, 0)))
    return (across, down) if 10 <= across <= 10_000 and 10 <= down <= 10_000 else None


def density(image: Image.Image) -> Dpi | None:
    """The resolution; or, where a JPEG or a PNG names no unit, two numbers in its proportion."""
    stated = (image.info.get(key) for key in ("jfif_density", "aspect"))
    return resolution(image) or next(
        ((float(x), float(y)) for x, y in filter(None, stated) if x > 0 and y > 0), None
    )


def square_size(size: tuple[int, int], dpi: Dpi | None) -> tuple[int, int]:
    """The size at which oblong pixels, such as a fax's, become square, by stretching the coarser direction."""
    if dpi is None or not OBLONG_RATIOS[0] < max(dpi) / min(dpi) < OBLONG_RATIOS[1]:
        return size
    return round(size[0] * max(dpi) / dpi[0]), round(size[1] * max(dpi) / dpi[1])


def turn_array(array: np.ndarray, orientation: int) -> np.ndarray:
    """The array upright. OpenCV turns several times as fast as NumPy or Pillow."""
    import cv2

    if orientation in SIDEWAYS:
        array = cv2.transpose(array)
    flip = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}.get(orientation)
    return array if flip is None else cv2.flip(array, flip)


def stretch_array(array: np.ndarray, factors: tuple[float, float]) -> np.ndarray:
    """The array enlarged by (across, down)."""
    import cv2

    return cv2.resize(array, None, fx=factors[0], fy=factors[1]) if max(factors) > 1 else array


def is_deep(image: Image.Image) -> bool:
    """Whether it is grey of more than 8 bits."""
    return image.mode.startswith(("I", "F"))


def eight_bits(image: Image.Image) -> Image.Image:
    """Deep grey scaled by its brightest pixel's bit depth, as scanners put 10 or 12 bits in 16."""
    if not is_deep(image):
        return image
    import numpy as np

    deep = np.asarray(image)
    brightest = max(float(deep.max()), 1.0)
    white = 1 if brightest == 1 else 2 ** max(8, int(brightest).bit_length()) - 1
    grey = np.empty(deep.shape, np.uint8)
    for row, values in zip(grey, deep, strict=True):
        row[:] = np.clip(values * np.float32(255 / white) + 0.5, 0, 255)
    if "transparency" in image.info:
        grey[deep == image.info["transparency"]] = 255
    return Image.fromarray(grey)


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode == "LAB":
        image = image.convert("RGB")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    layer = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(layer, mask=layer)
    return paper


def _to_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """A grey or CMYK profile cannot describe an RGB picture, so it is applied instead of kept."""
    from PIL import ImageCms

    try:
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    except ImageCms.PyCMSError:
        return image  # A damaged profile is no reason to refuse the picture.
