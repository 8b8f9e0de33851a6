"""For each network: how a batch of examples is varied and shown to it, and how its answers are scored."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import networks
from models.training.buffer import CLOSEUPS, SEARCH, SIDES, Batch
from models.training.closeups import STORED
from models.training.examples import BYTE, UNKNOWN
from scanner.model.reading import Kind
from scanner.read import closeups
from scanner.read.cells import HEADS, RIM
from scanner.read.flatten import MARGIN, PITCH
from scanner.read.lines import OFFSET_UNIT

Losses = dict[str, Tensor]
GRAIN = 0.05  # the most noise that is added to an input
POSED = 0.25  # share of the grids that the cell network is shown turned or mirrored
#: Cells a side of the part of a grid that it is shown. Parts of many grids teach more than a few whole ones.
PARTS = (5, 5, 5, 5, 5, 5, 6, 6, 7, 12)
#: How a close-up is moved about, as standard deviations: its size, its shape, its place, and each part of it.
ZOOM, SKEW, SHIFT, WARP = 0.11, 0.05, 0.075, 0.025
NEGATIVE = 0.12  # share of the close-ups that are turned into negatives
TAUGHT = 0.6  # the legibility under which a number is, more and more, taught as any number
WEIGHTS = {"kind": 2.2, "number": 3.0, "letter": 3.0, "mark": 1.1}
USUAL = {"number": 20, "letter": 52}  # the first answers of each head, which an illegible one may be


@dataclass(frozen=True)
class Task:
    """All that training one network takes."""

    network: Callable[[], nn.Sequential]
    sides: tuple[int, ...]  # of the examples that it learns from, step after step
    prepare: Callable[[Batch], tuple[Tensor, Tensor]]
    losses: Callable[[Tensor, Tensor], Losses]
    whole: Callable[[Batch], tuple[Tensor, Tensor]]  # as `prepare`, for validation
    scores: Callable[[Tensor, Tensor], Losses]  # a figure for each example
    rate: float
    batch: int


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


def _pose(pictures: Tensor, labels: Tensor, part: slice, pose: int) -> None:
    """Turn or mirror a part of a batch, and give it that pose as its last label."""
    for each in (pictures, labels):
        each[part] = (each[part].flip(3) if pose >= 4 else each[part].clone()).rot90(pose, (2, 3))
    labels[part, 6] *= -1 if pose >= 4 else 1
    for _ in range(pose % 4):
        labels[part, 5:7] = torch.stack([-labels[part, 6], labels[part, 5]], dim=1)
    labels[part, 1:3], labels[part, -1] = UNKNOWN, pose


def _cell_batch(batch: Batch) -> tuple[Tensor, Tensor]:
    """Grids with their labels and, last, their pose. Only upright ones are asked for their text."""
    whole = batch["cells"].shape[2]
    side = min(whole, random.choice(PARTS))
    r, c = (min(max(random.randint(-1, whole - side + 1), 0), whole - side) for _ in range(2))
    down, across = (round(random.triangular(-2.5, 2.5)) for _ in range(2))
    y, x = (round((MARGIN + first) * PITCH) + step - RIM for first, step in ((r, down), (c, across)))
    size = side * PITCH + 2 * RIM
    flat = batch["flat"][:, :3, y : y + size, x : x + size].clone()
    labels = functional.pad(batch["cells"][..., r : r + side, c : c + side].long(), (0, 0, 0, 0, 0, 1))
    labels[:, 5] -= round(BYTE * down / PITCH)
    labels[:, 6] -= round(BYTE * across / PITCH)
    posed = round(len(flat) * POSED)
    for part in (slice(0, posed // 2), slice(posed // 2, posed)):
        _pose(flat, labels, part, random.randint(1, 7))
    return _pictures(flat), labels


def _whole_cell_batch(batch: Batch) -> tuple[Tensor, Tensor]:
    edge = round(MARGIN * PITCH) - RIM
    return batch["flat"][:, :3, edge:-edge, edge:-edge] / BYTE, batch["cells"].long()


def _taught(target: Tensor) -> Tensor:
    return (target[:, 4] / (BYTE * TAUGHT)).clamp(0, 1)


def _head_losses(heads: list[Tensor], target: Tensor) -> Losses:
    losses = {}
    for (name, weight), logits, labels in zip(WEIGHTS.items(), heads, target.unbind(1), strict=False):
        surprises = -logits.log_softmax(dim=1)
        loss = surprises.gather(1, labels[:, None].clamp(min=0))[:, 0]
        if name in USUAL:
            loss = torch.lerp(surprises[:, : USUAL[name]].mean(dim=1), loss, _taught(target))
        # Each cell counts alike, however few in its batch hold a text.
        losses[name] = weight * (loss * (labels >= 0)).mean()
    return losses


def _pose_loss(poses: Tensor, target: Tensor) -> Tensor:
    """With the share of upright pictures added here, the network's own answer is a likelihood, free of that share."""
    poses = poses.mean(dim=(2, 3))
    poses = torch.cat([poses[:, :1] + math.log(7 * (1 - POSED) / POSED), poses[:, 1:]], dim=1)
    return functional.cross_entropy(poses, target[:, -1, 0, 0])


def _cell_losses(answer: Tensor, target: Tensor) -> Losses:
    *heads, poses, boxes = torch.split(answer, list(HEADS), dim=1)
    boxed = _taught(target) * (target[:, 7] > 0)
    return _head_losses(heads, target) | {
        "pose": 0.2 * _pose_loss(poses, target),
        "box": 4 * _mean((boxes - target[:, 5:8] / BYTE).abs(), boxed[:, None]),
    }


