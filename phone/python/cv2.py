"""Stands in for OpenCV in the browser: the few calls of the core, in NumPy, and `dnn` through ONNX Runtime.

OpenCV has no wheel for WebAssembly. Its JavaScript build runs the networks five times as slowly as ONNX Runtime,
and the site has no room for both. A test holds each function here to OpenCV's own result.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np

INTER_LINEAR, INTER_AREA = 1, 3
BORDER_REPLICATE = 1
DIST_L2, DIST_LABEL_PIXEL = 2, 1

STRIP = 1 << 17  # pixels worked on at a time, so that a large picture needs no large copies
STEP, DIAGONAL, KNIGHT = (round(length * 2**16) for length in (1, 1.4, 2.1969))  # OpenCV's 5x5 distances
FAR = 2**40


def _strips(height: int, width: int) -> list[slice]:
    step = max(STRIP // width, 1)
    return [slice(top, top + step) for top in range(0, height, step)]


def _rounded(values: np.ndarray, like: np.ndarray) -> np.ndarray:
    """Floats made ready to be stored as the type of `like`."""
    return values + np.float32(0.5) if like.dtype == np.uint8 else values


def split(picture: np.ndarray) -> list[np.ndarray]:
    return [picture[..., channel].copy() for channel in range(picture.shape[2])]


def LUT(picture: np.ndarray, table: np.ndarray) -> np.ndarray:
    result = np.empty(picture.shape, table.dtype)
    for strip in _strips(*picture.shape[:2]):
        result[strip] = table.take(picture[strip])
    return result


def resize(
    picture: np.ndarray,
    dsize: Sequence[int] | None,
    fx: float = 0,
    fy: float = 0,
    interpolation: int = INTER_LINEAR,
) -> np.ndarray:
    """`INTER_AREA` only reduces."""
    height, width = picture.shape[:2]
    if dsize is None:
        dsize = round(width * fx), round(height * fy)
    else:
        fx, fy = dsize[0] / width, dsize[1] / height
    if interpolation == INTER_AREA and max(fx, fy) > 1:
        raise NotImplementedError("INTER_AREA cannot enlarge here.")
    taps = {INTER_LINEAR: _linear_taps, INTER_AREA: _area_taps}[interpolation]
    (rows, down), (cols, across) = taps(height, dsize[1], fy), taps(width, dsize[0], fx)
    # A row's channels are taken as further columns, as NumPy is slow along an axis of three.
    lines = picture.reshape(height, -1)
    channels = lines.shape[1] // width
    cols = (cols[..., None] * channels + np.arange(channels)).reshape(len(cols), -1)
    across = across.repeat(channels, axis=1)
    result = np.empty((dsize[1], cols.shape[1]), picture.dtype)
    for strip in _strips(dsize[1], max(width, dsize[0])):
        mixed = sum(lines[index[strip]] * share[strip, None] for index, share in zip(rows, down, strict=True))
        values = sum(np.take(mixed, index, axis=1) * share for index, share in zip(cols, across, strict=True))
        result[strip] = _rounded(np.asarray(values), picture)
    return result.reshape(dsize[1], dsize[0], *picture.shape[2:])


def _linear_taps(length: int, count: int, zoom: float) -> tuple[np.ndarray, np.ndarray]:
    """(taps, count) each: the pixels that make each of `count` new ones, and their shares."""
    at = np.clip((np.arange(count) + 0.5) / zoom - 0.5, 0, length - 1)
    first = at.astype(np.intp)
    shares = np.stack([1 - (at - first), at - first])
    return np.stack([first, np.minimum(first + 1, length - 1)]), shares.astype(np.float32)


def _area_taps(length: int, count: int, zoom: float) -> tuple[np.ndarray, np.ndarray]:
    """As `_linear_taps`, where a share is the part of the new pixel that the old one covers."""
    sides = np.minimum((np.arange(count + 1) / zoom).round(6), length)
    start, end = sides[:-1], sides[1:]
    pixels = start.astype(np.intp) + np.arange(int((np.ceil(end) - np.floor(start)).max()))[:, None]
    covered = np.maximum(np.minimum(pixels + 1, end) - np.maximum(pixels, start), 0)
    return np.minimum(pixels, length - 1), (covered / covered.sum(axis=0)).astype(np.float32)


def remap(
    picture: np.ndarray, x: np.ndarray, y: np.ndarray, interpolation: int, borderMode: int
) -> np.ndarray:
    if (interpolation, borderMode) != (INTER_LINEAR, BORDER_REPLICATE):
        raise NotImplementedError("Only INTER_LINEAR with BORDER_REPLICATE is here.")
    height, width = picture.shape[:2]
    planes = split(picture.reshape(height, width, -1))
    result = np.empty((*x.shape, len(planes)), picture.dtype)
    for strip in _strips(*x.shape):
        across, down = np.clip(x[strip], 0, width - 1), np.clip(y[strip], 0, height - 1)
        col, row = across.astype(np.intp), down.astype(np.intp)
        across, down = across - col.astype(np.float32), down - row.astype(np.float32)
        above = row * width + col
        right, below = col < width - 1, above + (row < height - 1) * np.intp(width)
        corners = above, above + right, below, below + right
        for channel, plane in enumerate(planes):
            a, b, c, d = (plane.take(corner).astype(np.float32) for corner in corners)
            top, bottom = a + (b - a) * across, c + (d - c) * across
            result[strip, :, channel] = _rounded(top + (bottom - top) * down, picture)
    return result.reshape(*x.shape, *picture.shape[2:])


def blur(picture: np.ndarray, size: Sequence[int]) -> np.ndarray:
    across = _row_means(picture, size[0])
    means = _row_means(across.swapaxes(0, 1), size[1]).swapaxes(0, 1)
    return _rounded(means, picture).astype(picture.dtype, order="C", copy=False)


def _row_means(picture: np.ndarray, reach: int) -> np.ndarray:
    """In float32, the mean of the `reach` pixels round each along its row, which is mirrored at its ends."""
    means = np.empty_like(picture, np.float32)
    cols = np.pad(np.arange(picture.shape[1]), (reach // 2 + 1, (reach - 1) // 2), "reflect")
    for strip in _strips(*picture.shape[:2]):
        running = picture[strip].take(cols, axis=1).cumsum(axis=1, dtype=np.float64)
        means[strip] = (running[:, reach:] - running[:, :-reach]) / reach
    return means


def dilate(picture: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    if not kernel.all():
        raise NotImplementedError("Only a full rectangle is a kernel here.")
    height, width = picture.shape
    padded = np.pad(picture, [(side // 2, (side - 1) // 2) for side in kernel.shape], "edge")
    result = np.empty((height, width), picture.dtype)
    for strip in _strips(height, width):
        rows = reduce(np.maximum, (padded[top : top + height][strip] for top in range(kernel.shape[0])))
        result[strip] = reduce(np.maximum, (rows[:, left : left + width] for left in range(kernel.shape[1])))
    return result


def fillPoly(picture: np.ndarray, polygons: Sequence[np.ndarray], colour: float) -> np.ndarray:
    """One polygon of (x, y) that lie in the picture: its outline, and by the even-odd rule its inside."""
    (corners,) = polygons
    crossings = np.zeros((picture.shape[0], picture.shape[1] + 1), np.intp)
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        x, y = np.linspace(start, end, np.abs(end - start).max() + 1).round().astype(np.intp).T
        picture[y, x] = colour
        if start[1] != end[1]:
            rows = np.arange(min(start[1], end[1]), max(start[1], end[1]))
            at = start[0] + (rows - start[1]) * (end[0] - start[0]) / (end[1] - start[1])
            crossings[rows, np.ceil(at).astype(np.intp)] += 1
    picture[crossings.cumsum(axis=1)[:, :-1] % 2 == 1] = colour
    return picture


def distanceTransformWithLabels(
    picture: np.ndarray, distanceType: int, maskSize: int, labelType: int
) -> tuple[np.ndarray, np.ndarray]:
    """The distance to the nearest zero, and its number from 1: Borgefors' two sweeps, a row at a time."""
    if (distanceType, maskSize, labelType) != (DIST_L2, 5, DIST_LABEL_PIXEL):
        raise NotImplementedError("Only DIST_L2 with a mask of 5 and DIST_LABEL_PIXEL is here.")
    zeros = picture == 0
    distances = np.pad(np.where(zeros, np.int64(0), np.int64(FAR)), 2, constant_values=FAR)
    labels = np.pad(zeros.cumsum(dtype=np.int32).reshape(zeros.shape) * zeros, 2)
    _sweep(distances, labels)
    _sweep(distances[::-1, ::-1], labels[::-1, ::-1])
    return (distances[2:-2, 2:-2] / STEP).astype(np.float32), labels[2:-2, 2:-2].copy()


