"""Real pencil, cut from photos of sudoku. The model card says where they come from.

Each photo has its digits in a text file, which does not say which of them are print. The print has half-turn
symmetry, and every printed 7 of a page looks like every other, so the two are told apart here.
"""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from samples import camera, handwriting
from samples.page import Printed, Scene
from samples.paint import Layer
from samples.sheet import Sheet
from scanner.model.lattice import Lattice
from scanner.model.page import ArrayPage
from scanner.read.flatten import sample
from scanner.read.page import run_stages

SIDE = 9
CANDIDATES = 10  # in the text files: a cell with small notes
PITCH, INSET = 80, 7  # pixels a cell when it is cut out, and those on each side that hold its lines
TWIN = 0.9  # the correlation of two copies of a printed digit
LARGEST_CELL = 64  # pixels, in a scene


@dataclass(frozen=True)
class RealPencil:
    """Whole photos with their truth, and single handwritten digits for the generator to write with."""

    scenes: list[Scene]
    cuttings: dict[str, list[Layer]]


def _ink(rgb: np.ndarray, lattice: Lattice) -> np.ndarray:
    """(9, 9, n, n): the share of the paper's light that each pixel within a cell lacks."""
    grey = cv2.cvtColor(sample(rgb, lattice, PITCH, 0)[0], cv2.COLOR_RGB2GRAY)
    ink = 1 - grey / (cv2.medianBlur(grey, PITCH // 4 * 2 + 1) + np.float32(1))
    return np.asarray(ink.reshape(SIDE, PITCH, SIDE, PITCH).swapaxes(1, 2)[..., INSET:-INSET, INSET:-INSET])


def _is_print(inks: list[np.ndarray], digits: list[np.ndarray]) -> list[np.ndarray]:
    """For each photo, whether each cell's digit is print: it or its opposite has near twins in other photos."""
    likeness = [np.zeros((SIDE, SIDE)) for _ in inks]
    for digit in range(1, 10):
        places = [(n, r, c) for n, each in enumerate(digits) for r, c in np.argwhere(each == digit)]
        rows = np.array([_centred(inks[n][r, c]).ravel() for n, r, c in places])
        for (n, r, c), twins in zip(places, np.sort(np.corrcoef(rows), axis=1), strict=True):
            likeness[n][r, c] = twins[-len(inks) // 4]
    return [np.minimum(each, each[::-1, ::-1]) > TWIN for each in likeness]


def _centred(ink: np.ndarray) -> Layer:
    """A cell's ink, scaled to its darkest, on the square that the generator writes a digit on."""
    ink = np.clip((ink / np.quantile(ink, 0.99) - 0.25) / 0.75, 0, 1).astype(np.float32)
    _, parts, sizes, _ = cv2.connectedComponentsWithStats((ink > 0.15).astype(np.uint8))
    stout = (sizes[:, cv2.CC_STAT_AREA] > 25) & (
        sizes[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].min(axis=1) > 3
    )
    kept = (stout[parts] & (parts > 0)).astype(np.uint8)
    x, y, width, height = cv2.boundingRect(kept)
    zoom, middle = 0.7 * handwriting.SIDE / max(height, 1), handwriting.SIDE / 2
    move = np.array([[zoom, 0, middle - zoom * (x + width / 2)], [0, zoom, middle - zoom * (y + height / 2)]])
    return np.asarray(cv2.warpAffine(ink * kept, move, (handwriting.SIDE, handwriting.SIDE)), np.float32)


def _photo(path: Path) -> tuple[np.ndarray, Lattice, np.ndarray] | None:
    """Its pixels, the lattice of its sudoku, and the digits."""
    rgb, digits = (
        np.asarray(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)),
        np.loadtxt(path.with_suffix(".txt"), int),
    )
    for reading, _ in run_stages(ArrayPage(rgb)).read:
        if (reading.rows, reading.cols) == digits.shape and (
            reading.numbers.argmax(axis=2) == digits
        ).sum() > 15:
            return rgb, reading.lattice, digits
    return None


def _scene(rgb: np.ndarray, lattice: Lattice, digits: np.ndarray, printed: np.ndarray) -> Scene:
    cells = [(r, c) for r, c in np.argwhere(digits).tolist()]
    sheet = Sheet(
        np.add.outer(np.arange(SIDE) // 3 * 3, np.arange(SIDE) // 3),
        {cell: str(digits[cell]) for cell in cells if printed[cell]},
        notes={cell: str(digits[cell]) for cell in cells if not printed[cell]},
    )
    return camera.resize(
        Scene(rgb, (Printed(sheet, lattice.crossings),)), min(1, LARGEST_CELL / lattice.cell_size)
    )


def real_pencil(folder: Path) -> RealPencil:
    """From the photos in which the scanner finds the sudoku."""
    photos = [photo for path in sorted(folder.glob("*.jpg")) if (photo := _photo(path))]
    inks = [_ink(rgb, lattice) for rgb, lattice, _ in photos]
    printed = _is_print(inks, [digits for _, _, digits in photos]) if photos else []
    cuttings: dict[str, list[Layer]] = {}
    for ink, (_, _, digits), is_print in zip(inks, photos, printed, strict=True):
        for r, c in np.argwhere((digits > 0) & (digits < CANDIDATES) & ~is_print):
            cuttings.setdefault(str(digits[r, c]), []).append(_centred(ink[r, c]))
    return RealPencil([_scene(*photo, each) for photo, each in zip(photos, printed, strict=True)], cuttings)
