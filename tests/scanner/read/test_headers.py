from dataclasses import replace

import numpy as np
import pytest

from samples import puzzles
from samples.page import print_page
from samples.sheet import of_puzzle
from samples.style import Style
from scanner.files.opening import open_document
from scanner.model.lattice import Lattice
from scanner.model.page import ArrayPage
from scanner.read.fit import enlarged, fit
from scanner.read.flatten import flatten
from scanner.read.grid import read_grid
from scanner.read.headers import lost_sides
from scanner.read.lines import read_lines
from scanner.read.page import run_stages


def goes_on(style, part, neighbour=False):
    """For a lattice on this part of a Hitori's crossings."""
    scene = print_page([of_puzzle(puzzles.hitori(7, 7, 5))], style, 44, np.random.default_rng(0), False)
    whole = Lattice(scene.grids[0].crossings)
    lattice = Lattice(whole.crossings[part])
    flat, _ = flatten(scene.pixels, lattice)
    with open_document(scene.pixels) as document:
        found = replace(fit(document.page(1), whole)[0], lattice=lattice, flat=flat, lines=read_lines(flat))
    return lost_sides(*read_grid(1, found), [Lattice(whole.crossings[:2])] * neighbour)


@pytest.mark.parametrize(("part", "sides"), [(np.s_[1:], [0]), (np.s_[:, :-1], [3]), (np.s_[1:, 1:], [0, 2])])
def test_a_row_of_the_puzzle_that_was_left_out_is_noticed(part, sides):
    assert np.flatnonzero(goes_on(Style(frame=0), part)).tolist() == sides


@pytest.mark.parametrize("labels", ["", "plain", "around", "ruled"])
def test_labels_are_no_row_of_the_puzzle(labels):
    assert not any(goes_on(Style(labels=labels), np.s_[:]))


def test_nor_is_a_row_of_another_grid():
    assert not any(goes_on(Style(frame=0), np.s_[1:], neighbour=True))


def test_a_square_grid_gets_back_the_row_and_column_that_were_left_out(monkeypatch):
    puzzle = puzzles.hitori(7, 7, 5)
    scene = print_page([of_puzzle(puzzle)], Style(frame=0), 44, np.random.default_rng(0), False)
    whole, page = Lattice(scene.grids[0].crossings), ArrayPage(scene.pixels)
    short = enlarged(page, fit(page, whole)[0], Lattice(whole.crossings[1:, 1:]))
    monkeypatch.setattr("scanner.read.page._fit_grids", lambda page, search: ([], [short]))
    [(reading, _)] = run_stages(page).read
    assert reading.likeliest_numbers() == [list(row) for row in puzzle.clues]
    assert reading.risks.misfit > 0.1
