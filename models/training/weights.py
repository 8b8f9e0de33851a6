"""Writes a network as an ONNX file, and reads one back to train it further."""

import copy
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import nn

from models.training.networks import CellAnswers, Layer
from scanner.read import closeups

WEIGHTED = (Layer, CellAnswers, nn.Conv2d, nn.Linear, nn.LayerNorm)


def _plain(module: nn.Module) -> nn.Module:
    """The module with each of our own layers as a plain convolution."""
    if isinstance(module, Layer | CellAnswers):
        module.conv.weight, module.conv.bias = (nn.Parameter(each.contiguous()) for each in module.folded())
        return nn.Sequential(module.conv, nn.ReLU()) if isinstance(module, Layer) else module.conv
    for name, child in module.named_children():
        setattr(module, name, _plain(child))
    return module


def export(network: nn.Module, example: torch.Tensor, path: Path) -> None:
    """Write the network for one picture of any size or, if it sees close-ups, for any number of them."""
    free = torch.export.Dim.DYNAMIC
    network = _plain(copy.deepcopy(network).cpu()).eval()
    close = example.shape[-1] == closeups.SIDE
    inputs, shapes = (torch.zeros(example[: 1 + close].shape),), {0: free} if close else {2: free, 3: free}
    program = torch.onnx.export(
        network, inputs, dynamic_shapes=(shapes,), input_names=["pixels"], verbose=False
    )
    assert program is not None
    model = program.model_proto
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info):
        del part.metadata_props[:]  # stack traces, with the paths of whoever trained it
    onnx.save(model, path)


def _weights(graph: onnx.GraphProto) -> list[onnx.TensorProto]:
    """Each layer's weights and then its biases, in the order in which they are used."""
    stored = {each.name: each for each in graph.initializer if each.dims}
    nodes = (node for node in graph.node if node.op_type in ("Conv", "MatMul", "Add", "LayerNormalization"))
    tensors = [stored[name] for node in nodes for name in node.input if name in stored]
    return [each for each in tensors if each.data_type == onnx.TensorProto.FLOAT]


def _layers(module: nn.Module) -> list[nn.Module]:
    return (
        [module]
        if isinstance(module, WEIGHTED)
        else [each for child in module.children() for each in _layers(child)]
    )


def load(network: nn.Module, path: Path) -> None:
    """Give a new network the weights that `export` wrote. Its batch norms must then stay fixed."""
    tensors = [torch.tensor(numpy_helper.to_array(each)) for each in _weights(onnx.load(path).graph)]
    for layer, weight, bias in zip(_layers(network), tensors[::2], tensors[1::2], strict=True):
        if isinstance(layer, Layer | CellAnswers):
            layer.unfold(weight, bias)
        else:
            layer.load_state_dict(
                {"weight": weight.T if isinstance(layer, nn.Linear) else weight, "bias": bias}
            )
