"""A grid as the collection keeps it: its finding, its crop, its transcription and the words about it."""

import cv2

from scanner import words
from scanner.batch.applying import Outcome
from scanner.batch.folder import Folder
from scanner.batch.records import Grid, fingerprint
from scanner.finding import Finding, Skipped
from scanner.lattice import Lattice
from scanner.page import Page
from scanner.read.flatten import sample
from scanner.report import finding_to_json, skipped_to_json
from solver import Puzzle, write

CROP_PITCH = 36  # pixels a cell
CROP_MARGIN = 0.25  # cells, as around the transcription, so that the two line up
CROP_QUALITY = 80
BEYOND = 64  # the grey of what lies outside the picture
REJECTED = "rejected with `shadescan correct`"


def keep_grid(folder: Folder, page: Page, grid_id: str, outcome: Outcome) -> Grid:
    """Write the grid's pictures, and give its record."""
    result, lattice = outcome.result, outcome.lattice
    corners = lattice.corners.astype(float).round(1).tolist()
    finding = result if isinstance(result, Finding) else None
    if outcome.verdict == "rejected":
        result = Skipped(page.number, REJECTED, tuple(corners))
    return Grid(
        id=grid_id,
        rows=lattice.rows,
        cols=lattice.cols,
        corners=corners,
        caption=outcome.caption,
        finding=finding_to_json(finding) if finding else None,
        skipped=skipped_to_json(result) if isinstance(result, Skipped) else None,
        verdict=outcome.verdict,
        remarks=words.explanation(result) if isinstance(result, Finding) else [_sentence(result.reason)],
        fingerprint=puzzle_fingerprint(finding.puzzle) if finding else None,
        crop=folder.add_picture(_crop(page, lattice), ".jpg"),
        transcription=folder.add_picture(write(finding.puzzle, "svg").encode(), ".svg") if finding else None,
    )


def puzzle_fingerprint(puzzle: Puzzle) -> str:
    """Where in its room a number is printed makes no other puzzle."""
    by_room = [
        [clue for r, c in room if (clue := puzzle.clues[r][c]) is not None] for room in puzzle.room_cells
    ]
    return fingerprint([puzzle.genre, puzzle.rooms, puzzle.inner_walls, by_room or puzzle.clues])


def _sentence(reason: str) -> str:
    return f"{reason[0].upper()}{reason[1:]}."


def _crop(page: Page, lattice: Lattice) -> bytes:
    """The grid, flat and upright, as a JPEG."""
    grey = page.grey(CROP_PITCH / lattice.cell_size)
    flat, inside = sample(grey, lattice.scaled(grey.shape[1] / page.width), CROP_PITCH, CROP_MARGIN)
    flat[~inside] = BEYOND
    return cv2.imencode(".jpg", flat, [cv2.IMWRITE_JPEG_QUALITY, CROP_QUALITY])[1].tobytes()
