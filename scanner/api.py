"""The core, joined to files and to Tesseract: the functions for Python, then those that the front ends share.

They print nothing, and any thread may call them.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from scanner import core
from scanner.errors import UsageError
from scanner.files.document import Document
from scanner.files.kinds import kind_for
from scanner.files.opening import Source, Text, open_document, open_input, source_name
from scanner.files.outputs import Output
from scanner.files.writing import as_path
from scanner.interpret.typed import TypedPuzzle, read_text
from scanner.model import arguments
from scanner.model.answers import Answer, Check, Hint, Reveal, finding_of
from scanner.model.corrections import Corrections
from scanner.model.finding import Finding, Skipped
from scanner.model.options import DebugFolder, Ocr, Options, ScanRequest, checked
from scanner.model.page import Page
from scanner.model.question import Question
from scanner.model.reading import Reading
from scanner.model.report import PageSize, Report
from solver.errors import PuzzleError
from solver.model import Cell, Corridor, Status

if TYPE_CHECKING:
    import numpy as np
    from PIL.Image import Image

QUICK_SEARCH = 1.0  # seconds, in which the rules may settle a doubt before Tesseract is asked
Pages = int | str | Iterable[int] | None
Points = Iterable[Iterable[float]] | Iterable[float] | str | None  # four (x, y), or eight numbers


def scan(
    source: Source,
    *,
    genre: str | None = None,
    corridor: Corridor | None = None,
    timeout: float = 10.0,
    ocr: Ocr = "auto",
    pages: Pages = None,
    puzzle: int | None = None,
    corrections: Corrections | None = None,
    captions: bool = False,
    lang: str = "eng",
    finished: bool = False,
    corners: Points = None,
    size: tuple[int, int] | str | None = None,
    turn: int | None = None,
    confirm: bool = False,
) -> Report:
    """Read and solve the puzzles in a picture, a PDF or puzzle text. With none, the report is empty.

    `corridor` is "borders" unless given, or unless the source is a report that names one. `finished` takes
    a whole shading as the user's work, as `check` and `hint` want, and not as a printed answer. `corners`,
    `size`, `turn` and `confirm` are as the fields of `Corrections`, and as the flags of those names.
    """
    corridor = arguments.plain(corridor)
    options = Options(
        arguments.plain(genre),
        "borders" if corridor is None else corridor,
        arguments.seconds(timeout),
        arguments.plain(ocr),
        arguments.flag("captions", captions),
        arguments.of_type("lang", lang, str, 'the name of a language in Tesseract, such as "jpn"'),
        arguments.flag("finished", finished),
    )
    request = ScanRequest(
        checked(options),
        arguments.corrections(
            corrections,
            corners=corners,
            size=size,
            turn=turn,
            confirm=arguments.flag("confirm", confirm) or None,
        ),
        arguments.page_numbers(pages),
        arguments.plain(puzzle),
        corridor,
    )
    with open_input(source) as opened:
        return scan_input(opened, request, source_name(source))


def inspect(
    source: Source,
    *,
    ocr: Ocr = "auto",
    pages: Pages = None,
    corners: Points = None,
    size: tuple[int, int] | str | None = None,
    turn: int | None = None,
) -> list[Reading]:
    """Every grid in a picture or a PDF, whatever its genre, upright and in reading order; or one that is placed."""
    options = checked(Options(ocr=arguments.plain(ocr)))
    placed = arguments.corrections(None, corners=corners, size=size, turn=turn)
    with open_document(source) as document:
        return read_as_placed(document, ScanRequest(options, placed, arguments.page_numbers(pages)))[1]


def hint(
    finding: Finding,
    *,
    all_steps: bool = False,
    timeout: float = 10.0,
    reveal: Reveal = "cells",
    near: Iterable[Cell] | None = None,
    uniqueness: bool = True,
    part: int | None = None,
) -> Hint:
    """The easiest next deduction from the finding's marks, or with `all_steps` the walk to the end.

    `reveal` is how much the text and the picture give away: "where" to look, the "technique" too, or the
    "cells". `near` asks about some cells, each (row, col). With `uniqueness=False`, no step argues from the
    puzzle having one solution. With `part`, from 1, the text and the picture show only that part of the step.
    """
    return core.hint(
        arguments.finding(finding),
        all_steps=arguments.flag("all_steps", all_steps),
        timeout=arguments.seconds(timeout),
        reveal=arguments.plain(reveal),
        near=arguments.plain(near),
        uniqueness=arguments.flag("uniqueness", uniqueness),
        part=arguments.plain(part),
    )


def check(finding: Finding, *, timeout: float = 10.0, count_only: bool = False) -> Check:
    """The mistakes in the finding's marks. Nothing that is in doubt is held against the user.

    With `count_only`, the text and the picture say how many there are, but not where.
    """
    count_only = arguments.flag("count_only", count_only)
    return core.check(arguments.finding(finding), timeout=arguments.seconds(timeout), count_only=count_only)


def render(what: Report | Answer | Iterable[Answer], source: Source | None = None) -> Image:
    """An RGB picture of findings, hints or checks on their page of `source`, or of one on a clean grid."""
    from scanner.draw.pictures import draw_clean, draw_page, only_page

    items = arguments.answers(what)
    if source is None:
        if len(items) != 1:
            raise UsageError(f"A clean picture holds one puzzle, not {len(items)}.")
        return draw_clean(items[0])
    with open_document(source) as document:
        return draw_page(document.page(only_page(list({finding_of(item).page for item in items}))), items)


def save(
    what: Report | Answer | Iterable[Answer],
    path: str | os.PathLike[str],
    source: Source | None = None,
    *,
    force: bool = False,
) -> None:
    """Write what `render` draws to `path`, in the format of its extension. A PDF or TIFF gets all pages.

    A file that is already there is replaced only if it is an unchanged earlier output, or with `force`.
    """
    from scanner.draw.pictures import write_clean, write_overlay

    items = arguments.answers(what)
    path = as_path(arguments.of_type("path", path, str | os.PathLike, "the name of a file to write"))
    kind = kind_for(path)
    inputs = [source] if isinstance(source, str | os.PathLike) else []
    output = Output(path, inputs, force=arguments.flag("force", force))
    if source is None:
        if not items:
            raise UsageError("There is no puzzle to draw.")
        with output.writing() as stream:
            write_clean(items, kind, stream)
    else:
        with open_document(source) as document, output.writing() as stream:
            write_overlay(document, items, kind, stream)


def scan_input(opened: Document | Text, request: ScanRequest, source: str | None) -> Report:
    """Read and solve every chosen puzzle. `source` is the report's name for the input."""
    options, corrections = request.options, request.corrections
    sizes: list[PageSize] = []
    if isinstance(opened, Text):
        outcomes = [core.answer(each, options, corrections) for each in typed_puzzles(opened, request)]
    elif corrections.corners:
        sizes, (reading,) = read_as_placed(opened, request)
        outcomes = [core.answer(reading, options, corrections)]
    else:
        sizes, readings = read_document(opened, request)
        outcomes = core.answer_chosen(
            readings,
            request,
            source,
            lambda found: read_placed(opened.page(found.page), options, corrections, found, request.debug),
        )
    findings = tuple(each for each in outcomes if isinstance(each, Finding))
    return Report(
        source, tuple(sizes), findings, tuple(each for each in outcomes if isinstance(each, Skipped))
    )