def _sweep(distances: np.ndarray, labels: np.ndarray) -> None:
    """From the top left, in place, within a border of two. Of equal ways, the first that is tried counts."""
    width = distances.shape[1] - 4
    cols = np.arange(width)
    ramp = cols.astype(np.int64) * STEP
    moves = [(0, 0, 0), (2, -1, KNIGHT), (2, 1, KNIGHT), (1, -2, KNIGHT), (1, -1, DIAGONAL), (1, 0, STEP)]
    up, aside, cost = np.array([*moves, (1, 1, DIAGONAL), (1, 2, KNIGHT)]).T[..., None]
    sources = cols + 2 + aside
    for row in range(2, len(distances) - 2):
        offers = distances[row - up, sources] + cost
        best = offers.argmin(axis=0)
        own = offers[best, cols] - ramp
        least = np.minimum.accumulate(own)
        origin = np.maximum.accumulate(np.where(own == least, cols, 0))
        labels[row, 2:-2] = labels[row - up[best, 0], sources[best, cols]][origin]
        distances[row, 2:-2] = least + ramp


class _Net:
    """A network with one float32 input and one output. The worker's module `networks` has loaded it already."""

    def __init__(self, model: np.ndarray) -> None:
        """On the site, a model's file holds only its name."""
        self._name = model.tobytes().decode()

    def setInput(self, picture: np.ndarray) -> None:
        self._input = picture

    def forward(self) -> np.ndarray:
        import networks

        picture, self._input = self._input, np.empty(0)
        output = networks.run(self._name, picture.reshape(-1), *picture.shape)
        return np.frombuffer(output.values.to_memoryview(), np.float32).reshape(output.shape.to_py())


class dnn:
    Net = readNetFromONNX = _Net
