"""The audit of the walls, the thin lines and the lattice."""

from dataclasses import replace

import numpy as np
import pytest

from samples import scenes
from samples.colours import of_hue
from samples.sheet import of_puzzle
from samples.style import Style
from scanner.interpret import interpret
from scanner.model.lattice import Lattice
from scanner.model.notes import NoteKind
from scanner.model.options import Options
from scanner.read.audit import audited
from scanner.read.flatten import flatten
from solver import Puzzle
from tests.scanner.conftest import reading_of
from tests.scanner.read.auditing import (
    CAPTURES,
    HEYAWAKE,
    HITORI,
    blank_page,
    hitori_page,
    places,
    read_as,
)


@CAPTURES
@pytest.mark.parametrize("is_wall", [False, True])
def test_an_edge_that_was_misread_is_unlike_its_kind(capture, is_wall):
    r, c = next(
        (r, c) for r, c in np.ndindex(8, 7) if r > 2 and ((r, c, r, c + 1) in HEYAWAKE.walls) == is_wall
    )
    misread = Puzzle.from_walls("heyawake", [[None] * 8] * 8, HEYAWAKE.walls ^ {(r, c, r, c + 1)})
    misfits = read_as(misread, replace(of_puzzle(HEYAWAKE), texts={}), capture).misfits
    assert np.argwhere(misfits.right > 0.8).tolist() == [[r, c]]
    assert misfits.below.max() < 0.7


@CAPTURES
@pytest.mark.parametrize(
    "lines", [[0, 1, 2, 3, 5, 6, 7, 8], [0, 1, 2, 3, 4, 5, 6, 7]], ids=["inside", "at the side"]
)
def test_a_lost_column_is_noticed(capture, lines):
    narrow = Puzzle("hitori", 8, 7, [[row[c] for c in lines[:-1]] for row in HITORI.clues])
    reading = read_as(narrow, of_puzzle(HITORI), capture, lines=lines)
    assert reading.misfits.cols.max() > 1
    assert interpret(reading, Options(genre="hitori")).status == "uncertain"


@pytest.mark.parametrize(
    "style",
    [
        Style(ground=(0.3, 0.65, 0.45), ink=(1, 1, 1), thin_ink=(0.45, 0.75, 0.55), wall=0.12),
        Style(badge="disc", digit_height=0.4),
    ],
    ids=["light walls among dark numbers", "light numbers on dark discs"],
)
def test_walls_are_compared_in_their_own_colour(style):
    right = read_as(HEYAWAKE, of_puzzle(HEYAWAKE), "screen", style).misfits
    assert max(right.right.max(), right.below.max()) < 0.7
    sheet = of_puzzle(HEYAWAKE)
    scene = scenes.picture([sheet], style, "screen", 50, np.random.default_rng(5), upright=True)
    reading = replace(reading_of(HEYAWAKE), lattice=Lattice(scene.grids[0].crossings))
    walls = [
        (r, c) for r, c, r2, c2 in HEYAWAKE.walls if r == r2 and not {(r, c), (r, c2)} & sheet.texts.keys()
    ]
    reading.walls_right[min(walls)] = 0
    misfits = audited(reading, flatten(scene.pixels, reading.lattice)[0], np.zeros((8, 8), bool)).misfits
    assert np.argwhere(misfits.right > 0.8).tolist() == [list(min(walls))]


@pytest.mark.parametrize("printed", [True, False], ids=["a column of numbers", "bare paper"])
def test_numbers_beside_a_grid_that_lacks_a_column_leave_its_size_in_doubt(printed):
    pixels, lattice = hitori_page(style=Style(thin=0, frame=0))
    lattice = Lattice(lattice.crossings[:, 1:])
    if not printed:
        pixels[:, : round(lattice.crossings[0, 0, 0])] = 255
    reading = replace(reading_of(Puzzle("hitori", 8, 7, [row[1:] for row in HITORI.clues])), lattice=lattice)
    misfits = audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 7), bool)).misfits
    assert (misfits.cols[0] > 0.9) == printed


def misfits_of(walls, pixels, lattice):
    reading = replace(reading_of(Puzzle.from_walls("heyawake", [[None] * 8] * 8, walls)), lattice=lattice)
    return audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 8), bool)).misfits


@pytest.mark.parametrize("turned", [False, True], ids=["down", "across"])
def test_a_crease_that_has_wiped_out_the_walls_may_have_taken_a_number(turned):
    pixels, lattice = blank_page()
    assert misfits_of(HEYAWAKE.walls, pixels, lattice).cells.max() < 0.3
    x, y = lattice.crossings[4, 4].round().astype(int)
    pixels[np.s_[y + 10 : y + 30] if turned else np.s_[:, x + 10 : x + 30]] = 255
    doubted = misfits_of(HEYAWAKE.walls, pixels, lattice).cells > 1
    assert np.array_equal(doubted, np.indices((8, 8))[int(not turned)] == 4)


