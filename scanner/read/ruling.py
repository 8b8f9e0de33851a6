"""How dark the lines of a flat grid are: plain evidence of where a framed grid ends."""

import numpy as np

from scanner.read.flatten import MARGIN, PITCH

SLACK = 5  # flat pixels by which a line may miss its place
INK = 0.3  # the darkness of a line that is surely printed, as a share of the grid's darkest print
SHOW_THROUGH = 0.33  # of the darkness of the lines that cross a typical row


def upright_lines(ink: np.ndarray) -> np.ndarray:
    """(rows + 2, cols + 1): the darkness along most of each upright edge, with a row outside at each end.

    Transpose `ink` for the level edges.
    """
    top, left, half = round((MARGIN - 1) * PITCH), round((MARGIN - 0.5) * PITCH), PITCH // 2
    tiles = ink[top:-top, left:-left]
    tiles = tiles.reshape(tiles.shape[0] // PITCH, PITCH, -1, PITCH)
    return np.asarray(np.median(tiles[:, 6:-6:4, :, half - SLACK : half + SLACK].max(axis=3), axis=1))


def printed_rows(lines: np.ndarray) -> np.ndarray:
    """Which rows the frame reaches. The rest only show through the leaf. Without a frame, all count."""
    darkest = lines.max(axis=1)
    typical = float(np.quantile(darkest[1:-1], 0.75))
    reached = darkest > SHOW_THROUGH * typical
    dark = lines[1:-1][reached[1:-1]] > SHOW_THROUGH * typical
    framed = typical > INK and (dark.mean(axis=0) > 0.85).sum() >= 2
    return np.asarray(reached if framed else np.ones_like(reached))


def frame_sides(upright: np.ndarray, level: np.ndarray) -> list[float]:
    """The darkness of the top, bottom, left and right lines."""
    return [float(np.median(lines[1:-1, end])) for lines in (level, upright) for end in (0, -1)]
