"""One network in training: a step of learning, its marks, its calibration, and its export to ONNX."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from models.training.lessons import Lesson
from models.training.muon import Muon
from models.training.stock import SEARCH, SIDES, Stock

SCALES = np.geomspace(0.5, 1.4, 16)  # tried on the logits of each head
DECAY = 0.05  # of the weights
Tests = list[tuple[Tensor, Tensor]]


class Pupil:
    """One network in training."""

    def __init__(self, lesson: Lesson, device: torch.device) -> None:
        self.lesson, self.device = lesson, device
        self.network = lesson.network().to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.has_bfloat16 = device.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        self.loss = torch.zeros((), device=device)  # the mean of the last hundred steps or so
        inner = {each: None for each in self.network[1:-1].parameters() if each.ndim > 1}
        others = [each for each in self.network.parameters() if each not in inner]
        self._muon = Muon(inner, DECAY, torch.bfloat16 if self.has_bfloat16 else torch.float32)
        self._adam = torch.optim.AdamW(others, weight_decay=DECAY, fused=True)

    def state(self) -> tuple[object, ...]:
        """What `restore` takes."""
        return self.network.state_dict(), self._adam.state_dict(), self._muon.momenta

    def restore(self, weights: dict[str, Tensor], adam: dict[str, object], momenta: list[Tensor]) -> None:
        self.network.load_state_dict(weights)
        self._adam.load_state_dict(adam)
        self._muon.momenta = [each.to(self.device) for each in momenta]

    def learn(self, stock: Stock, step: int, pace: float) -> None:
        """One step, at this share of the lesson's rate."""
        side = SEARCH if self.lesson.searches else SIDES[step % len(SIDES)]
        draw = stock.draw(side, self.lesson.batch, self)
        inputs, targets = self.lesson.prepare(draw.batch)
        self.network.zero_grad()
        with torch.autocast(self.device.type, torch.bfloat16, self.has_bfloat16):
            features = self.network[:-1](inputs)
        answer = self.network[-1](features.float())
        loss = torch.stack(list(self.lesson.losses(answer, targets).values())).sum()
        (slopes,) = torch.autograd.grad(loss, answer)
        draw.taught(slopes.flatten(1).norm(dim=1))
        answer.backward(slopes * draw.weights[:, None, None, None])
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        self._adam.param_groups[0]["lr"] = rate = self.lesson.rate * pace
        self._adam.step()
        self._muon.step(rate)
        self.loss.lerp_(loss.detach(), 0.01)

    @torch.no_grad()
    def answers(self, stock: Stock) -> Tests:
        """The logits for the whole stock, with their targets."""
        self.network.eval()
        examples = map(self.lesson.prepare, stock.batches(self.lesson.batch, self.lesson.searches))
        return [(self.network(inputs), targets) for inputs, targets in examples]

    def marks(self, tests: Tests, scale: float = 1.0) -> dict[str, float]:
        """The mean of each loss, with all logits times `scale`."""
        each = [self.lesson.losses(answer * scale, targets) for answer, targets in tests]
        return {name: float(torch.stack([losses[name] for losses in each]).mean()) for name in each[0]}

    @torch.no_grad()
    def calibrate(self, tests: Tests) -> dict[str, float]:
        """Scale each head's logits so that its probabilities fit the held-out scenes best, and give the scales."""
        marks = {float(scale): self.marks(tests, float(scale)) for scale in SCALES if self.lesson.heads}
        scales = {name: min(marks, key=lambda scale: marks[scale][name]) for name in self.lesson.heads}
        for name, outputs in self.lesson.heads.items():
            self.network[-1].weight[outputs] *= scales[name]
            self.network[-1].bias[outputs] *= scales[name]
        return scales


def export(network: Any, example: Tensor, path: Path) -> None:
    """Write the network for one picture of any size."""
    free = torch.export.Dim.DYNAMIC
    network = network.to("cpu", memory_format=torch.contiguous_format).eval()
    network[0][0] = network[0][0].folded()
    inputs = (torch.zeros(example[:1].shape),)
    program = torch.onnx.export(
        network, inputs, dynamic_shapes=({2: free, 3: free},), input_names=["pixels"], verbose=False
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
