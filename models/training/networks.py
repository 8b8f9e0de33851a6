"""The three networks. Each takes one whole picture and gives logits; `models/README.md` lists the outputs."""

import torch
from torch import Tensor, nn

from scanner.read.cells import HEADS

BRIGHTNESS_AND_HUES = [[0.5, 0.6, 0.4], [3.0, 0.0, -3.0], [-1.7, 3.4, -1.7]]  # each from red, green and blue


def _layer(inputs: int, outputs: int, size: int = 3, stride: int = 1, pad: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, pad, bias=False),
        nn.BatchNorm2d(outputs, momentum=0.02),
        nn.ReLU(),
    )


class _ColourConv(nn.Conv2d):
    """Keeps its weights by brightness and hue. Hues differ so little that it would be slow to learn them otherwise."""

    def __init__(self, inputs: int, outputs: int, size: int, stride: int) -> None:
        super().__init__(inputs, outputs, size, stride, 1, bias=False)
        self.mixing: Tensor
        self.register_buffer("mixing", torch.eye(inputs))
        self.mixing[:3, :3] = torch.tensor(BRIGHTNESS_AND_HUES)

    def forward(self, x: Tensor) -> Tensor:
        weight = (self.weight[:, :, None] * self.mixing[:, :, None, None]).sum(dim=1)
        return nn.functional.conv2d(x, weight, None, self.stride, 1)

    def folded(self) -> nn.Conv2d:
        """The same as a plain convolution."""
        plain = nn.Conv2d(
            self.in_channels, self.out_channels, self.kernel_size[0], self.stride[0], 1, bias=False
        )
        plain.weight.data = torch.einsum("oiyx,ic->ocyx", self.weight.data, self.mixing).contiguous()
        return plain


def _first(inputs: int, outputs: int, size: int, stride: int) -> nn.Module:
    return nn.Sequential(_ColourConv(inputs, outputs, size, stride), *list(_layer(inputs, outputs))[1:])


def _halve(inputs: int, outputs: int) -> nn.Module:
    return _layer(inputs, outputs, 3, 2)


def _mix(inputs: int, outputs: int) -> nn.Module:
    return _layer(inputs, outputs, 1, pad=0)


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = _layer(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.body(x))


class _Level(nn.Module):
    """One step of a U: adds what `inner` sees at half the size."""

    def __init__(self, outer: int, channels: int, *inner: nn.Module) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _halve(outer, channels), *inner, _mix(channels, outer), nn.Upsample(scale_factor=2)
        )

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.body(x))


class _Overview(nn.Module):
    """Scales every place by the strongest features anywhere: by what this grid's frame and walls look like."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.ask, self.tell = nn.Conv2d(channels, 32, 1), nn.Conv2d(32, channels, 1)

    def forward(self, x: Tensor) -> Tensor:
        return torch.mul(x, self.tell(self.ask(x).amax((2, 3), keepdim=True)).sigmoid())


class _Compare(nn.Module):
    """Attention between the (n, cells, channels) of a grid, so that each cell is judged beside the others."""

    def __init__(self, channels: int, heads: int = 4) -> None:
        super().__init__()
        self.heads, self.width = heads, channels // heads
        self.norm = nn.LayerNorm(channels)
        self.query, self.key, self.value, self.out = (nn.Linear(channels, channels) for _ in range(4))
        self.think = nn.Sequential(
            nn.LayerNorm(channels),
            nn.Linear(channels, 2 * channels),
            nn.ReLU(),
            nn.Linear(2 * channels, channels),
        )

    def forward(self, x: Tensor) -> Tensor:
        normed = self.norm(x)
        query, key, value = (
            part(normed).unflatten(2, (self.heads, self.width)).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        shares = (query * self.width**-0.5 @ key.transpose(2, 3)).softmax(dim=-1)
        x = x + self.out((shares @ value).transpose(1, 2).flatten(2))
        return torch.add(x, self.think(x))


class _CompareCells(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = nn.Sequential(_Compare(channels), _Compare(channels), nn.LayerNorm(channels))

    def forward(self, x: Tensor) -> Tensor:
        compared: Tensor = self.body(x.flatten(2).transpose(1, 2))
        return compared.transpose(1, 2).reshape(x.shape)


def crossing_net() -> nn.Sequential:
    """A small U, with one answer for every 4x4 pixels."""
    coarsest = _Level(48, 64, _Residual(64), _Residual(64))
    coarse = _Level(32, 48, _Residual(48), coarsest, _Residual(48))
    return nn.Sequential(
        _first(3, 16, 6, 4),
        _layer(16, 16),
        _Level(16, 32, _Residual(32), coarse, _Residual(32)),
        _layer(16, 16),
        nn.Conv2d(16, 5, 1),
    )


def line_net() -> nn.Sequential:
    """One answer for each crossing of a flat grid. The last layers compare it with those five cells around."""
    return nn.Sequential(
        _first(4, 24, 6, 4),
        _layer(24, 24),
        _halve(24, 48),
        _layer(48, 96, 7, 5, 1),
        _Residual(96),
        _Residual(96),
        _Overview(96),
        _Residual(96),
        _Residual(96),
        _mix(96, 96),
        nn.Conv2d(96, 9, 1),
    )


def cell_net() -> nn.Sequential:
    """One answer for each cell of a flat grid. It reads a cell whole, so touching digits need no cutting."""
    return nn.Sequential(
        _first(3, 32, 6, 4),
        _layer(32, 48),
        _layer(48, 64, 4, 2, 1),
        _Residual(64),
        _layer(64, 128, 7, 5, 0),
        _Residual(128),
        _CompareCells(128),
        nn.Conv2d(128, sum(HEADS), 1),
    )
