"""What happens to a grid after printing: someone's marks and notes, ink blots and fingers."""

from dataclasses import dataclass

import cv2
import numpy as np

from samples import colours, handwriting
from samples.handwriting import Writer
from samples.paint import Layer, clouds, ring, stain, stamp, strokes
from samples.pens import PENS, Pen, random_pen
from samples.press import Place
from samples.sheet import Sheet

REACH = 1.4  # cells across the layer that holds one mark, which may stray over the cell's lines
BLOT_REACH = 8  # the same, for a blot or a finger
STRIKES = ("cross", "slash")
REMARK_PATHS = {
    "✓": [[(0.1, 0.55), (0.35, 0.9), (0.9, 0.1)]],
    "?": [
        [(0.3, 0.25), (0.4, 0.1), (0.62, 0.1), (0.72, 0.28), (0.5, 0.5), (0.48, 0.68)],
        [(0.47, 0.87), (0.48, 0.9)],
    ],
}


@dataclass(frozen=True)
class Hand:
    """One person's way of marking and writing. Lengths are in cells."""

    pen: Pen
    writer: Writer
    shade: str  # scribble, hatch, fill, or one of STRIKES
    keep: str  # dot, circle or cross
    rings_numbers: bool  # whatever `keep` is in a blank cell
    dot: float
    slant: float
    passes: int
    wobble: float
    ragged: float  # how far short a stroke may stop, in half cells
    neat: bool = False  # the marks of an app, and not of a person


def random_hand(
    numbered: bool, rng: np.random.Generator, pen: str = "", writer: Writer | None = None
) -> Hand:
    """A hand with one of PENS. Where every cell is `numbered`, most people circle what they keep.

    A cross means "kept" only beside cells that are coloured in.
    """
    pen = pen or str(rng.choice(PENS, p=[0.44, 0.3, 0.15, 0.11]))
    shares = {"pencil": [0.6, 0.15, 0.13, 0.07, 0.05], "highlighter": [0.55, 0.15, 0.3, 0, 0]}
    shade = str(
        rng.choice(["scribble", "hatch", "fill", *STRIKES], p=shares.get(pen, [0.5, 0.1, 0, 0.24, 0.16]))
    )
    keep = str(rng.choice(["dot", "circle", "cross"], p=[0.15, 0.77, 0.08] if numbered else [0.6, 0.2, 0.2]))
    most_passes = {"pencil": 30, "ballpoint": 17, "felt": 9, "highlighter": 9}[pen]
    return Hand(
        pen=random_pen(pen, rng),
        writer=writer or Writer(),
        shade=shade,
        keep="circle" if keep == "cross" and shade in STRIKES else keep,
        rings_numbers=rng.random() < 0.4,
        dot=rng.uniform(0.035, 0.1),
        slant=rng.normal(-0.8, 0.3) if rng.random() < 0.6 else rng.uniform(0, np.pi),
        passes=int(rng.integers(5, most_passes)),
        ragged=rng.choice([0, rng.uniform(0.2, 1.0)]),
        wobble=rng.uniform(0.015, 0.085),
    )


def _struck(hand: Hand, size: int, rng: np.random.Generator) -> Layer:
    """A slash or a cross, from corner to corner."""
    ends = (
        np.array([(-1, 1), (0, 0), (1, -1)]) * rng.uniform(0.28, 0.47) * (1 if hand.slant < 0.8 else (-1, 1))
    )
    paths = [ends, ends * (-1, 1)] if hand.shade == "cross" else [ends]
    paths = [(path + rng.normal(0, 0.6 * hand.wobble, (3, 2))) / REACH + 0.5 for path in paths]
    return strokes(size, paths, min(hand.pen.width, 0.12) / REACH)


def _shading(hand: Hand, size: int, rng: np.random.Generator) -> Layer:
    if hand.shade in STRIKES:
        return _struck(hand, size, rng)
    passes = (26 if hand.shade == "fill" else hand.passes) + int(rng.integers(3))
    angle = hand.slant + rng.normal(0, 0.15)
    along = np.array([np.cos(angle), np.sin(angle)])
    half = rng.uniform(0.33, 0.5) - hand.pen.width / 3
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
    return strokes(size, paths, max(hand.pen.width, 0.11 * (hand.shade == "fill")) / REACH)


def _keeping(hand: Hand, size: int, numbered: bool, rng: np.random.Generator) -> Layer:
    if hand.neat:
        radius, width = (0.52 - hand.dot, min(hand.pen.width, 0.07) / REACH) if numbered else (hand.dot, None)
        return strokes(size, [ring(radius) / REACH + 0.5], width)
    centre = rng.normal(0, 0.05, 2)
    if hand.keep == "circle" or (numbered and hand.rings_numbers):
        radius = rng.uniform(0.3, 0.47) if numbered else rng.uniform(0.12, 0.4)
        wobble = 1 + rng.uniform(0, 0.08) * np.sin(np.linspace(0, rng.uniform(6, 16), 25) + rng.uniform(0, 6))
        path = ring(radius * wobble, start=rng.uniform(0, 6), turns=rng.uniform(0.9, 1.15)) + centre / 2
        return strokes(size, [path / REACH + 0.5], min(hand.pen.width, 0.07) / REACH)
    if numbered and rng.random() < 0.75:
        centre += rng.uniform(0.18, 0.32) * rng.choice([-1, 1], 2, p=[0.25, 0.75])
    if hand.keep == "dot":
        return strokes(size, [(ring(hand.dot * rng.uniform(0.8, 1.2), 10) + centre) / REACH + 0.5], None)
    tips = (ring(rng.uniform(0.12, 0.26), 4, rng.normal(np.pi / 4, 0.15)) + centre) / REACH + 0.5
    return strokes(size, [tips[[0, 2]], tips[[1, 3]]], min(hand.pen.width, 0.07) / REACH)


