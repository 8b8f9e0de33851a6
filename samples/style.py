"""A publisher's house style. Lengths are in cells, and tones run from 0 (black) to 1 (paper)."""

from dataclasses import dataclass

import numpy as np

from samples import fonts


@dataclass(frozen=True)
class Style:
    """How grids look. The defaults are a plain magazine."""

    font: str = fonts.BUILT_IN
    ink: float = 0.08
    thin: float = 0.02
    thin_tone: float = 0.35
    dash: float = 0.0  # the period of the dashes; 0 for a solid line
    dash_share: float = 0.5
    wall: float = 0.075
    frame: float = 0.09  # 0 for a grid without one
    tiles: float = 0.0  # the gap between cells drawn as buttons; 0 for lines
    bevel: bool = False  # only the right and lower sides of such a button show
    tint: float = 1.0
    digit_height: float = 0.5
    digit_tone: float = 0.08
    stretch: float = 1.0
    squeeze: int = 0
    weight: int = 0  # 64ths of an em added to every stroke
    hinted: bool = False  # numbers are fitted to whole pixels, as on an old screen
    widest: float = 0.9  # longer numbers are narrowed to this
    corner: float = 0.0  # how far a small number is from the top left corner; 0 for centred
    shift: tuple[float, float] = (0.0, 0.0)
    solid: str = "opaque"  # or reversed (white on black), or grey
    labels: bool = False
    box: float = 0.0  # how far outside the grid a box is drawn; 0 for none


def random_style(families: fonts.Families, roomed: bool, rng: np.random.Generator) -> Style:
    """Any style that a magazine, a web page or an app might use. `roomed` grids need visible walls."""

    def one_in(n: float) -> bool:
        return bool(rng.random() * n < 1)

    ink = rng.uniform(0.25, 0.5) if one_in(8) else rng.uniform(0, 0.22)
    thin = float(np.exp(rng.uniform(np.log(0.01), np.log(0.05))))
    faint = not one_in(2.5)
    wall = min(0.19, max(rng.uniform(0.035, 0.09), thin * rng.uniform(1.4 if faint else 1.8, 3.6)))
    if not roomed and one_in(14):
        thin, faint = rng.uniform(0.04, 0.1), False
    frame = max(thin, wall * rng.choice([1, 1, 1.3, 1.8]))
    corner = rng.uniform(0.02, 0.12) + max(wall, frame) / 2 if one_in(2.8 if roomed else 9) else 0
    return Style(
        font=fonts.pick(families, rng),
        ink=ink,
        thin=thin,
        thin_tone=ink + (1 - ink) * rng.uniform(0.15, 0.85) if faint else ink,
        dash=1 / rng.uniform(3, 12) if one_in(4) else 0,
        dash_share=rng.uniform(0.3, 0.7),
        wall=wall,
        frame=0 if one_in(20 if roomed else 5) else frame,
        tiles=rng.uniform(0.04, 0.2) if not roomed and one_in(10) else 0,
        bevel=one_in(3),
        tint=rng.uniform(0.72, 0.97) if one_in(4) else 1,
        digit_height=rng.uniform(0.2, 0.45) if corner else rng.triangular(0.2, 0.55, 0.8),
        digit_tone=rng.uniform(ink, 0.55) if one_in(9) else rng.uniform(0, ink + 0.05),
        stretch=rng.uniform(0.8, 1.2) if one_in(2) else 1,
        squeeze=int(rng.integers(0, 8)) if one_in(3) else 0,
        weight=int(rng.choice([0, 1, 2, 3], p=[0.55, 0.2, 0.15, 0.1])),
        widest=rng.uniform(0.7, 1.02),
        corner=corner,
        shift=(rng.normal(0, 0.025), rng.normal(0, 0.04)),
        solid=str(rng.choice(["opaque", "reversed", "grey"], p=[0.55, 0.3, 0.15])),
        labels=one_in(7),
        box=rng.uniform(0.15, 1.25) if one_in(5) else 0,
    )
