"""Shapes in the pixels of a page, made from figures in the rows and columns of a lattice."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from scanner.draw.palette import Colour
from scanner.model.finding import Doubt
from scanner.model.lattice import Lattice
from solver.model import Cell, Edge

INSET = 0.06  # cells between a filled cell and the middle of its lines
STROKE = 0.08  # cells
THINNEST = 1.8  # pixels that a stroke needs to be seen
CIRCLE = np.exp(2j * np.pi * np.arange(48) / 48)


class Patch(NamedTuple):
    """A filled area. Each outline is (n, 2) of (x, y); a second one, inside the first, is a hole."""

    outlines: tuple[np.ndarray, ...]
    colour: Colour


class Lettering(NamedTuple):
    """ASCII text, centred on `centre` (x, y) and running along the unit vector `along`.

    `size` is the font's in pixels, and is reduced where the text would be longer than `room` pixels.
    """

    text: str
    centre: np.ndarray
    along: np.ndarray
    size: float
    room: float
    colour: Colour


Shape = Patch | Lettering


class Pen:
    """Makes shapes that follow one lattice's perspective and curl. Lengths are in cells."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self._stroke = max(STROKE, THINNEST / lattice.cell_size)

    def fill(self, cell: Cell, colour: Colour) -> Patch:
        """The cell, short of its lines."""
        return Patch((self._square(cell, INSET),), colour)

    def box(self, cell: Cell, colour: Colour) -> Patch:
        """The outline of `fill`."""
        return Patch((self._square(cell, INSET), self._square(cell, INSET + self._stroke)), colour)

    def dot(self, cell: Cell, colour: Colour) -> Patch:
        """A small disc in the lower right of the cell, clear of a number in its middle or top left."""
        return Patch((self._ellipse(cell[0] + 0.78, cell[1] + 0.78, 0.1, 0.1),), colour)

    def ring(self, cell: Cell, colour: Colour) -> Patch:
        """A circle round the cell."""
        return self._ring(cell[0] + 0.5, cell[1] + 0.5, 0.49, 0.49, colour)

    def edge_ring(self, edge: Edge, colour: Colour) -> Patch:
        """An oval round the edge."""
        row, col, row2, col2 = edge
        radii = (0.56, 0.28) if row == row2 else (0.28, 0.56)
        return self._ring((row + row2 + 1) / 2, (col + col2 + 1) / 2, *radii, colour)

    def rings(self, doubts: Iterable[Doubt], colour: Colour) -> Iterator[Patch]:
        """A ring round the cell or edge of each."""
        for doubt in doubts:
            if doubt.edge:
                yield self.edge_ring(doubt.edge, colour)
            elif doubt.cell:
                yield self.ring(doubt.cell, colour)

    def frame(self, colour: Colour) -> Patch:
        """A line round the whole grid, just outside it."""
        return Patch((self._around(INSET + self._stroke), self._around(INSET)), colour)

    def corner_text(self, cell: Cell, text: str, colour: Colour) -> Lettering:
        """Small text in the lower right of the cell."""
        return self.text(cell[0] + 0.82, cell[1] + 0.75, text, 0.236, colour, 0.38)

    def text(
        self, row: float, col: float, text: str, size: float, colour: Colour, room: float = 0.8
    ) -> Lettering:
        """Text centred on a grid position, in a font of `size`, and no longer than `room`."""
        left, right = self.lattice.at(
            np.full(2, row), col + np.array([0.1, -0.1] if self.lattice.mirrored else [-0.1, 0.1])
        )
        cell = float(np.linalg.norm(right - left)) / 0.2
        return Lettering(
            text, (left + right) / 2, (right - left) / (0.2 * cell), size * cell, room * cell, colour
        )

    def badge(
        self, row: float, col: float, radius: float, text: str, ink: Colour, ground: Colour
    ) -> list[Shape]:
        """A few characters on a disc."""
        disc = Patch((self._ellipse(row, col, radius, radius),), ground)
        return [disc, self.text(row, col, text, 1.4 * radius, ink, room=1.7 * radius)]

    def line(self, row: int, col: int, row2: int, col2: int, half: float, colour: Colour) -> Patch:
        """A line of width 2 * `half`, from a crossing to one right of it or below it."""
        rows = np.array([row - half, row - half, row2 + half, row2 + half])
        return Patch(
            (self.lattice.at(rows, np.array([col - half, col2 + half, col2 + half, col - half])),), colour
        )

    def _square(self, cell: Cell, inset: float) -> np.ndarray:
        near, far = inset, 1 - inset
        return self.lattice.at(
            cell[0] + np.array([near, near, far, far]), cell[1] + np.array([near, far, far, near])
        )

    def _ellipse(self, row: float, col: float, down: float, across: float) -> np.ndarray:
        return self.lattice.at(row + down * CIRCLE.imag, col + across * CIRCLE.real)

    def _ring(self, row: float, col: float, down: float, across: float, colour: Colour) -> Patch:
        inner = self._ellipse(row, col, down - self._stroke, across - self._stroke)
        return Patch((self._ellipse(row, col, down, across), inner), colour)

    def _around(self, gap: float) -> np.ndarray:
        rows, cols = (
            np.array([-gap, *range(1, side), side + gap]) for side in (self.lattice.rows, self.lattice.cols)
        )
        return Lattice(self.lattice.at(*np.meshgrid(rows, cols, indexing="ij"))).outline
