"""Links and game IDs, one a line, and the links that carry another format inside them."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from solver.errors import PuzzleError
from solver.formats import pzprv3, tatham, url
from solver.formats.lines import Lines
from solver.formats.marked import MarkedPuzzle
from solver.model import quoted

MAX_LINK = 500_000  # characters; a 100x100 pzprv3 file in a link has a quarter of that

_PENPA_LINK = re.compile(r"[?#&]p=(https?(?::|%3A).*)", re.IGNORECASE)
_PENPA_OWN = re.compile(r"[?#]m=(solve|edit)&p=")
_TATHAM_PAGE = re.compile(r"/(\w++)\.html#(\d.*)")
_PZPRV3_FILE = re.compile(r"[?&](pzprv3[^&]*)", re.IGNORECASE)


def is_link(text: str) -> bool:
    """Whether a line starts as a link or a game ID does."""
    return bool(url.START.match(text) or tatham.START.match(text))


def read(lines: Lines, with_marks: bool) -> Iterator[MarkedPuzzle]:
    """Links and game IDs, in any mix."""
    while lines.ahead:
        line = lines.take()
        lines.skip_comments()
        try:
            yield from _read_one(line.text, with_marks)
        except PuzzleError as error:
            is_alone = line.number == 1 and not lines.ahead
            raise PuzzleError(str(error) if is_alone else f"{line.place}: {error}") from None
        lines.finish_puzzle()


def _read_one(link: str, with_marks: bool) -> list[MarkedPuzzle]:
    if len(link) > MAX_LINK:
        raise PuzzleError(f"The link or ID is over the limit of {MAX_LINK:,} characters.")
    if tatham.START.match(link):
        return [MarkedPuzzle(tatham.read(link))]
    link = link.strip("<>")
    if inner := _PENPA_LINK.search(link):
        link = inner[1] if "://" in inner[1] else unquote(inner[1])
    elif _PENPA_OWN.search(link):
        raise PuzzleError("Shadescan cannot read Penpa+'s own links. Give a puzz.link link, or a screenshot.")
    if page := _TATHAM_PAGE.search(link):
        if page[1].lower() != "singles":
            raise PuzzleError(f"The link is to the game {quoted(page[1])}; only Singles is a Hitori.")
        return [MarkedPuzzle(tatham.read(unquote(page[2])))]
    if file := _PZPRV3_FILE.search(link):
        try:
            return list(pzprv3.read(unquote(file[1]), with_marks))
        except PuzzleError as error:
            raise PuzzleError(f"The pzprv3 file in the link is broken or cut short. {error}") from None
    return [MarkedPuzzle(url.read(link))]
