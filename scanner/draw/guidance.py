"""What is drawn for a hint and for a check. Neither shows anything else of the solution."""

from collections.abc import Iterator

from scanner.draw.palette import (
    BLUE,
    GREEN,
    GREY,
    KEEP,
    ORANGE,
    REASON,
    RED,
    SHADE,
    STATUS_BANNERS,
    WHITE,
    Colour,
)
from scanner.draw.shapes import Pen, Shape
from scanner.model.answers import Check, Hint
from scanner.model.finding import Finding
from solver.hints.words import counted
from solver.model import Status


def guidance(pen: Pen, item: Hint | Check) -> tuple[list[Shape], tuple[str, Colour], bool]:
    """The shapes, the banner's words and colour, and whether the picture needs that banner to be understood."""
    if isinstance(item, Hint):
        return list(_hint(pen, item)), _hint_banner(item), not item.ok or not item.steps
    return list(_check(pen, item)), _check_banner(item), True


def _hint(pen: Pen, hint: Hint) -> Iterator[Shape]:
    walk = hint.rating is not None
    for number, step in enumerate(hint.steps, 1):
        yield from (pen.fill(cell, SHADE) for cell in step.shade)
        if walk:
            yield from (pen.corner_text(cell, str(number), WHITE) for cell in step.shade)
            yield from (pen.corner_text(cell, str(number), GREEN) for cell in step.keep)
        else:
            yield from (pen.fill(cell, REASON) for cell in step.because)
            yield from (pen.box(cell, BLUE) for cell in step.shade)
            for cell in step.keep:
                yield from (pen.fill(cell, KEEP), pen.box(cell, GREEN), pen.dot(cell, GREEN))
    yield from pen.rings(hint.finding.doubts, ORANGE)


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
        yield from pen.rings(check.finding.doubts, ORANGE)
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
