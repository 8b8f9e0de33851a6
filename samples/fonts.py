"""The fonts that pages are set in, and text drawn with them as coverage (0 paper, 1 ink)."""

import re
import zlib
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from samples.paint import Layer, coverage_of

#: The files of each font family.
Families = tuple[tuple[str, ...], ...]

BUILT_IN = "built-in"  # Pillow's own font: the same on every machine, and never trained on.
FONT_FOLDERS = ("/usr/share/fonts", "/Library/Fonts", "/System/Library/Fonts", "C:/Windows/Fonts")
NOT_FOR_TEXT = re.compile(
    r"symbol|D050|Z003|dings|STIX(Int|Non|Siz|Var|Math)|math|_[KI]\.|keys|tamil|hairline|thin|ocrb[efx]|outline",
    re.IGNORECASE,
)
HANDWRITTEN = re.compile(
    r"^(dkg|humor|breip|BecauseWe|femke|kristi|rufscript|delphine|steve|purisa|chilanka|seto|tomson|ecolier)",
    re.IGNORECASE,
)
NEEDED = "0123456789AB"
HELD_OUT_ONE_IN = 8  # families
EM = 64  # pixels; glyphs are drawn once at this size, and reduced for each page
HEAVY = 75  # the mean of the strip of an 8, beyond which a bolder font would clog
ASCENT, DESCENT = 60, 20  # pixels of a glyph's strip above and below the baseline


@cache
def installed(held_out: bool, handwritten: bool) -> Families:
    """The installed families, printed or `handwritten`, that training uses or that are held out for measuring."""
    by_name = defaultdict(list)
    for path in sorted(path for folder in FONT_FOLDERS for path in Path(folder).rglob("*.[ot]tf")):
        if bool(HANDWRITTEN.search(path.name)) == handwritten and _is_usable(path):
            by_name[" ".join((_font(str(path)).getname()[0] or "").split()[:2])].append(str(path))
    return tuple(
        tuple(paths)
        for name, paths in sorted(by_name.items())
        if (zlib.crc32(name.split()[0].encode()) % HELD_OUT_ONE_IN == 0) == held_out
    )


def _is_usable(path: Path) -> bool:
    """A font draws the same box for each character that it lacks."""
    try:
        shapes = {glyph(str(path), each).tobytes() for each in NEEDED}
        return len(shapes) == len(NEEDED) and not NOT_FOR_TEXT.search(path.name)
    except OSError:  # A font of bitmaps, such as one of emoji, opens at its own size only.
        return False


def pick(families: Families, rng: np.random.Generator) -> str:
    """A font of a random family, upright more often than slanted.

    Fonts for code, with a dot or a slash in the zero, are common on a computer and rare in print, where
    a blurred 8 looks the same. They get one chance in four.
    """
    family = families[rng.integers(len(families))]
    while _marked_zero(family[0]) and rng.random() < 0.75:
        family = families[rng.integers(len(families))]
    upright = [path for path in family if not re.search("ital|obli|slant", path, re.IGNORECASE)]
    choices = upright if upright and rng.random() < 0.9 else family
    return choices[rng.integers(len(choices))]


@cache
def _marked_zero(font: str) -> bool:
    zero = lettering("0", font, 21)
    return bool(zero[zero.shape[0] // 2, zero.shape[1] // 2] > 0.4)


@lru_cache(maxsize=16)
def _font(name: str) -> ImageFont.FreeTypeFont:
    font = ImageFont.load_default(EM) if name == BUILT_IN else ImageFont.truetype(name, EM)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


@cache
def glyph(font: str, character: str) -> np.ndarray:
    """One character on a strip as wide as its advance, as 8-bit coverage."""
    face = _font(font)
    left, _, right, _ = face.getbbox(character, anchor="ls")
    start = max(0, -int(left))
    width = start + max(int(right), round(face.getlength(character)), 1)
    strip = Image.new("L", (width, ASCENT + DESCENT))
    ImageDraw.Draw(strip).text((start, ASCENT), character, font=face, fill=255, anchor="ls")
    return np.asarray(strip)


@cache
def _digit_height(font: str) -> int:
    return int(glyph(font, "8").any(axis=1).sum())


def lettering(
    text: str, font: str, height: float, stretch: float = 1.0, squeeze: int = 0, weight: int = 0
) -> Layer:
    """`text` cropped to its ink, with digits `height` pixels tall. `squeeze` and `weight` are in 64ths of an em."""
    strips = [glyph(font, character) for character in text]
    line = np.zeros((ASCENT + DESCENT, sum(strip.shape[1] for strip in strips)), np.uint8)
    x = 0
    for strip in strips:
        place = line[:, x : x + strip.shape[1]]
        np.maximum(place, strip, out=place)
        x += max(1, strip.shape[1] - squeeze)
    if weight and glyph(font, "8").mean() < HEAVY:
        line = np.asarray(cv2.dilate(np.pad(line, 2), np.ones((weight + 1, weight + 1), np.uint8)), np.uint8)
    x, y, w, h = cv2.boundingRect(line)
    scale = height / _digit_height(font)
    size = max(1, round(w * scale * stretch)), max(1, round(h * scale))
    inked = line[y : y + max(h, 1), x : x + max(w, 1)]
    return coverage_of(cv2.resize(inked, size, interpolation=cv2.INTER_AREA))


def hinted_lettering(text: str, font: str, height: float, smooth: bool, bold: bool) -> Layer:
    """`text` as a screen draws it at this very size: perhaps without greys, and doubled sideways for bold."""
    face = _font(font).font_variant(size=max(9, round(EM * height / _digit_height(font))))
    canvas = Image.new("L", (round(face.size) * (len(text) + 2), round(face.size) * 3))
    draw = ImageDraw.Draw(canvas)
    draw.fontmode = "L" if smooth else "1"
    for x in range(1 + bold):
        draw.text((face.size + x, face.size), text, font=face, fill=255)
    return coverage_of(np.asarray(canvas.crop(canvas.getbbox())))
