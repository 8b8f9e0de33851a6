import numpy as np
import pytest

from samples import puzzles
from samples.page import print_page
from samples.pictures import picture_of
from samples.sheet import of_puzzle
from samples.style import Style
from scanner.model.lattice import Lattice
from scanner.model.page import ArrayPage
from scanner.read.extent import find_extent
from scanner.read.fit import OFF_COURSE, fit
from scanner.read.strays import straightened


def with_corner_astray(lattice, step):
    at = np.mgrid[: lattice.rows + 1, : lattice.cols + 1]
    return Lattice(lattice.at(*(at + np.reshape(step, (2, 1, 1)) * np.exp(-(at**2).sum(axis=0) / 4))))


@pytest.fixture(scope="module")
def printed():
    scene = print_page([of_puzzle(puzzles.heyawake(10, 10, 5))], Style(), 44, np.random.default_rng(0), False)
    return ArrayPage(scene.pixels), Lattice(scene.grids[0].crossings)


@pytest.mark.parametrize("capture", ["hard", "gutter", "crumpled"])
def test_a_bent_page_is_on_course(capture):
    lattice = Lattice(np.array(picture_of([puzzles.hitori(10, 10, 1)], capture, 2).truths[0]["lattice"]))
    assert straightened(lattice)[1] < OFF_COURSE


@pytest.mark.parametrize("step", [(0, 1.1), (1.2, -0.3), (-0.8, -0.8)])
def test_a_corner_that_strayed_by_a_cell_is_brought_back(printed, step):
    page, true = printed
    (found,) = fit(page, with_corner_astray(true, step))
    assert found.trusted
    assert np.abs(found.lattice.crossings - true.crossings).max() < 0.15 * true.cell_size


def test_one_that_stays_astray_is_doubted_whatever_the_line_network_says(printed):
    page, true = printed
    (found,) = fit(page, true)
    misfits = [
        find_extent(lattice, found.lines, (page.width, page.height)).misfit
        for lattice in (true, with_corner_astray(true, (0, 1.1)))
    ]
    assert misfits[0] < 0.01 and misfits[1] > 0.3
