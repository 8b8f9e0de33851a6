"""What is drawn for an answer, a hint and a check. The last two show nothing of the solution."""

from collections.abc import Iterable, Iterator, Sequence

from scanner.coaching import Check, Hint
from scanner.draw.banner import banner
from scanner.draw.shapes import Colour, Pen, Shape
from scanner.finding import Doubt, Finding
from scanner.lattice import Lattice
from solver.hints.words import counted
from solver.model import Cell, Status

Drawable = Finding | Hint | Check

# Mid tones, which stand out on white paper and on a dark screen alike.
SHADE = (28, 84, 235, 150)
OPTIONAL_SHADE = (28, 84, 235, 55)
REASON = (255, 200, 0, 105)
KEEP = (0, 170, 90, 70)
CLASH = (235, 30, 45, 80)
BLUE = (28, 84, 235, 255)
GREEN = (0, 135, 70, 255)
ORANGE = (220, 100, 0, 255)
PURPLE = (160, 50, 210, 255)
RED = (215, 25, 40, 255)
GREY = (100, 105, 115, 255)

STATUS_BANNERS = {
    Status.MULTIPLE: ("SEVERAL SOLUTIONS: this is one", PURPLE),
    Status.UNSOLVABLE: ("NO SOLUTION", RED),
    Status.UNCERTAIN: ("UNCERTAIN: may be misread", ORANGE),
    Status.TIMEOUT: ("OUT OF TIME: not solved", GREY),
}


def finding_of(item: Drawable) -> Finding:
    return item if isinstance(item, Finding) else item.finding


def overlay(item: Drawable, lattice: Lattice, page: tuple[int, int]) -> list[Shape]:
    """The shapes, bottom first, for a page of that (width, height)."""
    pen, finding = Pen(lattice), finding_of(item)
    if isinstance(item, Hint):
        shapes, words = _hint(pen, item), _hint_banner(item)
    elif isinstance(item, Check):
        shapes, words = _check(pen, item), _check_banner(item)
    else:
        shapes, words = _answer(pen, item), STATUS_BANNERS.get(item.status)
    frame = [] if finding.status == Status.SOLVED or not words else [pen.frame(words[1])]
    return [*shapes, *frame, *(banner(*words, lattice, page) if words else ())]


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
    yield from _rings(pen, finding.repairs, PURPLE)
    yield from _rings(pen, finding.doubts, ORANGE)


def _hint(pen: Pen, hint: Hint) -> Iterator[Shape]:
    walk = hint.rating is not None
    for number, step in enumerate(hint.steps, 1):
        yield from (pen.fill(cell, SHADE) for cell in step.shade)
        if walk:
            yield from (pen.corner_text(cell, str(number), (255, 255, 255, 255)) for cell in step.shade)
            yield from (pen.corner_text(cell, str(number), GREEN) for cell in step.keep)
        else:
            yield from (pen.fill(cell, REASON) for cell in step.because)
            yield from (pen.box(cell, BLUE) for cell in step.shade)
            for cell in step.keep:
                yield from (pen.fill(cell, KEEP), pen.box(cell, GREEN), pen.dot(cell, GREEN))
    yield from _rings(pen, hint.finding.doubts, ORANGE)


def _hint_banner(hint: Hint) -> tuple[str, Colour]:
    if hint.failed:
        return "NO HINT: " + _trouble(hint.finding), STATUS_BANNERS.get(hint.finding.status, ("", GREY))[1]
    if hint.finding.status == Status.UNCERTAIN:
        return STATUS_BANNERS[Status.UNCERTAIN]
    if not hint.steps:
        return "Finished", GREEN
    if hint.rating:
        return f"{counted(len(hint.steps), 'step')}, numbered in order: {hint.rating}", BLUE
    step = hint.steps[0]
    key = (("shade blue", step.shade), ("keep green", step.keep), ("yellow is why", step.because))
    opening, colour = ("Mistake", RED) if step.technique == "mistake" else ("Hint", BLUE)
    return f"{opening}: " + ", ".join(words for words, cells in key if cells), colour


def _check(pen: Pen, check: Check) -> Iterator[Shape]:
    if not check.finished:
        yield from _rings(pen, check.finding.doubts, ORANGE)
        yield from (pen.box(cell, ORANGE) for cell in check.finding.unsure_marks)
    yield from (pen.ring(cell, RED) for cell in check.mistakes)


def _check_banner(check: Check) -> tuple[str, Colour]:
    caveat = "" if check.finding.status == Status.SOLVED else f" ({_trouble(check.finding)})"
    if check.mistakes:
        return counted(len(check.mistakes), "mistake") + caveat, RED
    if check.finished:
        return ("Finished: no mistakes", GREEN) if check.certain else (f"No rule is broken{caveat}", ORANGE)
    return ("No mistakes so far", GREEN) if check.certain else (f"NOT FULLY CHECKED{caveat}", ORANGE)


def _trouble(finding: Finding) -> str:
    troubles = {
        Status.MULTIPLE: "several solutions",
        Status.UNSOLVABLE: "no solution",
        Status.UNCERTAIN: "uncertain",
    }
    return troubles.get(finding.status, "out of time")


def _rings(pen: Pen, doubts: Iterable[Doubt], colour: Colour) -> Iterator[Shape]:
    for doubt in doubts:
        if doubt.edge:
            yield pen.edge_ring(doubt.edge, colour)
        elif doubt.cell:
            yield pen.ring(doubt.cell, colour)


def _cells(rows: Sequence[str] | None, sign: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows or ()) for c, each in enumerate(row) if each == sign]
