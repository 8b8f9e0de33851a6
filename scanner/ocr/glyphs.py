"""A second opinion on numbers: each is cut out of its cell, cleaned, and set on a sheet for Tesseract."""

from dataclasses import replace

import cv2
import numpy as np

from scanner.errors import ShadescanError
from scanner.model.reading import Kind, Mark, Reading
from scanner.ocr import engine
from scanner.read.flatten import MARGIN, PITCH, ink_of

DOUBTED = 0.97  # probability of a number, below which a second opinion is asked
AGREEMENT = 3.0  # the odds by which Tesseract's agreeing counts
DISSENT = 0.08  # the probability that its disagreeing wins as a second opinion...
LEAD = 0.6  # ...and as the chosen engine
GLYPH_HEIGHT, LINE_HEIGHT = 32, 64  # pixels
ZOOM = 3  # a cell is enlarged before its number is cut out
INSET = 2  # flat pixels left out on each side of a cell
LINE_SHARE = 0.85  # of a row or column of pixels that is dark, beyond which it is a grid line


def _glyph(ink: np.ndarray, row: int, col: int) -> np.ndarray | None:
    """A cell's number without the lines around it, as 8-bit ink `GLYPH_HEIGHT` pixels tall."""
    from skimage.filters import threshold_otsu  # Late: the import takes longer than reading most pages.
    from skimage.measure import label, regionprops

    top, left = (round((MARGIN + index) * PITCH) + INSET for index in (row, col))
    cell = ink[top:, left:][: PITCH - 2 * INSET, : PITCH - 2 * INSET]
    cell = cv2.resize(cell, None, fx=ZOOM, fy=ZOOM, interpolation=cv2.INTER_CUBIC)
    side = len(cell)
    middle = np.zeros(cell.shape, bool)
    middle[side // 8 : -side // 8, side // 8 : -side // 8] = True
    threshold = max(float(threshold_otsu(cell[middle])), 1e-3)
    dark = cell > threshold
    # Lines are cut away. `clear_border` would take with them each digit that touches one, so 12 would read as 2.
    lines = (dark.mean(axis=1, keepdims=True) > LINE_SHARE) | (dark.mean(axis=0) > LINE_SHARE)
    labels = label(dark & (middle | ~lines))
    digits = [
        part.label
        for part in regionprops(labels, middle)
        if part.intensity_max and len(part.image) > side / 8
    ]
    if not digits:
        return None
    mask = cv2.dilate(np.isin(labels, digits).astype(np.uint8), np.ones((3, 3), np.uint8))
    x, y, width, height = cv2.boundingRect(mask)
    glyph = (np.clip(cell / threshold - 0.5, 0, 1) * mask * 255).astype(np.uint8)
    size = max(1, width * GLYPH_HEIGHT // height), GLYPH_HEIGHT
    return np.asarray(cv2.resize(glyph[y:, x:][:height, :width], size, interpolation=cv2.INTER_AREA))


def read_numbers(ink: np.ndarray, cells: list[tuple[int, int]]) -> dict[tuple[int, int], int]:
    """The numbers that Tesseract reads in these cells of a flat picture, in one call.

    It often passes over a lone digit, so each is set three times on a line of its own, and two must agree.
    """
    glyphs = {cell: glyph for cell in cells if (glyph := _glyph(ink, *cell)) is not None}
    numbers = {}
    for start in range(0, len(glyphs), 400):  # It refuses pictures taller than 32,767 pixels.
        part = list(glyphs)[start : start + 400]
        step = max(glyphs[cell].shape[1] for cell in part) + GLYPH_HEIGHT
        sheet = np.zeros((LINE_HEIGHT * len(part), 3 * step + GLYPH_HEIGHT), np.uint8)
        for line, cell in enumerate(part):
            height, width = glyphs[cell].shape
            for x in GLYPH_HEIGHT + np.arange(3) * (width + GLYPH_HEIGHT * 3 // 4):
                sheet[line * LINE_HEIGHT + GLYPH_HEIGHT // 2 :][:height, x : x + width] = glyphs[cell]
        texts = [""] * len(part)
        for word, y, _, _ in engine.find_words(255 - sheet, "--psm 6 -c tessedit_char_whitelist=0123456789"):
            texts[y // LINE_HEIGHT] += word
        for cell, text in zip(part, texts, strict=True):
            number = text[: len(text) // 3]
            if 0 < len(number) < 3 and text == number * 3:
                numbers[cell] = int(number)
    return numbers


def doubted(reading: Reading) -> np.ndarray:
    """(rows, cols): the numbers that are in doubt, and have no mark over them."""
    plain = (reading.kinds.argmax(axis=2) == Kind.NUMBER) & (reading.marks.argmax(axis=2) == Mark.NONE)
    return np.asarray(plain & (reading.numbers.max(axis=2) < DOUBTED))


def with_opinion(reading: Reading, flat: np.ndarray, every_number: bool) -> Reading:
    """The reading after Tesseract has looked at its doubted numbers, or at every one.

    A disagreement leaves both answers as rivals, for the rules to settle. Pencil defeats Tesseract, so it
    is not asked about marked cells unless it is the chosen engine.
    """
    asked = reading.kinds.argmax(axis=2) == Kind.NUMBER if every_number else doubted(reading)
    if not asked.any() or not (every_number or engine.can_read_numbers()):
        return reading
    try:
        opinion = read_numbers(ink_of(flat), [(r, c) for r, c in np.argwhere(asked).tolist()])
    except ShadescanError as error:
        if every_number:
            raise
        engine.go_on_without(str(error))
        return reading
    numbers = reading.numbers.copy()
    for cell, number in opinion.items():
        odds = numbers[cell]
        share = LEAD if every_number else DISSENT
        odds[number] = (
            odds[number] * AGREEMENT if odds.argmax() == number else max(odds[number], share / (1 - share))
        )
        odds /= odds.sum()
    return replace(reading, numbers=numbers, engines=(*reading.engines, "tesseract"))
