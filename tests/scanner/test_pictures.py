"""The trained networks on simulated pictures: one test for each way in which a page can be difficult."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import scanner
from samples import camera, puzzles, scenes
from samples.colours import grey
from samples.handwriting import Writer
from samples.page import page_without_a_grid, print_page
from samples.pencil import random_hand
from samples.pens import Pen
from samples.pictures import picture_of, printed_answer
from samples.sheet import of_puzzle, with_numbers_in
from samples.style import Style
from solver import Puzzle, solve

READY = Path(__file__).parents[2] / "samples" / "ready"
HEYAWAKE, HITORI = puzzles.heyawake(8, 9, 5), puzzles.hitori(7, 7, 5)


def found(pixels, **options):
    return [(each.status, each.puzzle) for each in scanner.scan(pixels, ocr="net", **options).puzzles]


def transcribed(pixels):
    """The puzzles that were read, whether or not they are called uncertain."""
    return [puzzle for _, puzzle in found(pixels)]


def clean(puzzle, style=None, pitch=44):
    """A bare rendering, and the crossings in it."""
    page = print_page([of_puzzle(puzzle)], style or Style(), pitch, np.random.default_rng(0), furnished=False)
    return page.pixels, page.grids[0].crossings.round().astype(int)


@pytest.mark.parametrize(
    "line", (READY / "truth.jsonl").read_text().splitlines(), ids=lambda line: line[11:25]
)
def test_the_ready_samples(line):
    entry = json.loads(line)
    report = scanner.scan(READY / entry["image"], ocr="net")
    assert [(each.status, each.puzzle) for each in report.puzzles] == [
        ("solved", Puzzle.from_json(truth)) for truth in entry["puzzles"]
    ]
    for finding, truth in zip(report.puzzles, entry["puzzles"], strict=True):
        seen, made = (np.array([list(row) for row in marks]) for marks in (finding.marks, truth["marks"]))
        assert ((seen == "#") == (made == "#")).all()
        assert (seen != made).sum() <= 2  # A dot and a speck of dust can look the same.
        assert np.abs(finding.lattice.crossings - truth["lattice"]).max() < finding.lattice.cell_size / 10


@pytest.mark.parametrize("puzzle", [puzzles.heyawake(8, 8, 5), HITORI], ids=["heyawake", "hitori"])
@pytest.mark.parametrize("capture", scenes.CAPTURES)
def test_every_kind_of_capture(puzzle, capture):
    assert found(picture_of([puzzle], capture, 1, 56).pixels) == [("solved", puzzle)]


@pytest.mark.parametrize("capture", scenes.CAPTURES)
def test_an_oblong_grid_in_every_kind_of_capture(capture):
    puzzle = puzzles.heyawake(10, 18, 5)
    assert found(picture_of([puzzle], capture, 1, 56).pixels) == [("solved", puzzle)]


@pytest.mark.parametrize("turn", range(4))
def test_any_turn(turn):
    assert found(np.rot90(clean(HEYAWAKE)[0], turn).copy()) == [("solved", HEYAWAKE)]


@pytest.mark.parametrize(
    ("puzzle", "style"),
    [
        (HEYAWAKE, Style(dash=0.2)),
        (HEYAWAKE, Style(thin_ink=grey(0.85))),
        (HEYAWAKE, Style(corner=0.1, digit_height=0.3)),
        (HEYAWAKE, Style(box=1.0, ground=grey(0.8))),
        (HEYAWAKE, Style(labels="plain")),
        (HITORI, Style(labels="plain", frame=0)),
        (HITORI, Style(thin=0.08, thin_ink=grey(0.08))),
        (HITORI, Style(tiles=0.12, frame=0)),
    ],
    ids=["dashed", "faint", "corner", "box", "labels", "frameless", "thick", "buttons"],
)
def test_house_styles(puzzle, style):
    assert found(picture_of([puzzle], "photo", 2, 56, style).pixels) == [("solved", puzzle)]


@pytest.mark.parametrize(
    "style",
    [
        Style(numbers_in="corner", towards=(1, 1), corner=0.12, digit_height=0.35),
        Style(numbers_in="middle"),
        Style(badge="ring", digit_height=0.4),
        Style(badge="disc", digit_height=0.4),
        Style(thin=0, dots=0.05, thin_ink=grey(0.1)),
        Style(thin=0.03, wall=0.03, dash=0.2, dash_share=0.4, thin_ink=grey(0.1)),
    ],
    ids=["lower corner", "on lines", "rings", "discs", "dots for lines", "walls only unbroken"],
)
def test_rooms_numbered_and_ruled_in_other_ways(style):
    puzzle, rng = puzzles.heyawake(10, 10, 1), np.random.default_rng(2)
    sheet = with_numbers_in(of_puzzle(puzzle), style.numbers_in, style.towards, rng)
    (finding,) = scanner.scan(scenes.picture([sheet], style, "scan", 56, rng, True).pixels, ocr="net").puzzles
    assert (finding.puzzle.walls, finding.solution) == (puzzle.walls, solve(puzzle).solution)
    assert finding.status == "solved"


@pytest.mark.parametrize(
    ("side", "signs", "letter_a"), [(8, "ABCDEFGH", 1), (8, "abcdefgh", 1), (11, "123456789AB", 10)]
)
def test_a_hitori_in_letters(side, signs, letter_a):
    sheet = of_puzzle(puzzle := puzzles.hitori(side, side, 5))
    sheet = replace(sheet, texts={cell: signs[int(text) - 1] for cell, text in sheet.texts.items()})
    pixels = scenes.picture([sheet], Style(), "scan", 56, np.random.default_rng(2)).pixels
    (finding,) = scanner.scan(pixels, ocr="net").puzzles
    assert (finding.status, finding.puzzle, finding.puzzle.letter_a) == ("solved", puzzle, letter_a)


def test_dark_mode_cropped_to_its_last_line():
    pixels, at = clean(HITORI, Style(frame=0))
    tight = pixels[at[0, 0, 1] : at[-1, -1, 1] + 1, at[0, 0, 0] : at[-1, -1, 0] + 1]
    assert found(255 - tight) == [("solved", HITORI)]


def test_cells_of_sixteen_pixels():
    page = print_page(
        [of_puzzle(HITORI)], Style(thin=0.05, digit_height=0.6), 48, np.random.default_rng(0), False
    )
    assert found(camera.resize(page, 1 / 3).pixels) == [("solved", HITORI)]


def test_neighbours_one_cell_apart_are_two_grids():
    other = puzzles.heyawake(7, 7, 6)
    (left, at), (right, _) = clean(other), clean(HITORI)
    pixels = np.hstack([left[:, : at[0, -1, 0] + 22], right[:, at[0, 0, 0] - 22 :]])
    assert found(pixels) == [("solved", other), ("solved", HITORI)]


@pytest.mark.parametrize("puzzle", [HEYAWAKE, HITORI], ids=["heyawake", "hitori"])
@pytest.mark.parametrize("kept", [5.2, 5.5, 5.9, 6.0])
def test_a_grid_cut_off_is_skipped(puzzle, kept):
    pixels, at = clean(puzzle)
    report = scanner.scan(pixels[:, : at[0, 0, 0] + round(kept * 44)].copy(), ocr="net")
    assert (report.puzzles, ["cut off" in each.reason for each in report.skipped]) == ((), [True])


@pytest.mark.parametrize("blot", ["ink", "finger"])
def test_a_covered_clue_is_asked_for_and_not_taken_for_blank(blot):
    sheet = of_puzzle(HEYAWAKE)
    cell = sorted(sheet.texts)[3]
    pixels = scenes.picture(
        [replace(sheet, blots={cell: blot})], Style(), "photo", 56, np.random.default_rng(3)
    ).pixels
    (finding,) = scanner.scan(pixels, ocr="net").puzzles
    assert finding.status == "uncertain"
    assert cell in [doubt.cell for doubt in finding.doubts]


@pytest.mark.parametrize("look", ["opaque", "reversed", "grey", "hatched", "discs"])
def test_a_printed_answer_is_skipped(look):
    sheet = printed_answer(HEYAWAKE)
    report = scanner.scan(
        scenes.picture([sheet], Style(solid=look), "scan", 24, np.random.default_rng(1)).pixels
    )
    assert (report.puzzles, ["printed answer" in each.reason for each in report.skipped]) == ((), [True])


def test_a_grid_that_only_shows_through_is_skipped():
    front, back = clean(HITORI)[0], clean(HITORI)[0][:, ::-1]
    pixels = np.hstack([front, (215 + back * (40 / 255)).astype(np.uint8)])
    report = scanner.scan(pixels, ocr="net")
    assert (len(report.puzzles), [each.kind.name for each in report.skipped]) == (1, ["TOO_FAINT"])
    assert [each.kind.name for each in scanner.scan(pixels[:, front.shape[1] :].copy()).skipped] == [
        "TOO_FAINT"
    ]


def test_a_scan_that_is_far_too_light_is_read():
    assert found((245 + clean(HITORI)[0] * (10 / 255)).astype(np.uint8)) == [("solved", HITORI)]


BLUE, RED, NIGHT = (0.15, 0.2, 0.6), (0.85, 0.15, 0.15), (0.05, 0.06, 0.1)
PASTELS = ((1, 0.8, 0.8), (0.8, 1, 0.8), (0.8, 0.85, 1), (1, 0.95, 0.7), (0.9, 0.8, 1), (0.75, 1, 1))
APP = Style(look="app", frame=0)
COPY = Style(look="copy", writer=Writer(), ink=BLUE, thin_ink=BLUE, digit_ink=BLUE, thin=0.025, frame=0.07)
LOOKS = {
    "walls by hue": (
        HEYAWAKE,
        "screen",
        replace(APP, ink=(1, 0.5, 0), thin_ink=grey(0.65), wall=0.03, thin=0.025, frame=0.03),
    ),
    "rooms by fill": (
        # Square, as an odd size that ends on the picture's edge may be cut off.
        puzzles.heyawake(9, 9, 5),
        "screen",
        replace(APP, fills="rooms", palette=PASTELS, wall=0, thin_ink=grey(0.6)),
    ),
    "green on grey": (
        HEYAWAKE,
        "screen",
        replace(APP, ground=grey(0.42), thin_ink=grey(0.25), digit_ink=(0, 0.75, 0), frame=0.09),
    ),
    "discs": (
        HITORI,
        "screen",
        replace(APP, paper=NIGHT, ground=grey(0.25), digit_ink=grey(1), tiles=0.1, rounding=0.5, thin=0),
    ),
    "no lines": (HITORI, "screen", replace(APP, thin=0)),
    "header cells": (HITORI, "photo", Style(labels="ruled")),
    "on squared paper": (HEYAWAKE, "photo", replace(COPY, squares=1, thin=0)),
    "on finer squares": (HITORI, "photo", replace(COPY, squares=2)),
}


@pytest.mark.parametrize("look", LOOKS)
def test_colours_boards_and_copies(look):
    puzzle, capture, style = LOOKS[look]
    assert found(picture_of([puzzle], capture, 2, 56, style).colour) == [("solved", puzzle)]


@pytest.mark.parametrize("puzzle", [HEYAWAKE, HITORI], ids=["heyawake", "hitori"])
@pytest.mark.parametrize(
    ("pen", "shade"),
    [
        (Pen("ballpoint", BLUE, 0.03), "scribble"),
        (Pen("felt", RED, 0.07), "cross"),
        (Pen("highlighter", (1, 0.97, 0.45), 0.25), "fill"),
        (Pen("pencil", grey(0.7), 0.05), "scribble"),
    ],
    ids=["ballpoint", "felt", "highlighter", "faint pencil"],
)
def test_work_in_any_pen_is_read_and_so_is_the_print_under_it(puzzle, pen, shade):
    hand = replace(random_hand(puzzle is HITORI, np.random.default_rng(1), "ballpoint"), pen=pen, shade=shade)
    picture = picture_of(
        [puzzle], "photo", 2, 60, hand=replace(hand, keep="circle" if puzzle is HITORI else "dot")
    )
    (finding,) = scanner.scan(picture.colour, ocr="net", finished=True).puzzles
    assert finding.puzzle == puzzle
    if puzzle is HEYAWAKE or pen.kind not in ("ballpoint", "felt"):  # Ink over numbers may leave a doubt.
        assert finding.status == "solved"
    assert [row.replace("o", ".") for row in finding.marks] == [
        row.replace("o", ".") for row in picture.truths[0]["marks"]
    ]


@pytest.mark.parametrize("colour", [RED, grey(0.45)], ids=["red", "pencil"])
def test_a_handwritten_number_is_no_clue(colour):
    sheet, rng = of_puzzle(HEYAWAKE), np.random.default_rng(4)
    notes = dict(zip((cell for cell in sheet.firsts if cell not in sheet.texts), "203", strict=False))
    hand = replace(random_hand(False, rng), pen=Pen("ballpoint", colour, 0.035))
    scene = scenes.picture([replace(sheet, notes=notes)], Style(), "photo", 56, rng, hand=hand)
    assert notes and found(scene.pixels[..., ::-1]) == [("solved", HEYAWAKE)]


@pytest.mark.parametrize("puzzle", [HEYAWAKE, HITORI], ids=["heyawake", "hitori"])
@pytest.mark.parametrize("turn", range(4))
def test_a_mirrored_picture_is_read_as_it_was_printed(puzzle, turn):
    assert transcribed(np.rot90(clean(puzzle)[0][:, ::-1], turn)) == [puzzle]


@pytest.mark.parametrize("make", [puzzles.heyawake, puzzles.hitori], ids=["heyawake", "hitori"])
@pytest.mark.parametrize("gap", [0.2, 0.5])
def test_grids_that_nearly_touch_are_two_grids(make, gap):
    pair = [make(7, 7, seed) for seed in (6, 7)]
    scene = scenes.picture(
        [*map(of_puzzle, pair)], Style(), "scan", 44, np.random.default_rng(1), True, gap=gap
    )
    assert found(scene.pixels) == [("solved", each) for each in pair]


def test_a_whole_grid_may_touch_the_edge_of_the_picture():
    pixels, at = clean(HEYAWAKE)
    assert transcribed(pixels[:, : at[0, -1, 0] + 2]) == [HEYAWAKE]


def test_a_hitori_that_is_not_square_is_solved_at_a_tilt():
    puzzle = puzzles.hitori(8, 7, 1)
    page = print_page([of_puzzle(puzzle)], Style(), 60, np.random.default_rng(0), furnished=False)
    scene = camera.pose_page(
        page, camera.Pose(tilt=0.75, tilt_direction=np.pi / 2), 1, 60, np.random.default_rng(0)
    )
    assert found(scene.pixels) == [("solved", puzzle)]


def test_a_grid_that_is_read_in_blocks_is_joined_rightly():
    puzzle = puzzles.heyawake(7, 30, 1)
    assert transcribed(clean(puzzle, pitch=32)[0]) == [puzzle]


def test_a_small_grid_on_a_large_page_is_found():
    page, (grid, _) = (
        np.full((3500, 2500, 3), 255, np.uint8),
        clean(HITORI, Style(thin=0.05, digit_height=0.6), 22),
    )
    page[900 : 900 + grid.shape[0], 700 : 700 + grid.shape[1]] = grid
    assert found(page) == [("solved", HITORI)]


@pytest.mark.parametrize("seed", range(8))
def test_text_tables_and_ruling_are_no_puzzle(seed):
    assert found(page_without_a_grid((8, 8), Style(), 36, np.random.default_rng(seed)).pixels) == []


def test_the_walls_under_a_finger_are_doubted():
    sheet = of_puzzle(HEYAWAKE)
    scene = print_page(
        [replace(sheet, blots={(3, 4): "finger", (4, 4): "finger"})], Style(), 48, np.random.default_rng(2)
    )
    (reading,) = scanner.inspect(scene.pixels[..., ::-1], ocr="net")
    assert 0.1 < reading.wall_odds()[3, 4, 4, 4] < 0.9


def test_the_wrong_shading_in_the_ready_sample_gets_no_all_clear():
    (finding,) = scanner.scan(READY / "heyawake-pencil.jpg", ocr="net", finished=True).puzzles
    check = scanner.check(finding)
    assert (1, 0) in check.mistakes and not check.ok


def test_debug_draws_every_stage(shadescan, tmp_path):
    assert shadescan("inspect", READY / "hitori.jpg", "--debug", "stages").code == 0
    stages = [path.stem for path in sorted((tmp_path / "stages").iterdir())]
    assert stages == [
        f"page1-{name}"
        for name in ("1-crossings", "2-lattices", "grid1-3-flat", "grid1-4-reading", "grid1-5-audit")
    ]
