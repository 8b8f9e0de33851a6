"""The surroundings of a grid: a flat, upright frame in which its headings are looked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from scanner.model.lattice import Lattice
from scanner.model.page import Page
from scanner.model.reading import CLEAR, Kind, Reading

FEWEST_NUMBERS = 3  # clear ones, from which a grid's own turn is believed
#: Cells from the frame within which a heading starts: for the smallest grid, and the largest.
REACH = (2.5, 6.0)
REACH_SHARE = 0.3  # of the grid's longer side, between those two
LONGEST_BESIDE = 2.5  # reaches, to which a heading beside the grid may run on
PITCH = (48, 80)  # pixels a cell in the flat picture, which keeps the page's own between these
LARGEST_SIDE = 2400  # pixels of the grid in it
BELOW, BESIDE = 1.25, 1.6  # text there counts as this much further than text above, where most headings are


@dataclass(frozen=True)
class Box:
    """In cells from the top left corner of a grid."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def corners(self) -> np.ndarray:
        xs, ys = (
            (self.left, self.right, self.right, self.left),
            (self.top, self.top, self.bottom, self.bottom),
        )
        return np.array([xs, ys], float).T

    def gap_to(self, other: "Box") -> float:
        across = max(self.left - other.right, other.left - self.right, 0)
        return float(np.hypot(across, max(self.top - other.bottom, other.top - self.bottom, 0)))

    @classmethod
    def around(cls, points: np.ndarray) -> "Box":
        return cls(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())


@dataclass(frozen=True)
class Surroundings:
    """`lattice` is numbered as the text around it reads."""

    lattice: Lattice

    @cached_property
    def _to_page(self) -> np.ndarray:
        """One homography for all crossings: carrying on the outer cells would magnify their jitter."""
        rows, cols = np.mgrid[: self.lattice.rows + 1, : self.lattice.cols + 1]
        cells = np.stack([cols, rows], axis=-1).reshape(-1, 2).astype(float)
        return np.asarray(cv2.findHomography(cells, self.lattice.crossings.reshape(-1, 2).astype(float))[0])

    def on_page(self, points: np.ndarray) -> np.ndarray:
        """The (n, 2) page positions of (x, y) positions in cells."""
        return _mapped(self._to_page, points)

    def in_cells(self, points: np.ndarray) -> np.ndarray:
        return _mapped(np.linalg.inv(self._to_page), points)

    @property
    def frame(self) -> Box:
        return Box(0, 0, self.lattice.cols, self.lattice.rows)

    @property
    def reach(self) -> float:
        return float(np.clip(REACH_SHARE * max(self.lattice.rows, self.lattice.cols), *REACH))

    @property
    def extent(self) -> Box:
        """All that the flat picture shows. A heading at the very reach still fits in whole."""
        across, down = LONGEST_BESIDE * self.reach, self.reach + 1
        return Box(-across, -down, self.lattice.cols + across, self.lattice.rows + down)

    @property
    def pitch(self) -> float:
        longer = max(self.lattice.rows, self.lattice.cols)
        return min(float(np.clip(self.lattice.cell_size, *PITCH)), LARGEST_SIDE / longer)

    def distance(self, box: Box) -> float:
        """Cells from the frame to the box, weighted by the side that it is on."""
        beside = max(box.left - self.lattice.cols, -box.right, 0)
        away = max(BELOW * (box.top - self.lattice.rows), -box.bottom, 0)
        return float(np.hypot(BESIDE * beside, away))

    def reaches(self, box: Box) -> bool:
        """Whether the box is outside the frame, and near enough to be of its heading."""
        return 0 < self.frame.gap_to(box) <= self.reach

    def picture(self, page: Page) -> np.ndarray:
        """The extent in RGB, at `pitch`. Beyond the page's edge, that edge is repeated."""
        extent, pitch = self.extent, self.pitch
        pixels = page.rgb(min(1.0, pitch / self.lattice.cell_size))
        zoom = np.diag([pixels.shape[1] / page.width, pixels.shape[0] / page.height, 1])
        to_cells = np.array([[1 / pitch, 0, extent.left], [0, 1 / pitch, extent.top], [0, 0, 1]])
        size = np.array([extent.right - extent.left, extent.height]) * pitch
        # A finer page is sampled finely and then averaged, so that thin strokes do not alias.
        over = max(1, round(zoom[0, 0] * self.lattice.cell_size / pitch))
        to_pixels = zoom @ self._to_page @ to_cells @ np.diag([1 / over, 1 / over, 1])
        width, height = size.round().astype(int).tolist()
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        flat = cv2.warpPerspective(
            pixels, to_pixels, (width * over, height * over), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        return np.asarray(cv2.resize(flat, (width, height), interpolation=cv2.INTER_AREA))


def _mapped(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    return np.asarray(cv2.perspectiveTransform(points.reshape(1, -1, 2).astype(float), matrix)[0])


def surroundings_of(readings: Sequence[Reading]) -> list[Surroundings]:
    """A grid with too few numbers to show which way is up takes that from the others, or from the page."""
    sure = [(each.kinds[..., Kind.NUMBER] > CLEAR).sum() >= FEWEST_NUMBERS for each in readings]
    known = [_axes(each.lattice) for each, is_sure in zip(readings, sure, strict=True) if is_sure]
    axes = np.sum(known, axis=0) if known else np.eye(2)
    return [
        Surroundings(each.lattice if is_sure else _laid_along(each.lattice, axes))
        for each, is_sure in zip(readings, sure, strict=True)
    ]


def _axes(lattice: Lattice) -> np.ndarray:
    """The directions on the page of a row and of a column, as (2, 2) unit vectors."""
    sides = lattice.corners[[1, 3]] - lattice.corners[0]
    return np.asarray(sides / np.linalg.norm(sides, axis=1, keepdims=True))


def _laid_along(lattice: Lattice, axes: np.ndarray) -> Lattice:
    ways = [each.turned(n) for each in (lattice, Lattice(lattice.crossings[:, ::-1])) for n in range(4)]
    return max(ways, key=lambda way: float((_axes(way) * axes).sum()))


def owner(box: Box, seen_from: Surroundings, grids: Sequence[Surroundings]) -> Surroundings | None:
    """The grid that a piece of text belongs to: the nearest on the page, if it is within reach."""
    corners = seen_from.on_page(box.corners)
    boxes = {each: Box.around(each.in_cells(corners)) for each in grids}
    nearest = min(grids, key=lambda each: each.distance(boxes[each]) * each.lattice.cell_size)
    return nearest if nearest.reaches(boxes[nearest]) else None