def respond_to_all(report: Report, question: Question, timeout: float) -> list[Answer]:
    """What the question makes of each puzzle in a report."""
    if question.command == "check" and not (report.pages or any(each.marks for each in report.puzzles)):
        raise UsageError(
            "Puzzle text has no marks to check; add them under a line `marks`, "
            "give a picture of your work, or use --mark."
        )
    return [core.respond(finding, question, timeout) for finding in report.puzzles]


def _only_page(document: Document, request: ScanRequest) -> Page:
    """The page on which the corners lie."""
    numbers = document.select(request.pages)
    if len(numbers) > 1:
        raise UsageError(f"{document.name} has several pages; say which the corners are on with --pages.")
    if request.puzzle not in (None, 1):
        raise UsageError("The corners say which puzzle is meant; leave out --puzzle.")
    return document.page(numbers[0])


def typed_puzzles(text: Text, request: ScanRequest) -> list[TypedPuzzle]:
    """The chosen puzzles of the text, not yet corrected or solved."""
    if request.corrections.placement:
        raise UsageError(f"--corners, --size and --turn are for a picture, and {text.name} is puzzle text.")
    try:
        puzzles = read_text(text.text, request.corridor, needs_marks=request.options.shading_is_work)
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


def read_document(document: Document, request: ScanRequest) -> tuple[list[PageSize], list[Reading]]:
    """The chosen pages, and every grid on them."""
    sizes, readings = [], []
    for page in map(document.page, document.select(request.pages)):
        sizes.append(PageSize(page.number, page.width, page.height))
        readings += read_grids(page, request.options, request.debug)
    return sizes, readings


