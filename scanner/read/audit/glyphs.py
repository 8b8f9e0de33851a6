"""The audit of the cells: a glyph is like its twins, and a blank cell is bare."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.nets import quantile
from scanner.read.audit.ink import (
    EDGE,
    LEAST_INK,
    PITCH,
    SPREADS,
    over_cells,
    spread,
    summed,
    tiles,
    typical,
)
from scanner.read.flatten import squares

# Lengths are in pixels.
GLYPH = 8  # to each side of a glyph's middle
PLAY = 5  # how far that middle may be misplaced by ink nearby
OVERFLOW = 4  # of a mark, beyond its cell
SMALLEST_GLYPH = 14  # pixels of ink
#: Shares of the print's depth: fainter ink does not count, and darker ink counts in full.
SHALLOW, DEEP = 0.3, 0.7
FEWEST_TWINS = 4  # that show how much twins usually differ
MOST_SECOND_LOOKS = 40
# What makes a misfit of 1.
STRAY_INK = 0.45  # share of a glyph's ink, on bare paper
OTHER_GLYPH = 0.09  # the loss of correlation with a twin, beyond that which twins usually show
DAMAGED = 0.2  # how much of that counts, for a glyph that is like no other either


def _glyph_middles(excess: np.ndarray, cells: np.ndarray, free: np.ndarray) -> np.ndarray:
    """(n, 2): the middle of each cell's glyph. It may stand on the line towards a `free` cell."""
    steps = np.arange(PITCH + GLYPH, dtype=np.float32)
    ink = squares(excess, EDGE + PITCH * cells, len(steps)) ** 2
    free = np.pad(free, ((0, 1), (0, 1)))
    for axis, step in enumerate(np.eye(2, dtype=int)):
        np.moveaxis(ink, axis + 1, 1)[~free[tuple((cells + step).T)], PITCH:] = 0
    down, across = ink.sum(axis=2) + 1e-9, ink.sum(axis=1) + 1e-9
    middles = np.stack([down @ steps / down.sum(axis=1), across @ steps / across.sum(axis=1)], axis=1)
    return np.asarray(EDGE + PITCH * cells + middles.clip(0, PITCH + 1))


def _unlike_twins(excess: np.ndarray, middles: np.ndarray, texts: np.ndarray) -> np.ndarray:
    """(2, glyphs): the misfit of each with the most typical one of the same text, and its damage."""
    if not len(texts):
        return np.zeros((2, 0))
    whole, part = np.divmod(middles, 1)
    side = 2 * GLYPH + 5
    patches = squares(excess, whole.astype(int) - side // 2 + 1, side)
    for share in part.T[..., None, None].astype(np.float32):  # Centred between pixels, and blurred a little.
        patches = patches[:, :-1] + share * (patches[:, 1:] - patches[:, :-1])
        patches = (patches[:, :-2] + 3 * patches[:, 1:-1] + patches[:, 2:]).swapaxes(1, 2)
    views = sliding_window_view(patches, (2 * GLYPH, 2 * GLYPH), axis=(1, 2)).reshape(len(texts), 9, -1)
    views = views - views.mean(axis=2, keepdims=True)
    views /= np.sqrt(np.einsum("nsp,nsp->ns", views, views))[..., None] + 1e-6
    apart, models = np.zeros(len(texts)), np.arange(len(texts))
    for text in set(texts.tolist()):
        twins = np.flatnonzero(texts == text)
        model = twins[(views[twins, 4] @ views[twins, 4].sum(axis=0)).argmax()]
        apart[twins], models[twins] = 1 - (views[twins] @ views[model, 4]).max(axis=1), model
    others = models != np.arange(len(texts))
    usual = quantile(apart[others], 0.7) if others.sum() >= FEWEST_TWINS else OTHER_GLYPH
    allowed = OTHER_GLYPH + SPREADS * usual
    for one in np.flatnonzero(apart > allowed / 2)[:MOST_SECOND_LOOKS]:
        pair = middles[[one, models[one]]].round().astype(int)
        apart[one] = min(apart[one], _apart(excess, *pair), _apart(excess, *pair[::-1]))
    # A misread glyph has a true twin elsewhere. One that is like nothing is more often just damaged.
    odd, damage = apart > allowed / 2, apart.copy()
    for one in np.flatnonzero(odd):
        elsewhere = (np.abs(middles - middles[one]) > PITCH / 2).all(axis=1) & (odd | (texts != texts[one]))
        likest = (views[elsewhere, 4] @ views[one].T).max(initial=0)
        apart[one] *= 1 if 1 - likest < min(allowed, apart[one]) / 2 else DAMAGED
    return np.asarray(np.stack([apart, damage]) / allowed)


def _apart(excess: np.ndarray, one: np.ndarray, other: np.ndarray) -> float:
    """How unlike the glyph at one (y, x) is to anything near the other. Ink that lies beside it does not count."""
    glyph, near = (
        summed(excess[y - reach : y + reach, x - reach : x + reach], 1)
        + 5 * excess[y - reach : y + reach, x - reach : x + reach]
        for (y, x), reach in ((one, GLYPH), (other, GLYPH + PLAY))
    )
    own = spread(glyph > 0.4 * glyph.max(), 1)
    if not own.any():
        return 1.0
    near = np.stack([near[1:], near[1:] + near[:-1]])  # Also between pixels, where a hairline may stand.
    near = np.stack([near[..., 1:], near[..., 1:] + near[..., :-1]])
    views = sliding_window_view(near, glyph.shape, axis=(-2, -1))[..., own]
    glyph = glyph[own] - glyph[own].mean()
    views = views - views.mean(axis=-1, keepdims=True)
    return float(1 - (views @ glyph / (np.linalg.norm(views, axis=-1) * np.linalg.norm(glyph) + 1e-9)).max())


def audit_glyphs(
    excess: np.ndarray, texts: np.ndarray, printed: np.ndarray, busy: np.ndarray, line_depth: float
) -> np.ndarray:
    """(2, rows, cols): each cell's misfit, and its damage, which is the same but that no glyph is excused.

    `excess` is the ink that the lines do not explain, and `busy` cells are marked or hidden.
    """
    plain = printed & ~busy if (printed & ~busy).any() else printed
    depth, _ = typical(tiles(excess)[plain].max(axis=(1, 2)), line_depth)
    middles, bare = _glyph_middles(excess, np.argwhere(printed), ~printed & ~busy), ~printed & ~busy
    misfits = np.zeros((2, *printed.shape))
    if bare.any():
        solid = ((excess / max(depth, 5 * LEAST_INK) - SHALLOW) / (DEEP - SHALLOW)).clip(0, 1)
        glyphs = np.zeros(solid.shape, bool)
        glyphs[tuple(middles.round().astype(int).T)] = True
        explained = spread(glyphs, GLYPH + 1) | over_cells(printed, 0) | over_cells(busy, OVERFLOW)
        stray = tiles(summed(solid * ~explained, GLYPH - 3)).max(axis=(2, 3))
        misfits[:] = (
            stray * bare / (STRAY_INK * max(typical(tiles(solid)[plain].sum(axis=(1, 2)))[0], SMALLEST_GLYPH))
        )
    misfits[:, printed & ~busy] = _unlike_twins(excess, middles[~busy[printed]], texts[printed & ~busy])
    return misfits
