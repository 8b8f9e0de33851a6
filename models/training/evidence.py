"""What the networks say of a simulated picture, beside the truth, for each question that weighs their answers."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from models.training.examples import UNKNOWN, cell_labels
from samples.page import Printed
from samples.pictures import random_picture
from scanner.fitted import Evidence
from scanner.model.lattice import Lattice
from scanner.model.page import ArrayPage
from scanner.model.reading import Kind, Mark
from scanner.read.cells import NOTE, look, looked_again
from scanner.read.contents import FILLINGS, SYMBOLS, cell_evidence, cell_odds
from scanner.read.fit import Fit
from scanner.read.handwriting import handwriting_evidence
from scanner.read.lines import wall_evidence
from scanner.read.page import find_grids
from scanner.read.upright import POSE_SHARES, find_pose, upright


class Cases(NamedTuple):
    """Some answers to one question. The evidence is by (case, answer), and the truth is the right answer of each."""

    question: str
    evidence: dict[str, np.ndarray]
    truth: np.ndarray


def printed_at(lattice: Lattice, grids: Sequence[Printed]) -> tuple[Printed, int] | None:
    """The grid that a lattice fits, and its pose there."""
    for grid, pose in product(grids, range(len(POSE_SHARES))):
        found, true = upright(lattice.crossings, pose), grid.crossings
        if found.shape == true.shape and np.abs(found - true).max() < lattice.cell_size / 3:
            return grid, pose
    return None


def yes_or_no(question: str, evidence: Evidence, truth: np.ndarray, known: np.ndarray | bool = True) -> Cases:
    """From log odds for yes."""
    known = np.broadcast_to(known, truth.shape)
    yes = {name: np.broadcast_to(each, truth.shape)[known] for name, each in evidence.items()}
    return Cases(
        question, {name: np.outer(each, (0, 1)) for name, each in yes.items()}, truth[known].astype(int)
    )


def _pose(fit: Fit, pose: int) -> Cases:
    """How often each pose is simulated is evidence too, so that the other weights are free of it."""
    found = find_pose(fit.flat, np.zeros((fit.lattice.rows, fit.lattice.cols), int))
    poses = np.arange(len(POSE_SHARES))
    evidence = {**found.evidence, "simulated upright": poses == 0, "simulated unmirrored": poses < 4}
    return Cases(
        "pose", {name: np.asarray(each, float)[None] for name, each in evidence.items()}, np.array([pose])
    )


def _walls(fit: Fit, grid: Printed, pose: int) -> Iterator[Cases]:
    rooms, both = grid.sheet.rooms, wall_evidence(fit.lines, fit.flat)
    for down, evidence in enumerate(both[::-1] if pose % 2 else both):
        walls = np.diff(rooms, axis=1 - down) != 0
        shown = np.array(
            [(r, c, r + down, c + 1 - down) not in grid.hidden_edges for r, c in np.ndindex(walls.shape)]
        )
        turned = {name: upright(np.asarray(each), pose) for name, each in evidence.items()}
        yield yes_or_no("wall", turned, walls, shown.reshape(walls.shape))


def _cells(flat: np.ndarray, grid: Printed) -> Iterator[Cases]:
    evidence = cell_evidence(flat, seen := looked_again(flat, look(flat)))
    labels = np.array([cell_labels(grid, *cell) for cell in grid.sheet.cells]).T.reshape(
        -1, *grid.sheet.shape
    )
    grouped = [
        np.select([np.isin(labels[0], group) for group in groups], [*range(len(groups))], UNKNOWN)
        for groups in (FILLINGS, SYMBOLS)
    ]
    for cell, step in grid.sheet.on_lines.items():  # It does no harm to give such a number to the next cell.
        grouped[0][cell[0] : cell[0] + step[0] + 1, cell[1] : cell[1] + step[1] + 1] = UNKNOWN
    for (question, logits), truth in zip(evidence.items(), (*grouped, *labels[1:]), strict=True):
        known = {name: np.asarray(each, np.float32)[truth >= 0] for name, each in logits.items()}
        yield Cases(question, known, truth[truth >= 0])
    kinds, numbers, _, marks = cell_odds(seen, evidence)
    compared, signs = handwriting_evidence(
        flat, kinds[..., Kind.NUMBER], kinds[..., NOTE], marks[..., Mark.NONE] > 0.5, numbers.argmax(axis=2)
    )
    if signs := {name: each for name, each in signs.items() if name != "hue"}:
        truth = labels[0][compared]
        yield yes_or_no("handwriting", signs, truth == NOTE, np.isin(truth, (NOTE, Kind.NUMBER)))


def network_cases(seed: int, event: str = "") -> list[Cases]:
    """Those of one picture, through the lattices that the scanner finds there."""
    picture, found = random_picture(seed, event), []
    for fit in find_grids(ArrayPage(cv2.cvtColor(picture.colour, cv2.COLOR_BGR2RGB))):
        if placed := printed_at(fit.lattice, picture.grids):
            grid, pose = placed
            found += [_pose(fit, pose), *_cells(upright(fit.flat, pose, (1, 2)), grid)]
            found += _walls(fit, grid, pose) if grid.sheet.rooms.any() else []
    return found
