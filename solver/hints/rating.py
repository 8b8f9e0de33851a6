"""How hard a puzzle is, from the effort of its whole walk."""

import math
from bisect import bisect_right
from collections.abc import Iterable

from solver.errors import UsageError
from solver.hints import catalogue
from solver.hints.steps import Step

LEVELS = ("easy", "medium", "hard", "expert")

# The least effort for medium, hard and expert. As in a magazine, each genre has a scale of its own.
HEYAWAKE_SCALE = (28, 45, 80)
HITORI_SCALE = (3, 10, 20)

USUAL_CELLS = 100
"""A larger grid has more steps without being harder, so its effort is divided by how much longer its side is."""


def effort(step: Step) -> int:
    """The points of the step's technique, and one more each time that a chain shades cells or keeps them."""
    points = catalogue.CATALOGUE[step.technique].effort
    if len(step.cases) == 1 and points == catalogue.PATTERN:  # such as a 2 in a 1x3
        return catalogue.NOTICED
    return points + len({(link.number, link.shaded) for link in step.chain})


def rate(steps: Iterable[Step]) -> str:
    """'easy', 'medium', 'hard' or 'expert', by the effort of all the steps together.

    A walk is never easy if one of its steps needs more than a single pattern, and a search makes it expert.
    """
    steps = list(steps) if isinstance(steps, Iterable) else [steps]
    if not all(isinstance(step, Step) for step in steps):
        raise UsageError("Only steps can be rated; give those that `walk` returns.")
    scale = HITORI_SCALE if any(step.technique in catalogue.HITORI for step in steps) else HEYAWAKE_SCALE
    # Without uniqueness, a Hitori ends with many steps that only show why a lone number is white.
    shading = [number for number, step in enumerate(steps, 1) if step.shade and scale == HITORI_SCALE]
    efforts = [effort(step) for step in steps[: max(shading, default=None)]]
    hardest = max(efforts, default=0)
    if hardest >= catalogue.GUESS:
        return LEVELS[-1]
    cells = sum(len(step.shade) + len(step.keep) for step in steps)
    total = sum(efforts) / math.sqrt(max(1, cells / USUAL_CELLS))
    return LEVELS[max(hardest > catalogue.PATTERN, bisect_right(scale, total))]
