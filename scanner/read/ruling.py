"""How dark the lines of a flat grid are: plain evidence of its walls, and of where its frame ends it."""

import numpy as np

from scanner.nets import quantile
from scanner.read.flatten import MARGIN, PITCH

SLACK = 6  # flat pixels by which a line may miss its place
INK = 0.3  # the darkness of a line that is surely printed, as a share of the grid's darkest print
FAINT_LINE = 0.15
SHOW_THROUGH = 0.33  # of the darkness of the lines that cross a typical row


def _across_edges(ink: np.ndarray) -> np.ndarray:
    """(rows + 2, places along the edge, cols + 1, pixels across it) for the upright edges."""
    top, left, half = round((MARGIN - 1) * PITCH), round((MARGIN - 0.5) * PITCH), PITCH // 2
    tiles = ink[top:-top, left:-left]
    return tiles.reshape(tiles.shape[0] // PITCH, PITCH, -1, PITCH)[:, 6:-6:4, :, half - SLACK : half + SLACK]


def line_weights(ink: np.ndarray) -> np.ndarray:
    """(rows, cols - 1): the ink across each inner upright edge, which blur hardly changes."""
    across = _across_edges(ink)[1:-1, :, 1:-1]
    beside = (across[..., :1] + across[..., -1:]) / 2  # pencil or a shadow next to the line
    return np.asarray(np.sort((across - beside).sum(axis=3), axis=1)[:, across.shape[1] // 2])


def upright_lines(ink: np.ndarray) -> np.ndarray:
    """(rows + 2, cols + 1): the darkness along most of each upright edge, with a row outside at each end.

    Transpose `ink` for the level edges.
    """
    along = np.sort(_across_edges(ink).max(axis=3), axis=1)
    return along[:, along.shape[1] // 2]


def printed_rows(lines: np.ndarray) -> np.ndarray:
    """Which rows the frame reaches. The rest only show through the leaf. Without a frame, all count."""
    darkest = lines.max(axis=1)
    typical = quantile(darkest[1:-1], 0.75)
    reached = darkest > SHOW_THROUGH * typical
    dark = lines[1:-1][reached[1:-1]] > SHOW_THROUGH * typical
    framed = typical > INK and (dark.mean(axis=0) > 0.85).sum() >= 2
    return np.asarray(reached if framed else np.ones_like(reached))


def filled_rows(ink: np.ndarray) -> np.ndarray:
    """Which rows, with one outside at each end, have print in nearly every cell, whatever their lines."""
    top, left = round((MARGIN - 1) * PITCH), round(MARGIN * PITCH)
    tiles = ink[top:-top, left:-left]
    middles = tiles.reshape(tiles.shape[0] // PITCH, PITCH, -1, PITCH)[:, 10:-10, :, 10:-10]
    return np.asarray((middles.max(axis=(1, 3)) > INK).mean(axis=1) > 0.85)


def frame_sides(upright: np.ndarray, level: np.ndarray) -> list[float]:
    """The darkness of the top, bottom, left and right lines."""
    return [quantile(lines[1:-1, end], 0.5) for lines in (level, upright) for end in (0, -1)]


def may_lack_a_column(ink: np.ndarray) -> bool:
    """Whether a grid is one column short of square, and print runs down the middle of an outer one.

    The spine can press two columns into one, and few published puzzles miss being square by one.
    """
    edge = round(MARGIN * PITCH)
    grid = ink[edge:-edge, edge:-edge]
    if grid.shape[0] - grid.shape[1] != PITCH:
        return False
    middles = np.hstack([grid[:, PITCH // 4 : PITCH * 3 // 4], grid[:, -PITCH * 3 // 4 : -PITCH // 4]])
    return bool(np.ptp(np.sort(middles, axis=0)[len(middles) * 6 // 10]) > FAINT_LINE)