@pytest.mark.parametrize(
    ("margin", "drift"), [(60, 0), (18, 0), (60, 8)], ids=["wide margin", "narrow margin", "curled margin"]
)
def test_a_streak_that_runs_on_past_the_grid_is_no_wall(margin, drift):
    pixels, lattice = blank_page()
    x = round(lattice.crossings[0, 3, 0])
    top, bottom = lattice.crossings[[0, -1], 0, 1].round().astype(int)
    for y in range(top - margin, bottom + 60):
        aside = max(top - y, y - bottom, 0) * drift // 60
        pixels[y, x + aside - 1 : x + aside + 2] = 20
    misfits = misfits_of(HEYAWAKE.walls | {(r, 2, r, 3) for r in range(8)}, pixels, lattice)
    assert places(misfits.right) == [(r, 2) for r in range(8)]


@pytest.mark.parametrize(("streaked", "doubted"), [(7, True), (8, False)], ids=["inside", "on the frame"])
def test_a_streak_that_was_taken_for_the_frame_leaves_the_size_in_doubt(streaked, doubted):
    scene = scenes.print_page([of_puzzle(HITORI)], Style(), 40, np.random.default_rng(0), furnished=False)
    lattice = Lattice(scene.grids[0].crossings[:, : streaked + 1])
    x = round(lattice.crossings[0, -1, 0])
    scene.pixels[:, x - 2 : x + 3] = 20
    read = Puzzle("hitori", 8, streaked, [row[:streaked] for row in HITORI.clues])
    reading = replace(reading_of(read), lattice=lattice)
    reading = audited(reading, flatten(scene.pixels, lattice)[0], np.zeros((8, streaked), bool))
    notes = interpret(reading, Options(genre="hitori")).notes
    assert (NoteKind.HARD_TO_FOLLOW in [note.kind for note in notes]) == doubted


def test_a_line_that_a_crease_has_bleached_may_have_been_a_wall():
    pixels, lattice = blank_page()
    col = next(c for r, c, r2, _ in sorted(HEYAWAKE.walls) if r == r2)
    x = round(lattice.crossings[0, col + 1, 0])
    pixels[:, x - 3 : x + 4] = 255 - (255 - pixels[:, x - 3 : x + 4]) // 5
    misfits = misfits_of(HEYAWAKE.walls - {(r, col, r, col + 1) for r in range(8)}, pixels, lattice)
    assert places(misfits.right) == [(r, col) for r in range(8)]


def cropped(pixels, lattice, above, below):
    """With so many pixels left above and below the frame's middle."""
    top, bottom = lattice.crossings[[0, -1], 0, 1].round().astype(int)
    return pixels[top - above : bottom + below], Lattice(lattice.crossings - (0, top - above))


@pytest.mark.parametrize(("above", "below"), [(20, 20), (9, 9), (2, 60)])
@pytest.mark.parametrize("streak", [True, False], ids=["a streak", "a wall from frame to frame"])
def test_a_streak_shows_in_what_margin_the_picture_has(above, below, streak):
    pixels, lattice = blank_page()
    (x, top), (_, bottom) = lattice.crossings[[0, -1], 3].round().astype(int)
    pixels[np.s_[:] if streak else np.s_[top:bottom], x - 1 : x + 2] = 20
    walls = HEYAWAKE.walls | {(r, 2, r, 3) for r in range(8)}
    misfits = misfits_of(walls, *cropped(pixels, lattice, above, below))
    assert places(misfits.right) == [(r, 2) for r in range(8)] * streak


@pytest.mark.parametrize(
    ("beyond", "doubted"), [(100, True), (6, False)], ids=["a streak", "a window's border"]
)
def test_a_frame_that_runs_on_in_narrow_margins_may_have_cut_columns_off(beyond, doubted):
    pixels, lattice = hitori_page(style=Style())
    x = round(lattice.crossings[0, 5, 0])
    pixels[:, x - 2 : x + 3] = 20
    pixels, lattice = cropped(pixels[:, : x + beyond], Lattice(lattice.crossings[:, :6]), 20, 20)
    reading = replace(reading_of(Puzzle("hitori", 8, 5, [row[:5] for row in HITORI.clues])), lattice=lattice)
    misfits = audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 5), bool)).misfits
    assert (misfits.cols[-1] > 0.9) == doubted


@CAPTURES
def test_a_wall_between_two_tints_cannot_be_passed_over(capture):
    style = Style("colour", wall=0, fills="rooms", palette=tuple(of_hue(n / 8, 0.25, 1) for n in range(8)))
    sheet, blank = replace(of_puzzle(HEYAWAKE), texts={}), [[None] * 8] * 8
    right = read_as(Puzzle.from_walls("heyawake", blank, HEYAWAKE.walls), sheet, capture, style).misfits
    assert max(right.right.max(), right.below.max()) < 0.7
    walls = sorted(HEYAWAKE.walls)
    for r, c, r2, c2 in walls[:: len(walls) // 4]:
        misread = Puzzle.from_walls("heyawake", blank, HEYAWAKE.walls - {(r, c, r2, c2)})
        misfits = read_as(misread, sheet, capture, style).misfits
        assert places(misfits.below if r2 > r else misfits.right) == [(r, c)]
