"""The lattice: where every crossing of one grid lies in the picture."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

STIFFNESS = 0.5  # of the smooth fit through the crossings
STRAY = 0.1  # cells between a crossing and that fit, beyond which the fit replaces it


@dataclass(frozen=True, eq=False)
class Lattice:
    """`crossings[r, c]` is the (x, y) of the top left corner of cell (r, c); whole numbers are pixel centres."""

    crossings: np.ndarray

    @property
    def rows(self) -> int:
        return int(self.crossings.shape[0]) - 1

    @property
    def cols(self) -> int:
        return int(self.crossings.shape[1]) - 1

    @property
    def corners(self) -> np.ndarray:
        """(4, 2): top left, top right, bottom right, bottom left."""
        return self.crossings[[0, 0, -1, -1], [0, -1, -1, 0]]

    @property
    def outline(self) -> np.ndarray:
        """(n, 2): the crossings of the frame, clockwise from the top left."""
        at = self.crossings
        return np.concatenate([at[0, :-1], at[:-1, -1], at[-1, :0:-1], at[:0:-1, 0]])

    @property
    def edge_lengths(self) -> np.ndarray:
        """The length of every edge, in pixels."""
        return np.concatenate(
            [np.linalg.norm(np.diff(self.crossings, axis=a), axis=2).ravel() for a in (0, 1)]
        )

    @property
    def cell_size(self) -> float:
        """The typical side of a cell, in pixels."""
        return float(self.edge_lengths.mean())

    @property
    def mirrored(self) -> bool:
        """Whether the picture shows the grid as a mirror would."""
        (x, y), (x2, y2) = self.corners[[1, 3]] - self.corners[0]
        return bool(x * y2 < y * x2)

    def at(self, rows: np.ndarray | float, cols: np.ndarray | float) -> np.ndarray:
        """The (..., 2) picture positions of grid positions, which may be fractions or lie outside the frame."""
        r = np.minimum(np.maximum(rows, 0), self.rows - 1).astype(int)
        c = np.minimum(np.maximum(cols, 0), self.cols - 1).astype(int)
        down, across = np.asarray(rows - r)[..., None], np.asarray(cols - c)[..., None]
        top = self.crossings[r, c] * (1 - across) + self.crossings[r, c + 1] * across
        bottom = self.crossings[r + 1, c] * (1 - across) + self.crossings[r + 1, c + 1] * across
        return np.asarray(top * (1 - down) + bottom * down)

    def turned(self, quarters: int) -> "Lattice":
        """The same crossings, numbered as `np.rot90` would renumber the cells."""
        return Lattice(np.rot90(self.crossings, quarters))

    def scaled(self, factor: float | np.ndarray) -> "Lattice":
        """The lattice in a copy of the picture that is `factor` (or (x, y) factors) times as large."""
        return Lattice((self.crossings + 0.5) * factor - 0.5)

    def smoothed(self) -> "Lattice":
        """The lattice with its jitter and strays taken out, and its curl kept."""
        down, across = (smoother(n, STIFFNESS) for n in self.crossings.shape[:2])
        points, size = self.crossings, self.cell_size
        for _ in range(3):
            smooth = np.stack([down @ points[..., axis] @ across for axis in (0, 1)], axis=-1)
            stray = np.linalg.norm(self.crossings - smooth, axis=-1, keepdims=True) > STRAY * size
            points = np.where(stray, smooth, self.crossings)
        return Lattice(smooth)

    def distance_to(self, point: np.ndarray) -> float:
        """From an (x, y) to the nearest crossing of the frame, or 0 within it."""
        return 0.0 if self.holds(point[None])[0] else float(np.hypot(*(self.outline - point).T).min())

    def holds(self, points: np.ndarray) -> np.ndarray:
        """Whether each of (n, 2) picture positions lies inside the frame, by the even-odd rule."""
        start = self.outline
        (x0, y0), (x1, y1) = start.T, np.roll(start, -1, axis=0).T
        x, y = points[:, :1], points[:, 1:]
        to_the_right = ((x - x0) * (y1 - y0) < (y - y0) * (x1 - x0)) == (y1 > y0)
        return np.asarray((((y0 > y) != (y1 > y)) & to_the_right).sum(axis=1) % 2 == 1)


def regular(rows: int, cols: int, pitch: float = 1.0, margin: float = 0.0) -> Lattice:
    """Square cells of `pitch` pixels, `margin` pixels from the picture's top and left."""
    return Lattice(np.moveaxis(np.mgrid[: rows + 1, : cols + 1][::-1], 0, -1) * pitch + margin)


def spanned(corners: np.ndarray, rows: int, cols: int) -> Lattice:
    """The lattice of a flat grid with these (4, 2) corners, seen in perspective."""
    square = regular(rows, cols)
    return Lattice(perspective(square.corners, corners)(square.crossings))


def perspective(source: np.ndarray, target: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """The projective map of (..., 2) points that takes four corners to four others."""

    def basis(corners: np.ndarray) -> np.ndarray:
        points = np.vstack([corners.T, np.ones(4)])
        return np.asarray(points[:, :3] * np.linalg.solve(points[:, :3], points[:, 3]))

    matrix = basis(target) @ np.linalg.inv(basis(source))

    def project(points: np.ndarray) -> np.ndarray:
        seen = points @ matrix[:, :2].T + matrix[:, 2]
        return np.asarray(seen[..., :2] / seen[..., 2:])

    return project


def smoother(count: int, stiffness: float) -> np.ndarray:
    """The Whittaker smoother of `count` values. It penalises third differences, so parabolas pass unchanged."""
    third = np.diff(np.eye(count), 3, axis=0)
    return np.linalg.inv(np.eye(count) + stiffness * third.T @ third)
