"""What the page may ask about a scan. The server and the site both answer from `REQUESTS`.

A request's body is JSON. Its `grid` is an index into the scan's grids, or null for a grid that only the user has
placed, and its `corrections` are what the user has said about that grid. It needs neither a server nor Pillow.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from scanner import core
from scanner.draw.shapes import Pen, Shape
from scanner.draw.transcription import whole_grid
from scanner.errors import NoPuzzleError, UsageError
from scanner.interpret.typed import corrected_marks, puzzle_of
from scanner.model.answers import Answer, finding_of
from scanner.model.corrections import Corrections
from scanner.model.finding import Finding, Skipped
from scanner.model.moves import moved, reshaped
from scanner.model.reading import Reading
from scanner.web import views
from scanner.web.questions import question_in
from scanner.web.scans import Scan
from solver.model import quoted

Json = Mapping[str, Any]

LONGEST_CLEAN = 3200  # pixels on the long side of a typed puzzle's picture


class Drawing(NamedTuple):
    """Shapes to paint on the scan's photo, or else on a white page of the (width, height) `blank`."""

    shapes: list[Shape]
    blank: tuple[int, int] | None = None


Reply = Json | np.ndarray | Drawing  # The page gets RGB pixels, and a drawing, as a JPEG.


def view(scan: Scan, body: Json) -> Json:
    """What the page shows of the grid, under its question."""
    grid, corrections = _grid(scan, body)
    lattice, width, height = scan.layout(grid, corrections)
    layout = {"lattice": views.points(lattice), "width": width, "height": height}
    return views.grid_view(_answer(scan, body)) | layout


def move(scan: Scan, body: Json) -> Json:
    """The corrections after the body's `move` of the whole grid."""
    corrections = _corrections(body)
    if body.get("grid") is None and not corrections.corners:
        return {"corrections": moved(corrections, None, body.get("move")).to_json()}
    grid = scan.grid(body.get("grid"), corrections)
    if isinstance(grid, Reading):
        return {"corrections": moved(corrections, grid.lattice, body.get("move")).to_json()}
    marks = corrected_marks(grid, Corrections()) or ()
    return {"corrections": reshaped(corrections, puzzle_of(grid), marks, body.get("move")).to_json()}


def flat(scan: Scan, body: Json) -> np.ndarray:
    """The grid, straightened, for the editor."""
    grid = _grid(scan, body)[0]
    if not (scan.photo and isinstance(grid, Reading)):
        raise UsageError("A typed puzzle has no picture.")
    shown = scan.photo.shown()
    zoom = np.array(shown.shape[1::-1]) / (scan.page.width, scan.page.height)
    return views.flat_view(shown, grid.lattice.scaled(zoom))


def drawn(scan: Scan, body: Json) -> Drawing:
    """The page with the answer on it, as the command line would draw it."""
    item = _answer(scan, body)
    if isinstance(item, Skipped):
        raise NoPuzzleError("There is no puzzle to draw.")
    lattice, width, height = scan.layout(*_grid(scan, body))
    if scan.photo:
        return Drawing(core.shapes(item, lattice, (width, height)))
    zoom = min(LONGEST_CLEAN / max(width, height), 1)
    lattice, blank = lattice.scaled(zoom), (round(width * zoom), round(height * zoom))
    grid = whole_grid(Pen(lattice), finding_of(item), with_marks=not isinstance(item, Finding))
    return Drawing([*grid, *core.shapes(item, lattice, blank, on_photo=False)], blank)


REQUESTS: dict[str, Callable[[Scan, Json], Reply]] = {
    "view": view,
    "move": move,
    "flat": flat,
    "drawn": drawn,
}


def reply_to(name: str, scan: Scan, body: Json) -> Reply:
    if name not in REQUESTS:
        raise UsageError(f"The request is {quoted(name)}; expected one of {', '.join(REQUESTS)}.")
    if "flags" in body:
        from urllib.parse import parse_qsl

        from scanner.web.questions import question_of

        flags = parse_qsl(body["flags"], keep_blank_values=True)
        asked, request = question_of(body["mode"], flags, scan.options)
        said = replace(request.corrections, genre=dict(flags).get("genre"), corridor=request.corridor)
        near = [value for key, value in flags if key == "near"]
        body = {
            **body,
            "corrections": said.to_json(),
            "reveal": asked.reveal,
            "count": asked.count_only,
            "near": near,
        }
    return REQUESTS[name](scan, body)


def _corrections(body: Json) -> Corrections:
    return Corrections.from_json(body.get("corrections") or {})


def _grid(scan: Scan, body: Json) -> tuple[core.AnyGrid, Corrections]:
    corrections = _corrections(body)
    return scan.grid(body.get("grid"), corrections), corrections


def _answer(scan: Scan, body: Json) -> Answer | Skipped:
    question, (grid, corrections) = question_in(body), _grid(scan, body)
    genre = scan.options.genre if scan.photo else None  # A text names its own.
    options = replace(scan.options, genre=genre, shading_is_work=question.shading_is_work)
    found = core.answer(grid, options, corrections)
    return found if isinstance(found, Skipped) else core.respond(found, question, options.timeout)
