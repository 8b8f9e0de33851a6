"""Where the grids of a booklet go. Lengths are in millimetres, from the top left of the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
SIDE, TOP, BOTTOM = 16.0, 30.0, 16.0  # margins; the top one holds the page's heading
GUTTER = 14.0
MOST_SPREAD = 10.0  # added between rows, where the page has room


@dataclass(frozen=True)
class Section:
    """A grid takes as few of the `columns` as leave its cells `smallest` or larger."""

    columns: int
    smallest: float
    largest: float
    above: float  # the room for text above each grid
    below: float  # and below it, with the gap to the next


PUZZLES = Section(columns=2, smallest=6.5, largest=11.0, above=8.0, below=20.0)
ANSWERS = Section(columns=3, smallest=4.0, largest=6.0, above=6.0, below=6.0)


@dataclass(frozen=True)
class Slot:
    """The top left corner of a grid, and the side of its cells. `room` is the width that its text may take."""

    index: int
    left: float
    top: float
    cell: float
    room: float


def pages_of(sizes: Sequence[tuple[int, int]], section: Section, paper: str) -> Iterator[list[Slot]]:
    """Grids of these (rows, cols) in reading order, in as many pages as they need."""
    width, height = PAPERS[paper]
    step = (width - 2 * SIDE + GUTTER) / section.columns
    tallest = height - TOP - BOTTOM - section.above - section.below
    page, column, top, bottom = list[Slot](), 0, TOP, TOP
    for index, (rows, cols) in enumerate(sizes):
        spans = range(1, section.columns + 1)
        span = next((n for n in spans if (n * step - GUTTER) / cols >= section.smallest), section.columns)
        room = span * step - GUTTER
        cell = min(room / cols, tallest / rows, section.largest)
        needed = section.above + rows * cell + section.below
        if column + span > section.columns:
            column, top = 0, bottom
        if page and top + needed > height - BOTTOM:
            yield _spread(page, height - BOTTOM - bottom)
            page, column, top, bottom = [], 0, TOP, TOP
        page.append(Slot(index, SIDE + column * step, top + section.above, cell, room))
        column, bottom = column + span, max(bottom, top + needed)
    if page:
        yield _spread(page, height - BOTTOM - bottom)


def _spread(page: list[Slot], spare: float) -> list[Slot]:
    """The rows moved apart, into the room that is left at the foot."""
    tops = sorted({slot.top for slot in page})
    gap = min(spare / (len(tops) + 1), MOST_SPREAD)
    return [replace(slot, top=slot.top + gap * (tops.index(slot.top) + 1)) for slot in page]
