"""For each network: how a batch of examples is varied and shown to it, and how its answers are marked."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import networks
from models.training.examples import BYTE, UNKNOWN
from models.training.stock import Batch
from scanner.read.cells import HEADS, RIM
from scanner.read.flatten import MARGIN, PITCH
from scanner.read.lines import OFFSET_UNIT

Losses = dict[str, Tensor]
GRAIN = 0.05  # the most noise that is added to an input
POSED = 0.25  # share of the grids that the cell network is shown turned or mirrored
#: Cells a side of the part of a grid that it is shown. Parts of many grids teach more than a few whole ones.
PARTS = (5, 5, 5, 5, 6, 6, 7, 9)


@dataclass(frozen=True)
class Lesson:
    """All that training one network takes. `heads` gives the outputs behind each loss that is calibrated."""

    network: Callable[[], nn.Sequential]
    searches: bool  # it learns from windows of the page, and not from flat grids
    prepare: Callable[[Batch], tuple[Tensor, Tensor]]
    losses: Callable[[Tensor, Tensor], Losses]
    rate: float
    batch: int
    every: int  # it learns at each step, each second step, and so on
    heads: dict[str, slice]


def _pictures(stored: Tensor) -> Tensor:
    """Inputs from their bytes, a little stronger or weaker, and sometimes grainy or with their colours swapped."""
    order = random.sample(range(3), 3) if random.random() < 0.25 else [0, 1, 2]
    planes = [stored[:, plane] for plane in (*order, *range(3, stored.shape[1]))]
    pictures = torch.stack(planes, dim=3).float()  # with the planes last in memory, which is faster
    pictures *= (0.85 + 0.3 * torch.rand((len(stored), 1, 1, 1), device=stored.device)) / BYTE
    if random.random() < 0.5:
        grain = torch.zeros_like(pictures[0])
        grain[..., :3] = torch.randn_like(grain[..., :1])
        pictures.addcmul_(grain, GRAIN * torch.rand_like(pictures[:, :1, :1, :1]))
    return pictures.permute(0, 3, 1, 2)


def _shuffled(arrays: list[Tensor], steps: Tensor) -> tuple[list[Tensor], Tensor]:
    """Arrays in a random one of the eight poses, and (n, 2, ...) steps down and across that follow them."""
    down, across = steps.unbind(1)
    for _ in range(2):
        if random.random() < 0.5:
            arrays, down, across = [each.flip(-2) for each in arrays], -down.flip(-2), across.flip(-2)
        if random.random() < 0.75:
            arrays, down, across = [each.mT for each in arrays], across.mT, down.mT
    return arrays, torch.stack([down, across], dim=1)


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.expand_as(values).sum() + 1e-3)


def _surprise(logits: Tensor, labels: Tensor) -> Tensor:
    """The mean cross-entropy where the label is known."""
    return _mean(
        functional.binary_cross_entropy_with_logits(logits, labels.clamp(min=0), reduction="none"),
        labels >= 0,
    )


def _search_batch(batch: Batch) -> tuple[Tensor, Tensor]:
    (window, heat), steps = _shuffled([batch["window"], batch["heat"][:, :3]], batch["heat"][:, 3:].flip(1))
    return _pictures(window), torch.cat([heat, steps.flip(1)], dim=1).float()


def _crossing_losses(answer: Tensor, target: Tensor) -> Losses:
    heat = functional.binary_cross_entropy_with_logits(answer[:, :3], target[:, :3], reduction="none")
    return {
        "crossing": 4 * (heat[:, 0] * (1 + target[:, 0])).mean(),
        "middle": heat[:, 1].mean(),
        "fine": 0.5 * heat[:, 2].mean(),
        "offset": 0.3 * _mean((answer[:, 3:] - target[:, 3:]).abs(), target[:, :1] * (target[:, :1] > 0.3)),
    }


def _line_batch(batch: Batch) -> tuple[Tensor, Tensor]:
    (flat, places), offsets = _shuffled([batch["flat"], batch["places"]], batch["offsets"])
    places = functional.pad(places, (0, 1, 0, 1), value=UNKNOWN)
    edges = torch.stack([places[..., ::2, 1::2], places[..., 1::2, ::2]], dim=2).flatten(1, 2)
    return _pictures(flat), torch.cat([edges, places[:, :1, 1::2, 1::2], offsets], dim=1).float()


def _along(logits: Tensor, labels: Tensor) -> Tensor:
    """The loss of the mean answer along each row of (n, 2, ...) edges, the second plane taken by columns."""
    logits, labels = (torch.cat([each[:, 0], each[:, 1].mT]) for each in (logits, labels))
    known = labels >= 0
    return _surprise((logits * known).sum(dim=2) / known.sum(dim=2).clamp(min=1), labels.amax(dim=2))


def _line_losses(answer: Tensor, target: Tensor) -> Losses:
    miss = (answer[:, 7:] - target[:, 7:].nan_to_num() / OFFSET_UNIT).abs()
    return {
        "wall": 3 * _surprise(answer[:, :2], target[:, :2]),
        "border": _along(answer[:, 2:4], target[:, 2:4]),
        "double": _along(answer[:, 4:6].mT, target[:, 4:6].mT),
        "edges": _surprise(answer[:, 2:6], target[:, 2:6]),
        "inside": _surprise(answer[:, 6], target[:, 6]),
        "offset": 0.15 * _mean(miss, ~target[:, 7:].isnan()),
    }


def _cell_batch(batch: Batch) -> tuple[Tensor, Tensor]:
    """Grids with labels (kind, tens, units, mark, pose). The numbers of those that are not upright are not asked."""
    whole = batch["cells"].shape[2]
    side = min(whole, random.choice(PARTS))
    r, c = (min(max(random.randint(-1, whole - side + 1), 0), whole - side) for _ in range(2))
    y, x = (round((MARGIN + first) * PITCH + random.triangular(-2.5, 2.5)) - RIM for first in (r, c))
    size = side * PITCH + 2 * RIM
    flat = batch["flat"][:, :3, y : y + size, x : x + size].clone()
    labels = functional.pad(batch["cells"][..., r : r + side, c : c + side].long(), (0, 0, 0, 0, 0, 1))
    posed = round(len(flat) * POSED)
    for part in (slice(0, posed // 2), slice(posed // 2, posed)):
        pose = random.randint(1, 7)
        for each in (flat, labels):
            each[part] = (each[part].flip(3) if pose >= 4 else each[part].clone()).rot90(pose, (2, 3))
        labels[part, 1:3], labels[part, 4] = UNKNOWN, pose
    return _pictures(flat), labels


def _cell_losses(answer: Tensor, target: Tensor) -> Losses:
    *heads, poses = torch.split(answer, list(HEADS), dim=1)
    losses = {
        name: _mean(functional.cross_entropy(logits, labels.clamp(min=0), reduction="none"), labels >= 0)
        for name, logits, labels in zip(
            ("kind", "tens", "units", "mark"), heads, target.unbind(1), strict=False
        )
    }
    # With the share of upright grids added here, the network's own answer is a likelihood, free of that share.
    poses = poses.mean(dim=(2, 3))
    poses = torch.cat([poses[:, :1] + math.log(7 * (1 - POSED) / POSED), poses[:, 1:]], dim=1)
    return losses | {
        "kind": 2 * losses["kind"],
        "pose": 0.2 * functional.cross_entropy(poses, target[:, 4, 0, 0]),
    }


_CELL_HEADS = {
    name: slice(sum(HEADS[:i]), sum(HEADS[: i + 1]))
    for i, name in enumerate(("kind", "tens", "units", "mark", "pose"))
}
_LINE_HEADS = {"wall": slice(0, 2), "border": slice(2, 4), "double": slice(4, 6), "inside": slice(6, 7)}
LESSONS = {
    "crossings": Lesson(networks.crossing_net, True, _search_batch, _crossing_losses, 5e-3, 16, 2, {}),
    "lines": Lesson(networks.line_net, False, _line_batch, _line_losses, 3e-3, 12, 1, _LINE_HEADS),
    "cells": Lesson(networks.cell_net, False, _cell_batch, _cell_losses, 2.5e-3, 24, 1, _CELL_HEADS),
}
