"""What the Web Worker calls: the page's questions, put to the core as the server's routes put them."""

import json
import math
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any, ParamSpec, Protocol
from urllib.parse import parse_qsl

import numpy as np

from scanner import core
from scanner.draw.shapes import Patch, Shape
from scanner.errors import NoPuzzleError, ShadescanError
from scanner.model.answers import Answer
from scanner.model.finding import Skipped
from scanner.model.options import Options
from scanner.model.page import ArrayPage, Page
from scanner.model.reading import Reading
from scanner.model.report import PageSize
from scanner.web import views
from scanner.web.questions import question_of

P = ParamSpec("P")
OPTIONS = Options(ocr="net")
LOADED_LATE = (
    "scanner.read.page",
    "scanner.draw.guidance",
    "solver.hints",
    "solver.solving",
    "pysat.solvers",
)


class Picture(Protocol):
    """The class of that name in pictures.js."""

    width: int
    height: int
    shownAt: int

    def fill(self, buffer: np.ndarray, halvings: int) -> None: ...


class BrowserPage(Page):
    """A page whose pixels the browser holds, and halves as often as the core's need allows."""

    def __init__(self, picture: Picture) -> None:
        super().__init__(1, picture.width, picture.height)
        self._picture = picture

    def halved(self, times: int) -> np.ndarray:
        pixels = np.empty((math.ceil(self.height / 2**times), math.ceil(self.width / 2**times), 3), np.uint8)
        self._picture.fill(pixels, times)
        return pixels

    def _decode_rgb(self, zoom: float) -> np.ndarray:
        return self.halved(math.floor(-math.log2(zoom)))

    def _decode_grey(self, zoom: float) -> np.ndarray:
        return ArrayPage(self.rgb(zoom)).grey(1)


def _as_json(method: Callable[P, object]) -> Callable[P, str]:
    """The result as {"result"}, or an error that is the user's to see as {"error"}."""

    @wraps(method)
    def call(*given: P.args, **named: P.kwargs) -> str:
        try:
            return json.dumps({"result": method(*given, **named)})
        except ShadescanError as error:
            return json.dumps({"error": str(error)})

    return call


class Bridge:
    """It remembers the last picture in which it found a grid."""

    _size: tuple[int, int]
    _shown: np.ndarray
    _readings: list[Reading]

    def __init__(self) -> None:
        """Load now, while the user takes the photo, what the core would load on first use."""
        for name in LOADED_LATE:
            import_module(name)

    @_as_json
    def read(self, picture: Picture) -> dict[str, Any]:
        page = BrowserPage(picture)
        readings = core.read_page(page)
        view = views.page_view(PageSize(1, page.width, page.height), 1, readings, OPTIONS)
        if not readings:
            raise NoPuzzleError(view["message"])
        self._size, self._readings = (page.width, page.height), readings
        self._shown = page.halved(picture.shownAt)
        return view

    @_as_json
    def view(self, index: int, mode: str, question: str) -> dict[str, Any]:
        return views.grid_view(self._answer(index, mode, question))

    @_as_json
    def shapes(self, index: int, mode: str, question: str) -> list[dict[str, Any]]:
        """What the command line would draw on the picture."""
        item = self._answer(index, mode, question)
        if isinstance(item, Skipped):
            raise NoPuzzleError("There is no puzzle to draw.")
        return [
            _shape_to_json(shape) for shape in core.shapes(item, self._readings[index].lattice, self._size)
        ]

    def flat(self, index: int) -> np.ndarray:
        """(height, width, 4) in RGBA, as a canvas takes it."""
        zoom = np.array(self._shown.shape[1::-1]) / self._size
        rgb = views.flat_view(self._shown, self._readings[index].lattice.scaled(zoom))
        return np.pad(rgb, [(0, 0), (0, 0), (0, 1)], constant_values=255)

    def _answer(self, index: int, mode: str, question: str) -> Answer | Skipped:
        asked = question_of(mode, parse_qsl(question, keep_blank_values=True), OPTIONS)
        return asked.answer_grid(self._readings[index])


def _shape_to_json(shape: Shape) -> dict[str, Any]:
    if isinstance(shape, Patch):
        return {"colour": shape.colour, "outlines": [outline.round(2).tolist() for outline in shape.outlines]}
    return {name: np.asarray(value).tolist() for name, value in vars(shape).items()}
