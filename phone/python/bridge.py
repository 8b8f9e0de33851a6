"""What the Web Worker calls: it opens a scan, and answers the page's requests as the server does."""

import json
import math
import pkgutil
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from importlib import import_module
from typing import Any, ParamSpec, Protocol

import numpy as np

from scanner import core
from scanner.draw.shapes import Patch, Shape
from scanner.errors import ShadescanError
from scanner.live.trailer import reading_after
from scanner.live.viewfinder import Viewfinder
from scanner.model.corrections import Corrections
from scanner.model.options import Options
from scanner.model.page import ArrayPage, Page
from scanner.model.reading import Reading
from scanner.model.report import PageSize
from scanner.web import views
from scanner.web.frames import reply_to_frame
from scanner.web.requests import Drawing, Reply, reply_to
from scanner.web.scans import Scan, no_scan, typed_scan

P = ParamSpec("P")
OPTIONS = Options(ocr="net")
CORE = ("solver", *(f"scanner.{name}" for name in ("locate", "read", "interpret", "match", "draw")))


def import_core() -> None:
    """Import now what the core would import on first use. Modules that need Pillow or PDFium are passed over."""
    for package in CORE:
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            with suppress(ModuleNotFoundError):
                import_module(module.name)


class Picture(Protocol):
    """The class of that name in pictures.js."""

    width: int
    height: int
    shownAt: int

    def fill(self, buffer: np.ndarray, halvings: int) -> None: ...


class ArrayBuffer(Protocol):
    def to_bytes(self) -> bytes: ...


class BrowserPage(Page):
    """A page whose pixels the browser holds, and halves as often as the core's need allows."""

    def __init__(self, picture: Picture, number: int = 1) -> None:
        super().__init__(number, picture.width, picture.height)
        self._picture = picture

    def halved(self, times: int) -> np.ndarray:
        pixels = np.empty((math.ceil(self.height / 2**times), math.ceil(self.width / 2**times), 3), np.uint8)
        self._picture.fill(pixels, times)
        return pixels

    def _decode_rgb(self, zoom: float) -> np.ndarray:
        return self.halved(math.floor(-math.log2(zoom)))


def _for_worker(method: Callable[P, Reply]) -> Callable[P, str | np.ndarray]:
    """Pixels in RGBA, as a canvas takes them; or JSON with a "result", a "drawing", or an "error" for the user."""

    @wraps(method)
    def call(*given: P.args, **named: P.kwargs) -> str | np.ndarray:
        try:
            reply = method(*given, **named)
        except ShadescanError as error:
            return json.dumps({"error": str(error)})
        if isinstance(reply, np.ndarray):
            return np.pad(reply, [(0, 0), (0, 0), (0, 1)], constant_values=255)
        if isinstance(reply, Drawing):
            return json.dumps(
                {"drawing": {"shapes": [*map(_shape_to_json, reply.shapes)], "blank": reply.blank}}
            )
        return json.dumps({"result": reply})

    return call


class ShownPhoto(ArrayPage):
    """The copy that the page shows, which is all that is kept of a photo, under the size of the whole."""

    def __init__(self, page: BrowserPage, halvings: int) -> None:
        super().__init__(page.halved(halvings), page.number)
        self.width, self.height = page.width, page.height

    def read_placed(self, corrections: Corrections, found: Reading | None) -> Reading:
        return core.read_placed(self, corrections, found)

    def shown(self) -> np.ndarray:
        return self._pixels


class Bridge:
    """It remembers the last file that it opened."""

    def __init__(self) -> None:
        import_module("pysat.solvers")  # It holds an object of JavaScript, which no snapshot can.
        self._scan, self._viewfinder = no_scan(OPTIONS), Viewfinder(OPTIONS)

    @_for_worker
    def read(self, picture: Picture, number: int, page_count: int, tail: ArrayBuffer) -> Reply:
        """`tail` is the end of the file."""
        page, scanned = BrowserPage(picture, number), reading_after(tail.to_bytes())
        readings = [scanned] if scanned else core.read_page(page)
        size = PageSize(number, page.width, page.height)
        self._scan = Scan(size, readings, OPTIONS, ShownPhoto(page, picture.shownAt), page_count)
        return views.scan_view(self._scan)

    @_for_worker
    def read_text(self, text: str) -> Reply:
        self._scan = typed_scan(text, OPTIONS)
        return views.scan_view(self._scan)

    @_for_worker
    def frame(self, first: bool, name: str, picture: Picture, body: str) -> Reply:
        if first:
            self._viewfinder = Viewfinder(OPTIONS)
        return reply_to_frame(name, self._viewfinder, BrowserPage(picture), json.loads(body))

    @_for_worker
    def ask(self, name: str, body: str) -> Reply:
        return reply_to(name, self._scan, json.loads(body))


def _shape_to_json(shape: Shape) -> dict[str, Any]:
    if isinstance(shape, Patch):
        return {"colour": shape.colour, "outlines": [outline.round(2).tolist() for outline in shape.outlines]}
    return {name: np.asarray(value).tolist() for name, value in shape._asdict().items()}
