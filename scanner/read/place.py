"""Reads a grid where the user says that it lies."""

import numpy as np

from scanner.errors import UsageError
from scanner.model.lattice import Lattice, spanned
from scanner.model.page import Page
from scanner.model.placement import Placement
from scanner.model.reading import Reading
from scanner.read.extent import find_extent
from scanner.read.fit import Fit
from scanner.read.flatten import PITCH, flatten, pixels_for
from scanner.read.grid import read_grid
from scanner.read.lines import read_lines
from scanner.read.snap import snapped
from scanner.read.upright import as_photographed


def place(page: Page, placement: Placement, found: Lattice | None) -> tuple[Reading, np.ndarray]:
    """The reading and its flat picture. Without corners, the placement turns or resizes the `found` lattice."""
    if placement.corners and placement.size:
        lattice = spanned(np.array(placement.corners), *placement.size)
    elif found and not placement.corners:
        if placement.turn is not None:
            found = found.turned(as_photographed(found) - placement.turn // 90)
        lattice = spanned(found.corners, *placement.size) if placement.size else found
    else:
        raise UsageError("Give both --corners and --size.")
    lattice = snapped(page, lattice)
    flat, contrast = flatten(*pixels_for(page, lattice, PITCH))
    lines = read_lines(flat)
    fit = Fit(lattice, flat, contrast, lines, find_extent(lattice, lines, (page.width, page.height)))
    return read_grid(page.number, fit, is_upright=True)
