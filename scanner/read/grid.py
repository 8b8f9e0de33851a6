"""Puts the walls, cells and pose of one fitted grid together into a reading."""

from dataclasses import replace

import numpy as np

from scanner.model.lattice import Lattice
from scanner.model.notes import Note, NoteKind
from scanner.model.reading import Reading, Risks, likeliest_rooms
from scanner.read.audit import audited
from scanner.read.cells import look, looked_again
from scanner.read.contents import read_cells
from scanner.read.fit import Fit
from scanner.read.lines import wall_probabilities
from scanner.read.upright import find_pose, upright

SMALL_CELL = 28  # pixels
FAINT_PRINT = 0.3  # share of the paper's brightness
PLAIN_POSE = 0.02  # the probability of another pose, under which one is plain
NO_ROOM_FOR_WALLS = 0.8  # share of cells with a number, in a grid whose walls are not worth a second look
SQUEEZED = 0.6  # the shortest edge over the longest


def _advice(fit: Fit) -> tuple[Note, ...]:
    lengths = fit.lattice.edge_lengths
    remedies = {
        NoteKind.COME_CLOSER: lengths.min() < SMALL_CELL,
        NoteKind.MORE_LIGHT: fit.contrast < FAINT_PRINT,
        NoteKind.FACE_SQUARELY: lengths.min() < SQUEEZED * lengths.max(),
    }
    return tuple(Note(remedy) for remedy, needed in remedies.items() if needed)


def read_grid(page_number: int, fit: Fit, is_upright: bool = False) -> tuple[Reading, np.ndarray]:
    """The upright reading of a fitted grid, and its upright flat picture. The user may say that it `is_upright`."""
    rooms = np.array(likeliest_rooms(*wall_probabilities(fit.lines)))
    pose, wrong_pose, first, _ = find_pose(fit.flat, rooms)
    walls = wall_probabilities(fit.lines, fit.flat if first.numbered.mean() < NO_ROOM_FOR_WALLS else None)
    if is_upright:  # That is obeyed, and doubted only where the numbers plainly show another pose.
        pose, wrong_pose, first = (
            0,
            float(pose and 0 < wrong_pose < PLAIN_POSE),
            look(fit.flat) if pose else first,
        )
    flat = upright(fit.flat, pose, (1, 2))
    cells = read_cells(flat, looked_again(flat, first))
    right, below = (upright(each, pose) for each in (walls[::-1] if pose % 2 else walls))
    lattice = Lattice(upright(fit.lattice.crossings, pose))
    extent = fit.extent
    risks = Risks(
        extent.cut_off, extent.misfit, extent.no_grid, wrong_pose, extent.unseen_cut, extent.unseen_cuts
    )
    reading = Reading(
        page_number, lattice, right, below, cells.kinds, cells.numbers, cells.marks, risks, _advice(fit)
    )
    return audited(replace(reading, letters=cells.letters), flat, cells.written), flat
