import numpy as np
import pytest

from samples import fonts
from samples.paint import stamp
from scanner.model.reading import Kind, Mark
from scanner.read.cells import Cells
from scanner.read.likeness import with_covered, with_lookalikes, with_one_hand, without_specks


def grid_of(texts):
    """Patches of ink, and a reading of them without a doubt."""
    patches = np.ones((len(texts), 48, 48), np.float32)
    for patch, text in zip(patches, texts, strict=True):
        stamp(patch, fonts.lettering(text, fonts.BUILT_IN, 20), 17, 14, 0)
    kinds, marks = np.eye(4)[[Kind.NUMBER] * len(texts)], np.eye(4)[[0] * len(texts)]
    return 1 - patches, Cells(kinds, np.eye(100)[list(map(int, texts))], marks, marks)


@pytest.mark.parametrize(("paleness", "blank"), [(0.5, True), (1.0, False)])
def test_a_doubted_cell_is_blank_if_nothing_in_it_is_as_dark_as_print(paleness, blank):
    patches, cells = grid_of("23568")
    patches[0] *= paleness
    cells.kinds[0] = 0.4, 0.6, 0, 0
    assert (without_specks(patches, cells).kinds[0, Kind.BLANK] > 0.99) == blank


def test_a_doubted_number_follows_its_lookalike():
    patches, cells = grid_of("556")
    cells.numbers[0, [5, 6]] = 0.3, 0.7
    assert with_lookalikes(patches, cells).numbers[0, 5] > 0.9


def test_a_glyph_cannot_vouch_for_itself():
    patches, cells = grid_of("555")
    cells.numbers[:, [5, 6]] = 0.05, 0.95
    assert with_lookalikes(patches, cells).numbers == pytest.approx(cells.numbers)


def test_a_blank_between_covered_cells_is_covered():
    _, cells = grid_of("1111111")
    cells.kinds[:] = np.eye(4)[[0, 3, 0, 0, 3, 0, 0]]
    assert with_covered(cells, (1, 7)).kinds.argmax(axis=1).tolist() == [0, 3, 3, 3, 3, 0, 0]


def test_pale_shading_and_a_lone_dot_are_doubted():
    patches, cells = grid_of("11111")
    patches[:] = np.array([0.6, 0.6, 0.6, 0.2, 0])[:, None, None]
    cells.marks[:] = np.eye(4)[[Mark.SHADED] * 4 + [Mark.KEPT]]
    assert (with_one_hand(patches, cells).marks.max(axis=1) > 0.9).tolist() == [
        True,
        True,
        True,
        False,
        False,
    ]
