"""Help for someone who is still solving: the next deduction, a walk to the end, a check of their marks."""

from solver.hints.checking import Check, check
from solver.hints.guide import hint, walk
from solver.hints.parts import Part
from solver.hints.rating import rate
from solver.hints.steps import HintError, Step

__all__ = ["Check", "HintError", "Part", "Step", "check", "hint", "rate", "walk"]
