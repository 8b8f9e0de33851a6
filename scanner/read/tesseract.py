"""Tesseract, where it is installed: a second opinion on numbers, and the captions beside grids."""

import os
import shutil
from dataclasses import replace

import cv2
import numpy as np

from scanner.model.page import Page
from scanner.model.reading import Kind, Mark, Reading
from scanner.read.flatten import MARGIN, PITCH, sample
from solver.errors import ShadescanError

INSTALL = (
    "`apt install tesseract-ocr`, `brew install tesseract`, or `winget install UB-Mannheim.TesseractOCR`"
)
DOUBTED = 0.97  # probability of a number, below which a second opinion is asked
AGREEMENT = 3.0  # the odds by which Tesseract's agreeing counts
DISSENT = 0.08  # the probability that its disagreeing wins as a second opinion...
LEAD = 0.6  # ...and as the chosen engine
GLYPH_HEIGHT, LINE_HEIGHT = 32, 64  # pixels
ZOOM = 3  # a cell is enlarged before its number is cut out
TIME_LIMIT = 60  # seconds
CAPTION_BAND = 2.0  # cells above the grid
SMALLEST_TEXT = 0.22  # cells tall, with a little around it
CAPTION_PITCH = 72  # pixels a cell


def installed() -> bool:
    """Whether the program can be run."""
    return shutil.which("tesseract") is not None


def require(flag: str) -> None:
    """Refuse a flag that needs the program, where it is missing."""
    if not installed():
        raise ShadescanError(
            f"{flag} needs the Tesseract program, which is not on the PATH. Install it with {INSTALL}."
        )


