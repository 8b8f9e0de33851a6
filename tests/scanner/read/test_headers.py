import numpy as np
import pytest

from samples import puzzles
from samples.page import print_page
from samples.sheet import of_puzzle
from samples.style import Style
from scanner.files.opening import open_document
from scanner.model.lattice import Lattice
from scanner.read.fit import fit, overruled
from scanner.read.grid import read_grid
from scanner.read.headers import with_lost_rows


def grown(style, part, neighbour=False):
    """The shape to which a lattice on this part of a Hitori's crossings grows."""
    scene = print_page([of_puzzle(puzzles.hitori(7, 7, 5))], style, 44, np.random.default_rng(0), False)
    whole = Lattice(scene.grids[0].crossings)
    with open_document(scene.pixels) as document:
        page = document.page(1)
        found = overruled(page, fit(page, whole)[0], Lattice(whole.crossings[part]))
    larger = with_lost_rows(*read_grid(1, found), [Lattice(whole.crossings[:2])] * neighbour)
    return larger and (larger.rows, larger.cols)


@pytest.mark.parametrize("part", [np.s_[1:], np.s_[:, :-1], np.s_[1:, 1:]], ids=["top", "right", "two"])
def test_a_row_of_the_puzzle_that_was_left_out_is_put_back(part):
    assert grown(Style(frame=0), part) == (7, 7)


@pytest.mark.parametrize("labels", ["", "plain", "around", "ruled"])
def test_labels_are_no_row_of_the_puzzle(labels):
    assert grown(Style(labels=labels), np.s_[:]) is None


def test_nor_is_a_row_of_another_grid():
    assert grown(Style(frame=0), np.s_[1:], neighbour=True) is None
