"""The sketch: what was seen of a printed answer, small enough to store."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from scanner.match.turns import wall_rows

if TYPE_CHECKING:
    from scanner.model.reading import Reading

SURE_SHADING = 0.97  # probability, either way, at which one cell may be called a misprint
SHADED, LIKELY_SHADED, LIKELY_KEPT, KEPT = "#", "+", "-", "."
WALL, NO_WALL, UNSEEN = "#", ".", "?"


@dataclass(frozen=True)
class Sketch:
    """`walls` are as `wall_rows` sets them out. `numbers` holds those that are clear, and `number` the label's."""

    shading: list[str]
    walls: list[str]
    numbers: list[list[int | None]]
    number: str | None = None


def sketch_of(reading: Reading) -> Sketch:
    """What lies in or beside a shaded cell is left out, since the shading may hide it."""
    from scanner.model.reading import CLEAR, Kind, Mark

    # Grey or hatching can pass for pencil, and in a printed answer both mean the same.
    odds = reading.marks[..., Mark.SOLID] + reading.marks[..., Mark.SHADED]
    level = (odds > 1 - SURE_SHADING).astype(int) + (odds > 0.5) + (odds > SURE_SHADING)
    signs, shaded = (KEPT, LIKELY_KEPT, LIKELY_SHADED, SHADED), (odds > 0.5).tolist()
    walls = {
        (r, c, r2, c2): WALL if p > 0.5 else NO_WALL
        for (r, c, r2, c2), p in reading.wall_odds().items()
        if max(p, 1 - p) > CLEAR and not shaded[r][c] and not shaded[r2][c2]
    }
    clear = (reading.kinds[..., Kind.NUMBER] * reading.numbers.max(axis=2) > CLEAR) & (odds < 0.5)
    return Sketch(
        shading=["".join(signs[each] for each in row) for row in level.tolist()],
        walls=wall_rows(reading.rows, reading.cols, walls, UNSEEN),
        numbers=[
            [number if clear[r, c] else None for c, number in enumerate(row)]
            for r, row in enumerate(reading.likeliest_numbers())
        ],
        number=reading.label.number if reading.label else None,
    )
