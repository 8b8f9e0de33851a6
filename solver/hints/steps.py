"""A hint as people and programs get it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from solver.errors import ShadescanError
from solver.hints.board import Geometry
from solver.hints.catalogue import CATALOGUE
from solver.hints.deduction import Inference
from solver.hints.parts import MaskedPart, Part
from solver.hints.places import around
from solver.hints.words import conclusion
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
    cut_off: tuple[Cell, ...] = ()
    """The white cells that it cuts off, or that shading a cell which the step keeps would then cut off."""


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
    parts: tuple[Part, ...] = ()
    """The text in parts to show one at a time, each with its own state of the grid."""
    recalled: tuple[Cell, ...] = ()
    """White cells that it rests on, and that the solver has not dotted."""

    @property
    def written(self) -> str:
        """All its parts, one under another."""
        return "\n".join(part.written for part in self.parts)

    def with_parts(self, parts: Iterable[Part]) -> "Step":
        """The same step, told in these parts."""
        step = replace(self, parts=tuple(parts))
        return replace(step, text=step.written)

    def ending(self, words: str, keep: tuple[Cell, ...] = ()) -> "Step":
        """The same step with a sentence more at its end, which may keep further cells."""
        *before, last = self.parts or [Part("")]
        last = replace(last, text=f"{last.text} {words}".strip(), keep=last.keep + keep)
        return replace(self, keep=self.keep + keep).with_parts([*before, last])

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
            "parts": [part.to_json() for part in self.parts],
            "recalled": _lists(self.recalled),
        }


def _lists(cells: Iterable[Cell]) -> list[list[int]]:
    return [list(cell) for cell in cells]


def step_of(grid: Geometry, inference: Inference, taught: set[tuple[MaskedPart, ...]] | None = None) -> Step:
    """An inference in cells and words. It starts with its primer, unless that is among those `taught` so far."""
    shade, keep, why = inference.deduction
    reason, described = why(), CATALOGUE[inference.technique]
    place = reason.place or around(grid, shade | keep)
    told = reason.parts or [
        reason.shown(f"{reason.clause}, so {conclusion(grid, shade, keep)}", shade=shade, keep=keep)
    ]
    primer = () if taught and reason.primer in taught else reason.primer
    if taught is not None:
        taught.add(primer)
    parts = tuple(shown.part(grid) for shown in (*primer, *told))
    return Step(
        inference.technique,
        grid.cells(shade),
        grid.cells(keep),
        because=grid.cells((reason.premises | reason.scene) & ~(shade | keep)),
        text="\n".join(part.written for part in parts),
        look=f"Look {place.words}.",
        area=grid.cells(place.cells),
        name=reason.title or described.name,
        idea=described.idea,
        chain=tuple(
            Supposed(cell, bool(grid.bit(cell) & line.shaded), number)
            for number, line in enumerate(reason.chain, 1)
            for cell in (*grid.cells(line.shaded), *grid.cells(line.kept))
        ),
        contradiction=grid.cells(reason.contradiction),
        cases=tuple(Case(*map(grid.cells, case)) for case in reason.cases),
        parts=parts,
    )
