"""What is drawn for a hint and for a check. Neither shows anything else of the solution."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

import numpy as np

from scanner.draw.palette import (
    BLUE,
    GREEN,
    GREY,
    INK,
    KEEP,
    ORANGE,
    PURPLE,
    REASON,
    RED,
    SHADE,
    STATUS_BANNERS,
    SUPPOSED,
    WHITE,
    Colour,
)
from scanner.draw.shapes import Patch, Pen, Shape
from scanner.model.answers import Check, Hint
from scanner.model.finding import Finding
from solver.hints.folding import folded
from solver.hints.parts import Part
from solver.hints.steps import Step
from solver.hints.words import counted
from solver.model import Cell, Status

BADGE = 0.19  # cells: the radius of a number or letter that is set on a cell
CORNER = 0.21  # cells from its middle to the nearest sides, which keeps it clear of a clue
LOOP = 0.12  # cells: the radius of the spot in the middle of a 2x2 block that is counted
HATCH = 0.07  # cells: the width of a slanting line, measured along a side


def guidance(pen: Pen, item: Hint | Check) -> tuple[list[Shape], tuple[str, Colour], bool]:
    """The shapes, the banner's words and colour, and whether the picture needs that banner to be understood."""
    if isinstance(item, Hint):
        return list(_hint(pen, item)), _hint_banner(item), not item.ok or not item.steps
    return list(_check(pen, item)), _check_banner(item), True


def _hint(pen: Pen, hint: Hint) -> Iterator[Shape]:
    if hint.is_walk:
        yield from _walk(pen, folded(hint.steps))
    elif step := hint.shown_step:
        yield from (pen.dot(cell, GREY) for cell in step.recalled)
        if step.technique == "mistake":  # red, as in a check
            yield from (pen.ring(cell, RED) for cell in (*step.shade, *step.keep))
        elif part := hint.shown_part:
            yield from _part(pen, part)
        else:
            yield from _chain(pen, step) if step.chain else _step(pen, step)
    elif hint.steps:
        yield from (pen.fill(cell, REASON) for cell in hint.steps[0].area)
    yield from pen.rings(hint.finding.doubts, ORANGE)


def _walk(pen: Pen, steps: Sequence[Step]) -> Iterator[Shape]:
    for number, step in enumerate(steps, 1):
        yield from (pen.fill(cell, SHADE) for cell in step.shade)
        yield from (pen.corner_text(cell, str(number), WHITE) for cell in step.shade)
        yield from (pen.corner_text(cell, str(number), GREEN) for cell in step.keep)


def _part(pen: Pen, part: Part) -> Iterator[Shape]:
    """Just the state that the part speaks of."""
    yield from (pen.fill(cell, REASON) for cell in part.because)
    yield from (pen.fill(cell, SUPPOSED) for cell in part.if_shaded)
    yield from (pen.dot(cell, PURPLE) for cell in part.if_white)
    yield from (pen.box(cell, PURPLE) for cell in part.new)
    yield from hatching(pen, part.cut_off)
    yield from (pen.box(cell, RED) for cell in part.contradiction)
    for row, col in part.tried:
        yield from pen.badge(row + CORNER, col + 1 - CORNER, BADGE, "?", WHITE, INK)
    for row, col in part.loops:
        yield from pen.badge(row + 1, col + 1, LOOP, "", WHITE, BLUE)[:1]
    yield from _settled(pen, part)


def _settled(pen: Pen, told: Step | Part) -> Iterator[Shape]:
    for cell in told.shade:
        yield from (pen.fill(cell, SHADE), pen.box(cell, BLUE))
    for cell in told.keep:
        yield from (pen.fill(cell, KEEP), pen.box(cell, GREEN), pen.dot(cell, GREEN))


def hatching(pen: Pen, cells: Sequence[Cell]) -> Iterator[Shape]:
    """Slanting lines over white cells that are cut off."""
    for row, col in cells:
        for start in (0.46, 0.93, 1.46):
            sums = np.array([start, start, start + HATCH, start + HATCH])  # of the two offsets in the cell
            low, high = np.maximum(sums - 1, 0), np.minimum(sums, 1)
            down = np.where([True, False, False, True], low, high)
            yield Patch((pen.lattice.at(row + down, col + sums - down),), ORANGE)


