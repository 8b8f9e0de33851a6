"""A walk as people read it: the neighbours of a shaded cell are kept in the step that shaded it."""

from collections.abc import Iterable
from dataclasses import replace

from solver.hints.shading import NEIGHBOURS
from solver.hints.steps import Step
from solver.hints.words import next_to_shading, with_key
from solver.model import Cell


def folded(steps: Iterable[Step]) -> list[Step]:
    """The steps without those that only keep neighbours. One is left for the cells that were shaded before."""
    told: list[Step] = []
    shaded_in: dict[Cell | None, int] = {}
    beside: dict[int, list[Cell]] = {}
    for step in steps:
        if step.technique != NEIGHBOURS.name:
            shaded_in |= dict.fromkeys(step.shade, len(told))
            told.append(step)
            continue
        cell = step.because[0] if step.because[0] in shaded_in else None
        if cell not in shaded_in:
            shaded_in[None] = len(told)
            told.append(replace(step, keep=(), because=(), parts=()))
        beside.setdefault(shaded_in[cell], []).extend(step.keep)
    for index, cells in beside.items():
        told[index] = _keeping(told[index], sorted(cells))
    return [*(replace(step, text=with_key(step.written)) for step in told[:1]), *told[1:]]


def _keeping(step: Step, cells: list[Cell]) -> Step:
    words = next_to_shading(cells, len(step.shade), alone=not step.keep)
    return step.ending(words, keep=tuple(cells))
