"""The audit of the lines: each wall is like the other walls, each thin line like the others, and there are no more."""

from typing import NamedTuple

import cv2
import numpy as np

from scanner.model.reading import FULL
from scanner.nets import quantile
from scanner.read.audit.ink import EDGE, LEAST_INK, PITCH, SPREADS, ranked, summed, typical
from scanner.read.audit.streaks import running_on

STRIP = 3  # pixels to each side of a line, that may hold its ink
FAINTEST_FRAME = 0.35  # depth times width, beyond a thin line's
MOST_FADED = 2.0  # times
HARMLESS_LOSS = 0.4  # share of its depth that print may lose, as under glare, and still be seen
THROUGHOUT = 0.75  # share of a line, along which a streak makes it heavy
MAYBE_PEN = 0.44  # the misfit of a wall that lies beside a mark, and is much heavier than the others
# What makes a misfit of 1.
FOREIGN = 0.5  # share of a line's depth, beyond both sides of the grid
BLEACHED = 0.4  # the share of their depth that the lines which cross a place have lost there
PRINTED_BEYOND = 0.6  # share of a glyph's depth, in the cells beyond a side
OTHER_WIDTH = 0.4  # the second difference of the log of cells' widths


class LineAudit(NamedTuple):
    """The audit of the lines that run down the picture."""

    implied: np.ndarray
    edges: np.ndarray  # (rows, cols - 1) misfits
    lattice: np.ndarray  # (cols,) misfits: a line too few or too many at this column
    sides: np.ndarray  # how much heavier than a thin line the first and the last line are


def unfaded(strokes: np.ndarray, right: np.ndarray, below: np.ndarray) -> np.ndarray:
    """The strokes, made deeper where glare or wear has faded all the lines nearby. The others say which are walls."""
    sums = np.zeros(
        (2, len(right), below.shape[1]), np.float32
    )  # of depths at each cell: as seen, and as usual
    for picture, walls, total in ((strokes, right, sums), (strokes.T, below.T, sums.swapaxes(1, 2))):
        middles = picture[EDGE:-EDGE].reshape(len(walls), PITCH, -1)[:, 4:-3:4].min(axis=1)
        depths = middles[:, _strips(walls.shape[1] + 1)[1:-1]].max(axis=2)
        usual = np.where(walls, typical(depths[walls])[0], typical(depths[~walls])[0])
        both = np.stack([np.minimum(depths, 1.2 * usual), usual])
        total[..., 1:] += both
        total[..., :-1] += both
    seen, expected = (summed(each, 1) + 10 * LEAST_INK for each in sums)
    gain = np.pad((expected / seen).clip(1, MOST_FADED), 2, "edge")
    inner = slice(2 * PITCH - EDGE, EDGE - 2 * PITCH)
    return np.asarray(strokes * cv2.resize(gain, None, fx=PITCH, fy=PITCH)[inner, inner])


def _strips(cols: int) -> np.ndarray:
    """(cols + 1, n): the x of the pixels on each line."""
    return np.asarray(EDGE + PITCH * np.arange(cols + 1)[:, None] + np.arange(-STRIP, STRIP))


def _uneven(crossings: np.ndarray) -> np.ndarray:
    """For each column, the misfit of its width. Cells are alike on the page, and a page bends smoothly."""
    widths = np.log(np.linalg.norm(np.diff(crossings, axis=1), axis=2).mean(axis=0) + 1e-6)
    return np.pad(np.abs(np.diff(widths, 2)) / OTHER_WIDTH, 1)


