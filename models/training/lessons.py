"""For each network: how a batch is drawn from the examples, and how its answers are marked."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import networks
from models.training.examples import INK_FLOOR, INK_STEP, UNKNOWN, FlatExample, SearchExample
from scanner.locate.contrast import local_contrast
from scanner.model.reading import Kind, Mark
from scanner.read.flatten import MARGIN, PATCH, PITCH

Batches = Iterator[tuple[np.ndarray, np.ndarray]]
Losses = dict[str, Tensor]
WINDOW = 160  # pixels a side shown to the crossing network
TILES = 8  # crossings a side shown to the line network


@dataclass(frozen=True)
class Lesson:
    """All that training one network takes."""

    network: Callable[[], nn.Module]
    examples: str
    batches: Callable[[list[Any], np.random.Generator], Batches]
    losses: Callable[[Tensor, Tensor], Losses]
    steps: int
    rate: float


def _bumps(points: np.ndarray, spread: float, narrowest: float) -> tuple[np.ndarray, np.ndarray]:
    """A bump at each point, `spread` cells wide, and the (x, y) step from each place to its nearest point."""
    side = WINDOW // 4
    points = points[(np.abs(points[:, :2] - WINDOW / 2).max(axis=1) < WINDOW / 2 + spread * 2 * points[:, 2])]
    if not len(points):
        return np.zeros((side, side), np.float32), np.zeros((2, side, side), np.float32)
    dx, dy = ((points[:, axis, None] - 1.5) / 4 - np.arange(side, dtype=np.float32) for axis in (0, 1))
    squared = dy[:, :, None] ** 2 + dx[:, None, :] ** 2
    nearest = squared.argmin(axis=0)
    steps = np.stack([dx[nearest, np.arange(side)], dy[nearest, np.arange(side)[:, None]]])
    width = np.maximum(spread * points[nearest, 2] / 4, narrowest)
    return np.exp(-(steps**2).sum(axis=0) / (2 * width**2)), steps


def _search_window(example: SearchExample, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    size = np.array(example.grey.shape[::-1])
    low, high = np.minimum(-12, size - WINDOW + 12), np.maximum(-12, size - WINDOW + 12)
    x, y = np.clip(rng.integers(low - 30, high + 31), low, high)
    x0, y0 = max(x - 10, 0), max(y - 10, 0)
    part = local_contrast(example.grey[y0 : y + WINDOW + 10, x0 : x + WINDOW + 10])
    part = part[max(y, 0) - y0 :, max(x, 0) - x0 :][: WINDOW + min(y, 0), : WINDOW + min(x, 0)]
    window = np.zeros((1, WINDOW, WINDOW), np.float32)
    window[0, -min(y, 0) :, -min(x, 0) :][: part.shape[0], : part.shape[1]] = part
    points = [
        each[np.maximum(-each[:, :2], each[:, :2] - size).max(axis=1) < 4] - np.array([x, y, 0], np.float32)
        for each in (example.crossings, example.middles)
    ]
    if rng.random() < 0.5:
        window, points = window.swapaxes(1, 2), [each[:, [1, 0, 2]] for each in points]
    (heat, steps), (middle, _) = _bumps(points[0], 0.07, 0.75), _bumps(points[1], 0.2, 0.75)
    return window, np.concatenate([heat[None], middle[None], steps])


def _stacked(draw: Callable[[Any, np.random.Generator], tuple[np.ndarray, np.ndarray]], size: int) -> Any:
    def batches(examples: list[Any], rng: np.random.Generator) -> Batches:
        while True:
            inputs, targets = zip(
                *(draw(examples[i], rng) for i in rng.integers(len(examples), size=size)), strict=True
            )
            yield np.stack(inputs), np.stack(targets).astype(np.float32)

    return batches


def _crossing_losses(answer: Tensor, target: Tensor) -> Losses:
    heat = functional.binary_cross_entropy_with_logits(answer[:, :2], target[:, :2], reduction="none")
    near = target[:, :1] * (target[:, :1] > 0.3)
    return {
        "crossing": 4 * (heat[:, 0] * (1 + target[:, 0])).mean(),
        "middle": heat[:, 1].mean(),
        "offset": 0.3 * ((answer[:, 2:] - target[:, 2:]).abs() * near).sum() / (near.sum() + 1),
    }


def _ink(stored: np.ndarray, gain: float | np.ndarray) -> np.ndarray:
    return np.asarray((stored * np.float32(INK_STEP) + np.float32(INK_FLOOR)) * np.float32(gain))


def _line_window(example: FlatExample, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    r, c = (np.clip(rng.integers(-1, n - TILES + 2), 0, n - TILES) for n in example.offsets.shape[1:])
    ink = example.ink[r * PITCH : (r + TILES) * PITCH, c * PITCH : (c + TILES) * PITCH]
    places = example.places[2 * r : 2 * (r + TILES) - 1, 2 * c : 2 * (c + TILES) - 1]
    offsets = example.offsets[:, r : r + TILES, c : c + TILES]
    for _ in range(2):
        if rng.random() < 0.5:
            ink, places, offsets = (
                ink[::-1],
                places[::-1],
                offsets[:, ::-1] * np.array([-1, 1])[:, None, None],
            )
        if rng.random() < 0.75:
            ink, places, offsets = ink.T, places.T, offsets[::-1].swapaxes(1, 2)
    places = np.pad(places, (0, 1), constant_values=UNKNOWN)
    labels = np.stack([places[::2, 1::2], places[1::2, ::2], places[1::2, 1::2]])
    return _ink(ink, rng.uniform(0.8, 1.2))[None], np.concatenate([labels, offsets])


def _line_losses(answer: Tensor, target: Tensor) -> Losses:
    known = target[:, :3] >= 0
    each = functional.binary_cross_entropy_with_logits(
        answer[:, :3], target[:, :3].clamp(min=0), reduction="none"
    )
    placed = ~target[:, 3:].isnan()
    return {
        "wall": 2 * each[:, :2][known[:, :2]].mean(),
        "inside": each[:, 2][known[:, 2]].mean(),
        "offset": 0.3 * (answer[:, 3:][placed] - 10 * target[:, 3:][placed]).abs().mean(),
    }


def _cell_batches(examples: list[FlatExample], rng: np.random.Generator) -> Batches:
    """Cells with labels (kind, tens, units, mark, turn). Plain blanks are drawn less often, marked numbers more."""
    index = np.concatenate(
        [np.insert(e.cells.astype(np.int32), 0, i, axis=1) for i, e in enumerate(examples)]
    )
    kind, mark = index[:, 3], index[:, 5]
    weight = np.where(
        kind == Kind.BLANK, np.where(mark == Mark.NONE, 0.35, 1), np.where(mark == Mark.SHADED, 1.2, 1)
    )
    ladder = np.cumsum(weight)
    start = round(MARGIN * PITCH) - (PATCH - PITCH) // 2
    while True:
        chosen = index[np.searchsorted(ladder, rng.random(128) * ladder[-1])]
        kind, number, mark = chosen[:, 3:].T
        turns = np.where(
            rng.random(128) < np.where(kind == Kind.NUMBER, 0.2, 0.4), rng.integers(1, 4, 128), 0
        )
        corners = chosen[:, 1:3] * PITCH + start + rng.integers(-1, 2, (128, 2))
        patches = [
            np.rot90(examples[i].ink[y : y + PATCH, x : x + PATCH], turn)
            for i, (y, x), turn in zip(chosen[:, 0].tolist(), corners.tolist(), turns.tolist(), strict=True)
        ]
        legible = (number >= 0) & (turns == 0)
        digits = [np.where(legible, digit, UNKNOWN) for digit in divmod(number, 10)]
        labels = np.stack([kind, *digits, mark, np.where(number >= 0, turns, UNKNOWN)], axis=1)
        yield (
            _ink(np.stack(patches)[:, None], rng.uniform(0.75, 1.25, (128, 1, 1, 1))),
            labels.astype(np.int64),
        )


def _cell_losses(answer: Tensor, target: Tensor) -> Losses:
    heads = zip(
        ("kind", "tens", "units", "mark", "turn"), torch.split(answer, [4, 10, 10, 4, 4], dim=1), strict=True
    )
    return {
        name: functional.cross_entropy(logits, target[:, i], ignore_index=UNKNOWN)
        * (0.3 if name == "turn" else 1)
        for i, (name, logits) in enumerate(heads)
    }


LESSONS = {
    "crossings": Lesson(
        networks.CrossingNet, "search", _stacked(_search_window, 16), _crossing_losses, 15000, 6e-3
    ),
    "lines": Lesson(networks.line_net, "flat", _stacked(_line_window, 12), _line_losses, 20000, 4e-3),
    "cells": Lesson(networks.cell_net, "flat", _cell_batches, _cell_losses, 32000, 4e-3),
}
