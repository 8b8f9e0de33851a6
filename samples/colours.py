"""Colours, as the share of red, green and blue light that a surface gives back."""

import colorsys
from collections.abc import Callable, Sequence

import numpy as np

Colour = tuple[float, float, float]
WHITE: Colour = (1.0, 1.0, 1.0)
BRIGHTNESS = np.array([0.299, 0.587, 0.114])  # what each of the three adds to grey
HUE_WEIGHT = 0.45  # cameras and JPEG keep hue less sharply than brightness


def grey(level: float) -> Colour:
    return float(level), float(level), float(level)


def mix(one: Colour, other: Colour, share: float) -> Colour:
    """`one`, moved this share of the way to `other`."""
    red, green, blue = (float(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def of_hue(hue: float, saturation: float, value: float) -> Colour:
    """A hue of 0 is red, a third is green, and two thirds is blue."""
    return colorsys.hsv_to_rgb(float(hue) % 1, float(saturation), float(value))


def any_hue(saturation: tuple[float, float], value: tuple[float, float], rng: np.random.Generator) -> Colour:
    return of_hue(rng.random(), rng.uniform(*saturation), rng.uniform(*value))


def brightness(colour: Colour) -> float:
    return float(BRIGHTNESS @ colour)


def contrast(one: Colour, other: Colour) -> float:
    """How well one shows on the other, from 0 to about 1."""
    step = np.subtract(one, other)
    return float(np.hypot(BRIGHTNESS @ step, HUE_WEIGHT * np.ptp(step)))


def showing_on(grounds: Sequence[Colour], least: float, draw: Callable[[], Colour]) -> Colour:
    """A colour from `draw` with this much contrast on every ground; else black or white."""
    for _ in range(12):
        colour = draw()
        if min(contrast(colour, ground) for ground in grounds) >= least:
            return colour
    return max(grey(0.03), WHITE, key=lambda colour: min(contrast(colour, ground) for ground in grounds))