def _step(pen: Pen, step: Step) -> Iterator[Shape]:
    """The cells that it settles and rests on. A cell that some cases shade has their letters."""
    yield from (pen.fill(cell, REASON) for cell in step.because)
    yield from _settled(pen, step)
    letters: defaultdict[Cell, str] = defaultdict(str)
    for letter, case in zip(ascii_uppercase, step.cases if step.cases[1:] else (), strict=False):
        for cell in case.shade:
            letters[cell] += letter
    for (row, col), text in letters.items():
        if len(text) < len(step.cases):
            yield from pen.badge(row + 1 - CORNER, col + CORNER, BADGE, text, WHITE, INK)


def _chain(pen: Pen, step: Step) -> Iterator[Shape]:
    """Each supposed cell with the number of its line, and the last line's number where the rule breaks."""
    supposed = {link.cell for link in step.chain}
    yield from (pen.fill(cell, REASON) for cell in step.because if cell not in supposed)
    yield from (pen.fill(link.cell, SUPPOSED) for link in step.chain if link.shaded)
    yield from (pen.box(cell, RED) for cell in step.contradiction)
    yield from hatching(pen, [cell for part in step.parts if part.contradiction for cell in part.cut_off])
    yield pen.ring(step.chain[0].cell, GREEN if step.keep else BLUE)
    for (row, col), shaded, number in step.chain:
        place = row + 1 - CORNER, col + 1 - CORNER
        yield from pen.badge(*place, BADGE, str(number), WHITE, INK)[: 1 + shaded]
        if not shaded:  # a white disc, with the dark one as its rim
            yield from pen.badge(*place, BADGE - 0.025, str(number), INK, WHITE)
    row, col = step.contradiction[-1]
    yield from pen.badge(row + CORNER, col + 1 - CORNER, BADGE, str(step.chain[-1].number + 1), WHITE, RED)


def _hint_banner(hint: Hint) -> tuple[str, Colour]:
    if hint.failed:
        return "NO HINT: " + _trouble(hint.finding), STATUS_BANNERS.get(hint.finding.status, ("", GREY))[1]
    if hint.finding.status == Status.UNCERTAIN:
        return STATUS_BANNERS[Status.UNCERTAIN]
    if not hint.steps:
        return ("Nothing left to mark there", BLUE) if hint.near else ("Finished", GREEN)
    if hint.is_walk:
        rating = f": {hint.rating}" if hint.rating else ""
        return f"{counted(len(folded(hint.steps)), 'step')}, numbered in order{rating}", BLUE
    step = hint.steps[0]
    if hint.reveal != "cells":
        return "Look at the yellow cells" + (f": {step.name}" if hint.reveal == "technique" else ""), BLUE
    if hint.part and step.parts[1:]:
        return f"{step.name}: part {hint.part} of {len(step.parts)}", BLUE
    if step.chain:
        last, truth = step.chain[-1].number + 1, "white" if step.keep else "shaded"
        return f"Follow 1 to {last}: red breaks a rule, so the ringed cell is {truth}", BLUE
    key: tuple[tuple[str, Sequence[Cell]], ...] = (
        ("shade blue", step.shade),
        ("keep green", step.keep),
        ("yellow is why", step.because),
    )
    key += (("hatched would be cut off", hint.shown_part.cut_off if hint.shown_part else ()),)
    if step.technique == "mistake":
        return f"First mend {counted(len(step.shade + step.keep), 'mistake')}, ringed in red", RED
    opening = step.name if step.cases else "Hint"
    return f"{opening}: " + ", ".join(words for words, cells in key if cells), BLUE


def _check(pen: Pen, check: Check) -> Iterator[Shape]:
    if not check.finished:
        yield from pen.rings(check.finding.doubts, ORANGE)
    yield from (pen.box(cell, ORANGE) for cell in check.finding.unsure_marks)
    if not check.count_only:
        yield from (pen.ring(cell, RED) for cell in check.mistakes)


def _check_banner(check: Check) -> tuple[str, Colour]:
    caveat = "" if check.finding.status == Status.SOLVED else f" ({_trouble(check.finding)})"
    if check.mistakes:
        return counted(len(check.mistakes), "mistake") + caveat, RED
    if check.finding.unsure_marks:
        return f"NOT FULLY CHECKED: {counted(len(check.finding.unsure_marks), 'unclear mark')}", ORANGE
    if not "".join(check.finding.marks or ()).strip("."):
        return "NO MARKS SEEN", ORANGE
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
