"""The numbers that training fits once the networks are done: how much each piece of evidence counts.

models/confidence.json holds them, and models/training/calibration.py fits them.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from scanner.shipped import shipped

Evidence = Mapping[str, np.ndarray | float]  # in nats, by name


@dataclass(frozen=True)
class Fitted:
    weights: Mapping[str, Mapping[str, float]]  # for each question, the weight of each piece of its evidence
    most_doubt: float  # that `solved` allows

    def logits(self, question: str, evidence: Evidence) -> np.ndarray:
        return np.asarray(sum(weight * evidence[name] for name, weight in self.weights[question].items()))


@cache
def fitted() -> Fitted:
    return Fitted(**json.loads(shipped("confidence.json")))
