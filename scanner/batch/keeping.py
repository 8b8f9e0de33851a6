"""Makes the record of a page that has been read, and writes its pictures."""

from collections.abc import Sequence

import cv2
import numpy as np

import solver
from scanner.batch.folder import Folder
from scanner.batch.grids import Outcome
from scanner.batch.records import FileRecord, Grid, PageRecord
from scanner.match.findings import answer_sketch
from scanner.match.turns import identity
from scanner.model import summary
from scanner.model.finding import Finding, Skipped
from scanner.model.lattice import Lattice
from scanner.model.notes import Note, Skip
from scanner.model.page import Page
from scanner.model.report import finding_to_json, skipped_to_json
from scanner.ocr.surroundings import Surroundings
from scanner.read.flatten import sample

CROP_PITCH = 48  # pixels a cell
CROP_MARGIN = 0.25  # cells, as around the transcription, so that the two line up
SURROUNDINGS_WIDTH = 1100  # pixels
THUMBNAIL_SIDE = 240  # pixels
QUALITY = 80
BEYOND = 64  # the grey of what lies outside the picture


def keep_page(folder: Folder, file: FileRecord, page: Page, found: Sequence[Outcome]) -> PageRecord:
    """Rating is slow, so a page that is read again for a correction keeps the ratings that still hold."""
    earlier = folder.page(file.page_keys()[page.number])
    ratings = {grid.identity: grid.rating for grid in earlier.grids} if earlier else {}
    grids = tuple(_keep_grid(folder, file, page, n, each, ratings) for n, each in enumerate(found, 1))
    thumbnail = None if grids else folder.add_picture(_thumbnail(page), ".jpg")
    return PageRecord(page.number, "", page.width, page.height, grids, thumbnail=thumbnail)


def _keep_grid(
    folder: Folder,
    file: FileRecord,
    page: Page,
    number: int,
    outcome: Outcome,
    ratings: dict[str | None, str | None],
) -> Grid:
    result, lattice = outcome.result, outcome.lattice
    corners = lattice.corners.astype(float).round(1).tolist()
    finding = result if isinstance(result, Finding) else None
    if outcome.verdict == "rejected":
        result = Skipped(page.number, Note(Skip.REJECTED), tuple(corners), kind=Skip.REJECTED)
    name, sketch = identity(finding.puzzle) if finding else None, answer_sketch(outcome.result)
    solved = result if isinstance(result, Finding) and result.status == solver.Status.SOLVED else None
    headed = finding and file.recipe.options["captions"]
    return Grid(
        id=file.grid_id(page.number, number),
        rows=lattice.rows,
        cols=lattice.cols,
        corners=corners,
        caption=outcome.caption,
        finding=finding_to_json(finding) if finding else None,
        skipped=skipped_to_json(result) if isinstance(result, Skipped) else None,
        verdict=outcome.verdict,
        remarks=summary.explanation(result) if isinstance(result, Finding) else [result.reason],
        crop=folder.add_picture(_crop(page, lattice), ".jpg"),
        transcription=folder.add_picture(solver.write(finding.puzzle, "svg").encode(), ".svg")
        if finding
        else None,
        identity=name,
        label=outcome.label.to_json() if outcome.label else None,
        rating=(ratings.get(name) or _rating(solved, file.recipe.options["timeout"])) if solved else None,
        sketch=vars(sketch) if sketch else None,
        surroundings=folder.add_picture(_surroundings(page, lattice), ".jpg") if headed else None,
    )


def _rating(finding: Finding, timeout: float) -> str | None:
    try:
        return solver.rate(solver.walk(finding.puzzle, None, finding.corridor, timeout))
    except solver.HintError:  # The time ran out.
        return None


def _crop(page: Page, lattice: Lattice) -> bytes:
    """The grid, flat and upright."""
    rgb = page.rgb(min(1.0, CROP_PITCH / lattice.cell_size))
    flat, inside = sample(rgb, lattice.scaled(rgb.shape[1] / page.width), CROP_PITCH, CROP_MARGIN)
    flat[~inside] = BEYOND
    return _jpeg(flat)


def _surroundings(page: Page, lattice: Lattice) -> bytes:
    picture = Surroundings(lattice).picture(page)
    return _jpeg(picture, SURROUNDINGS_WIDTH / picture.shape[1])


def _thumbnail(page: Page) -> bytes:
    rgb = page.rgb(THUMBNAIL_SIDE / max(page.width, page.height))
    return _jpeg(rgb, THUMBNAIL_SIDE / max(rgb.shape[:2]))


def _jpeg(rgb: np.ndarray, zoom: float = 1) -> bytes:
    if zoom < 1:
        size = [max(1, round(side * zoom)) for side in rgb.shape[1::-1]]
        rgb = cv2.resize(rgb, size, interpolation=cv2.INTER_AREA)
    bgr = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
