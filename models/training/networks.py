"""The four networks. Each takes a picture and gives logits; `models/README.md` lists the outputs."""

import torch
from torch import Tensor, nn

from scanner.read import cells, closeups

BRIGHTNESS_AND_HUES = [[0.5, 0.6, 0.4], [3.0, 0.0, -3.0], [-1.7, 3.4, -1.7]]  # each from red, green and blue
TRAINED_SIZE = 0.08  # the root mean square that training brings a layer's weights to


class Layer(nn.Module):
    """A convolution, a batch norm and a ReLU. Out of training mode the norm is fixed, and costs nothing.

    A `colour` layer keeps its weights by brightness and hue. Hues differ so little that it would be slow to learn them
    otherwise.
    """

    def __init__(
        self, inputs: int, outputs: int, size: int = 3, stride: int = 1, pad: int = 1, colour: bool = False
    ):
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, size, stride, pad, bias=False)
        self.norm = nn.BatchNorm2d(outputs, momentum=0.02)
        self.mixing: Tensor | None
        self.register_buffer("mixing", torch.eye(inputs) if colour else None)
        if self.mixing is not None:
            self.mixing[:3, :3] = torch.tensor(BRIGHTNESS_AND_HUES)

    def _kernel(self) -> Tensor:
        return (
            self.conv.weight
            if self.mixing is None
            else torch.einsum("oiyx,ic->ocyx", self.conv.weight, self.mixing)
        )

    def folded(self) -> tuple[Tensor, Tensor]:
        """The weights and biases of one plain convolution that does the same."""
        norm = self.norm
        assert norm.running_var is not None and norm.running_mean is not None
        scale = norm.weight * (norm.running_var + norm.eps).rsqrt()
        return self._kernel() * scale[:, None, None, None], norm.bias - norm.running_mean * scale

    @torch.no_grad()
    def unfold(self, weight: Tensor, bias: Tensor) -> None:
        """The reverse of `folded`, for a new layer."""
        assert self.norm.running_var is not None
        weight = (
            weight if self.mixing is None else torch.einsum("ocyx,ci->oiyx", weight, self.mixing.inverse())
        )
        scale = weight.square().mean(dim=(1, 2, 3)).sqrt().clamp(min=1e-3) / TRAINED_SIZE
        self.conv.weight.copy_(weight / scale[:, None, None, None])
        self.norm.running_var.copy_(scale**-2 - self.norm.eps)
        self.norm.bias.copy_(bias)

    def forward(self, x: Tensor) -> Tensor:
        weight, bias = (self._kernel(), None) if self.training else self.folded()
        x = nn.functional.conv2d(x, weight, bias, self.conv.stride, self.conv.padding)
        return torch.relu_(self.norm(x) if self.training else x)


class CellAnswers(nn.Module):
    """A last layer. Its second head is the number, which shares what is learnt with those of its tens or its units."""

    def __init__(self, inputs: int, heads: tuple[int, ...]) -> None:
        super().__init__()
        self.heads = heads
        self.conv, self.digits = nn.Conv2d(inputs, sum(heads), 1), nn.Parameter(torch.zeros(2, 10, inputs))

    def folded(self) -> tuple[Tensor, Tensor]:
        assert self.conv.bias is not None
        shared = (self.digits[0, :, None] + self.digits[1]).flatten(0, 1)
        shared = nn.functional.pad(shared, (0, 0, self.heads[0], sum(self.heads[2:])))
        return self.conv.weight + shared[..., None, None], self.conv.bias

    def unfold(self, weight: Tensor, bias: Tensor) -> None:
        self.conv.load_state_dict({"weight": weight, "bias": bias})

    def forward(self, x: Tensor) -> Tensor:
        return nn.functional.conv2d(x, *self.folded())


def _halve(inputs: int, outputs: int) -> nn.Module:
    return Layer(inputs, outputs, 3, 2)


def _mix(inputs: int, outputs: int) -> nn.Module:
    return Layer(inputs, outputs, 1, pad=0)


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = Layer(channels, channels)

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
        Layer(3, 16, 6, 4, colour=True),
        Layer(16, 16),
        _Level(16, 32, _Residual(32), coarse, _Residual(32)),
        Layer(16, 16),
        nn.Conv2d(16, 5, 1),
    )


def line_net() -> nn.Sequential:
    """One answer for each crossing of a flat grid. The last layers compare it with those five cells around."""
    return nn.Sequential(
        Layer(4, 24, 6, 4, colour=True),
        Layer(24, 24),
        _halve(24, 48),
        Layer(48, 96, 7, 5, 1),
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
        Layer(3, 32, 6, 4, colour=True),
        Layer(32, 48),
        Layer(48, 64, 4, 2, 1),
        _Residual(64),
        Layer(64, 128, 7, 5, 0),
        _Residual(128),
        _CompareCells(128),
        CellAnswers(128, cells.HEADS),
    )


def closeup_net() -> nn.Sequential:
    """One answer for one close-up."""
    return nn.Sequential(
        Layer(3, 32, 4, 2, colour=True),
        _halve(32, 48),
        _Residual(48),
        _halve(48, 96),
        _Residual(96),
        Layer(96, 192, 4, pad=0),
        CellAnswers(192, closeups.HEADS),
    )
