"""The Muon optimiser (Jordan and others, 2024), which learns in fewer steps than Adam.

PyTorch's own takes no convolutions.
"""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

MOMENTUM = 0.9
QUINTIC = (3.4445, -4.775, 2.0315)  # five rounds of it bring every singular value near 1
ROUNDS = 5
STEP_SIZE = 0.2  # root mean square, as of Adam's steps, so that one rate suits both


def _evened(matrix: Tensor) -> Tensor:
    """The matrix with all its singular values near 1, by Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _evened(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    first, third, fifth = QUINTIC
    for _ in range(ROUNDS):
        square = matrix @ matrix.T
        factor = torch.addmm(square, square, square, beta=third, alpha=fifth)
        matrix = torch.addmm(matrix, factor, matrix, beta=first)
    return matrix


class Muon:
    """Steps along the momentum of each matrix of weights, equally far in all its directions."""

    def __init__(self, weights: Iterable[nn.Parameter], decay: float, precision: torch.dtype) -> None:
        self._weights, self._decay, self._precision = list(weights), decay, precision
        self.momenta = [torch.zeros_like(each) for each in self._weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        shrink = 1 - self._decay * rate
        for weight, momentum in zip(self._weights, self.momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 1 - MOMENTUM)
            way = _evened(weight.grad.lerp(momentum, MOMENTUM).flatten(1).to(self._precision))
            size = STEP_SIZE * max(way.shape) ** 0.5
            weight.mul_(shrink).add_(way.reshape(weight.shape), alpha=-rate * size)
