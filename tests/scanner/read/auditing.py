"""For testing the audit on its own: a true picture, and a reading with one thing wrong. No network runs."""

from dataclasses import replace

import numpy as np
import pytest

from samples import puzzles, scenes
from samples.sheet import of_puzzle
from samples.style import Style
from scanner.model.lattice import Lattice
from scanner.read.audit import audited
from scanner.read.flatten import flatten
from tests.scanner.conftest import reading_of

HEYAWAKE, HITORI = puzzles.heyawake(8, 8, 3), puzzles.hitori(8, 8, 3)


CAPTURES = pytest.mark.parametrize("capture", ["screen", "scan", "photo"])


def read_as(puzzle, sheet, capture, style=None, marks=None, lines=np.s_[:]):
    """The audited reading of an eye that sees `puzzle` in a picture of `sheet`, through these upright lines."""
    scene = scenes.picture([sheet], style or Style(), capture, 50, np.random.default_rng(5), upright=True)
    lattice = Lattice(scene.grids[0].crossings[:, lines])
    reading = replace(reading_of(puzzle, marks), lattice=lattice)
    return audited(reading, flatten(scene.pixels, lattice)[0], np.zeros((puzzle.rows, puzzle.cols), bool))


def places(misfits):
    return [tuple(place) for place in np.argwhere(misfits > 1).tolist()]


def with_clues(puzzle, changes):
    clues = [[changes.get((r, c), clue) for c, clue in enumerate(row)] for r, row in enumerate(puzzle.clues)]
    return replace(puzzle, clues=clues)


def hitori_page(marks=(), style=None):
    sheet = replace(of_puzzle(HITORI), marks=dict.fromkeys(marks, "solid"))
    scene = scenes.print_page(
        [sheet], style or Style(solid="grey"), 40, np.random.default_rng(0), furnished=False
    )
    return scene.pixels, Lattice(scene.grids[0].crossings)


def blank_page():
    blank = replace(of_puzzle(HEYAWAKE), texts={})
    scene = scenes.print_page([blank], Style(), 40, np.random.default_rng(0), furnished=False)
    return scene.pixels, Lattice(scene.grids[0].crossings)
