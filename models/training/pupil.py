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
        self._rate = torch.zeros((), device=device)
        self.loss = torch.zeros((), device=device)  # the mean of the last hundred steps or so
        inner = {each: None for each in self.network[1:-1].parameters() if each.ndim > 1}
        others = [each for each in self.network.parameters() if each not in inner]
        self._muon = Muon(inner, self._rate, DECAY)
        self._adam = torch.optim.AdamW(
            others, self._rate, weight_decay=DECAY, fused=True, capturable=device.type == "cuda"
        )
        self._recordings: dict[torch.Size, tuple[torch.cuda.CUDAGraph, Tensor, Tensor]] = {}

    def state(self) -> tuple[object, ...]:
        """What `restore` takes."""
        return self.network.state_dict(), self._adam.state_dict(), self._muon.momenta

    def restore(self, weights: dict[str, Tensor], adam: dict[str, object], momenta: list[Tensor]) -> None:
        self.network.load_state_dict(weights)
        self._adam.load_state_dict(adam)
        self._adam.param_groups[0]["lr"] = self._rate
        self._muon.momenta = [each.to(self.device) for each in momenta]

    def examples(self, stock: Stock, step: int, size: int) -> tuple[Tensor, Tensor]:
        return self.lesson.prepare(
            stock.draw(SEARCH if self.lesson.searches else SIDES[step % len(SIDES)], size)
        )

    def record(self, inputs: Tensor, targets: Tensor) -> None:
        """Record a step on the GPU for batches of this shape. Starting its kernels one by one takes far longer."""
        if inputs.shape in self._recordings:
            return
        aside, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()  # type: ignore[no-untyped-call]
        aside.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(aside):
            for _ in range(2):  # so that the kernels are chosen, and the optimiser has its state
                self._step(inputs, targets)
        torch.cuda.current_stream().wait_stream(aside)
        self.network.zero_grad()
        with torch.cuda.graph(graph):
            self._step(inputs, targets)
        self._recordings[inputs.shape] = graph, inputs, targets

    def learn(self, inputs: Tensor, targets: Tensor, pace: float) -> None:
        """One step, at this share of the lesson's rate."""
        self._rate.fill_(self.lesson.rate * pace)
        if inputs.shape in self._recordings:
            graph, its_inputs, its_targets = self._recordings[inputs.shape]
            its_inputs.copy_(inputs)
            its_targets.copy_(targets)
            graph.replay()
        else:
            self._step(inputs, targets)

    def _step(self, inputs: Tensor, targets: Tensor) -> None:
        self.network.zero_grad()
        with torch.autocast(self.device.type, torch.bfloat16, self.has_bfloat16, cache_enabled=False):
            features = self.network[:-1](inputs)
        losses = self.lesson.losses(self.network[-1](features.float()), targets)
        loss = torch.stack(list(losses.values())).sum()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        self._muon.step()
        self._adam.step()
        self.loss.lerp_(loss.detach(), 0.01)

    @torch.no_grad()
    def answers(self, stock: Stock, batches: int, size: int) -> Tests:
        self.network.eval()
        examples = (self.examples(stock, step, size) for step in range(batches))
        answered = [(self.network(inputs), targets) for inputs, targets in examples]
        self.network.train()
        return answered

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