def audit_lines(
    strokes: np.ndarray,
    shown: np.ndarray,
    crossings: np.ndarray,
    walls: np.ndarray,
    busy: np.ndarray,
    filled: np.ndarray,
) -> LineAudit:
    """`shown` pixels lie within the photo, and `walls` right of each cell.

    `busy` cells hold ink that has no fixed look, and `filled` ones a glyph.
    """
    rows, cols = busy.shape
    # At each x: what runs all and what most of the height of each row of cells, and what runs on above and below.
    ordered = np.sort(strokes[EDGE:-EDGE].reshape(rows, PITCH, -1)[:, 3:-2:2], axis=1)
    unbroken, runs = ordered[:, 0], ordered[:, ordered.shape[1] // 2]
    beyond, strips = running_on(strokes, shown), _strips(cols)

    least, weights = (each[:, strips[1:-1]].sum(axis=2) for each in (unbroken, runs))
    clean = ~(busy[:, 1:] | busy[:, :-1])
    thin, thin_spread = typical(least[~walls & clean])
    wall, wall_spread = typical(weights[walls], thin)
    gap = max(wall - thin, SPREADS * max(thin_spread, wall_spread), LEAST_INK)
    edges = np.where(walls, wall - weights, (least - thin) * ~(filled[:, 1:] | filled[:, :-1])) * (
        clean * (wall > thin) / gap
    )
    edges += MAYBE_PEN * ((weights - wall) / gap).clip(0, 1) * walls * ~clean

    # A line that runs on past both sides, unlike the others, is not the grid's own, and hides what is under it.
    depths, outside = runs[:, strips].max(axis=2), beyond[strips].max(axis=1)
    foreign = (outside - quantile(outside, 0.5)) / np.maximum(FOREIGN * ranked(depths.T), 5 * LEAST_INK)
    heavy = weights > thin + gap / 2
    edges = np.maximum(edges, foreign[1:-1] * heavy * (heavy.mean(axis=0) > THROUGHOUT))
    lattice = _uneven(crossings)
    # Taken for the frame, it may have cut columns off. One that the picture ends with is a window's border.
    lattice[[0, -1]] = foreign[[0, -1]].clip(max=1) * shown[len(shown) // 2, [EDGE // 2, -EDGE // 2]]

    # A line down the blank cells of a column, that ends with the grid, is one that the lattice lacks.
    within = (ordered[:, 1] - beyond)[:, EDGE:-EDGE].reshape(rows, cols, PITCH)[..., STRIP + 1 : -STRIP - 1]
    within = np.maximum(within[..., 1:], within[..., :-1])  # It may wander by a pixel.
    within, blanks = np.sort(within * ~(busy | filled)[..., None], axis=0), (~(busy | filled)).sum(axis=0)
    most = within[rows - 1 - 2 * blanks // 3, np.arange(cols)].max(axis=1) * (blanks > 2)
    thin_depth, wall_depth = (typical(depths[:, 1:-1][each], 1)[0] for each in (~walls, walls))
    lacking = np.maximum(
        most / max(thin_depth, 4 * LEAST_INK), within[-2].max(axis=1) / max(0.7 * wall_depth, 0.2)
    )

    roles = np.pad(walls.astype(int), ((0, 0), (1, 1)), constant_values=2)
    looks, implied = runs[:, strips], np.zeros_like(strokes)
    for role in range(3):
        if (same := roles == role).any():
            looks[same] = np.maximum(looks[same], ranked(looks[same].T, 0.85))
    implied[EDGE:-EDGE, strips] = looks.repeat(PITCH, axis=0)
    return LineAudit(
        implied,
        edges,
        np.maximum(lacking, lattice),
        ranked(runs[:, strips[[0, -1]]].sum(axis=2).T) - thin,
    )


def _walls_across(strokes: np.ndarray, crossing: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each line across the picture: which of its edges are wall or frame, and its depth at each x."""
    heavy = np.pad(crossing, ((1, 1), (0, 0)), constant_values=True)
    return heavy, strokes[_strips(len(heavy) - 1)].max(axis=1)


def bleached_cells(strokes: np.ndarray, crossing: np.ndarray) -> np.ndarray:
    """The misfit of the blank cells in each column: what has wiped out the walls across it may have taken a number."""
    heavy, depths = _walls_across(strokes, crossing)
    depths = depths[:, EDGE:-EDGE].reshape(*heavy.shape, PITCH)[..., STRIP:-STRIP]
    usual, grain = quantile(depths[heavy], 0.5), 5 * LEAST_INK
    left = ranked((np.minimum(depths, usual) * heavy[..., None]).sum(axis=0), 0.15) + grain
    shares = left / (usual * heavy.sum(axis=0) + grain)
    return np.asarray((1 - HARMLESS_LOSS - shares / quantile(shares, 0.5)) / BLEACHED)


def bleached(strokes: np.ndarray, crossing: np.ndarray) -> np.ndarray:
    """The misfit of each inner line down the picture. `crossing` says which edges below the cells are walls.

    What bleaches a line, such as a crease, leaves a gap in the frame and in each wall that crosses it.
    """
    heavy, depths = _walls_across(strokes, crossing)
    depths = depths[:, _strips(heavy.shape[1])[1:-1, STRIP, None] + np.arange(-7, 7)]
    on, beside = (
        depths[..., 5:-5].min(axis=2),
        np.minimum(depths[..., :2].min(axis=2), depths[..., -2:].min(axis=2)),
    )
    left, had = (
        (each * heavy[:, 1:] * heavy[:, :-1]).sum(axis=0) + 10 * LEAST_INK
        for each in (np.minimum(on, beside), beside)
    )
    return np.asarray((quantile(left / had, 0.5) - left / had) / BLEACHED)


def rows_beyond(excess: np.ndarray, printed: np.ndarray) -> np.ndarray:
    """The misfits of the top and the bottom, in a full grid that one more row would make square.

    Such a row is missing if something is printed in each of its cells.
    """
    rows, cols = printed.shape
    if rows + 1 != cols or printed.mean() < FULL:
        return np.zeros(2)
    cells = excess[EDGE - PITCH : PITCH - EDGE, EDGE:-EDGE].reshape(rows + 2, PITCH, cols, PITCH)
    ink = cells[:, STRIP:-STRIP, :, STRIP:-STRIP].max(axis=(1, 3))
    return np.asarray(
        (ranked(ink[[0, -1]], 0.2) / (typical(ink[1:-1])[0] + LEAST_INK) / PRINTED_BEYOND).clip(max=1)
    )


def open_sides(level: LineAudit, upright: LineAudit, shown: np.ndarray) -> np.ndarray:
    """The misfits of the top, bottom, left and right. A side that lacks the others' frame is not where the grid ends.

    Where a side is not `shown`, its frame may have been cropped away.
    """
    sides = np.concatenate([level.sides, upright.sides])
    frame, y, x, out = np.sort(sides)[1], shown.shape[0] // 2, shown.shape[1] // 2, EDGE - STRIP
    shown = shown[[out, -out, y, y], [x, x, out, -out]]
    return np.asarray((frame - sides) / max(0.8 * frame, FAINTEST_FRAME) * shown)
