"""The caption and the label of each grid on a page: from a PDF's own text, or else through Tesseract."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from scanner.files.pdf import PdfPage
from scanner.files.pdf_text import Phrase, page_phrases
from scanner.model.label import LABEL_FIELDS, Label
from scanner.model.page import Page
from scanner.model.reading import Reading
from scanner.ocr import engine
from scanner.ocr.blocks import Block, find_blocks
from scanner.ocr.sheets import HEIGHTS, OcrLine, read_blocks
from scanner.ocr.surroundings import Box, Surroundings, owner, surroundings_of
from scanner.ocr.wording import has_keyed_number, is_bare_number, is_prose, label_of

FRAME = 0.09  # cells outside a grid's lattice that its frame may cover
MOST_BLOCKS = 12  # of one grid, the nearest first; the rest are the rules or an article
CLOSE = 2.5  # times its own height, from a bare number to what it numbers
LEADING = 1.5  # times its own height, from a line of a paragraph to the one above
LEGIBLE = 50  # Tesseract's confidence, below which a block is taken for no text
LEGIBLE_ALONE = 75  # the same, for one or two characters


@dataclass(frozen=True)
class NearbyText:
    """A phrase near a grid, with each reading of it."""

    box: Box
    readings: Sequence[OcrLine]
    in_badge: bool = False

    @property
    def best(self) -> OcrLine:
        return max(self.readings, key=lambda line: line.confidence)

    @property
    def legible(self) -> bool:
        """Any blot passes for a character or two. A longer word may lack confidence, yet read alike each time."""
        if len(self.best.text) <= 2 and not (self.in_badge or re.fullmatch(r"#\d", self.best.text)):
            return bool(np.median([line.confidence for line in self.readings]) >= LEGIBLE_ALONE)
        return self.best.confidence >= LEGIBLE or len({line.text for line in self.readings}) == 1


def with_captions(readings: Sequence[Reading], page: Page, lang: str) -> list[Reading]:
    """The readings, each with its caption and its label. A page that has its own text needs no Tesseract."""
    phrases = page_phrases(page) if isinstance(page, PdfPage) else []
    if readings and not phrases:
        engine.require("--captions")
    grids = surroundings_of(readings)
    found = {grid: _heading(grid, [*_typeset(grid, grids, phrases)]) for grid in grids}
    # A scan's hidden text, or a stamp on it, may well lack the heading.
    unread = [grid for grid in grids if found[grid][1].number is None and (not phrases or engine.installed())]
    blocks = {grid: _blocks(grid, grids, page) for grid in unread}
    lines = iter(read_blocks([block.ink for each in blocks.values() for _, block in each], lang))
    for grid, own in blocks.items():
        caption, label = _heading(grid, [_text(box, block, next(lines)) for box, block in own])
        typeset = {name: text for name, text in vars(found[grid][1]).items() if text}
        found[grid] = found[grid][0] or caption, replace(label, **typeset)
    return [
        replace(reading, caption=found[grid][0], label=found[grid][1])
        for reading, grid in zip(readings, grids, strict=True)
    ]


def _typeset(
    grid: Surroundings, grids: Sequence[Surroundings], phrases: Sequence[Phrase]
) -> Iterator[NearbyText]:
    for phrase in phrases:
        box = Box.around(grid.in_cells(phrase.corners))
        # A font's box is taller than its letters, and may reach over the frame.
        box = replace(box, top=box.top + box.height / 4, bottom=box.bottom - box.height / 4)
        if grid.reaches(box) and owner(box, grid, grids) is grid:
            yield NearbyText(box, [OcrLine(phrase.text, 100)] * len(HEIGHTS))


def _blocks(grid: Surroundings, grids: Sequence[Surroundings], page: Page) -> list[tuple[Box, Block]]:
    """Each block of text that belongs to the grid, with its place."""
    picture, pitch = grid.picture(page), grid.pitch
    origin = np.array([grid.extent.left, grid.extent.top])
    free = np.ones(picture.shape[:2], np.uint8)
    for each in grids:
        outline = ((grid.in_cells(each.lattice.outline) - origin) * pitch).round().astype(np.int32)
        width = 2 * FRAME * pitch * each.lattice.cell_size / grid.lattice.cell_size
        cv2.polylines(
            cv2.fillPoly(free, [outline], (0,)), [outline], True, (0,), int(np.clip(width, 1, pitch))
        )
    placed = [
        (Box.around(np.array([[each.left, each.top], [each.right, each.bottom]]) / pitch + origin), each)
        for each in find_blocks(picture, free, pitch)
    ]
    own = [(box, block) for box, block in placed if owner(box, grid, grids) is grid]
    return sorted(own, key=lambda each: grid.distance(each[0]))[:MOST_BLOCKS]


def _text(box: Box, block: Block, lines: Sequence[OcrLine]) -> NearbyText:
    """In a badge, a plain stroke is a 1."""
    if block.in_badge and all(re.fullmatch(r"[\dlI|]{0,3}", line.text) for line in lines):
        lines = [replace(line, text=re.sub(r"\D", "1", line.text)) for line in lines]
    return NearbyText(box, lines, block.in_badge)


def _heading(grid: Surroundings, texts: Sequence[NearbyText]) -> tuple[str | None, Label]:
    """A field of the label counts only if most readings give it."""
    lines = _in_lines(_without_prose([text for text in texts if text.legible]))
    lines = [line for line in lines if not _is_page_number(line, lines, grid)]
    lines.sort(key=lambda line: min(grid.distance(text.box) for text in line))
    numbered = [line for line in lines if label_of([text.best.text for text in line]).number]
    if any(
        line[0].box.top < 0 for line in numbered
    ):  # A second heading below is that of a grid that is cut off.
        lines = [line for line in lines if line not in numbered or line[0].box.top < grid.lattice.rows]
    labels = [
        label_of([text.readings[n].text for line in lines for text in line]) for n in range(len(HEIGHTS))
    ]
    votes = (Counter(getattr(label, name) for label in labels).most_common(1)[0] for name in LABEL_FIELDS)
    label = Label(*(text if count > len(labels) / 2 else None for text, count in votes))
    # A row of column labels is single characters.
    worded = [line for line in lines if any(len(w) > 1 or not w.isascii() for w in _joined(line).split())]
    above = [line for line in worded if line[0].box.top < 0]
    with_number = [line for line in worded if line in numbered]
    return (_joined((above or with_number or worded)[0]) if worded else None), label


def _without_prose(texts: Sequence[NearbyText]) -> list[NearbyText]:
    """A paragraph's last line may be too short to tell by its words, so it is told by the line above."""
    prose = [text for text in texts if is_prose(text.best.text)]

    def ends_a_paragraph(text: NearbyText) -> bool:
        box = text.box
        return text.best.text[:1].islower() and any(
            above.box.top < box.top
            and abs(above.box.left - box.left) < box.height
            and box.gap_to(above.box) < LEADING * box.height
            for above in prose
        )

    return [text for text in texts if text not in prose and not ends_a_paragraph(text)]