def _closeup_labels(batch: Batch) -> Tensor:
    """As those of a grid of one cell, upright. The kind says only whether it is a symbol."""
    labels = functional.pad(batch["labels"].long(), (0, 1))[..., None, None]
    labels[:, 0] = labels[:, 0] == Kind.SYMBOL
    return labels


def _closeup_batch(batch: Batch) -> tuple[Tensor, Tensor]:
    """Close-ups as the cell network might place them, and bent a little, as though in another font."""
    pictures, labels, side = _pictures(batch["picture"]), _closeup_labels(batch), closeups.SIDE
    count, device = len(pictures), pictures.device
    moves = torch.randn(count, 2, 3, device=device) * torch.tensor([SKEW, SKEW, SHIFT], device=device)
    zooms = ZOOM * torch.randn(count, device=device)
    moves += torch.eye(2, 3, device=device) * zooms.exp()[:, None, None]
    middles = (
        labels[:, 5:7, 0].flip(1) / BYTE - moves[..., 2:]
    )  # as (x, y); half a side is one digit's height
    labels[:, 5:7, 0] = (BYTE * torch.linalg.solve(moves[..., :2], middles)).flip(1).round().long()
    labels[:, 7, 0, 0] -= (BYTE * zooms).round().long()
    warp = functional.interpolate(WARP * torch.randn(count, 2, 4, 4, device=device), side, mode="bilinear")
    places = functional.affine_grid(moves, [count, 3, side, side], False) + warp.permute(0, 2, 3, 1)
    pictures = functional.grid_sample(pictures, places * side / STORED, "bilinear", "border", False)
    pictures *= torch.where(torch.rand(count, 1, 1, 1, device=device) < NEGATIVE, -1, 1)
    share = round(count * POSED / 7)
    for pose in range(1, 8):
        _pose(pictures, labels, slice((pose - 1) * share, pose * share), pose)
    labels[: 7 * share, 0] = UNKNOWN
    return pictures.contiguous(memory_format=torch.channels_last), labels


def _whole_closeup_batch(batch: Batch) -> tuple[Tensor, Tensor]:
    edge = (STORED - closeups.SIDE) // 2
    return batch["picture"][..., edge:-edge, edge:-edge] / BYTE, _closeup_labels(batch)


def _closeup_losses(answer: Tensor, target: Tensor) -> Losses:
    """A small miss costs next to nothing, so that only a hard example is worth drawing again."""
    *heads, poses, boxes = torch.split(answer, list(closeups.HEADS), dim=1)
    misses = functional.smooth_l1_loss(boxes, target[:, 5:8] / BYTE, reduction="none", beta=0.25)
    return _head_losses(heads, target) | {
        "pose": 1.5 * _pose_loss(poses, target),
        "box": 4 * _mean(misses, _taught(target)[:, None]),
    }


def _closeup_scores(answer: Tensor, target: Tensor) -> Losses:
    """Of the legible ones that did not miss their mark."""
    _, *heads = (head.argmax(dim=1) for head in torch.split(answer, list(closeups.HEADS), dim=1))
    legible = (target[:, 4] == BYTE) & (target[:, 5] == 0)
    return {
        name: (read == labels)[legible & (labels >= 0)]
        for name, read, labels in zip(
            ("numbers right", "letters right"), heads, target.unbind(1)[1:], strict=False
        )
    }


def _cell_scores(answer: Tensor, target: Tensor) -> Losses:
    """Whether all of a grid's legible cells are read right: their print, and their marks."""
    read = torch.stack([head.argmax(dim=1) for head in torch.split(answer, list(HEADS), dim=1)[:4]], dim=1)
    wrong = (read != target[:, :4]) & (target[:, :4] >= 0) & (target[:, 4:5] == BYTE)
    return {
        "grids, print right": ~wrong[:, :3].flatten(1).any(dim=1),
        "marks right": ~wrong[:, 3].flatten(1).any(dim=1),
        "boxes' error": (answer[:, -3:] - target[:, 5:8] / BYTE).abs().mean(dim=1)[target[:, 7] > 0],
    }


def _line_scores(answer: Tensor, target: Tensor) -> Losses:
    """Whether all of a grid's walls that can be seen are read right, and all of its extent."""
    wrong = ((answer[:, :7] > 0) != (target[:, :7] > 0.5)) & ((target[:, :7] == 0) | (target[:, :7] == 1))
    return {
        "grids, walls right": ~wrong[:, :2].flatten(1).any(dim=1),
        "extent right": ~wrong[:, 2:].flatten(1).any(dim=1),
    }


def _crossing_scores(answer: Tensor, target: Tensor) -> Losses:
    return {"crossings seen": functional.max_pool2d(answer[:, :1], 3, 1, 1)[target[:, :1] > 0.8] > -1}


TASKS = {
    "crossings": Task(
        networks.crossing_net,
        (SEARCH,),
        _search_batch,
        _crossing_losses,
        _search_batch,
        _crossing_scores,
        3e-3,
        8,
    ),
    "lines": Task(networks.line_net, SIDES, _line_batch, _line_losses, _line_batch, _line_scores, 2.2e-3, 8),
    "cells": Task(
        networks.cell_net, SIDES, _cell_batch, _cell_losses, _whole_cell_batch, _cell_scores, 2.5e-3, 24
    ),
    "closeups": Task(
        networks.closeup_net,
        (CLOSEUPS,),
        _closeup_batch,
        _closeup_losses,
        _whole_closeup_batch,
        _closeup_scores,
        3e-3,
        192,
    ),
}
