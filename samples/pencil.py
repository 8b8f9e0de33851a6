"""What happens to a grid after printing: someone's marks, ink blots and fingers."""

from dataclasses import dataclass

import cv2
import numpy as np

from samples.paint import Layer, clouds, ring, stamp, strokes
from samples.press import Place
from samples.sheet import Sheet

REACH = 1.4  # cells across the layer that holds one mark, which may stray over the cell's lines
BLOT_REACH = 8  # the same, for a blot or a finger


@dataclass(frozen=True)
class Hand:
    """One person's way of marking. Lengths are in cells."""

    tone: float
    width: float
    shade: str
    keep: str
    slant: float
    passes: int
    wobble: float
    ragged: float  # how far short a stroke may stop, in half cells


def random_hand(numbered: bool, rng: np.random.Generator) -> Hand:
    """A hand; where every cell is `numbered`, most people circle what they keep."""
    pen = rng.random() < 0.12
    return Hand(
        tone=rng.uniform(0.2, 0.35) if pen else rng.uniform(0.36, 0.68),
        width=rng.uniform(0.018, 0.04 if pen else 0.11),
        shade=str(rng.choice(["scribble", "hatch", "fill"], p=[0.65, 0.2, 0.15])),
        keep=str(
            rng.choice(["dot", "circle", "cross"], p=[0.15, 0.75, 0.1] if numbered else [0.6, 0.15, 0.25])
        ),
        slant=rng.normal(-0.8, 0.3) if rng.random() < 0.6 else rng.uniform(0, np.pi),
        passes=int(rng.integers(5, 9 if pen else 30)),
        ragged=rng.choice([0, rng.uniform(0.3, 1.1)]),
        wobble=rng.uniform(0.015, 0.085),
    )


def _shading(hand: Hand, size: int, rng: np.random.Generator) -> Layer:
    passes = (26 if hand.shade == "fill" else hand.passes) + int(rng.integers(3))
    angle = hand.slant + rng.normal(0, 0.15)
    along = np.array([np.cos(angle), np.sin(angle)])
    half = rng.uniform(0.33, 0.5)
    spacing = np.linspace(-1, 1, passes) + rng.normal(0, 2 * hand.wobble, passes)
    across = spacing * half * np.abs(along).sum() * 0.9
    lengths = half * (1.1 - rng.uniform(0, hand.ragged, (2, passes, 1)))
    ends = [
        across[:, None] * (-along[1], along[0]) + side * along * lengths[max(side, 0)] for side in (-1, 1)
    ]
    pairs = np.clip(np.stack(ends, axis=1), -half, half) + rng.normal(0, hand.wobble, (passes, 2, 2))
    pairs = (np.clip(pairs, -0.53, 0.53) + rng.normal(0, 0.025, 2)) / REACH + 0.5
    if hand.shade == "hatch":
        crossed = (
            [np.stack([1 - pair[:, 1], pair[:, 0]], axis=1) for pair in pairs] if hand.passes < 8 else []
        )
        paths = [*pairs, *crossed]
    else:
        paths = [
            pairs.reshape(-1, 2) if hand.passes % 3 == 0 else pairs[np.arange(passes), np.arange(passes) % 2]
        ]
    return strokes(size, paths, (0.11 if hand.shade == "fill" else hand.width) / REACH)


def _keeping(hand: Hand, size: int, numbered: bool, rng: np.random.Generator) -> Layer:
    centre = rng.normal(0, 0.05, 2)
    if hand.keep == "circle":
        radius = rng.uniform(0.33, 0.47) if numbered else rng.uniform(0.12, 0.4)
        wobble = 1 + rng.uniform(0, 0.08) * np.sin(np.linspace(0, rng.uniform(6, 16), 25) + rng.uniform(0, 6))
        path = ring(radius * wobble, start=rng.uniform(0, 6), turns=rng.uniform(0.9, 1.15)) + centre / 2
        return strokes(size, [path / REACH + 0.5], min(hand.width, 0.05) / REACH)
    if numbered and rng.random() < 0.75:
        centre += rng.uniform(0.18, 0.32) * rng.choice([-1, 1], 2, p=[0.25, 0.75])
    if hand.keep == "dot":
        return strokes(size, [(ring(rng.uniform(0.05, 0.1), 10) + centre) / REACH + 0.5], None)
    tips = (ring(rng.uniform(0.12, 0.26), 4, rng.normal(np.pi / 4, 0.15)) + centre) / REACH + 0.5
    return strokes(size, [tips[[0, 2]], tips[[1, 3]]], min(hand.width, 0.05) / REACH)


def draw_marks(page: Layer, sheet: Sheet, place: Place, rng: np.random.Generator) -> None:
    """Draw the sheet's shaded, kept and erased marks, all in one hand."""
    hand = random_hand(len(sheet.texts) == sheet.rooms.size, rng)
    size = round(REACH * place.pitch)
    grain = np.clip(1 + rng.uniform(0, 0.25) * clouds((size, size), (1.5, 1.5), rng), 0, 1)
    waxy = rng.random() < 0.5 and hand.tone > 0.42
    for cell, mark in sheet.marks.items():
        if mark == "solid":
            continue
        tone = hand.tone + rng.normal(0, 0.025)
        layer = (
            _keeping(hand, size, cell in sheet.texts, rng) if mark == "kept" else _shading(hand, size, rng)
        )
        if mark == "erased":
            layer, tone = np.asarray(cv2.blur(layer, (3, 3)), np.float32), rng.uniform(0.86, 0.96)
        elif mark == "shaded" and hand.shade == "fill":
            tone = max(tone, 0.42)
        x, y, _, _ = place.box(cell, (1 - REACH) / 2)
        # A mark lies over the print without hiding it: it darkens the ink too, or does not take on it.
        under = page[max(0, round(y)) : round(y) + size, max(0, round(x)) : round(x) + size]
        film = np.ones_like(under)
        stamp(film, layer * grain, min(0, x), min(0, y), tone)
        under[:] = np.minimum(under, film) if waxy else under * film


def draw_blots(page: Layer, sheet: Sheet, place: Place, rng: np.random.Generator) -> Layer:
    """Draw the sheet's blots and fingers, and return how bare they leave each pixel (0 for covered)."""
    bare = np.ones_like(page)
    size = BLOT_REACH * place.pitch
    for cell, kind in sheet.blots.items():
        radius = rng.uniform(0.8, 1.5) if kind == "finger" and rng.random() < 0.6 else rng.uniform(0.42, 0.8)
        if kind == "ink":
            shape = ring(radius * (1 + rng.normal(0, 0.06, 25)))
            tone = np.full((size, size), rng.uniform(0.03, 0.3), np.float32)
        else:
            shape = ring(radius)
            shape[:, 0] *= np.where(shape[:, 0] > 0, rng.uniform(1, 2.5), 1.15)
            turn = rng.uniform(0, 2 * np.pi)
            shape = shape @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
            folds = clouds((size, size), (place.pitch, place.pitch), rng) * rng.uniform(0, 0.05)
            tone = (folds + rng.uniform(0.35, 0.76)).astype(np.float32)
        layer = strokes(size, [(shape + rng.normal(0, 0.06, 2)) / BLOT_REACH + 0.5], None)
        x, y, _, _ = place.box(cell, (1 - BLOT_REACH) / 2)
        stamp(page, layer, x, y, tone, opaque=True)
        stamp(bare, layer, x, y, 0)
    return bare
