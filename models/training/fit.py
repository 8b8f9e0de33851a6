"""The training loop, its checkpoints, and the export to ONNX."""

import pickle
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnx
import torch
from torch import nn

from models.training.lessons import LESSONS, Lesson

CHECKPOINT_STEPS = 1000
TEST_BATCHES = 40


def _load(folder: Path, kind: str, held_out: bool) -> list[Any]:
    paths = [
        path for path in sorted(folder.glob(f"{kind}-*.pickle")) if (path.stem == f"{kind}-0") == held_out
    ]
    return [example for path in paths for example in pickle.loads(path.read_bytes())]


def _tensor(inputs: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(inputs).contiguous(memory_format=torch.channels_last)


def _test(network: nn.Module, lesson: Lesson, batches: list[tuple[np.ndarray, np.ndarray]]) -> str:
    totals: dict[str, float] = defaultdict(float)
    network.eval()
    with torch.no_grad():
        for inputs, targets in batches:
            for name, loss in lesson.losses(network(_tensor(inputs)), torch.from_numpy(targets)).items():
                totals[name] += float(loss) / len(batches)
    network.train()
    return " ".join(f"{name} {loss:.4f}" for name, loss in totals.items())


def export(network: nn.Module, example: np.ndarray, path: Path) -> None:
    """Write the network with a free batch size (cells) or a free picture size (the others)."""
    free = torch.export.Dim.DYNAMIC
    by_cell = path.stem == "cells"
    program = torch.onnx.export(
        network.eval(),
        (torch.from_numpy(np.ascontiguousarray(example if by_cell else example[:1])),),
        dynamic_shapes=({0: free} if by_cell else {2: free, 3: free},),
        input_names=["pixels"],
        verbose=False,
    )
    assert program is not None
    model = program.model_proto
    for part in (
        model.graph,
        *model.graph.node,
        *model.graph.input,
        *model.graph.output,
        *model.graph.value_info,
    ):
        del part.metadata_props[:]  # stack traces, with the paths of whoever trained it
    onnx.save(model, path)


def train(name: str, folder: Path, out: Path) -> None:
    """Train one network on one core from the shards in `folder`, going on from its checkpoint there."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    cv2.setNumThreads(1)
    lesson = LESSONS[name]
    network = lesson.network().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), lesson.rate, weight_decay=0.03, fused=True)
    checkpoint, first = folder / f"{name}.checkpoint", 0
    if checkpoint.exists():
        first, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    held_out = lesson.batches(_load(folder, lesson.examples, True), np.random.default_rng(0))
    tests = list(islice(held_out, TEST_BATCHES))
    batches = lesson.batches(_load(folder, lesson.examples, False), np.random.default_rng(first + 1))
    for step, (inputs, targets) in zip(range(first + 1, lesson.steps + 1), batches, strict=False):
        optimiser.param_groups[0]["lr"] = lesson.rate * min(
            step / 200, 1, 1.4 * (1 - step / lesson.steps) + 0.003
        )
        losses = lesson.losses(network(_tensor(inputs)), torch.from_numpy(targets))
        optimiser.zero_grad()
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        optimiser.step()
        if step % CHECKPOINT_STEPS == 0:
            torch.save((step, network.state_dict(), optimiser.state_dict()), checkpoint)
            print(f"{name} {step} ({time.process_time():.0f} s): {_test(network, lesson, tests)}", flush=True)
    export(network, tests[0][0], out / f"{name}.onnx")
