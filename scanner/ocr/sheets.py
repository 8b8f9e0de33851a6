"""Reads blocks of text with Tesseract, set one under another on a sheet so that a page costs few calls."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from scanner.ocr.engine import find_words, languages
from scanner.ocr.wording import label_of

HEIGHTS = (26, 34, 44)  # pixels; each block is read at all three, as a misreading seldom survives scaling
LINE = 80  # pixels from one line of the sheet to the next
WIDEST = 40  # times its height, of a block
MOST_LINES = 300  # on a sheet, which Tesseract limits to 32,767 pixels
CARRIER = "Item"  # set before each block, since Tesseract drops or misreads a digit that stands alone
SURE = 80  # Tesseract's confidence, below which a block is tried in the other language too
ITALIC = 0.21  # the usual slope
CLEARLY_ITALIC = 1.25  # how much sharper the columns of ink must become
LANGUAGES = ("eng", "jpn")


@dataclass(frozen=True)
class OcrLine:
    """`confidence` is the mean over its characters, from 0 to 100."""

    text: str
    confidence: float


def read_blocks(blocks: Sequence[np.ndarray], lang: str) -> list[list[OcrLine]]:
    """For each picture of ink, its reading at each of `HEIGHTS`."""
    blocks = [_upright(block) for block in blocks]
    readings = _read(blocks, lang)
    others = [each for each in LANGUAGES if each not in lang.split("+")]
    doubted = [index for index, lines in enumerate(readings) if _confidence(lines) < SURE]
    if doubted and len(others) == 1 and others[0] in languages():
        for index, lines in zip(doubted, _read([blocks[index] for index in doubted], others[0]), strict=True):
            is_japanese = any(re.search(r"[぀-ヿ一-鿿]", line.text) and line.text[1:] for line in lines)
            if is_japanese == (others[0] == "jpn") and _merit(lines) > _merit(readings[index]):
                readings[index] = lines
    return readings


def _upright(ink: np.ndarray) -> np.ndarray:
    """Italics set straight, since Tesseract takes a leaning 1 for a 7. Stems then fall into few columns."""
    height, width = ink.shape
    lean = round(ITALIC * height)
    straight = cv2.warpAffine(ink, np.array([[1, ITALIC, 0], [0, 1, 0]]), (width + lean, height))
    before, after = ((np.diff(each.sum(axis=0, dtype=float)) ** 2).sum() for each in (ink, straight))
    return straight if after > CLEARLY_ITALIC * before else ink


def _merit(lines: Sequence[OcrLine]) -> tuple[int, float]:
    """A reading that gives words of a label beats a more confident one that gives none."""
    labels = [label_of([line.text]) for line in lines]
    return sum(bool(each.author) + bool(each.difficulty) for each in labels), _confidence(lines)


def _confidence(lines: Sequence[OcrLine]) -> float:
    return float(np.mean([line.confidence for line in lines]))


def _read(blocks: Sequence[np.ndarray], lang: str) -> list[list[OcrLine]]:
    rows = [_row(block, height) for block in blocks for height in HEIGHTS]
    lines = [
        line for at in range(0, len(rows), MOST_LINES) for line in _sheet(rows[at : at + MOST_LINES], lang)
    ]
    return [lines[at : at + len(HEIGHTS)] for at in range(0, len(lines), len(HEIGHTS))]


def _row(ink: np.ndarray, height: int) -> np.ndarray:
    """One line of the sheet, `LINE` pixels tall."""
    zoom = min(height / ink.shape[0], WIDEST * height / ink.shape[1])
    size = max(1, round(ink.shape[1] * zoom)), max(1, round(ink.shape[0] * zoom))
    ink = cv2.resize(ink, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC)
    top, start = (LINE - size[1]) // 2, LINE // 4
    carrier = _carrier(round(0.85 * height))
    row = np.zeros((LINE, 2 * start + carrier.shape[1] + height + size[0]), np.uint8)
    row[top + 1 : top + 1 + len(carrier), start : start + carrier.shape[1]] = carrier
    row[top : top + size[1], -start - size[0] : -start] = ink
    return row


@cache
def _carrier(height: int) -> np.ndarray:
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("L", (8 * height, 3 * height))
    ImageDraw.Draw(image).text((0, 0), CARRIER, 255, ImageFont.load_default(1.45 * height))
    return np.asarray(image.crop(image.getbbox()))


def _sheet(rows: Sequence[np.ndarray], lang: str) -> list[OcrLine]:
    width = max(row.shape[1] for row in rows)
    sheet = 255 - np.concatenate([np.pad(row, ((0, 0), (0, width - row.shape[1]))) for row in rows])
    words: list[list[tuple[str, float]]] = [[] for _ in rows]
    for word, middle, _, confidence in find_words(sheet, "--psm 6", lang):
        words[min(middle // LINE, len(rows) - 1)].append((word, confidence))
    return [_line(each[1:]) for each in words]


def _line(words: Sequence[tuple[str, float]]) -> OcrLine:
    """Tesseract puts spaces between Japanese characters, and takes the l of a sans-serif font for an I."""
    if not words:
        return OcrLine("", 0)
    text = re.sub(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])", "", " ".join(word for word, _ in words))
    text = re.sub(r"(?<=[a-z])[I|!]+(?![A-Za-z])", lambda found: "l" * len(found[0]), text)
    return OcrLine(
        text, float(np.average([sure for _, sure in words], weights=[len(word) for word, _ in words]))
    )
