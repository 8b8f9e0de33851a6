"""Runs the trained networks through OpenCV, and turns their answers into probabilities.

`models/README.md` describes what each network gives.
"""

from __future__ import annotations

from typing import Literal, get_args

import cv2
import numpy as np

from scanner.shipped import shipped

BLACK_LEVEL = 16  # added to a brightness before its log is taken, so that noise in deep shadow stays small
LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + BLACK_LEVEL)
CLEAR_GRID = (-3.0, -1.3)  # powers of ten: the mean doubt in a grid that is clear, and in one that is not

Name = Literal["crossings", "lines", "cells", "closeups"]

#: The networks that are loaded and not running. Each holds its buffers, so two threads cannot share one.
_idle: dict[Name, list[cv2.dnn.Net]] = {name: [] for name in get_args(Name)}
_to_take_over: set[Name] = set()  # the networks of a short-lived process that have not yet run


def _load(name: Name) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.frombuffer(shipped(f"{name}.onnx"), np.uint8))


def preload(short_lived: bool = False) -> None:
    """Load the networks now, so that their first use is quicker.

    In a `short_lived` process, each takes over at its first run the memory of those that ran before it. To load
    them again, should they be needed, is quicker than to get new memory from the system.
    """
    for name, idle in _idle.items():
        if not idle:
            if short_lived:
                _to_take_over.add(name)
            idle.append(_load(name))


def run(name: Name, picture: np.ndarray) -> np.ndarray:
    """The network's logits for one (planes, height, width) picture."""
    return np.asarray(run_all(name, picture[None])[0])


def run_all(name: Name, pictures: np.ndarray) -> np.ndarray:
    """The same for each of several pictures of one size."""
    if name in _to_take_over:
        for other in _idle.keys() - _to_take_over:
            _idle[other].clear()
        _to_take_over.discard(name)
    try:
        network = _idle[name].pop()
    except IndexError:
        network = _load(name)
    network.setInput(np.ascontiguousarray(pictures, np.float32))
    logits = np.array(network.forward())
    _idle[name].append(network)
    return logits


def sigmoid(logits: np.ndarray) -> np.ndarray:
    """Probabilities from log odds."""
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def log_softmax(logits: np.ndarray) -> np.ndarray:
    """Log probabilities along the last axis."""
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


def softmax(logits: np.ndarray) -> np.ndarray:
    """Probabilities along the last axis."""
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def clarity(sureness: np.ndarray) -> float:
    """From 0 where a network is often unsure of its answers about one grid, to 1 where it is sure of them all."""
    doubt = (1 - sureness).sum() / max(sureness.size, 1)
    return float(np.interp(np.log10(doubt + 1e-9), CLEAR_GRID, (1, 0)))


def quantile(values: np.ndarray, share: float) -> float:
    """The value with `share` of the others below it. NumPy's own would import `numpy.ma`, which slows the start."""
    rank = round(share * (values.size - 1))
    return float(np.partition(values.ravel(), rank)[rank])