def draw_marks(page: Layer, sheet: Sheet, place: Place, hand: Hand, rng: np.random.Generator) -> None:
    """Draw the sheet's shaded, kept and erased marks."""
    size, pencil = round(REACH * place.pitch), hand.pen.kind == "pencil"
    grain = np.clip(1 + rng.uniform(0, 0.25) * clouds((size, size), (1.5, 1.5), rng), 0, 1)
    level = colours.brightness(hand.pen.colour)
    waxy = rng.random() < 0.45 and (level > 0.42 or not pencil)
    hides = rng.uniform(0.05, 0.7) * (not pencil and hand.pen.kind != "highlighter" and rng.random() < 0.4)
    for cell, mark in sheet.marks.items():
        if mark == "solid" or (mark == "erased" and not pencil):
            continue
        layer = (
            _keeping(hand, size, cell in sheet.texts, rng) if mark == "kept" else _shading(hand, size, rng)
        )
        pressure = rng.uniform(0.85, 1)
        if mark == "erased":
            layer, pressure = np.asarray(cv2.blur(layer, (3, 3)), np.float32), rng.uniform(0.08, 0.25)
        elif mark == "shaded" and hand.shade == "fill":
            pressure = min(pressure, 0.58 / (1 - level))
        x, y, _, _ = place.box(cell, (1 - REACH) / 2)
        stain(page, layer * grain * np.float32(pressure), x, y, hand.pen.colour, waxy)
        if hides:  # Thick ink partly covers the print.
            stamp(page, layer * np.float32(hides), x, y, hand.pen.colour)


def draw_notes(page: Layer, sheet: Sheet, place: Place, hand: Hand, rng: np.random.Generator) -> None:
    """Write the sheet's notes: small and in a corner, or in a free cell as large as a clue."""
    pen = random_pen("ballpoint", rng) if hand.pen.kind == "highlighter" else hand.pen
    large, small, roomy = rng.uniform(0.36, 0.75), rng.uniform(0.18, 0.36), rng.random() < 0.7
    astray = rng.choice([0.01, 0.03, 0.07])
    for cell, text in sheet.notes.items():
        central = roomy and cell not in sheet.texts
        height = (large / len(text) ** 0.6 if central else small) * place.pitch
        width = min(pen.width, 0.06) * place.pitch
        if text in REMARK_PATHS:
            paths = [path + rng.normal(0, 0.03, (len(path), 2)) for path in REMARK_PATHS[text]]
            face = strokes(round(height), paths, width / height)
        else:
            face = handwriting.write(text, hand.writer, height, width, rng)
        middle = 0.5 + (
            rng.normal(0, astray, 2) if central else rng.choice([-1, 1], 2) * rng.uniform(0.24, 0.33, 2)
        )
        x, y = place.box(cell)[:2] + middle * place.pitch - np.array(face.shape[::-1]) / 2
        stain(page, face * np.float32(rng.uniform(0.75, 1)), x, y, pen.colour)


def draw_blots(page: Layer, sheet: Sheet, place: Place, rng: np.random.Generator) -> Layer:
    """Draw the sheet's blots and fingers, and return how much of each pixel they cover."""
    cover = np.zeros_like(page)
    size = BLOT_REACH * place.pitch
    for cell, kind in sheet.blots.items():
        radius = rng.uniform(0.8, 1.5) if kind == "finger" and rng.random() < 0.45 else rng.uniform(0.42, 0.8)
        if kind == "ink":
            shape = ring(radius * (1 + rng.normal(0, 0.06, 25)))
            colour = colours.any_hue((0, 0.8), (0.03, 0.4), rng)
        else:
            shape = ring(radius * (1 + rng.normal(0, rng.choice([0, 0.05]), 25)))
            shape[:, 0] *= np.where(shape[:, 0] > 0, rng.choice([1, rng.uniform(1, 2.5)]), 1.1)
            turn = rng.uniform(0, 2 * np.pi)
            shape = shape @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
            colour = colours.of_hue(rng.uniform(0.02, 0.09), rng.uniform(0.22, 0.6), rng.uniform(0.35, 0.92))
        layer = strokes(size, [(shape + rng.normal(0, 0.06, 2)) / BLOT_REACH + 0.5], None)
        folds = np.abs(clouds((size, size), (place.pitch, place.pitch), rng)) * np.float32(
            rng.uniform(0, 0.1)
        )
        x, y, _, _ = place.box(cell, (1 - BLOT_REACH) / 2)
        stamp(page, layer, x, y, colour)
        stain(page, layer * folds, x, y, colours.grey(0))
        stamp(cover, layer, x, y, colours.WHITE)
    return np.asarray(cover[0])
