"""The caption: the line of text that stands above a grid."""

from dataclasses import replace

import cv2
import numpy as np

from scanner.model.page import Page
from scanner.model.reading import Reading
from scanner.ocr.engine import find_words
from scanner.read.flatten import sample

CAPTION_BAND = 2.0  # cells above the grid
SMALLEST_TEXT = 0.22  # cells tall, with a little around it
CAPTION_PITCH = 72  # pixels a cell


def _without_dust(band: np.ndarray) -> np.ndarray:
    """Whiten specks that stand apart, which Tesseract would read as punctuation. A full stop joins its word."""
    from skimage.measure import label, regionprops

    labels = label(cv2.dilate((band < 160).astype(np.uint8), np.ones((5, CAPTION_PITCH // 4), np.uint8)))
    text = [part.label for part in regionprops(labels) if len(part.image) > SMALLEST_TEXT * CAPTION_PITCH]
    return np.where(np.isin(labels, text), band, 255).astype(np.uint8)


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
    for word, _, line, confidence in find_words(np.pad(band, 16, constant_values=255), "--psm 6", lang):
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
