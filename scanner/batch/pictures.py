"""The pictures that a collection keeps of a page, and the page's pixels when the scan may be out of reach."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2
import numpy as np

from scanner.batch.collection import files_holding
from scanner.batch.folder import Folder
from scanner.batch.records import FileRecord, PageRecord, digest_of, stamp_of
from scanner.batch.store import Store
from scanner.errors import InputError
from scanner.files.opening import open_document
from scanner.model.lattice import Lattice
from scanner.model.page import Page
from scanner.ocr.surroundings import Surroundings
from scanner.read.flatten import pixels_for, sample

CROP_PITCH = 48  # pixels a cell
CROP_MARGIN = 0.25  # cells, as around the transcription, so that the two line up
SURROUNDINGS_WIDTH = 1100  # pixels
COPY_SIDE, THUMBNAIL_SIDE, LOOK_SIDE = 2000, 240, 16  # pixels
QUALITY = 80
BEYOND = 64  # the grey of what lies outside the picture
#: Grey levels by which a page that was saved again may differ anywhere: in its look, and at a third of its copy's size.
#: Another digit, or another wall, differs by several times the second.
SAME_LOOK, SAME_PAGE = 4, 16
MOST_COMPARED = 3  # of the pages with the same look


def crop(page: Page, lattice: Lattice) -> bytes:
    """The grid, flat and upright."""
    flat, inside = sample(*pixels_for(page, lattice, CROP_PITCH), CROP_PITCH, CROP_MARGIN)
    flat[~inside] = BEYOND
    return _jpeg(flat)


def surroundings(page: Page, lattice: Lattice) -> bytes:
    picture = Surroundings(lattice).picture(page)
    return _jpeg(_reduced(picture, SURROUNDINGS_WIDTH / picture.shape[1]))


class PageCopy:
    """A page's `picture` and `thumbnail` as JPEG, and its `look`: a few grey pixels to find it by."""

    def __init__(self, page: Page) -> None:
        zoom = min(1, COPY_SIDE / max(page.width, page.height))
        self.size, self._number = (page.width, page.height), page.number
        rgb = cv2.resize(page.rgb(zoom), _scaled(self.size, zoom), interpolation=cv2.INTER_AREA)
        self.picture = _jpeg(rgb)
        self.thumbnail = _jpeg(_reduced(rgb, THUMBNAIL_SIDE / max(rgb.shape)))
        self._grey = _small_grey(self.picture)
        self.look = cv2.resize(self._grey, (LOOK_SIDE, LOOK_SIDE), interpolation=cv2.INTER_AREA).tobytes()

    def twins(self, store: Store, before: int, likeliest: str | None) -> Iterator[str]:
        """The keys of the pages that show the same, of those that the collection had by the revision `before`.

        Of several, the `likeliest` comes first, and then one that had this page's number.
        """
        query = "SELECT page, look FROM looks WHERE width = ? AND height = ? AND revision <= ?"
        rows = store.rows(query, *self.size, before)
        looks = np.frombuffer(b"".join(look for _, look in rows), np.uint8).reshape(-1, LOOK_SIDE**2)
        apart = np.abs(looks.astype(np.int16) - np.frombuffer(self.look, np.uint8))
        near = [
            (rows[n][0] != likeliest, int(apart[n].sum()), not rows[n][0].endswith(f"-{self._number}"), n)
            for n in np.flatnonzero(apart.max(axis=1) <= SAME_LOOK)
        ]
        for *_, n in sorted(near)[:MOST_COMPARED]:
            page = store.page(rows[n][0])
            picture = page and store.blob(page.key, page.picture)
            if picture and cv2.absdiff(_small_grey(picture), self._grey).max() <= SAME_PAGE:
                yield rows[n][0]


def scan_of(folder: Folder, file: FileRecord) -> Path | None:
    """The file, if it is in reach and unchanged."""
    path = folder.scan_at(file.path)
    with suppress(OSError):
        if file.path and not file.replaced and path.is_file():
            return (
                path if stamp_of(path) == file.survey.stamp or digest_of(path) == file.survey.sha256 else None
            )
    return None


@contextmanager
def pixels_of(store: Store, page: PageRecord, opened: Page | None = None) -> Iterator[Page]:
    """The page in its scan, which may be `opened` already, or else the picture that stands in for it."""
    if opened and (opened.width, opened.height) == (page.width, page.height):
        yield opened
        return
    for held in files_holding(store, key=page.key):
        if path := scan_of(store.folder, held.file):
            with open_document(path, held.file.source) as document:
                scanned = document.page(next(iter(held.pages)))
                if (scanned.width, scanned.height) == (page.width, page.height):
                    yield scanned
                    return
    yield _StoredPage(page, _decoded(picture_of(store, page)))


def picture_of(store: Store, page: PageRecord) -> bytes:
    """The stored copy. Format 1 kept none, so for such a page it is the crops, laid where they came from."""
    if picture := store.blob(page.key, page.picture):
        return picture
    zoom = min(1, COPY_SIDE / max(page.width, page.height, 1))
    size, sheet = _scaled((page.width, page.height), zoom), None
    for each in (grid.found for grid in page.grids if grid.found):
        if data := store.blob(page.key, each.crop):
            flat = _decoded(data)
            if sheet is None:
                sheet = np.full((*size[::-1], 3), np.percentile(flat, 75, axis=(0, 1)), np.uint8)
            cells = np.array([(0, 0), (each.cols, 0), (each.cols, each.rows), (0, each.rows)])
            ends = (cells + CROP_MARGIN) * CROP_PITCH - 0.5, (np.array(each.corners) + 0.5) * zoom - 0.5
            onto = cv2.getPerspectiveTransform(*(points.astype(np.float32) for points in ends))
            cv2.warpPerspective(flat, onto, size, sheet, borderMode=cv2.BORDER_TRANSPARENT)
    if sheet is None:
        raise InputError("The collection has no picture of this page; run the batch on its scan first.")
    return _jpeg(sheet)


def page_picture(store: Store, page: PageRecord) -> bytes:
    """The whole page as a JPEG, to place a grid on."""
    if page.picture:
        return picture_of(store, page)
    with pixels_of(store, page) as pixels:
        return PageCopy(pixels).picture


class _StoredPage(Page):
    """It has the size of the scan, though its pixels may be fewer."""

    def __init__(self, page: PageRecord, rgb: np.ndarray) -> None:
        super().__init__(1, page.width, page.height)
        self._rgb = rgb

    def _decode_rgb(self, zoom: float) -> np.ndarray:
        return self._rgb


def _scaled(size: tuple[int, ...], zoom: float) -> list[int]:
    return [max(1, round(side * zoom)) for side in size]


def _reduced(pixels: np.ndarray, zoom: float) -> np.ndarray:
    if zoom >= 1:
        return pixels
    return cv2.resize(pixels, _scaled(pixels.shape[1::-1], zoom), interpolation=cv2.INTER_AREA)


def _small_grey(jpeg: bytes) -> np.ndarray:
    return _reduced(cv2.cvtColor(_decoded(jpeg), cv2.COLOR_RGB2GRAY), 1 / 3)


def _decoded(jpeg: bytes) -> np.ndarray:
    rgb = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)
    if rgb is None:
        raise InputError("The collection's picture of this page is damaged; run the batch on its scan.")
    return rgb


def _jpeg(rgb: np.ndarray) -> bytes:
    bgr = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
