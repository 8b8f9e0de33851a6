import numpy as np
import pytest

from scanner.model.lattice import Lattice
from scanner.read.extent import CROPPED, LOPSIDED, find_extent
from scanner.read.lines import Lines

SURE = 12.0


def lines_of(rows, cols):
    """What the network says of a lattice that fits its grid."""
    borders = np.full((rows + 1, cols), -SURE), np.full((cols + 1, rows), -SURE)
    doubles = tuple(each.copy() for each in borders)
    for each in borders:
        each[[0, -1]] = SURE
    inside = np.pad(np.full((rows, cols), SURE), 1, constant_values=-SURE)
    return Lines(
        (borders[0][1:-1], borders[1][1:-1]), borders, doubles, inside, np.zeros((2, rows + 1, cols + 1))
    )


@pytest.fixture
def extent(examples):
    return lambda lines, width=500: find_extent(examples.lattice(4, 8), lines, (width, 500))


def test_a_lattice_that_fits_is_left_alone(extent):
    found = extent(lines_of(4, 8))
    assert found.blocks == [(range(4), range(8))]
    assert [each.tolist() for each in found.lines] == [[*range(5)], [*range(9)]]
    assert max(found.cut_off, found.misfit, found.no_grid) < 0.001


def test_a_border_parts_two_grids_and_a_row_outside_is_dropped(extent):
    lines = lines_of(4, 8)
    lines.borders[1][5], lines.inside[1] = SURE, -SURE
    assert extent(lines).blocks == [(range(1, 4), range(5)), (range(1, 4), range(5, 8))]


def test_a_column_two_cells_wide_gets_its_missing_line(extent):
    lines = lines_of(4, 8)
    lines.doubles[0][:, 7] = SURE
    assert extent(lines).lines[1].tolist() == [*range(8), 7.5, 8]


def test_a_side_on_the_edge_may_hide_a_cut_the_more_so_with_room_opposite(extent, examples):
    right = int(examples.lattice(4, 8).crossings[..., 0].max())
    assert [extent(lines_of(4, 8), right + room).unseen_cut for room in (2, 40)] == [LOPSIDED, 0]
    cropped = Lattice(examples.lattice(4, 8).crossings - examples.lattice(4, 8).corners[0])
    assert find_extent(cropped, lines_of(4, 8), tuple(cropped.corners[2] + 1)).unseen_cut == CROPPED


@pytest.mark.parametrize(("width", "cut_off"), [(500, False), (283, True)])
def test_an_open_side_grows_or_at_the_pictures_edge_is_cut_off(extent, width, cut_off):
    lines = lines_of(4, 8)
    lines.borders[1][-1] = -SURE
    found = extent(lines, width)
    assert (found.cut_off > 0.99, found.misfit > 0.99, found.lines[1][-1]) == (
        cut_off,
        not cut_off,
        9 - cut_off,
    )


@pytest.mark.parametrize(
    ("last_widths", "columns"), [((40, 40, 40), 8), ((37, 31, 40), 9)], ids=["flat", "spine"]
)
def test_a_hint_of_a_missing_line_is_believed_only_where_the_columns_are_uneven(last_widths, columns):
    lines = lines_of(4, 8)
    lines.doubles[0][:, 7] = 2.0
    places = np.meshgrid(np.cumsum([60, 40, 40, 40, 40, 40, *last_widths]), 60 + 40.0 * np.arange(5))
    assert len(find_extent(Lattice(np.stack(places, axis=2)), lines, (500, 500)).lines[1]) == columns + 1
