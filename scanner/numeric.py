"""Small sums that the vision stages share."""

import numpy as np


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
