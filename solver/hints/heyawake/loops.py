"""The count behind penalty theory, which shows how little a densely shaded room can waste.

Think of every cell that is not shaded as white, and count the loops that these cells form: one for each 2x2
block, and one around each island of shading that does not reach the edge. Shading a cell breaks 3 loops, or
2 on the edge, or 1 in a corner. If it has fewer to break, it cuts the white area instead.

So the cells that a room still has to shade need a known least number of loops, and the room has a known number
that can still be broken. What is over is the *spare*. Each loop that is left unbroken uses up one, and so does
each shaded cell fewer on an edge than would fit there. Solvers call those penalties.
"""

from functools import cached_property
from typing import NamedTuple

from solver.hints.board import Board, first, spread
from solver.hints.heyawake.rooms import Room, Rooms

LEAST_NUMBER = 5
"""A room with a smaller number has few enough fillings to do without the count."""


class LoopCount(NamedTuple):
    wanted: int
    """The cells still to shade."""
    loops: int
    """The loops that they could break."""
    on_edges: int
    """The most of them that fit on the edges, a corner counting twice."""

    @property
    def needed(self) -> int:
        return 3 * self.wanted - self.on_edges

    @property
    def spare(self) -> int:
        return self.loops - self.needed


class Region(NamedTuple):
    """A room with a large number, and any numbered rooms that fill gaps in it."""

    rooms: tuple[Room, ...]
    cells: int
    number: int


class DenseRooms(Rooms):
    """A Heyawake, and the regions in which the count is worth making."""

    @cached_property
    def sides(self) -> tuple[tuple[int, int], ...]:
        """The cells of each edge of the grid, and the shift from one to the next."""
        rows = [(self.row(row), 1) for row in (0, self.rows - 1)]
        return (*rows, *((self.column(col), self.stride) for col in (0, self.cols - 1)))

    @cached_property
    def blocks(self) -> int:
        """The top left cell of every 2x2 block."""
        return self.all & self.all >> 1 & self.all >> self.stride

    @cached_property
    def regions(self) -> list[Region]:
        regions: list[Region] = []
        for room in sorted(self.rooms, key=lambda room: -room.number):
            if room.number >= LEAST_NUMBER:
                region = Region((room,), room.cells, room.number)
                for other in self.rooms:
                    if other.cells & self.beside(region.cells) & ~region.cells:
                        rooms = (*region.rooms, other)
                        joined = Region(rooms, region.cells | other.cells, region.number + other.number)
                        region = min(region, joined, key=lambda one: self.count(Board(), one).spare)
                if all(region.cells != known.cells for known in regions):
                    regions.append(region)
        return regions

    def count(self, board: Board, region: Region) -> LoopCount:
        area = region.cells & ~board.settled
        wanted = region.number - (region.cells & board.shaded).bit_count()
        on_edges = sum(self.packed(area & side, shift).bit_count() for side, shift in self.sides)
        return LoopCount(wanted, self.loops(board.shaded) - self.loops(board.shaded | area), on_edges)

    def loops(self, shaded: int) -> int:
        return self.white_blocks(shaded).bit_count() + len(self.islands(shaded))

    def white_blocks(self, shaded: int) -> int:
        """The top left cell of every 2x2 block with none of `shaded`."""
        shaded |= shaded >> 1
        return self.blocks & ~(shaded | shaded >> self.stride)

    def block(self, corner: int) -> int:
        """The 2x2 blocks with these top left cells."""
        corner |= corner << 1
        return corner | corner << self.stride

    def ring(self, cells: int) -> int:
        """`cells`, and the eight around each."""
        cells = (cells | cells << 1 | cells >> 1) & self.all
        return (cells | cells << self.stride | cells >> self.stride) & self.all

    def islands(self, shaded: int) -> list[int]:
        """The groups of `shaded`, joined at sides or corners, that do not reach the edge."""
        islands, rest = [], shaded & ~spread(self.ring, shaded & self.rim, shaded)
        while rest:
            islands.append(spread(self.ring, first(rest), rest))
            rest ^= islands[-1]
        return islands

    @staticmethod
    def packed(cells: int, shift: int) -> int:
        """Every other cell of each stretch of a line, from its first: as many as can be shaded."""
        packed = 0
        while cells:
            starts = cells & ~(cells << shift)
            packed |= starts
            cells &= ~(starts | starts << shift)
        return packed
