"""One confidence for a whole transcription, from the networks, the audit and the rules.

Two logistic regressions give the probability that the lattice is wrong, and that what was read through a right one
is. models/confidence.json holds their weights, and the most doubt that a confident status allows.
"""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from scanner.shipped import shipped

SUREST = 14.0  # nats; no evidence counts for more


@dataclass(frozen=True)
class Fitted:
    """Each regression is a weight for each piece of evidence that it uses, and a "bias"."""

    lattice: Mapping[str, float]
    content: Mapping[str, float]
    most_doubt: float

    def confidence(self, evidence: Mapping[str, float]) -> float:
        """The fits may raise the audit's doubt but never lower it, as they have not met every style of page."""
        right = math.prod(
            1
            / (
                1
                + math.exp(sum(weight * {"bias": 1.0, **evidence}[name] for name, weight in weights.items()))
            )
            for weights in (self.lattice, self.content)
        )
        return min(right, 1 - evidence["audit"]) * (1 - evidence["other genre"])


@cache
def fitted() -> Fitted:
    return Fitted(**json.loads(shipped("confidence.json")))


def any_of(*chances: float) -> float:
    """The probability that at least one of some independent things happens."""
    return 1 - math.prod(1 - chance for chance in chances)


def log_odds(chance: float) -> float:
    least = math.exp(-SUREST)
    return math.log((chance + least) / (1 - chance + least))
