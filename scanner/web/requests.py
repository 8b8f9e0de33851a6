"""What the page may ask about a scan. The server and the site both answer from `REQUESTS`.

A request's body is JSON. Its `grid` is an index into the scan's grids, or null for a grid that only the user has
placed, and its `corrections` are what the user has said about that grid. The `moves` of a game are applied
to the finding afterwards. It needs neither a server nor Pillow.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from scanner import core
from scanner.draw.position import moves_on_photo
from scanner.draw.shapes import Pen, Shape
from scanner.draw.transcription import corrections_on_photo, whole_grid
from scanner.errors import NoPuzzleError, UsageError
from scanner.interpret.answering import AnyGrid
from scanner.interpret.typed import corrected_marks, puzzle_of
from scanner.model.adjusting import adjusted, reshaped
from scanner.model.answers import Answer, finding_of
from scanner.model.corrections import Corrections
from scanner.model.finding import Finding, Skipped
from scanner.model.lattice import regular
from scanner.model.notes import Note, NoteKind, worded
from scanner.model.reading import Reading
from scanner.play.moves import Opening, last_right, with_moves
from scanner.play.view import position_view
from scanner.web import views
from scanner.web.parameters import question_in
from scanner.web.scans import TYPED_PITCH, Scan
from solver.model import quoted

Json = Mapping[str, Any]

PLAY = "play"  # the mode that is no command: it shows the game, and gives nothing away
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
    read, item = _answer(scan, body)
    return views.grid_view(item) | layout | _game(read, item, body)


def play(scan: Scan, body: Json) -> Json:
    """The position after the body's `moves`, from the `opening` that a view gave. It needs no scan."""
    return position_view(Opening.from_json(body.get("opening")), body.get("moves"))


def adjust(scan: Scan, body: Json) -> Json:
    """The corrections after the body's `adjustment` of the whole grid. One that leaves nothing to read is refused."""
    index, corrections, wanted = body.get("grid"), _corrections(body), body.get("adjustment")
    grid = scan.grid(index, corrections) if index is not None or corrections.corners else None
    if grid is None or isinstance(grid, Reading):
        after = adjusted(corrections, grid.lattice if grid else None, _with_size(scan, wanted))
        scan.grid(index, after)
    elif isinstance(grid, Finding) and grid.status == "uncertain" and not corrections.vouches:
        raise UsageError(Note(NoteKind.CONFIRM_FIRST))  # Its doubts would be left behind.
    else:
        after = reshaped(corrections, puzzle_of(grid), corrected_marks(grid, Corrections()) or (), wanted)
    return {"corrections": after.to_json()}


def flat(scan: Scan, body: Json) -> np.ndarray:
    """The grid, straightened, for the editor."""
    grid = _grid(scan, body)[0]
    if not (scan.photo and isinstance(grid, Reading)):
        raise UsageError("A typed puzzle has no picture.")
    shown = scan.photo.shown()
    zoom = np.array(shown.shape[1::-1]) / (scan.page.width, scan.page.height)
    return views.flat_view(shown, grid.lattice.scaled(zoom))


def drawn(scan: Scan, body: Json) -> Drawing:
    """The page with the answer on it, as the command line would draw it, or with the game. `clean` drops the photo."""
    read, item = _answer(scan, body)
    if isinstance(read, Skipped) or isinstance(item, Skipped):
        raise NoPuzzleError("There is no puzzle to draw.")
    played, playing = finding_of(item), body.get("mode") == PLAY
    if scan.photo and not body.get("clean"):
        lattice, width, height = scan.layout(*_grid(scan, body))
        pen = Pen(lattice)
        over = [] if playing else core.shapes(item, lattice, (width, height), on_photo=False)
        return Drawing([*corrections_on_photo(pen, played), *moves_on_photo(pen, read, played), *over])
    rows, cols = played.puzzle.rows, played.puzzle.cols
    pitch = min(TYPED_PITCH, LONGEST_CLEAN // (max(rows, cols) + 2))
    lattice, blank = regular(rows, cols, pitch, pitch), ((cols + 2) * pitch, (rows + 2) * pitch)
    marks = played.marks if playing or not isinstance(item, Finding) else None
    grid = whole_grid(Pen(lattice), played.puzzle, marks)
    return Drawing([*grid, *([] if playing else core.shapes(item, lattice, blank, on_photo=False))], blank)


REQUESTS: dict[str, Callable[[Scan, Json], Reply]] = {
    "view": view,
    "play": play,
    "adjust": adjust,
    "flat": flat,
    "drawn": drawn,
}


def reply_to(name: str, scan: Scan, body: Json) -> Reply:
    if name not in REQUESTS:
        raise UsageError(f"The request is {quoted(name)}; expected one of {', '.join(REQUESTS)}.")
    try:
        return REQUESTS[name](scan, body)
    except UsageError as error:
        raise UsageError(worded(error.args[0], views.CONTROLS)) from error


def _with_size(scan: Scan, adjustment: object) -> object:
    """An adjustment to new corners, with the size that the lines between them give, if they can be counted."""
    if isinstance(adjustment, Mapping) and adjustment.get("corners") and not adjustment.get("size"):
        with suppress(UsageError):
            counted = scan.grid(None, Corrections(corners=adjustment["corners"]).checked())
            assert isinstance(counted, Reading)
            return {**adjustment, "size": (counted.rows, counted.cols)}
    return adjustment


def _corrections(body: Json) -> Corrections:
    return Corrections.from_json(body.get("corrections") or {})


def _grid(scan: Scan, body: Json) -> tuple[AnyGrid, Corrections]:
    corrections = _corrections(body)
    return scan.grid(body.get("grid"), corrections), corrections


def _answer(scan: Scan, body: Json) -> tuple[Finding | Skipped, Answer | Skipped]:
    """The grid as it is read, and what the question makes of it after the moves."""
    playing = body.get("mode") == PLAY
    question, (grid, corrections) = question_in({} if playing else body), _grid(scan, body)
    genre = scan.options.genre if scan.photo else None  # A text names its own.
    options = replace(scan.options, genre=genre, shading_is_work=playing or question.shading_is_work)
    read = core.answer(grid, options, corrections)
    if isinstance(read, Skipped):
        return read, read
    return read, core.respond(with_moves(read, body.get("moves", [])), question, options.timeout)


def _game(read: Finding | Skipped, item: Answer | Skipped, body: Json) -> dict[str, Any]:
    """What a view adds for the game, in every mode but that of the answer."""
    if isinstance(read, Skipped) or isinstance(item, Skipped) or body.get("mode", "solve") == "solve":
        return {}
    opening, moves = Opening.of(read), body.get("moves", [])
    game = {"opening": opening.to_json(), "position": position_view(opening, moves)}
    return game if isinstance(item, Finding) else game | {"last_right": last_right(opening, moves, item)}
