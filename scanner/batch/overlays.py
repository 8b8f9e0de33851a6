"""Draws the answers on a file: on the scan, or while that is out of reach, on the stored copies of its pages."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from PIL.Image import Image

from scanner.batch.pictures import scan_of
from scanner.batch.records import FileRecord, PageRecord
from scanner.batch.store import Store
from scanner.draw.pictures import draw_page, write_overlay
from scanner.errors import InputError
from scanner.files.encoding import encode, write_pages
from scanner.files.kinds import TIFF, kind_for
from scanner.files.opening import open_document
from scanner.model.finding import Finding
from scanner.model.report import finding_from_json


def write_overlay_of(store: Store, file: FileRecord, path: str) -> bool:
    """Tell whether it is drawn on the scan."""
    kind, keys = kind_for(PurePath(f"overlay{file.survey.suffix}")), store.pages_of(file.survey.sha256)
    scan = scan_of(store.folder, file)

    def pages() -> Iterator[tuple[int, PageRecord]]:
        return ((number, page) for number, key in keys.items() if (page := store.page(key)))

    with store.folder.writing(path) as stream:
        if scan is None:
            drawn = (_on_copy(store, page) for _, page in pages() if kind != TIFF or _findings(page, 1))
            if kind.paged:
                write_pages(drawn, kind, stream)
            else:
                stream.write(encode(next(drawn), kind))
            return False
        with open_document(scan, "this file") as document:
            found = {number: findings for number, page in pages() if (findings := _findings(page, number))}
            if document.kind == TIFF:  # Its other pages would have to be decoded, the broken ones too.
                write_pages((draw_page(document.page(n), each) for n, each in found.items()), TIFF, stream)
            else:
                write_overlay(
                    document, [each for on_page in found.values() for each in on_page], kind, stream
                )
    return True


def _findings(page: PageRecord, number: int) -> list[Finding]:
    puzzles = (finding_from_json(grid.puzzle) for grid in page.grids if grid.puzzle)
    return [replace(each, page=number, page_size=(page.width, page.height)) for each in puzzles]


def _on_copy(store: Store, page: PageRecord) -> Image:
    if not (picture := store.blob(page.key, page.picture)):
        raise InputError("Run the batch on its scan.")
    with open_document(picture) as document:
        return draw_page(document.page(1), _findings(page, 1))
