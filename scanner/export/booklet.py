"""The booklet: a vector PDF of puzzles with their labels, and the answers at the back."""

import io
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import groupby
from pathlib import Path, PurePath
from typing import BinaryIO

from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from scanner.batch.records import fingerprint
from scanner.errors import InputError
from scanner.export.choosing import ExportedPuzzle
from scanner.export.layout import ANSWERS, BOTTOM, PAPERS, PUZZLES, SIDE, Slot, pages_of
from solver.model import Puzzle

OWN_FONT = "BIZUDPGothic-Regular.ttf"  # Latin, Greek, Cyrillic and Japanese; OFL.txt beside it is its licence
THIN, THICK = 0.018, 0.085  # cells
CLUE_SIZES = {1: 0.6, 2: 0.5, 3: 0.37, 4: 0.28, 5: 0.22}  # cells, by the digits of a clue
DIGIT_HEIGHT = 0.78  # of the font's size
INK, SHADE, FAINT, LINE, PAPER = 0.0, 0.2, 0.4, 0.45, 1.0  # greys
NARROWEST_TEXT = 45.0  # millimetres that a small grid's text may take
MOST_SHRINK = 0.7  # of its size, after which a text that is too long is cut short
RULES = {
    None: "Shade some cells. Shaded cells never share an edge, and the unshaded cells are all connected.",
    "heyawake": "Heyawake: a number counts the shaded cells of its room. No unshaded run crosses two walls.",
    "hitori": "Hitori: no number stays unshaded twice in a row or a column.",
}
CAUTIONS = {
    "uncertain": "The reading is uncertain.",
    "multiple": "It has several solutions.",
    "unsolvable": "It has no solution.",
    "timeout": "No solution was found in time.",
}


@dataclass(frozen=True)
class Design:
    title: str
    paper: str = "a4"
    font: Path | None = None  # for the characters that it has


def write_booklet(items: Sequence[ExportedPuzzle], design: Design, stream: BinaryIO) -> set[str]:
    """Give the characters that no font has. The fonts are embedded, so the file prints alike everywhere."""
    numbers = [item.entry.label.number or "" for item in items]
    if not all(numbers) or len(set(numbers)) < len(numbers):  # Several magazines each have a No. 1.
        numbers = [str(n) for n in range(1, len(items) + 1)]
    book = _Book(design, stream)
    genres = {None, *(item.puzzle.genre for item in items)}
    for page in pages_of([(each.puzzle.rows, each.puzzle.cols) for each in items], PUZZLES, design.paper):
        book.start_page(design.title, [text for genre, text in RULES.items() if genre in genres])
        for slot in page:
            book.puzzle(items[slot.index], numbers[slot.index], slot)
        book.canvas.showPage()
    solved = [(item, number) for item, number in zip(items, numbers, strict=True) if item.solution]
    for page in pages_of([(each.puzzle.rows, each.puzzle.cols) for each, _ in solved], ANSWERS, design.paper):
        book.start_page("Answers", [])
        for slot in page:
            item, number = solved[slot.index]
            book.text(f"No. {number}", slot.left, slot.top - 1.8, 3.0, slot.room)
            book.grid(item.puzzle, slot, item.solution)
        book.canvas.showPage()
    book.canvas.save()
    return book.missing


def _font(data: bytes) -> TTFont:
    """ReportLab keeps its fonts by name for the whole process."""
    name = fingerprint(data)
    if name not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont(name, io.BytesIO(data)))
    font: TTFont = pdfmetrics.getFont(name)
    return font


