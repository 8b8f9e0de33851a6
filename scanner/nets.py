"""Runs the trained networks through OpenCV, and turns their answers into probabilities.

`models/README.md` describes what each network gives.
"""

import threading
from importlib.resources import files
from typing import Literal

import cv2
import numpy as np

_loaded = threading.local()  # A cv2.dnn.Net holds its buffers, so each thread needs its own.


def run(name: Literal["crossings", "lines", "cells"], pictures: np.ndarray) -> np.ndarray:
    """The network's logits for (n, height, width) pictures."""
    network = getattr(_loaded, name, None)
    if network is None:
        weights = files("scanner.weights").joinpath(f"{name}.onnx").read_bytes()
        network = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
        setattr(_loaded, name, network)
    network.setInput(np.ascontiguousarray(pictures[:, None], np.float32))
    return np.array(network.forward())


def sigmoid(logits: np.ndarray) -> np.ndarray:
    """Probabilities from log odds."""
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def log_softmax(logits: np.ndarray) -> np.ndarray:
    """Log probabilities along the last axis."""
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


def quantile(values: np.ndarray, share: float) -> float:
    """The value with `share` of the others below it. NumPy's own would import `numpy.ma`, which slows the start."""
    rank = round(share * (values.size - 1))
    return float(np.partition(values.ravel(), rank)[rank])