def read_as_placed(document: Document, request: ScanRequest) -> tuple[list[PageSize], list[Reading]]:
    """As `read_document`, under any placement. Corners give just their grid, and a size or turn needs only one."""
    options, corrections, debug = request.options, request.corrections, request.debug
    if corrections.corners:
        page = _only_page(document, request)
        reading = read_placed(page, options, corrections, debug=debug)
        return [PageSize(page.number, page.width, page.height)], [reading]
    sizes, readings = read_document(document, request)
    if not corrections.placement:
        return sizes, readings
    if len(readings) > 1:
        raise UsageError(f"There are {len(readings)} grids; say which one is meant with --corners.")
    return sizes, [
        read_placed(document.page(each.page), options, corrections, each, debug) for each in readings
    ]


def read_grids(page: Page, options: Options, debug: DebugFolder | None = None) -> list[Reading]:
    """`core.read_page`, with Tesseract as the options ask. `debug` is a folder for pictures of each stage."""
    observer = None
    if debug:
        from scanner.draw.debug import draw_stages

        observer = partial(draw_stages, debug)
    return _labelled(core.read_page(page, _second_opinion(options), observer), page, options)


def read_placed(
    page: Page,
    options: Options,
    corrections: Corrections,
    found: Reading | None = None,
    debug: DebugFolder | None = None,
) -> Reading:
    """`core.read_placed`, with Tesseract as the options ask."""
    observer = None
    if debug:
        from scanner.draw.debug import draw_placed

        observer = partial(draw_placed, debug)
    reading = core.read_placed(page, corrections, found, _second_opinion(options), observer)
    return _labelled([reading], page, options)[0]


def _second_opinion(options: Options) -> core.SecondOpinion | None:
    # Late, so that typed puzzles and bad files need not wait for OpenCV.
    from scanner.ocr import engine, glyphs

    if options.ocr == "tesseract":
        engine.require("--ocr tesseract")
    if options.ocr == "net" or not engine.installed():
        return None
    if options.ocr == "tesseract":
        return partial(glyphs.with_opinion, every_number=True)

    def where_it_matters(reading: Reading, flat: np.ndarray) -> Reading:
        """Tesseract takes as long as all the rest, so it is not asked about a doubt that the rules settle."""
        if glyphs.doubted(reading).any():
            found = core.answer(reading, replace(options, timeout=min(options.timeout, QUICK_SEARCH)))
            if isinstance(found, Finding) and found.status == Status.SOLVED:
                return reading
        return glyphs.with_opinion(reading, flat, every_number=False)

    return where_it_matters


def _labelled(readings: list[Reading], page: Page, options: Options) -> list[Reading]:
    if not options.captions:
        return readings
    from scanner.ocr.captions import with_captions

    return with_captions(readings, page, options.lang)
