"""Puts the walls, cells and turn of one fitted grid together into a reading."""

from dataclasses import replace

import numpy as np

from scanner.model.notes import Note, NoteKind
from scanner.model.reading import Reading
from scanner.read.cells import cell_logits, decode, look_again
from scanner.read.fit import Fit
from scanner.read.flatten import PATCH, cell_patches
from scanner.read.likeness import covered, with_covered, with_lookalikes, with_one_hand, without_specks
from scanner.read.lines import wall_probabilities
from scanner.read.ruling import may_lack_a_column
from scanner.read.upright import find_turn

CLEAR_TURN = 3.0  # nats
SAME_UPSIDE_DOWN = {None, 0, 1, 8}
UNSEEN_WALL = (0.3, 0.7)  # the probabilities allowed to an edge that is covered
SMALL_CELL = 28  # pixels
FAINT_PRINT = 0.35  # share of the paper's brightness
SQUEEZED, UNEVEN = 0.6, 0.7  # the shortest edge over the longest


def _patches(ink: np.ndarray) -> np.ndarray:
    return cell_patches(ink).reshape(-1, PATCH, PATCH)


def _advice(fit: Fit) -> tuple[Note, ...]:
    lengths = fit.lattice.edge_lengths
    remedies = {
        NoteKind.COME_CLOSER: lengths.min() < SMALL_CELL,
        NoteKind.MORE_LIGHT: fit.contrast < FAINT_PRINT,
        NoteKind.FACE_SQUARELY: lengths.min() < SQUEEZED * lengths.max(),
    }
    return tuple(Note(remedy) for remedy, needed in remedies.items() if needed)


def read_grid(page_number: int, fit: Fit) -> tuple[Reading, np.ndarray]:
    """The upright reading of a fitted grid, and its upright flat picture."""
    right, below = wall_probabilities(fit.ink, fit.lines)
    patches = _patches(fit.ink)
    logits = cell_logits(patches)
    cells = decode(logits)
    reading = Reading(
        page_number, fit.lattice, right, below, cells.kinds, cells.numbers, cells.marks, fit.extent.cut_off
    )
    turn, lead = find_turn(patches, cells, np.array(reading.likeliest_rooms()))
    ink, lattice = np.rot90(fit.ink, turn), fit.lattice.turned(turn)
    if turn:
        right, below = (np.rot90(walls, turn) for walls in ((below, right) if turn % 2 else (right, below)))
        patches = _patches(ink)
        logits = cell_logits(patches)
    cells = with_lookalikes(patches, without_specks(patches, look_again(patches, logits)))
    cells = with_covered(with_one_hand(patches, cells), (lattice.rows, lattice.cols))
    under = covered(cells, (lattice.rows, lattice.cols))
    right = np.where(under[:, 1:] & under[:, :-1], right.clip(*UNSEEN_WALL), right)
    below = np.where(under[1:] & under[:-1], below.clip(*UNSEEN_WALL), below)
    kinds, numbers, marks = (
        p.reshape(lattice.rows, lattice.cols, -1) for p in (cells.kinds, cells.numbers, cells.marks)
    )
    reading = Reading(
        page_number, lattice, right, below, kinds, numbers, marks, fit.extent.cut_off, advice=_advice(fit)
    )
    flaws = []
    if not fit.trusted:
        flaws.append(Note(NoteKind.HARD_TO_FOLLOW))
    if fit.lattice.edge_lengths.min() < UNEVEN * fit.lattice.edge_lengths.max() and any(
        map(may_lack_a_column, (ink, ink.T))
    ):
        flaws.append(Note(NoteKind.LOST_ROW))
    if lead < CLEAR_TURN and not SAME_UPSIDE_DOWN.issuperset(
        n for row in reading.likeliest_numbers() for n in row
    ):
        flaws.append(Note(NoteKind.UNCLEAR_TURN))
    return replace(reading, open_ended=fit.extent.open_ended, vague=fit.faults > 1, flaws=tuple(flaws)), ink