def _is_page_number(
    line: Sequence[NearbyText], lines: Sequence[Sequence[NearbyText]], grid: Surroundings
) -> bool:
    """A puzzle's bare number stands close to its grid or to the rest of its label, or heads it in a badge."""

    def says_more(texts: Sequence[NearbyText]) -> bool:
        label = label_of([text.best.text for text in texts])
        return bool(label.author or label.difficulty)

    numbers = [text for text in line if is_bare_number(text.best.text)]
    if not numbers or says_more(line) or has_keyed_number([text.best.text for text in line]):
        return False
    anchors = [grid.frame, *(text.box for other in lines if says_more(other) for text in other)]
    return not any(
        (text.in_badge and text.box.top < grid.lattice.rows)
        or min(map(text.box.gap_to, anchors)) <= CLOSE * text.box.height
        for text in numbers
    )


def _joined(line: Sequence[NearbyText]) -> str:
    return " ".join(text.best.text for text in line)


def _in_lines(texts: Sequence[NearbyText]) -> list[list[NearbyText]]:
    """The texts that stand side by side, each line from left to right."""
    lines: list[list[NearbyText]] = []
    for text in sorted(texts, key=lambda each: each.box.left):
        for line in lines:
            last = line[-1].box
            shared = min(last.bottom, text.box.bottom) - max(last.top, text.box.top)
            if shared > min(last.height, text.box.height) / 2 and last.right <= text.box.left:
                line.append(text)
                break
        else:
            lines.append([text])
    return lines
