"""The core, joined to files and to Tesseract: the functions for Python, then those that the front ends share.

They print nothing, and any thread may call them.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from scanner import core
from scanner.errors import UsageError
from scanner.files.document import Document
from scanner.files.kinds import kind_for
from scanner.files.opening import Source, Text, open_document, open_input, source_name
from scanner.files.writing import check_output, whole_file
from scanner.interpret.typed import TypedPuzzle, read_text
from scanner.model.answers import Answer, finding_of
from scanner.model.corrections import Corrections
from scanner.model.finding import Finding, Skipped
from scanner.model.options import Ocr, Options, Request, checked, parse_pages
from scanner.model.page import Page
from scanner.model.reading import Reading
from scanner.model.report import PageSize, Report
from solver.errors import PuzzleError
from solver.model import Corridor

if TYPE_CHECKING:
    from PIL.Image import Image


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


def render(what: Report | Answer | Iterable[Answer], source: Source | None = None) -> Image:
    """An RGB picture of findings, hints or checks on their page of `source`, or of one on a clean grid."""
    from scanner.draw.pictures import draw_clean, draw_page, only_page

    items = _items(what)
    if source is None:
        if len(items) != 1:
            raise UsageError(f"A clean picture holds one puzzle, not {len(items)}.")
        return draw_clean(items[0])
    with open_document(source) as document:
        return draw_page(document.page(only_page(list({finding_of(item).page for item in items}))), items)


def save(
    what: Report | Answer | Iterable[Answer], path: str | os.PathLike[str], source: Source | None = None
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


def scan_input(opened: Document | Text, request: Request, source: str | None) -> Report:
    """Read and solve every chosen puzzle. `source` is the report's name for the input."""
    if isinstance(opened, Text):
        chosen = typed_puzzles(opened, request)
        return Report(
            source, (), tuple(core.answer(each, request.options, request.corrections) for each in chosen)
        )
    sizes, readings = read_document(opened, request)
    outcomes = core.answer_chosen(readings, request)
    findings = tuple(each for each in outcomes if isinstance(each, Finding))
    return Report(
        source, tuple(sizes), findings, tuple(each for each in outcomes if isinstance(each, Skipped))
    )


def typed_puzzles(text: Text, request: Request) -> list[TypedPuzzle]:
    """The chosen puzzles of the text, not yet corrected or solved."""
    try:
        puzzles = read_text(text.text, request.corridor)
    except PuzzleError as error:
        raise text.fault(error) from error
    if request.pages is not None:
        puzzles = [
            each for each in puzzles if (each.page if isinstance(each, Finding) else 1) in request.pages
        ]
    return (
        [core.choose(puzzles, request.puzzle)]
        if puzzles and (request.corrections or request.puzzle)
        else puzzles
    )


def read_document(document: Document, request: Request) -> tuple[list[PageSize], list[Reading]]:
    """The chosen pages, and every grid on them."""
    sizes, readings = [], []
    for page in map(document.page, document.select(request.pages)):
        sizes.append(PageSize(page.number, page.width, page.height))
        readings += read_grids(page, request.options, request.debug)
    return sizes, readings


def read_grids(page: Page, options: Options, debug: Path | None = None) -> list[Reading]:
    """`core.read_page`, with Tesseract as the options ask. `debug` is a folder for pictures of each stage."""
    # Late, so that typed puzzles and bad files need not wait for OpenCV.
    from scanner.draw.debug import draw_stages
    from scanner.ocr import captions, engine, glyphs

    if options.captions or options.ocr == "tesseract":
        engine.require("--captions" if options.captions else "--ocr tesseract")
    opinion = partial(glyphs.with_opinion, every_number=options.ocr == "tesseract")
    asked = options.ocr != "net" and engine.installed()
    readings = core.read_page(
        page, opinion if asked else None, partial(draw_stages, debug) if debug else None
    )
    return [
        captions.with_caption(each, page, options.lang) if options.captions else each for each in readings
    ]


def _pages(pages: str | Iterable[int] | None) -> tuple[int, ...] | None:
    return None if pages is None else parse_pages(pages) if isinstance(pages, str) else tuple(pages)


def _items(what: Report | Answer | Iterable[Answer]) -> list[Answer]:
    if isinstance(what, Report):
        return list(what.puzzles)
    return list(what) if isinstance(what, Iterable) else [what]
