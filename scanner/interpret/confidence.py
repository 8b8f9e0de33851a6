"""One confidence for a whole transcription, from the networks, the audit and the rules.

Two logistic regressions give the probability that the lattice is wrong, and that what was read through a right one is.
"""

import math
from collections.abc import Mapping

from scanner.fitted import Fitted

SUREST = 14.0  # nats; no evidence counts for more
#: Times the doubt that `solved` allows. The other statuses give no answer that anyone relies on.
WITHOUT_AN_ANSWER = 2
QUESTIONS = ("lattice", "content")
UNFITTED = ("audit", "other genre", "other pose")  # probabilities, which no regression changes


def fitted_doubt(question: str, evidence: Mapping[str, float], fit: Fitted) -> float:
    """The probability of being wrong in one of the QUESTIONS."""
    return 1 / (1 + math.exp(-fit.logits(question, evidence)))


def stress(question: str, evidence: Mapping[str, float], fit: Fitted) -> float:
    """How many times the fitted doubt is that of the evidence alone. Each of its causes counts so much more."""
    return fitted_doubt(question, evidence, fit) * (1 + math.exp(-evidence[question]))


def confidence(evidence: Mapping[str, float], fit: Fitted) -> float:
    """The regressions may raise the audit's doubt but never lower it, as they have not met every style of page."""
    right = math.prod(1 - fitted_doubt(question, evidence, fit) for question in QUESTIONS)
    audit, genre, pose = (1 - evidence[name] for name in UNFITTED)
    return max(min(right, audit) * genre * pose, 0.0)


def most_doubt(evidence: Mapping[str, float], fit: Fitted) -> float:
    """The most that a confident status allows."""
    return fit.most_doubt * (WITHOUT_AN_ANSWER if evidence["no single solution"] else 1)


def any_of(*chances: float) -> float:
    """The probability that at least one of some independent things happens."""
    return 1 - math.prod(1 - chance for chance in chances)


def log_odds(chance: float) -> float:
    least = math.exp(-SUREST)
    return math.log((chance + least) / (1 - chance + least))
