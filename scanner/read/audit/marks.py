"""The audit of the shading: a shaded cell is darker than its unshaded neighbours, and no other cell is."""

import numpy as np

from scanner.read.audit.ink import (
    LEAST_INK,
    Ink,
    ranked,
    tiles,
    typical,
)

OTHER_TONE = 0.08  # the step of tone against every neighbour that makes a misfit of 1
MOST_SHADED = (
    0.42  # share of the cells; where more are darker than their neighbours, that is the page's pattern
)


def audit_marks(ink: Ink, shaded: np.ndarray) -> np.ndarray:
    """Each cell's misfit. Tones are compared just across an edge, which a shadow seldom follows."""
    cells = tiles(ink.colours.mean(axis=0) * ink.darkness)
    near, along = slice(2, 5), slice(2, -2)
    sides = [cells[..., near, along], cells[..., ::-1, :][..., near, along]]
    sides += [cells[..., along, near], cells[..., ::-1][..., along, near]]
    top, bottom, left, right = (ranked(side.reshape(*shaded.shape, -1), 0.3) for side in sides)
    steps = np.full((4, *shaded.shape), np.inf)
    steps[0, 1:] = np.where(shaded[:-1], np.inf, top[1:] - bottom[:-1])
    steps[1, :-1] = np.where(shaded[1:], np.inf, bottom[:-1] - top[1:])
    steps[2, :, 1:] = np.where(shaded[:, :-1], np.inf, left[:, 1:] - right[:, :-1])
    steps[3, :, :-1] = np.where(shaded[:, 1:], np.inf, right[:, :-1] - left[:, 1:])
    darker: np.ndarray = np.nan_to_num(steps.min(axis=0), posinf=0)
    drawn = tiles(ink.glyphs)[..., 3:-3, 3:-3].mean(axis=(2, 3))
    added = np.abs(darker) + drawn
    usual, bare = typical(added[shaded])[0], typical(added[~shaded])[0]
    lacking = (usual - added) / max(1.1 * (usual - bare), 3 * LEAST_INK)
    chequered = (darker > OTHER_TONE / 2).mean() > MOST_SHADED
    return np.asarray(np.where(shaded, lacking, darker / OTHER_TONE * (not chequered)))
