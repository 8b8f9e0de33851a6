"""Samples a grid straight through its lattice, and takes the light out of it."""

import math

import cv2
import numpy as np

from scanner.model.lattice import Lattice
from scanner.model.page import Page
from scanner.nets import BLACK_LEVEL, LOG_LEVELS, quantile

PITCH = 40  # pixels a cell in the flat picture
MARGIN = 1.5  # cells of surroundings on each side
LIGHT_STEP = 8  # flat pixels in one pixel of the estimate of the light
LIGHT_REACH = 15  # such pixels: three cells, so that a solid or tinted cell is not taken for a shadow
NEARLY_HALF = 0.65  # a reduction to less than this starts by halving, which is by far the fastest averaging
FAINTEST_PRINT = 0.04  # in log brightness; fainter print is not amplified further


def pixels_for(page: Page, lattice: Lattice, pitch: int) -> tuple[np.ndarray, Lattice]:
    """A copy of the page that is large enough for `pitch` pixels a cell, and the lattice in it."""
    rgb = page.rgb(pitch / lattice.cell_size)
    return rgb, lattice.scaled(np.array(rgb.shape[1::-1]) / (page.width, page.height))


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
        step = 0.5 if zoom < NEARLY_HALF else zoom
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


def flatten(rgb: np.ndarray, lattice: Lattice) -> tuple[np.ndarray, float]:
    """The flat picture of a grid, and how far its print stands out, as a share of the brighter of print and paper.

    It is (4, height, width), with `PITCH` pixels a cell and `MARGIN` cells around. The first three planes say how
    much darker than its surroundings each pixel is in red, green and blue, from -1 to 1, which takes out the
    light and its colour. The last is 1 beyond the edge of the picture.
    """
    pixels, shown = sample(rgb, lattice, PITCH, MARGIN)
    size, reach = shown.shape[::-1], (LIGHT_REACH, LIGHT_REACH)
    coarse = cv2.resize(pixels, None, fx=1 / LIGHT_STEP, fy=1 / LIGHT_STEP, interpolation=cv2.INTER_AREA)
    weights = shown[LIGHT_STEP // 2 :: LIGHT_STEP, LIGHT_STEP // 2 :: LIGHT_STEP] + np.float32(1e-3)
    around = cv2.blur(coarse * weights[..., None], reach) / cv2.blur(weights, reach)[..., None]
    flat = np.empty((4, *shown.shape), np.float32)
    for colour, plane in enumerate(
        cv2.split(pixels)
    ):  # with one passing copy at a time, as a giant's is large
        flat[colour] = cv2.resize(np.log(around[..., colour] + np.float32(BLACK_LEVEL)), size)
        flat[colour] -= cv2.LUT(plane, LOG_LEVELS)
    edge = round(MARGIN * PITCH) - 2
    strongest = quantile(np.abs(flat[:3, edge:-edge:3, edge:-edge:3]).max(axis=0), 0.99)
    flat[:3] *= shown * np.float32(1 / max(strongest, FAINTEST_PRINT))
    np.tanh(flat[:3], out=flat[:3])
    flat[3] = ~shown
    return flat, 1 - math.exp(-strongest)


def squares(picture: np.ndarray, corners: np.ndarray, side: int) -> np.ndarray:
    """(n, ..., side, side): the parts of a picture that start at these (n, 2) rows and columns.

    NumPy's sliding windows would do, but a browser refuses a view of over 2 GB, though it takes no memory.
    """
    parts = [picture[..., y : y + side, x : x + side] for y, x in corners.tolist()]
    return np.array(parts, picture.dtype).reshape(-1, *picture.shape[:-2], side, side)


def ink_of(flat: np.ndarray) -> np.ndarray:
    """A flat picture in one plane: 0 for the ground and about 1 for print, whether that is dark or light."""
    edge = round(MARGIN * PITCH)
    grey = flat[:3].mean(axis=0)
    grid = grey[edge:-edge:2, edge:-edge:2]
    ground = quantile(grid, 0.5)
    low, high = quantile(grid, 0.01) - ground, quantile(grid, 0.99) - ground
    return np.asarray((grey - ground) / (max(high, 1e-3) if high >= -low else low))