def _words(picture: np.ndarray, config: str, lang: str = "eng") -> list[tuple[str, int, int, float]]:
    """Each word that Tesseract finds, with the y of its middle, the number of its line and its confidence."""
    import pytesseract

    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Its threads only slow it down on pictures this small.
    try:
        found = pytesseract.image_to_data(picture, lang, config, timeout=TIME_LIMIT)
    except (pytesseract.TesseractError, RuntimeError) as error:
        raise ShadescanError(
            f"Tesseract failed with the language {lang!r}. `tesseract --list-langs` shows those installed; "
            "on Debian and Ubuntu, Japanese is `apt install tesseract-ocr-jpn`."
        ) from error
    rows = (line.split("\t") for line in found.splitlines()[1:])
    return [
        (row[11], int(row[7]) + int(row[9]) // 2, 1000 * int(row[3]) + int(row[4]), float(row[10]))
        for row in rows
        if len(row) > 11 and row[11].strip()
    ]


def _glyph(ink: np.ndarray, row: int, col: int) -> np.ndarray | None:
    """A cell's number without the lines around it, as 8-bit ink `GLYPH_HEIGHT` pixels tall."""
    top, left = (round((MARGIN + index) * PITCH) + 2 for index in (row, col))
    cell = cv2.resize(
        ink[top : top + PITCH - 4, left : left + PITCH - 4],
        None,
        fx=ZOOM,
        fy=ZOOM,
        interpolation=cv2.INTER_CUBIC,
    )
    side = len(cell)
    darkest = max(float(cell[side // 8 : -side // 8, side // 8 : -side // 8].max()), 1e-3)
    dark = (cell > darkest / 2).astype(np.uint8)
    rim = np.ones_like(dark, bool)
    rim[side // 8 : -side // 8, side // 8 : -side // 8] = False
    dark[rim & ((dark.mean(axis=1, keepdims=True) > 0.85) | (dark.mean(axis=0) > 0.85))] = 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(dark)
    parts = [i for i in np.unique(labels[~rim]) if i and stats[i, cv2.CC_STAT_HEIGHT] > side / 8]
    if not parts:
        return None
    mask = cv2.dilate(np.isin(labels, parts).astype(np.uint8), np.ones((3, 3), np.uint8))
    x, y, width, height = cv2.boundingRect(mask)
    glyph = (np.clip(2 * cell / darkest - 0.5, 0, 1) * mask * 255).astype(np.uint8)[
        y : y + height, x : x + width
    ]
    size = max(1, width * GLYPH_HEIGHT // height), GLYPH_HEIGHT
    return np.asarray(cv2.resize(glyph, size, interpolation=cv2.INTER_AREA))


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
        for word, y, _, _ in _words(255 - sheet, "--psm 6 -c tessedit_char_whitelist=0123456789"):
            texts[y // LINE_HEIGHT] += word
        for cell, text in zip(part, texts, strict=True):
            number = text[: len(text) // 3]
            if 0 < len(number) < 3 and text == number * 3:
                numbers[cell] = int(number)
    return numbers


def with_opinion(reading: Reading, ink: np.ndarray, every_number: bool) -> Reading:
    """The reading after Tesseract has looked at its doubted numbers, or at every one.

    A disagreement leaves both answers as rivals, for the rules to settle. Pencil defeats Tesseract, so it
    is not asked about marked cells unless it is the chosen engine.
    """
    asked = reading.kinds.argmax(axis=2) == Kind.NUMBER
    if not every_number:
        asked &= (reading.numbers.max(axis=2) < DOUBTED) & (reading.marks.argmax(axis=2) == Mark.NONE)
    if not asked.any():
        return reading
    numbers = reading.numbers.copy()
    for cell, number in read_numbers(ink, [(r, c) for r, c in np.argwhere(asked).tolist()]).items():
        odds = numbers[cell]
        share = LEAD if every_number else DISSENT
        odds[number] = (
            odds[number] * AGREEMENT if odds.argmax() == number else max(odds[number], share / (1 - share))
        )
        odds /= odds.sum()
    return replace(reading, numbers=numbers, engines=(*reading.engines, "tesseract"))


def _without_dust(band: np.ndarray) -> np.ndarray:
    """Whiten specks that stand apart, which Tesseract would read as punctuation. A full stop joins its word."""
    joined = cv2.dilate((band < 160).astype(np.uint8), np.ones((5, CAPTION_PITCH // 4), np.uint8))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(joined)
    text = stats[:, cv2.CC_STAT_HEIGHT] > SMALLEST_TEXT * CAPTION_PITCH
    text[0] = False
    return np.where(text[labels.astype(np.intp)], band, 255).astype(np.uint8)


def with_caption(reading: Reading, page: Page, lang: str) -> Reading:
    """The reading with the line of text that stands nearest above its grid."""
    grey = page.grey(CAPTION_PITCH / reading.lattice.cell_size)
    lattice = reading.lattice.scaled(np.array(grey.shape[::-1]) / (page.width, page.height))
    top_row = replace(lattice, crossings=lattice.crossings[:2])
    flat, _ = sample(grey, top_row, CAPTION_PITCH, CAPTION_BAND)
    margin = round(CAPTION_BAND * CAPTION_PITCH)
    band = flat[: margin - CAPTION_PITCH // 10, margin * 7 // 8 : -margin * 7 // 8]
    band = cv2.divide(band, cv2.morphologyEx(band, cv2.MORPH_CLOSE, np.ones((25, 25), np.uint8)), scale=255)
    band = _without_dust(band)
    lines: dict[int, list[tuple[str, float]]] = {}
    for word, _, line, confidence in _words(np.pad(band, 16, constant_values=255), "--psm 6", lang):
        lines.setdefault(line, []).append((word, confidence))
    # A row of column labels is single characters, and Tesseract is unsure of what is not text.
    worded = [
        line
        for line in lines.values()
        if np.mean([sure for _, sure in line]) > 50 and any(len(w) > 1 or not w.isascii() for w, _ in line)
    ]
    if not worded:
        return reading
    words = [word for word, _ in worded[-1]]
    caption = "".join(
        (" " if i and (words[i - 1][-1].isascii() or word[0].isascii()) else "") + word
        for i, word in enumerate(words)
    )
    return replace(reading, caption=caption)
