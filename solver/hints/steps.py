"""A hint as people and programs get it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver.errors import ShadescanError
from solver.hints.board import Geometry
from solver.hints.catalogue import CATALOGUE
from solver.hints.deduction import Inference
from solver.hints.places import around
from solver.hints.words import conclusion, sentence
from solver.model import Cell


class HintError(ShadescanError):
    """The puzzle has no single solution to lead to, or time ran out."""

    exit_code = 1


class Supposed(NamedTuple):
    """A cell of a chain: the supposition, or something that follows from it."""

    cell: Cell
    shaded: bool
    number: int
    """The line of the step's text that settles it, from 1. Draw this on the cell; several cells may share it."""


class Case(NamedTuple):
    """One of the few ways in which a pattern can come out. The text calls them A, B, C and so on."""

    shade: tuple[Cell, ...]
    keep: tuple[Cell, ...]
    contradiction: tuple[Cell, ...] = ()
    """Where this case breaks a rule and so is ruled out; empty for a case that is possible."""


@dataclass(frozen=True)
class Step:
    """One deduction. Cells count from 0; the words count from 1.

    It can be given away in three stages: `look` and `area`; then `name` and `idea`; then all the rest.
    """

    technique: str
    shade: tuple[Cell, ...]
    keep: tuple[Cell, ...]
    because: tuple[Cell, ...]
    """The other cells that the reason involves."""
    text: str
    """The whole hint, which may have several lines."""
    look: str = ""
    """A sentence on where to look, which gives nothing away."""
    area: tuple[Cell, ...] = ()
    """The cells to highlight beside `look`."""
    name: str = ""
    """The technique, in words for people."""
    idea: str = ""
    """A sentence on the technique, without the cells."""
    chain: tuple[Supposed, ...] = ()
    """A supposition and what follows from it, in order."""
    contradiction: tuple[Cell, ...] = ()
    """Where the chain breaks a rule."""
    cases: tuple[Case, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """An item of a report's ``steps``."""
        return {
            "technique": self.technique,
            "shade": _lists(self.shade),
            "keep": _lists(self.keep),
            "because": _lists(self.because),
            "text": self.text,
            "look": self.look,
            "area": _lists(self.area),
            "name": self.name,
            "idea": self.idea,
            "chain": [{**link._asdict(), "cell": list(link.cell)} for link in self.chain],
            "contradiction": _lists(self.contradiction),
            "cases": [{key: _lists(cells) for key, cells in case._asdict().items()} for case in self.cases],
        }


def _lists(cells: Iterable[Cell]) -> list[list[int]]:
    return [list(cell) for cell in cells]


def step_of(grid: Geometry, inference: Inference) -> Step:
    """An inference in cells and words."""
    shade, keep, why = inference.deduction
    reason, described = why(), CATALOGUE[inference.technique]
    place = reason.place or around(grid, shade | keep)
    return Step(
        inference.technique,
        grid.cells(shade),
        grid.cells(keep),
        because=grid.cells((reason.premises | reason.scene) & ~(shade | keep)),
        text=reason.text or sentence(f"{reason.clause}, so {conclusion(grid, shade, keep)}"),
        look=f"Look {place.words}.",
        area=grid.cells(place.cells),
        name=reason.title or described.name,
        idea=described.idea,
        chain=tuple(
            Supposed(cell, bool(grid.bit(cell) & line.shaded), number)
            for number, line in enumerate(reason.chain, 1)
            for cell in grid.cells(line.settled)
        ),
        contradiction=grid.cells(reason.contradiction),
        cases=tuple(Case(*map(grid.cells, (*case, fault))) for case, fault in reason.cases),
    )
