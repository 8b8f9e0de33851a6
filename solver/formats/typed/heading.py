"""The titles and comments around a grid, and the check that none of them is a row of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from solver.errors import PuzzleError
from solver.formats.lines import GAP, Line, Lines, check_size_on
from solver.formats.links import is_link
from solver.genres import GENRES
from solver.model import quoted

MAX_TITLES = 10  # lines above one grid
MAX_TITLE = 200  # characters
OTHER_GENRES = (  # that are typed as grids of numbers or rooms too
    "akari|ayeheya|fillomino|futoshiki|kakuro|kenken|kurodoko|kuromasu|lits|norinori|nurikabe|shikaku|"
    "slitherlink|sudoku|suguru|yajilin"
)

LABELLED = re.compile(r"([a-zA-Z]{1,3})(\d{1,9}|\?)?")  # a cell of a Heyawake: its room, and any clue
SECTION = re.compile(r"(?:marks|solution):?$|wall[\s,;]+(?=\d)", re.IGNORECASE)  # what may follow the grid
_GENRE = re.compile(rf"(?<![a-z])({'|'.join(GENRES)}|{OTHER_GENRES})(?![a-z])")
_SIZE = re.compile(r"(?<!\d)(\d{1,9})\s*[x×]\s*(\d{1,9})(?!\d)", re.IGNORECASE)
_WORD = re.compile(r"[a-zA-Z]{2}|[^\W\d_a-zA-Z]")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_PUZZLE_DATA = re.compile(r"\?\w+/\w|\d:\w{4}|^\{|\[[\s\[\]'\"{]|=\s*\[|\]\]|^pzprv3", re.IGNORECASE)


@dataclass
class Heading:
    """The genre and the size, each where a title gives it, and the lines that were passed over."""

    genre: str | None = None
    size: tuple[int, int] | None = None
    titles: list[Line] = field(default_factory=list)
    comments: list[Line] = field(default_factory=list)

    def check_size(self, last: Line, rows: int, cols: int) -> None:
        """Refuse a grid of another size than the one stated, either way round."""
        if self.size and self.size not in ((rows, cols), (cols, rows)):
            raise last.error(f"the heading says {self.size[0]}x{self.size[1]}, but the grid is {rows}x{cols}")


def read_heading(lines: Lines) -> Heading:
    """Take the titles and comments that come next."""
    heading = Heading(comments=lines.skip_comments())
    while (line := lines.ahead) and len(heading.titles) < MAX_TITLES:
        has_words = is_title(line) and not are_letter_rows([each.text for each in lines.peek(2)])
        is_underline = heading.titles and _UNDERLINE.fullmatch(line.text)
        if not (has_words or is_underline or _SIZE.fullmatch(line.text)):
            break
        heading.titles.append(lines.take())
        named = set(_GENRE.findall(line.text.lower()))
        if named and named.isdisjoint(GENRES) and not heading.genre:
            raise line.error(f"Shadescan knows {' and '.join(GENRES)}, and this says {quoted(min(named))}")
        if len(ours := named.intersection(GENRES)) == 1:
            heading.genre = ours.pop()
        if size := _SIZE.search(line.text):
            heading.size = int(size[1]), int(size[2])
            check_size_on(line, *heading.size)
        heading.comments += lines.skip_comments()
    return heading


def is_title(line: Line) -> bool:
    """Whether a line has words, which are not room labels, a keyword or a puzzle in another format."""
    text = line.text
    if len(text) > MAX_TITLE or SECTION.match(text) or _PUZZLE_DATA.search(text) or is_link(text):
        return False
    parts = GAP.split(text.replace("/", " ").strip())
    if "/" in text and are_letter_rows(parts[:2]):
        return False
    return bool(_WORD.search(text)) and not all(map(LABELLED.fullmatch, parts))


def names_genre(line: Line) -> bool:
    """Whether a line is a title with a genre in it."""
    return is_title(line) and bool(_GENRE.search(line.text.lower()))


def are_letter_rows(texts: Sequence[str]) -> bool:
    """Whether these are two rows of letters with no gaps, where one alone would be taken for a word."""
    return (
        len(texts) == 2
        and len(texts[0]) == len(texts[1])
        and all(text.isascii() and text.isalpha() for text in texts)
        and not any(_GENRE.fullmatch(text.lower()) or SECTION.match(text) for text in texts)
    )


def check_no_row_is_lost(heading: Heading, rows: int, cols: int, label_length: int, has_gaps: bool) -> None:
    """Refuse a title or a comment that looks like a row of the grid, which would be left out unnoticed.

    ``label_length`` is that of the grid's longest label, or 0 in a grid of numbers.
    """
    content = rf"[a-zA-Z]{{1,{label_length}}}[\d?]*" if label_length else r"\d{1,3}(?:\.0+)?"
    cell = re.compile(rf" (?:{content}|[?._-]|#\S*)(?= )")  # a spreadsheet's #DIV/0! is a cell too
    is_one_short = rows == cols - 1

    def count(line: Line) -> tuple[int, int]:
        """How many tokens a line has, and how many of them could be cells."""
        tokens = GAP.split(line.text, cols + 2)
        if not has_gaps and len(tokens) == 1 and abs(len(line.text) - cols) <= 2:
            tokens = list(line.text)
        if len(tokens) > cols + 2:
            tokens.pop()
        return len(tokens), len(cell.findall(f" {' '.join(tokens)} "))

    for line in heading.comments:
        tokens, cells = count(line)
        fits = tokens == cols or (is_one_short and tokens > 2 and abs(tokens - cols) == 1)
        if fits and tokens - cells <= cols // (4 if is_one_short else 5):
            raise line.error(
                f"{quoted(line.text)} looks like a row, but a line that begins with '#' is a comment. Type each "
                f"cell's clue, or '?' if it is unknown. If it is a comment, put a line '{rows}x{cols}' at the top"
            )
    for line in heading.titles:
        is_one_word = line.text.isalpha() and (line.text.istitle() or names_genre(line))
        if is_one_word or line.text == "sep=":  # Excel's note of the separator
            continue
        tokens, cells = count(line)
        has_right_width = is_one_short and tokens == cols > 3 and not label_length and not names_genre(line)
        if has_right_width or 2 * cells > max(cols, tokens - 1):
            raise unclear_title(line)


def unclear_title(line: Line) -> PuzzleError:
    """The error for a line that could be either a title or a row."""
    return line.error(f"{quoted(line.text)} could be a title or a row. Delete the title, or correct the row")
