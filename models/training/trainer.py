"""One network in training: a step of learning, and its scores on scenes that it does not learn from."""

import torch
from torch import Tensor, nn

from models.training.buffer import SceneBuffer
from models.training.muon import Muon
from models.training.tasks import Task

DECAY = 0.03  # of the weights


class Trainer:
    """One network in training."""

    def __init__(self, task: Task, device: torch.device) -> None:
        self.task, self.device = task, device
        self.network = task.network().to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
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

    def learn(self, buffer: SceneBuffer, step: int, pace: float) -> None:
        """One step, at this share of the task's rate."""
        side = self.task.sides[step % len(self.task.sides)]
        draw = buffer.draw(side, self.task.batch, self)
        inputs, targets = self.task.prepare(draw.batch)
        self.network.zero_grad()
        with torch.autocast(self.device.type, torch.bfloat16, self.has_bfloat16):
            features = self.network[:-1](inputs)
        answer = self.network[-1](features.float())
        loss = torch.stack(list(self.task.losses(answer, targets).values())).sum()
        (slopes,) = torch.autograd.grad(loss, answer)
        draw.taught(slopes.flatten(1).norm(dim=1))
        answer.backward(slopes * draw.weights[:, None, None, None])
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        self._adam.param_groups[0]["lr"] = rate = self.task.rate * pace
        self._adam.step()
        self._muon.step(rate)
        self.loss.lerp_(loss.detach(), 0.01)

    @torch.no_grad()
    def validate(self, buffer: SceneBuffer) -> dict[str, float]:
        """The task's scores, over every example of the buffer."""
        self.network.eval()
        examples = map(self.task.whole, buffer.batches(self.task.batch, self.task.sides))
        scores = [self.task.scores(self.network(inputs), targets) for inputs, targets in examples]
        return {name: float(torch.cat([each[name] for each in scores]).float().mean()) for name in scores[0]}
