"""The functions that `scanner` offers to Python. They print nothing, and any thread may call them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from scanner.errors import UsageError
from scanner.files.kinds import kind_for
from scanner.files.opening import Source, open_document, open_input, source_name
from scanner.files.writing import check_output, whole_file
from scanner.model.corrections import parse_pages
from scanner.model.options import Corrections, Ocr, Options, Request, checked
from scanner.model.reading import Reading
from scanner.model.report import Report
from scanner.scanning import read_document, scan_input
from solver.model import Corridor

if TYPE_CHECKING:
    from PIL.Image import Image

    from scanner.draw.overlay import Drawable


def scan(
    source: Source,
    *,
    genre: str | None = None,
    corridor: Corridor | None = None,
    timeout: float = 10.0,
    ocr: Ocr = "auto",
    pages: str | Iterable[int] | None = None,
    puzzle: int | None = None,
    corrections: Corrections | None = None,
    captions: bool = False,
    lang: str = "eng",
    finished: bool = False,
) -> Report:
    """Read and solve the puzzles in a picture, a PDF or puzzle text. With none, the report is empty.

    `corridor` is "borders" unless given, or unless the source is a report that names one. `finished` takes
    a whole shading as the user's work, as `check` and `hint` want, and not as a printed answer.
    """
    options = checked(Options(genre, corridor or "borders", timeout, ocr, captions, lang, finished))
    request = Request(options, corrections or Corrections(), _pages(pages), puzzle, corridor)
    with open_input(source) as opened:
        return scan_input(opened, request, source_name(source))


def inspect(source: Source, *, ocr: Ocr = "auto", pages: str | Iterable[int] | None = None) -> list[Reading]:
    """Every grid in a picture or a PDF, whatever its genre, upright and in reading order."""
    request = Request(checked(Options(ocr=ocr)), pages=_pages(pages))
    with open_document(source) as document:
        return read_document(document, request)[1]


def render(what: Report | Drawable | Iterable[Drawable], source: Source | None = None) -> Image:
    """An RGB picture of findings, hints or checks on their page of `source`, or of one on a clean grid."""
    from scanner.draw.overlay import finding_of
    from scanner.draw.pictures import draw_clean, draw_page, only_page

    items = _items(what)
    if source is None:
        if len(items) != 1:
            raise UsageError(f"A clean picture holds one puzzle, not {len(items)}.")
        return draw_clean(items[0])
    with open_document(source) as document:
        return draw_page(document.page(only_page(list({finding_of(item).page for item in items}))), items)


def save(
    what: Report | Drawable | Iterable[Drawable], path: str | os.PathLike[str], source: Source | None = None
) -> None:
    """Write what `render` draws to `path`, in the format of its extension. A PDF or TIFF gets all pages."""
    from scanner.draw.pictures import write_clean, write_overlay

    items, path = _items(what), Path(path)
    kind = kind_for(path)
    check_output(path, [source] if isinstance(source, str | os.PathLike) else [])
    if source is None:
        if not items:
            raise UsageError("There is no puzzle to draw.")
        with whole_file(path) as stream:
            write_clean(items, kind, stream)
    else:
        with open_document(source) as document, whole_file(path) as stream:
            write_overlay(document, items, kind, stream)


def _pages(pages: str | Iterable[int] | None) -> tuple[int, ...] | None:
    return None if pages is None else parse_pages(pages) if isinstance(pages, str) else tuple(pages)


def _items(what: Report | Drawable | Iterable[Drawable]) -> list[Drawable]:
    if isinstance(what, Report):
        return list(what.puzzles)
    return list(what) if isinstance(what, Iterable) else [what]
