"""Samples a grid straight through its lattice, and takes the light out of it."""

import cv2
import numpy as np

from scanner.model.lattice import Lattice
from scanner.nets import quantile

PITCH = 40  # pixels a cell in the flat picture
MARGIN = 1.5  # cells of surroundings on each side
PATCH = 48  # pixels a side of the window in which one cell is read
PAPER_STEP = 5  # flat pixels in one pixel of the estimate of the paper
PAPER_REACH = 13  # such pixels: wider than a cell, so that a solid cell is not taken for a shadow
FAINTEST_INK = 0.12  # share of the paper's brightness; fainter print is not amplified further


def sample(pixels: np.ndarray, lattice: Lattice, pitch: int, margin: float) -> tuple[np.ndarray, np.ndarray]:
    """The grid and `margin` cells around it, `pitch` pixels a cell, and a mask of what lies in the picture.

    The picture is first reduced by averaging, so that a hairline keeps its weight and does not alias.
    """
    pad = int(np.ceil(margin)) + 1
    rows, cols = np.mgrid[-pad : lattice.rows + pad + 1, -pad : lattice.cols + pad + 1]
    nodes = lattice.at(rows, cols)
    limit = np.array(pixels.shape[1::-1])
    low = np.clip(np.floor(nodes.min(axis=(0, 1))), 0, limit - 1).astype(int)
    high = np.clip(np.ceil(nodes.max(axis=(0, 1))), low + 1, limit).astype(int)
    part, nodes = pixels[low[1] : high[1], low[0] : high[0]], nodes - low
    zoom = 1.15 * pitch / lattice.cell_size
    while zoom < 0.9 and min(part.shape[:2]) > 2:
        step = max(zoom, 0.5)  # Halving is the fast case of averaging.
        part = cv2.resize(part, None, fx=step, fy=step, interpolation=cv2.INTER_AREA)
        nodes, zoom = (nodes + 0.5) * step - 0.5, zoom / step
    # Enlarging puts node k at k + 0.5 cells, so half a cell more is trimmed.
    trim = round((pad + 0.5 - margin) * pitch)
    x, y = (
        cv2.resize(nodes[..., axis].astype(np.float32), None, fx=pitch, fy=pitch)[trim:-trim, trim:-trim]
        for axis in (0, 1)
    )
    flat = cv2.remap(part, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return flat, (x > -1) & (y > -1) & (x < part.shape[1]) & (y < part.shape[0])


def is_dark_mode(flat: np.ndarray) -> bool:
    """Whether the print is lighter than a dark ground, both in its fine detail and over several cells."""
    edge = round(MARGIN * PITCH)
    grid = np.ascontiguousarray(flat[edge:-edge:2, edge:-edge:2])
    if quantile(grid[::4, ::4], 0.5) > 128:
        return False
    details = (grid.astype(np.float32) - cv2.medianBlur(grid, reach + 1) for reach in (PITCH // 4, PITCH))
    return all((detail * np.abs(detail)).mean() > 0 for detail in details)


def flatten(grey: np.ndarray, lattice: Lattice) -> tuple[np.ndarray, float]:
    """The grid as ink (0 is paper, about 1 its darkest print), and how dark that print is against the paper.

    The result has `PITCH` pixels a cell and `MARGIN` cells around. Beyond the picture there is no ink.
    """
    flat, inside = sample(grey, lattice, PITCH, MARGIN)
    if is_dark_mode(flat):
        flat = 255 - flat
    coarse = cv2.resize(flat, None, fx=1 / PAPER_STEP, fy=1 / PAPER_STEP, interpolation=cv2.INTER_AREA)
    coarse = cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, np.ones((PAPER_REACH, PAPER_REACH), np.uint8))
    paper = cv2.resize(cv2.blur(coarse.astype(np.float32), (2, 2)) + 4, flat.shape[::-1])
    ink = 1 - (flat + np.float32(4)) / paper
    edge = round(MARGIN * PITCH) - 2
    contrast = quantile(ink[edge:-edge:3, edge:-edge:3], 0.99)
    ink *= inside * np.float32(1 / max(contrast, FAINTEST_INK))
    return np.clip(ink, -0.25, 1.5), contrast


def cell_patches(ink: np.ndarray) -> np.ndarray:
    """A (rows, cols, PATCH, PATCH) view of the window around each cell of a flat picture."""
    start = round(MARGIN * PITCH) - (PATCH - PITCH) // 2
    inner = ink[start:-start, start:-start]
    return np.lib.stride_tricks.sliding_window_view(inner, (PATCH, PATCH))[::PITCH, ::PITCH]
