"""The text that a PDF page holds as text, and not as a picture."""

from contextlib import closing
from dataclasses import dataclass

import numpy as np
import pypdfium2 as pdfium

from scanner.files.pdf import PdfPage

MOST_CHARACTERS = 50_000  # of a page; a dense magazine page has a fifth of that
PHRASE_GAP = 0.7  # times the height of a line, between two characters of one phrase


@dataclass(frozen=True, eq=False)
class Phrase:
    """Words close together on one line. `corners` are (4, 2), in the page's pixels."""

    text: str
    corners: np.ndarray


def page_phrases(page: PdfPage) -> list[Phrase]:
    """The phrases in the order in which they are drawn, which may be any."""
    with page.loaded() as loaded, closing(loaded.get_textpage()) as text:
        codes = [
            pdfium.raw.FPDFText_GetUnicode(text, n) for n in range(min(text.count_chars(), MOST_CHARACTERS))
        ]
        # Left, bottom, right and top, of the font's whole height. The spaces that PDFium adds have none.
        boxes = np.array([text.get_charbox(n, loose=True) for n in range(len(codes))]).reshape(-1, 4)
    runs: list[list[int]] = []
    for n, code in enumerate(codes):
        if code > ord(" ") and not chr(code).isspace():
            if not (runs and _follows(boxes[runs[-1][-1]], boxes[n])):
                runs.append([])
            runs[-1].append(n)
    phrases, to_points = [], page.pixels_to_points()
    for run in runs:
        (left, bottom), (right, top) = boxes[run, :2].min(axis=0), boxes[run, 2:].max(axis=0)
        corners = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
        corners = (corners - to_points[2]) @ np.linalg.inv(to_points[:2])
        # Where wchar_t has 16 bits, a rare kanji comes as two halves.
        words = "".join(map(chr, codes[run[0] : run[-1] + 1])).encode("utf-16", "surrogatepass")
        phrases.append(Phrase(" ".join(words.decode("utf-16", "replace").split()), corners))
    return phrases


def _follows(one: np.ndarray, other: np.ndarray) -> bool:
    """Whether two characters are neighbours on a line, which on a turned page runs up or down."""
    sides = np.maximum(one[2:] - one[:2], other[2:] - other[:2])
    gaps = np.maximum(one[:2], other[:2]) - np.minimum(one[2:], other[2:])
    along = int(gaps[1] / max(sides[1], 1e-6) > gaps[0] / max(sides[0], 1e-6))
    return bool(gaps[1 - along] < -sides[1 - along] / 2 and gaps[along] < PHRASE_GAP * sides[1 - along])
