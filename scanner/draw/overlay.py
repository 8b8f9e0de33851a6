"""The overlay: the shapes that show an answer, a hint or a check on a lattice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from scanner.draw import rulers
from scanner.draw.banner import banner
from scanner.draw.palette import CLASH, GREEN, OPTIONAL_SHADE, ORANGE, PURPLE, RED, SHADE, STATUS_BANNERS
from scanner.draw.shapes import Patch, Pen, Shape
from scanner.draw.transcription import corrections_on_photo
from scanner.model.answers import Answer, Hint, finding_of
from scanner.model.finding import Finding
from scanner.model.lattice import Lattice
from solver.model import Cell, Status


def overlay(
    item: Answer,
    lattice: Lattice,
    page: tuple[int, int],
    grids: Sequence[Lattice] = (),
    on_photo: bool = True,
) -> list[Shape]:
    """The shapes, bottom first, for a page of that (width, height). Diagrams keep clear of the `grids` on it."""
    pen = Pen(lattice)
    if isinstance(item, Finding):
        shapes, words, needed = list(_answer(pen, item)), STATUS_BANNERS.get(item.status), True
    else:
        from scanner.draw.guidance import guidance  # Late, as a plain answer need not wait for the hints.

        shapes, words, needed = guidance(pen, item)
    if on_photo:
        shapes = [*corrections_on_photo(pen, finding_of(item)), *shapes]
    if words is None:
        return shapes
    frame = [] if finding_of(item).status == Status.SOLVED else [pen.frame(words[1])]
    if not (isinstance(item, Hint) and item.steps):
        return [*shapes, *frame, *banner(*words, lattice, page, needed)]
    from scanner.draw.cases import diagrams

    plate = banner(*words, lattice, page, needed, clearance=rulers.WIDTH - 0.1)
    taken = [Lattice(shape.outlines[0][[[0, 1], [3, 2]]]) for shape in plate if isinstance(shape, Patch)]
    beside = diagrams(item, lattice, page, [*grids, *taken])
    return [*frame, *rulers.rulers(pen, page), *shapes, *plate, *beside]


def _answer(pen: Pen, finding: Finding) -> Iterator[Shape]:
    forced = set(_cells(finding.forced, "#"))
    for cell in _cells(finding.solution, "#"):
        if finding.forced is None or cell in forced:
            yield pen.fill(cell, SHADE)
        else:
            yield from (pen.fill(cell, OPTIONAL_SHADE), pen.box(cell, SHADE))
    yield from (pen.dot(cell, GREEN) for cell in _cells(finding.forced, "o"))
    for cell in finding.conflict or ():
        yield from (pen.fill(cell, CLASH), pen.box(cell, RED))
    yield from pen.rings(finding.repairs, PURPLE)
    yield from pen.rings(finding.doubts, ORANGE)


def _cells(rows: Sequence[str] | None, sign: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows or ()) for c, each in enumerate(row) if each == sign]
