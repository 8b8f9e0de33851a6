import numpy as np
import pytest

from samples import puzzles
from samples.page import print_page
from samples.sheet import of_puzzle
from samples.style import Style
from scanner.files.opening import open_document
from scanner.locate import Search, survey
from scanner.model.lattice import Lattice
from scanner.read.snap import snapped


@pytest.mark.parametrize("make", [puzzles.heyawake, puzzles.hitori], ids=["heyawake", "hitori"])
@pytest.mark.parametrize("astray", [(0.5, 0), (-0.35, 0.35)])
def test_a_corner_that_went_astray_is_brought_back(make, astray):
    scene = print_page([of_puzzle(make(8, 8, 5))], Style(), 44, np.random.default_rng(0), False)
    true, at = Lattice(scene.grids[0].crossings), np.mgrid[:9, :9]
    bent = Lattice(true.at(*(at + np.reshape(astray, (2, 1, 1)) * np.exp(-(at**2).sum(axis=0) / 6))))
    with open_document(scene.pixels) as document:
        page = document.page(1)
        search = Search(survey(page), page.width, page.height)
        assert search.confirms(true) and not search.confirms(bent)
        assert np.abs(snapped(page, bent).crossings - true.crossings).max() < 0.12 * true.cell_size
