"""The trained eye on simulated pictures: one test for each way in which a page can be difficult."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import scanner
from samples import camera, puzzles, scenes
from samples.page import print_page
from samples.pictures import picture_of
from samples.sheet import of_puzzle
from samples.style import Style
from solver import Puzzle, solve

READY = Path(__file__).parents[2] / "samples" / "ready"
HEYAWAKE, HITORI = puzzles.heyawake(8, 9, 5), puzzles.hitori(7, 7, 5)


def found(pixels, **options):
    return [(each.status, each.puzzle) for each in scanner.scan(pixels, ocr="net", **options).puzzles]


def clean(puzzle, style=None, pitch=44):
    """A bare rendering, and the crossings in it."""
    page = print_page([of_puzzle(puzzle)], style or Style(), pitch, np.random.default_rng(0), furniture=False)
    return (page.pixels * 255).astype(np.uint8), page.grids[0].crossings.round().astype(int)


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
        assert np.abs(finding.lattice.crossings - truth["lattice"]).max() < 4


@pytest.mark.parametrize("puzzle", [HEYAWAKE, HITORI], ids=["heyawake", "hitori"])
@pytest.mark.parametrize("capture", scenes.CAPTURES)
def test_every_kind_of_capture(puzzle, capture):
    assert found(picture_of([puzzle], capture, 1, 56).pixels) == [("solved", puzzle)]


@pytest.mark.parametrize("turn", range(4))
def test_any_turn(turn):
    assert found(np.rot90(clean(HEYAWAKE)[0], turn).copy()) == [("solved", HEYAWAKE)]


@pytest.mark.parametrize(
    ("puzzle", "style"),
    [
        (HEYAWAKE, Style(dash=0.2)),
        (HEYAWAKE, Style(thin_tone=0.85)),
        (HEYAWAKE, Style(corner=0.1, digit_height=0.3)),
        (HEYAWAKE, Style(box=1.0, tint=0.8)),
        (HEYAWAKE, Style(labels=True)),
        (HITORI, Style(labels=True, frame=0)),
        (HITORI, Style(thin=0.08, thin_tone=0.08)),
        (HITORI, Style(tiles=0.12, frame=0)),
    ],
    ids=["dashed", "faint", "corner", "box", "labels", "frameless", "thick", "buttons"],
)
def test_house_styles(puzzle, style):
    assert found(picture_of([puzzle], "photo", 2, 56, style).pixels) == [("solved", puzzle)]


def test_dark_mode_cropped_to_its_last_line():
    pixels, at = clean(HITORI, Style(frame=0))
    tight = pixels[at[0, 0, 1] : at[-1, -1, 1] + 1, at[0, 0, 0] : at[-1, -1, 0] + 1]
    assert found(255 - tight) == [("solved", HITORI)]


def test_cells_of_sixteen_pixels():
    page = print_page(
        [of_puzzle(HITORI)], Style(thin=0.05, digit_height=0.6), 48, np.random.default_rng(0), False
    )
    assert found((camera.resize(page, 1 / 3).pixels * 255).astype(np.uint8)) == [("solved", HITORI)]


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


@pytest.mark.parametrize("look", ["opaque", "reversed"])
def test_a_printed_answer_is_skipped(look):
    shaded = np.argwhere(np.array([list(row) for row in solve(HEYAWAKE).solution]) == "#")
    sheet = replace(of_puzzle(HEYAWAKE), marks=dict.fromkeys(map(tuple, shaded.tolist()), "solid"))
    report = scanner.scan(
        scenes.picture([sheet], Style(solid=look), "scan", 40, np.random.default_rng(1)).pixels
    )
    assert (report.puzzles, ["printed answer" in each.reason for each in report.skipped]) == ((), [True])


def test_a_grid_that_only_shows_through_is_not_read():
    front, back = clean(HITORI)[0], clean(HITORI)[0][:, ::-1]
    pixels = np.hstack([front, (215 + back * (40 / 255)).astype(np.uint8)])
    assert len(scanner.inspect(pixels, ocr="net")) == 1


def test_debug_draws_every_stage(shadescan, tmp_path):
    assert shadescan("inspect", READY / "hitori.jpg", "--debug", "stages").code == 0
    stages = [path.stem for path in sorted((tmp_path / "stages").iterdir())]
    assert stages == ["page1-1-crossings", "page1-2-lattices", "page1-grid1-3-flat", "page1-grid1-4-reading"]
