"""The three networks. Each takes one channel and gives logits; `models/README.md` lists the outputs."""

import torch
from torch import Tensor, nn


def _layer(inputs: int, outputs: int, size: int = 3, stride: int = 1, pad: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, pad, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()
    )


def _halve(inputs: int, outputs: int) -> nn.Module:
    return _layer(inputs, outputs, 3, 2)


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = _layer(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.body(x))


class CrossingNet(nn.Module):
    """A small U: for every 4x4 pixels, is a crossing here, is the middle of a cell, and where is the crossing."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(1, 16, 8, 4, 2), _layer(16, 16))
        self.middle = nn.Sequential(_halve(16, 32), _Residual(32))
        self.coarse = nn.Sequential(_halve(32, 48), _Residual(48), _Residual(48), _layer(48, 32, 1, pad=0))
        self.up_middle = nn.Sequential(_Residual(32), _layer(32, 16, 1, pad=0))
        self.head = nn.Sequential(_layer(16, 16), nn.Conv2d(16, 4, 1))
        self.double_size = nn.Upsample(scale_factor=2)

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        middle = self.middle(fine)
        middle = self.up_middle(middle + self.double_size(self.coarse(middle)))
        answer: Tensor = self.head(fine + self.double_size(middle))
        return answer


def line_net() -> nn.Module:
    """One answer for each crossing of a flat grid. The last layers compare it with others four cells around."""
    return nn.Sequential(
        _layer(1, 16, 8, 4, 2),
        _layer(16, 16),
        _halve(16, 32),
        _layer(32, 64, 5, 5, 0),
        *(_Residual(64) for _ in range(4)),
        nn.Conv2d(64, 5, 1),
    )


def cell_net() -> nn.Module:
    """Reads a whole cell at once, so that touching digits need no cutting."""
    return nn.Sequential(
        _layer(1, 16, 5, 2, 2),
        _halve(16, 32),
        _Residual(32),
        _halve(32, 64),
        _Residual(64),
        _halve(64, 96),
        nn.Flatten(),
        nn.Linear(96 * 9, 160, bias=False),
        nn.BatchNorm1d(160),
        nn.ReLU(),
        nn.Linear(160, 32),
    )
