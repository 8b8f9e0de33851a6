"""Runs the trained networks through OpenCV. `models/README.md` describes what each gives."""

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
