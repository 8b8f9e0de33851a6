"""What people write with. Widths are in cells."""

from dataclasses import dataclass

import numpy as np

from samples.colours import Colour, grey, of_hue

PENS = ("pencil", "ballpoint", "felt", "highlighter")


@dataclass(frozen=True)
class Pen:
    kind: str
    colour: Colour
    width: float


def ink_colour(rng: np.random.Generator) -> Colour:
    """Mostly blue, red or black."""
    hue = rng.choice([0.64, 0.99, 0.38, rng.random(), -1], p=[0.38, 0.22, 0.08, 0.06, 0.26])
    if hue < 0:
        return grey(rng.uniform(0.1, 0.38))
    value = rng.uniform(0.65, 0.9) if hue > 0.9 else rng.uniform(0.42, 0.75)
    return of_hue(hue + rng.normal(0, 0.02), rng.uniform(0.5, 0.9), value)


def random_pen(kind: str, rng: np.random.Generator) -> Pen:
    """A pen of one of PENS."""
    if kind == "pencil":
        level = rng.uniform(0.62, 0.8) if rng.random() < 0.25 else rng.uniform(0.34, 0.64)
        return Pen(kind, grey(level), rng.uniform(0.018, 0.11))
    if kind == "highlighter":
        hue = rng.choice([0.16, 0.92, 0.3, 0.08, 0.52], p=[0.38, 0.3, 0.12, 0.1, 0.1]) + rng.normal(0, 0.015)
        return Pen(kind, of_hue(hue, rng.uniform(0.3, 0.8), rng.uniform(0.92, 1)), rng.uniform(0.15, 0.32))
    return Pen(
        kind, ink_colour(rng), rng.uniform(0.045, 0.1) if kind == "felt" else rng.uniform(0.018, 0.045)
    )
