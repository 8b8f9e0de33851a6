"""Whole pictures and files, with findings, hints or checks drawn on them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

import numpy as np
from PIL import Image

from scanner.draw.overlay import overlay
from scanner.draw.paint import paint
from scanner.draw.shapes import Shape
from scanner.errors import UsageError
from scanner.files.document import Document, FilePage
from scanner.files.encoding import encode, write_pages
from scanner.files.kinds import PDF, FileKind
from scanner.model.answers import Answer, Hint, finding_of
from scanner.model.finding import Finding
from scanner.model.lattice import Lattice

ROUNDING = 3  # pixels by which a resized copy may be out of proportion


def draw_page(page: FilePage, items: Iterable[Answer]) -> Image.Image:
    """The page in RGB at full size, with those of the items that lie on it."""
    image = page.colour()
    items = list(items)
    paint(image, _shapes(page, items, items))
    return image


def draw_clean(item: Answer) -> Image.Image:
    """The item on a clean picture of its puzzle. A hint or a check shows the user's marks too."""
    from scanner.draw.clean import clean_picture

    finding = finding_of(item)
    above, below = _room_for(item) if isinstance(item, Hint) and item.steps else (0.0, 0.0)
    image, lattice = clean_picture(
        finding.puzzle, None if isinstance(item, Finding) else finding.marks, above, below
    )
    paint(image, overlay(item, lattice, image.size, on_photo=False))
    return image


def _room_for(hint: Hint) -> tuple[float, float]:
    """The cells above a clean grid that its column numbers need, and those below it for a pattern's cases."""
    from scanner.draw import cases, rulers

    return rulers.WIDTH, next((float(strip.size[1]) for strip in cases.strips(hint)), 0.0)


def write_overlay(document: Document, items: Sequence[Answer], kind: FileKind, stream: BinaryIO) -> None:
    """Write the document with the items drawn on it. They may come from another process, or from JSON.

    A kind that has pages gets them all. Any other kind gets the one page that has items.
    """
    drawn = document.select({finding_of(item).page for item in items})
    if document.kind == kind == PDF:
        _write_annotated(document, items, stream)
    elif kind.paged:
        pages = map(document.page, document.select(None))
        images = (draw_page(page, items) if page.number in drawn else page.plain() for page in pages)
        write_pages(images, kind, stream)
    else:
        stream.write(encode(draw_page(document.page(only_page(drawn)), items), kind))


def write_clean(items: Sequence[Answer], kind: FileKind, stream: BinaryIO) -> None:
    """Write a clean picture of each item: one a page, where the kind has pages."""
    if kind.paged:
        write_pages(map(draw_clean, items), kind, stream)
    elif len(items) == 1:
        stream.write(encode(draw_clean(items[0]), kind))
    else:
        raise UsageError(f"There are {len(items)} puzzles; choose one with --puzzle, or write a PDF or TIFF.")


def only_page(drawn: Sequence[int]) -> int:
    """The page for a picture that holds just one."""
    if len(drawn) > 1:
        raise UsageError(f"{len(drawn)} pages have puzzles; choose one with --pages, or write a PDF or TIFF.")
    return drawn[0] if drawn else 1


def _write_annotated(document: Document, items: Sequence[Answer], stream: BinaryIO) -> None:
    from scanner.draw.vector import drawing
    from scanner.files.annotations import PdfDrawing, write_annotated
    from scanner.files.pdf import PdfFile, PdfPage

    def drawings() -> Iterator[PdfDrawing]:
        for item in items:
            page = document.page(finding_of(item).page)
            assert isinstance(page, PdfPage)
            if shapes := list(_shapes(page, [item], items)):
                yield drawing(page, shapes)

    assert isinstance(document, PdfFile)
    write_annotated(document, drawings(), stream)


def _shapes(page: FilePage, items: Iterable[Answer], everything: Sequence[Answer]) -> Iterator[Shape]:
    """The shapes of those `items` that lie on the page, clear of the grids of `everything` else."""
    findings = [finding for finding in map(finding_of, everything) if finding.page == page.number]
    lattices = [_lattice_on(page, finding) for finding in findings]
    for item in items:
        if (finding := finding_of(item)).page == page.number:
            yield from overlay(item, _lattice_on(page, finding), (page.width, page.height), lattices)


def _lattice_on(page: FilePage, finding: Finding) -> Lattice:
    """The finding's lattice on the page that was read, or on a larger or smaller copy of it."""
    if finding.lattice is None:
        raise UsageError("A puzzle from text has no place on a picture; draw it without a source.")
    width, height = finding.page_size or (page.width, page.height)
    across, down = page.width / width, page.height / height
    if not math.isclose(across, down, rel_tol=ROUNDING / min(width, height, page.width, page.height)):
        raise UsageError(
            f"The puzzle was read on a picture of {width}x{height} pixels, and this one is {page.width}x"
            f"{page.height}. Give the same picture, or a resized copy that is not cropped or turned."
        )
    return finding.lattice.scaled(np.array([across, down]))
