"""Pictures of what each stage saw, for `--debug`."""

import cv2
import numpy as np

from scanner.files.outputs import Output
from scanner.files.writing import write_errors
from scanner.locate.heat import Heat
from scanner.model.lattice import Lattice
from scanner.model.options import DebugFolder
from scanner.model.page import Page
from scanner.model.reading import FAINTEST_MISFIT, LETTERS, Kind, Mark, Misfits, Reading
from scanner.read.flatten import MARGIN, PITCH
from scanner.read.page import Stages

LONG_SIDE = 1400  # pixels
SURE = 0.97  # probability; anything less sure is drawn in red
RED, BLUE, GREEN, ORANGE = (40, 40, 230), (220, 110, 20), (50, 160, 30), (0, 150, 255)  # BGR
KIND_SIGNS = {Kind.BLANK: "", Kind.SYMBOL: "*", Kind.HIDDEN: "?"}
MARK_SIGNS = {Mark.NONE: "", Mark.KEPT: "o", Mark.SHADED: "#", Mark.SOLID: "##"}


def _crossings(canvas: np.ndarray, heats: list[Heat]) -> np.ndarray:
    """Candidate crossings: larger rings come from smaller copies of the page, and orange ones are weak."""
    for level, heat in enumerate(heats):
        points = (heat.crossings + 0.5) * canvas.shape[1::-1] / heat.size
        for point, strength in zip(points.astype(int).tolist(), heat.strengths, strict=True):
            cv2.circle(canvas, point, 2 + 3 * level, RED if strength > 0.5 else ORANGE, 1, cv2.LINE_AA)
    return canvas


def _lattices(canvas: np.ndarray, zoom: float, grown: list[Lattice], fitted: list[Lattice]) -> np.ndarray:
    """The lattices as grown in orange, and as fitted in blue, with a dot at the top left of each."""
    for lattices, colour in ((grown, ORANGE), (fitted, BLUE)):
        for lattice in lattices:
            points = np.round(lattice.scaled(zoom).crossings * 16).astype(np.int32)
            lines = [np.ascontiguousarray(line) for line in (*points, *points.swapaxes(0, 1))]
            cv2.polylines(canvas, lines, False, colour, 1, cv2.LINE_AA, shift=4)
    for lattice in fitted:
        cv2.circle(canvas, lattice.scaled(zoom).corners[0].astype(int).tolist(), 7, BLUE, -1, cv2.LINE_AA)
    return canvas


def _flat(flat: np.ndarray) -> np.ndarray:
    """A flat picture in BGR, as the networks see it."""
    return np.dstack([np.clip(210 - 210 * plane, 0, 255).astype(np.uint8) for plane in flat[2::-1]])


def _reading(reading: Reading, flat: np.ndarray) -> np.ndarray:
    """The walls, and each cell's content and mark, over a pale copy of the flat picture."""
    canvas = cv2.resize(_flat(flat * 0.5), None, fx=2, fy=2)

    def at(row: float, col: float) -> tuple[int, int]:
        return round((MARGIN + col) * 2 * PITCH), round((MARGIN + row) * 2 * PITCH)

    for (r, c, r2, c2), p in reading.wall_odds().items():
        if p > 1 - SURE:
            cv2.line(canvas, at(r2, c2), at(r + 1, c + 1), BLUE if p > SURE else RED, 4 if p > 0.5 else 1)
    for r, c in np.ndindex(reading.rows, reading.cols):
        kind, sure = Kind(int(reading.kinds[r, c].argmax())), reading.kinds[r, c].max()
        text = KIND_SIGNS.get(kind, str(reading.numbers[r, c].argmax()))
        if kind == Kind.SYMBOL and reading.letters is not None and reading.letters[r, c].max() > 0.5:
            text = LETTERS[reading.letters[r, c].argmax()]
        sure *= reading.numbers[r, c].max() if kind == Kind.NUMBER else 1
        text, colour = (text, BLUE) if sure > SURE else (f"{text} {sure:.0%}", RED)
        cv2.putText(
            canvas, text, at(r + 0.93, c + 0.07), cv2.FONT_HERSHEY_SIMPLEX, 0.6, colour, 1, cv2.LINE_AA
        )
        mark = MARK_SIGNS[Mark(int(reading.marks[r, c].argmax()))]
        cv2.putText(canvas, mark, at(r + 0.25, c + 0.7), cv2.FONT_HERSHEY_SIMPLEX, 0.5, GREEN, 1, cv2.LINE_AA)
    return canvas


def _audit(misfits: Misfits, flat: np.ndarray) -> np.ndarray:
    """Each misfit that counts, with its size: in a cell's print or at an edge in red, in its shading in green."""
    canvas = cv2.resize(_flat(flat * 0.7), None, fx=2, fy=2)
    for values, start, colour in (
        (misfits.cells, (0.5, 0.5), RED),
        (misfits.marks, (0.5, 0.5), GREEN),
        (misfits.right, (0.5, 1), RED),
        (misfits.below, (1, 0.5), RED),
        (misfits.rows[:, None], (0.5, -0.6), BLUE),
        (misfits.cols[None], (-0.6, 0.5), BLUE),
    ):
        for place in np.argwhere(values > FAINTEST_MISFIT):
            y, x = ((MARGIN + place + start) * 2 * PITCH).astype(int).tolist()
            misfit = values[tuple(place)]
            cv2.circle(canvas, (x, y), PITCH * 3 // 4, colour, 4 if misfit > 1 else 1, cv2.LINE_AA)
            cv2.putText(
                canvas,
                f"{misfit:.1f}",
                (x + 22, y - 22),
                cv2.FONT_HERSHEY_SIMPLEX,
                0.6,
                colour,
                2,
                cv2.LINE_AA,
            )
    return canvas


def draw_stages(folder: DebugFolder, page: Page, stages: Stages) -> None:
    """Write a PNG for each stage of one page, and of each grid on it."""
    canvas, zoom = _page(page)
    pictures = {
        "1-crossings": _crossings(canvas.copy(), stages.heats),
        "2-lattices": _lattices(canvas, zoom, stages.grown, [reading.lattice for reading, _ in stages.read]),
    }
    for number, (reading, flat) in enumerate(stages.read, 1):
        pictures |= _grid_pictures(f"grid{number}", reading, flat)
    _write(folder, page, pictures)


def draw_placed(folder: DebugFolder, page: Page, reading: Reading, flat: np.ndarray) -> None:
    """The same for a grid that the user has placed."""
    lattice = _lattices(*_page(page), [], [reading.lattice])
    _write(folder, page, {"placed-2-lattice": lattice, **_grid_pictures("placed", reading, flat)})


def _page(page: Page) -> tuple[np.ndarray, float]:
    """The page in BGR, and its zoom."""
    zoom = LONG_SIDE / max(page.width, page.height)
    size = max(1, round(page.width * zoom)), max(1, round(page.height * zoom))
    pixels = cv2.resize(page.rgb(zoom), size, interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), zoom


def _grid_pictures(name: str, reading: Reading, flat: np.ndarray) -> dict[str, np.ndarray]:
    pictures = {f"{name}-3-flat": _flat(flat), f"{name}-4-reading": _reading(reading, flat)}
    if reading.misfits:
        pictures[f"{name}-5-audit"] = _audit(reading.misfits, flat)
    return pictures


def _write(folder: DebugFolder, page: Page, pictures: dict[str, np.ndarray]) -> None:
    with write_errors(folder.path):
        folder.path.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures.items():
        with Output(folder.path / f"page{page.number}-{name}.png", force=folder.force).writing() as stream:
            stream.write(cv2.imencode(".png", picture)[1].tobytes())
