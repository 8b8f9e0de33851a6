import numpy as np
import pytest

from samples import puzzles
from samples.pictures import picture_of
from scanner.locate import Search, survey
from scanner.model.page import ArrayPage


def lattices_in(pixels):
    search, found = Search(survey(ArrayPage(pixels)), pixels.shape[1], pixels.shape[0]), []
    for lattice in search:
        search.claim(lattice)
        found.append(lattice)
    return found


@pytest.mark.parametrize(("capture", "cell"), [("hard", 50), ("photo", 130), ("screen", 16), ("one-bit", 40)])
def test_every_crossing_is_found_near_enough_for_the_line_network_to_correct(capture, cell):
    picture = picture_of([puzzles.heyawake(7, 9, 1)], capture, 4, cell)
    true = np.array(picture.truths[0]["lattice"])
    (found,) = lattices_in(picture.pixels)
    turns = [found.turned(turn).crossings for turn in range(4)]
    assert min(np.abs(each - true).max() for each in turns if each.shape == true.shape) < cell / 5


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (600, 800)])
def test_noise_of_any_shape_has_no_lattice(shape):
    assert lattices_in(np.random.default_rng(0).integers(0, 256, shape, np.uint8)) == []


@pytest.mark.parametrize("shape", [(15_000, 800), (800, 15_000)])
def test_a_grid_on_a_long_strip_is_found(shape):
    shot = picture_of([puzzles.hitori(8, 8, 1)], "screen", 4, 30).pixels[:800, :800]
    strip = np.full((*shape, *shot.shape[2:]), 255, np.uint8)
    strip[-shot.shape[0] :, -shot.shape[1] :] = shot
    assert [(each.rows, each.cols) for each in lattices_in(strip)] == [(8, 8)]


@pytest.mark.parametrize("shape", [(3000, 4000), (4000, 2250), (2556, 1179), (1000, 3000)])
def test_a_picture_of_usual_shape_costs_no_more_for_that(shape):
    assert ArrayPage(np.zeros(shape, np.uint8)).first_look == 1024


def test_the_finest_search_is_spared_only_where_no_small_grid_may_be_lost():
    large, small = (
        picture_of([puzzles.heyawake(8, 8, n)], "screen", 4, cell).pixels for n, cell in ((1, 70), (2, 14))
    )
    page = np.full((1500, 2000), 255, np.uint8)
    page[: large.shape[0], : large.shape[1]] = large
    assert max(heat.size[0] for heat in survey(ArrayPage(page))) == 500
    page[-small.shape[0] :, -small.shape[1] :] = small
    assert [(each.rows, each.cols) for each in lattices_in(page)] == [(8, 8), (8, 8)]
