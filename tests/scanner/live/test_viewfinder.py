"""The viewfinder on simulated films. benchmarks.films has many more."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.films import OPTIONS, ending, look, watch
from samples import puzzles
from samples.films import STILL, Handling, film_of
from samples.sheet import Sheet
from scanner.live.viewfinder import Advice, Viewfinder
from scanner.model.lattice import Lattice
from scanner.model.page import ArrayPage
from solver import solve

SIZE = (720, 960)
ONE, OTHER = puzzles.heyawake(8, 8, 1), puzzles.heyawake(8, 8, 2)


def film(shown, handling=STILL, **changes):
    return film_of(shown, replace(handling, **changes), size=SIZE)


def still(shown, **changes):
    return film(shown, **changes).frame(0)


def settled(scene, viewfinder=None, start=0.0, live=False):
    """What is shown once the scene has been seen twice."""
    viewfinder = viewfinder or Viewfinder(OPTIONS)
    look(viewfinder, scene, start, live)
    return look(viewfinder, scene, start + 0.2, live)


def middle_of(scene, index):
    return scene.grids[index].crossings.mean(axis=(0, 1)) / SIZE


@pytest.mark.parametrize(
    ("shown", "changes", "advice", "take"),
    [
        ([], {}, Advice.AIM, False),
        ([ONE], {"light": 0.12}, Advice.MORE_LIGHT, False),
        ([ONE], {"offset": (0.26, 0)}, Advice.WHOLE_GRID, False),
        ([ONE], {"span": 0.26}, Advice.CLOSER, False),
        ([ONE], {"glare": 0.07}, Advice.GLARE, True),
        ([ONE], {}, Advice.HOLD_STILL, True),
    ],
)
def test_it_gives_one_piece_of_advice_and_takes_only_a_good_frame(shown, changes, advice, take):
    sight = settled(still(shown, **changes))
    assert (sight.advice, sight.take) == (advice, take)


def test_it_takes_no_frame_that_is_moving_or_out_of_focus():
    viewfinder = Viewfinder(OPTIONS)
    look(viewfinder, still([ONE], offset=(-0.05, 0)), 0)
    assert not look(viewfinder, still([ONE], offset=(0.05, 0)), 0.2).take
    hunting = film([ONE], defocus=0.1)
    sights = [settled(hunting.frame(seconds)) for seconds in np.arange(0, 4, 0.5)]
    assert {sight.take for sight in sights if sight.chosen is not None} == {False, True}


def test_a_camera_that_can_do_no_better_has_its_frame_taken_in_the_end():
    scene, viewfinder = still([ONE], span=0.26), Viewfinder(OPTIONS)
    assert [look(viewfinder, scene, seconds).take for seconds in (0, 2, 4)] == [False, False, True]


def test_one_frame_is_too_little_for_a_puzzle_with_several_solutions_unless_the_user_takes_it():
    scene, viewfinder = still([replace(ONE, clues=(ONE.clues[0], *[(None,) * 8] * 7))]), Viewfinder(OPTIONS)
    assert settled(scene, viewfinder).take
    assert viewfinder.take(ArrayPage(scene.pixels)) is None
    assert settled(scene, viewfinder, 1, live=True).shading is None

    settled(scene, viewfinder := Viewfinder(OPTIONS))
    assert viewfinder.take(ArrayPage(scene.pixels), shutter=True)


def test_a_hand_held_film_with_glare_in_every_frame_ends_exact():
    reading, _ = watch(film([ONE], Handling(), glare=0.07).frame)
    assert ending(reading, [ONE]) == "exact"


def test_glare_that_never_moves_ends_uncertain():
    scene = still([ONE], glare=0.07)
    assert ending(watch(lambda _: scene)[0], [ONE]) == "uncertain"


@pytest.mark.parametrize("make", [puzzles.heyawake, puzzles.hitori])
def test_a_film_that_changes_to_another_puzzle_in_the_same_place_gives_no_mixture(make):
    first, second = still([make(8, 8, 1)], glare=0.07), film([make(8, 8, 2)], glare=0.07)
    reading, _ = watch(lambda seconds: first if seconds < 2.5 else second.frame(seconds))
    assert ending(reading, [make(8, 8, 2)]) == "exact"


def test_a_sudoku_is_not_captured():
    rooms = np.add.outer(np.arange(9) // 3 * 3, np.arange(9) // 3)
    texts = {(r, c): str((3 * r + r // 3 + c) % 9 + 1) for r, c in np.ndindex(9, 9) if (r * r + c) % 5 < 2}
    scene, viewfinder = still([Sheet(rooms, texts)]), Viewfinder(OPTIONS)
    assert settled(scene, viewfinder).take
    assert viewfinder.take(ArrayPage(scene.pixels)) is None
    assert settled(scene, viewfinder, 1).advice == Advice.NO_PUZZLE


def test_of_two_grids_the_middle_one_is_meant_and_a_tap_chooses_the_other():
    scene, viewfinder = still([ONE, OTHER], span=0.8, offset=(0.05, 0)), Viewfinder(OPTIONS)
    sight = settled(scene, viewfinder)
    assert sight.chosen.mean(axis=0) == pytest.approx(middle_of(scene, 0), abs=0.02)
    assert (len(sight.others), sight.take) == (1, False)
    viewfinder.choose(tuple(middle_of(scene, 1)))
    assert settled(scene, viewfinder, 1).take
    assert ending(viewfinder.take(ArrayPage(scene.pixels)), [OTHER]) == "exact"


def test_a_tapped_grid_gives_way_to_its_neighbour_only_once_it_has_been_gone_for_a_while():
    scene, viewfinder = still([ONE, OTHER], span=0.8, offset=(0.05, 0)), Viewfinder(OPTIONS)
    viewfinder.choose(tuple(middle_of(scene, 1)))
    settled(scene, viewfinder)
    (left, top), (right, bottom) = (
        edge(scene.grids[1].crossings, axis=(0, 1)).astype(int) for edge in (np.min, np.max)
    )
    covered = replace(scene, pixels=scene.pixels.copy())
    covered.pixels[top - 5 : bottom + 5, left - 5 : right + 5] = np.median(scene.pixels)
    assert look(viewfinder, covered, 0.4).chosen is None
    assert settled(covered, viewfinder, 2).chosen.mean(axis=0) == pytest.approx(middle_of(scene, 0), abs=0.02)


def test_a_live_answer_follows_the_page_as_it_turns_and_leaves_another_puzzle_bare():
    scene, viewfinder = still([ONE]), Viewfinder(OPTIONS)
    assert settled(scene, viewfinder, live=True).shading is None
    assert viewfinder.take(ArrayPage(scene.pixels))
    assert settled(scene, viewfinder, 1).shading is None

    moved = still([ONE], span=0.6, offset=(0.1, -0.1))
    turned = replace(moved, pixels=np.ascontiguousarray(moved.pixels[::-1, ::-1]))
    lattice = Lattice(np.subtract(SIZE, 1) - moved.grids[0].crossings)
    cells = np.argwhere(np.array([[*row] for row in solve(ONE).solution]) == "#")
    shading = settled(turned, viewfinder, 2, live=True).shading
    assert shading.mean(axis=1) == pytest.approx(lattice.at(*(cells.T + 0.5)) / SIZE, abs=0.01)

    assert settled(still([OTHER]), viewfinder, 3, live=True).shading is None
