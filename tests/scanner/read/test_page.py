"""Which of the lattices that were fitted over one place is kept."""

import numpy as np
import pytest

from scanner.model.lattice import regular
from scanner.read.extent import Extent
from scanner.read.fit import Fit
from scanner.read.page import _distinct


def fitted(cols, cut_off=0.0, misfit=0.0):
    extent = Extent([], (np.arange(11), np.arange(cols + 1)), cut_off, misfit, 0.0, 0.0)
    return Fit(regular(10, cols, 40, 40), np.full((4, 520, 520), 0.8, np.float32), 0.8, None, extent)


@pytest.mark.parametrize(("cols", "kept"), [(9, 10), (11, 11)], ids=["ran astray", "truly cut off"])
def test_a_lattice_that_leaves_the_picture_beats_a_doubted_whole_one_only_if_it_is_no_smaller(cols, kept):
    fits = [fitted(cols, cut_off=1.0), fitted(10, misfit=0.3)]
    assert [each.lattice.cols for each in _distinct(fits)] == [kept]
