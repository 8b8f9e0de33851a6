"""A step in parts, each short enough to show at one time, with the state of the grid that goes with it."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from solver.hints.board import Geometry
from solver.model import Cell, Shading


class Example(NamedTuple):
    """A small grid that teaches an idea, and is no piece of the puzzle."""

    shading: Shading
    loops: tuple[tuple[int, int, int, int], ...]
    """The top, left, bottom and right cell of each rectangle of unshaded cells that is a loop."""

    def lines(self) -> list[str]:
        """In characters: unshaded neighbours are joined, so each loop is a hole in the net."""
        drawn = []
        for row, below in zip(self.shading, (*self.shading[1:], ""), strict=True):
            joins = ("---" if row[col : col + 2] == ".." else "   " for col in range(len(row)))
            drawn.append(
                "".join(sign + join for sign, join in zip(row.replace(".", "o"), joins, strict=True))
            )
            drawn.append(
                "   ".join("|" if pair == (".", ".") else " " for pair in zip(row, below, strict=False))
            )
        return [line.rstrip() for line in drawn[:-1]]


@dataclass(frozen=True)
class Part:
    """A few sentences of a step, and all that is to be drawn over the solver's marks while they are read."""

    text: str
    shade: tuple[Cell, ...] = ()
    keep: tuple[Cell, ...] = ()
    """With `shade`, what the step settles. Only its last part has them."""
    if_shaded: tuple[Cell, ...] = ()
    if_white: tuple[Cell, ...] = ()
    """With `if_shaded`, all that holds so far for the sake of argument."""
    new: tuple[Cell, ...] = ()
    """Those of them that this part adds."""
    because: tuple[Cell, ...] = ()
    tried: tuple[Cell, ...] = ()
    """Cells of which the part says what shading them would do."""
    cut_off: tuple[Cell, ...] = ()
    """The white cells that are cut off, or would be with `tried` shaded."""
    contradiction: tuple[Cell, ...] = ()
    loops: tuple[Cell, ...] = ()
    """The top left cell of each 2x2 block that is counted as a loop."""
    example: Example | None = None

    @property
    def written(self) -> str:
        """The text, with any example drawn under it."""
        return "\n      ".join([self.text, *(self.example.lines() if self.example else ())])

    def to_json(self) -> dict[str, Any]:
        """An item of a step's ``parts``."""
        data: dict[str, Any] = {name: [list(cell) for cell in getattr(self, name)] for name in _CELL_FIELDS}
        example = self.example and {
            "shading": list(self.example.shading),
            "loops": [list(loop) for loop in self.example.loops],
        }
        return {"text": self.text, **data, "example": example}


_CELL_FIELDS = [field.name for field in fields(Part)][1:-1]


class MaskedPart(NamedTuple):
    """A `Part` whose cells are still bit masks."""

    text: str
    shade: int = 0
    keep: int = 0
    if_shaded: int = 0
    if_white: int = 0
    new: int = 0
    because: int = 0
    tried: int = 0
    cut_off: int = 0
    contradiction: int = 0
    loops: int = 0
    example: Example | None = None

    def part(self, grid: Geometry) -> Part:
        """A cell that has a figure of its own is not drawn as a reason too."""
        drawn = self.shade | self.keep | self.new | self.tried | self.cut_off | self.contradiction
        masks = self._replace(because=self.because & ~drawn)
        cells = {name: grid.cells(getattr(masks, name)) for name in _CELL_FIELDS}
        return Part(self.text, **cells, example=self.example)