def _users_font(path: Path) -> TTFont:
    try:
        return _font(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read the font {path}: {error.strerror}.") from error
    except Exception as error:  # ReportLab's parser raises whatever a broken table leads to.
        raise InputError(f"{path} is no TrueType font that can be embedded; give a .ttf file.") from error


class _Book:
    """Draws in millimetres from the top left of the page."""

    def __init__(self, design: Design, stream: BinaryIO) -> None:
        self._own = _font(files(__package__).joinpath("fonts", OWN_FONT).read_bytes())
        self._fonts = [_users_font(design.font), self._own] if design.font else [self._own]
        self._width, self._height = PAPERS[design.paper]
        self._sections, self.missing = set[str](), set[str]()
        size = self._width * mm, self._height * mm
        self.canvas = Canvas(stream, size, pageCompression=1, invariant=1, initialFontName=self._own.fontName)
        self.canvas.setTitle(design.title.encode(errors="replace").decode())
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setCreator("Shadescan")

    def start_page(self, heading: str, rules: Sequence[str]) -> None:
        canvas, number, room = self.canvas, self.canvas.getPageNumber(), self._width - 2 * SIDE
        canvas.scale(mm, mm)
        self.text(heading, SIDE, 16, 5.5, room)
        self.text(
            f"page {number}", self._width - SIDE, self._height - BOTTOM / 2, 2.8, room, FAINT, right=True
        )
        section = "Puzzles" if rules else "Answers"
        if section not in self._sections:
            self._sections.add(section)
            canvas.bookmarkPage(section)
            canvas.addOutlineEntry(section, section)
            for line, rule in enumerate(rules):
                self.text(rule, SIDE, 21 + 3.4 * line, 2.5, room, FAINT)

    def puzzle(self, item: ExportedPuzzle, number: str, slot: Slot) -> None:
        entry, label = item.entry, item.entry.label
        room = min(max(item.puzzle.cols * slot.cell, NARROWEST_TEXT), slot.room)
        left, right, bottom = slot.left, slot.left + room, slot.top + item.puzzle.rows * slot.cell
        self.grid(item.puzzle, slot, None)
        self.text(f"No. {number}", left, slot.top - 2.2, 4.4, 0.55 * room)
        self.text(item.puzzle.genre.title(), right, slot.top - 2.2, 3.0, 0.35 * room, FAINT, right=True)
        level = (
            f"Difficulty: {label.difficulty}"
            if label.difficulty
            else entry.rating and f"Rated {entry.rating}"
        )
        author = label.author and f"by {label.author}"
        used = self.text(level or "", left, bottom + 4.8, 3.0, 0.5 * room if author else room)
        self.text(author or "", right, bottom + 4.8, 3.0, room - used - 5, right=True)
        origin = f"From {PurePath(entry.file.public_source).name}"
        origin += f", page {entry.page}" * entry.file.survey.paged
        origin += f", as no. {label.number}" if label.number not in (None, number) else ""
        cautions = [CAUTIONS.get(entry.status, "")]
        cautions += ["A run may touch two rooms at most."] * (
            item.corridor == "rooms" and bool(item.puzzle.rooms)
        )
        self.text(origin, left, bottom + 8.6, 2.2, room, FAINT)
        self.text(" ".join(cautions).strip(), left, bottom + 12, 2.4, room)

    def grid(self, puzzle: Puzzle, slot: Slot, solution: Sequence[str] | None) -> None:
        canvas, rows, cols = self.canvas, puzzle.rows, puzzle.cols
        shaded = {(r, c) for r, row in enumerate(solution or ()) for c, sign in enumerate(row) if sign == "#"}
        canvas.saveState()
        canvas.translate(slot.left, self._height - slot.top)
        canvas.scale(slot.cell, slot.cell)
        canvas.setFillGray(SHADE)
        for r, c in sorted(shaded):
            canvas.rect(c, -r - 1, 1, 1, stroke=0, fill=1)
        canvas.setLineWidth(THIN)
        canvas.setStrokeGray(LINE)
        canvas.grid(list(range(cols + 1)), list(range(-rows, 1)))
        canvas.setLineWidth(THICK)
        canvas.setLineCap(2)
        canvas.setStrokeGray(INK)
        canvas.rect(0, -rows, cols, rows)
        canvas.lines([(c2, -r2, c + 1, -r - 1) for r, c, r2, c2 in sorted(puzzle.walls)])
        for r, row in enumerate(puzzle.clues):
            for c, clue in enumerate(row):
                if clue is not None:
                    size = CLUE_SIZES[len(puzzle.symbol(clue))]
                    canvas.setFont(self._own.fontName, size)
                    canvas.setFillGray(PAPER if (r, c) in shaded else INK)
                    canvas.drawCentredString(c + 0.5, -r - 0.5 - size * DIGIT_HEIGHT / 2, puzzle.symbol(clue))
        canvas.restoreState()

    def text(
        self, words: str, x: float, y: float, size: float, room: float, grey: float = INK, right: bool = False
    ) -> float:
        """One line, shrunk or cut short to fit its `room`. Gives its width."""
        glyphs = [self._glyph(each) for each in unicodedata.normalize("NFC", " ".join(words.split()))]
        widths = [font.stringWidth(glyph, 1) for glyph, font in glyphs]
        size = min(size, max(room / max(sum(widths), 1e-6), MOST_SHRINK * size))
        if sum(widths) * size > room + 1e-6:
            while glyphs and (sum(widths) + 1) * size > room:
                glyphs, widths = glyphs[:-1], widths[:-1]
            glyphs, widths = [*glyphs, ("…", self._own)], [*widths, 1]
        line = self.canvas.beginText(x - sum(widths) * size * right, self._height - y)
        line.setFillGray(grey)
        for font, run in groupby(glyphs, lambda each: each[1]):
            line.setFont(font.fontName, size)
            line.textOut("".join(glyph for glyph, _ in run))
        self.canvas.drawText(line)
        return float(sum(widths) * size)

    def _glyph(self, character: str) -> tuple[str, TTFont]:
        for font in self._fonts:
            if ord(character) in font.face.charToGlyph:
                return character, font
        self.missing.add(character)
        return "□", self._own
