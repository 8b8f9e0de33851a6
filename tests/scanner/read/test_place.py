"""Grids that the user places, read by the trained networks."""

from pathlib import Path

import numpy as np
import pytest

import scanner
from benchmarks.placing import rough_corners
from samples import puzzles
from scanner import UsageError
from scanner.draw.clean import clean_picture
from scanner.model.lattice import Lattice
from scanner.model.page import ArrayPage
from scanner.model.placement import Placement
from scanner.read.place import place

HEYAWAKE, HITORI = puzzles.heyawake(8, 9, 5), puzzles.hitori(7, 7, 5)


def printed(puzzle):
    image, lattice = clean_picture(puzzle)
    return np.array(image), lattice


def placed(pixels, **said):
    (finding,) = scanner.scan(pixels, ocr="net", **said).puzzles
    return finding


def rough(lattice):
    return rough_corners(lattice, np.random.default_rng(1))


@pytest.mark.parametrize("puzzle", [HEYAWAKE, HITORI], ids=["heyawake", "hitori"])
@pytest.mark.parametrize("with_size", [True, False])
def test_rough_corners_are_snapped(puzzle, with_size):
    pixels, lattice = printed(puzzle)
    finding = placed(pixels, corners=rough(lattice), size=(puzzle.rows, puzzle.cols) if with_size else None)
    assert (finding.status, finding.puzzle) == ("solved", puzzle)
    assert np.abs(finding.lattice.crossings - lattice.crossings).max() < lattice.cell_size / 10


def test_a_page_that_curls_by_most_of_a_cell_is_followed():
    pixels, lattice = printed(HEYAWAKE)
    width = pixels.shape[1]

    def sag(x):
        return np.round(50 * np.sin(np.pi * x / width) ** 2).astype(int)

    curled = np.stack([np.roll(pixels[:, x], sag(x), axis=0) for x in range(width)], axis=1)
    truth = Lattice(lattice.crossings + sag(lattice.crossings[..., :1]) * (0, 1))
    finding = placed(curled, corners=rough(truth), size=(8, 9))
    assert (finding.status, finding.puzzle) == ("solved", HEYAWAKE)


def test_print_too_pale_to_be_found_is_read_once_placed():
    pixels, lattice = printed(HITORI)
    pale = (250 - (255 - pixels) * 0.03).round().astype(np.uint8)
    finding = placed(pale, corners=rough(lattice), size=(7, 7))
    assert (finding.status, finding.puzzle) == ("solved", HITORI)


@pytest.mark.parametrize("size", [(7, 9), (9, 9), (8, 8), (8, 10), (4, 9), (16, 18)])
def test_a_size_is_obeyed_and_doubted_where_the_lines_disagree(size):
    finding = placed(printed(HEYAWAKE)[0], size=size)
    assert (finding.status, finding.puzzle.rows, finding.puzzle.cols) == ("uncertain", *size)
    assert finding.flawed and "--size" in finding.notes[0]


@pytest.mark.parametrize("quarters", range(4))
def test_a_turn_is_clockwise_from_the_picture(quarters):
    pixels = np.rot90(printed(HEYAWAKE)[0], quarters).copy()
    finding = placed(pixels, turn=90 * quarters, size=(8, 9))
    assert (finding.status, finding.puzzle) == ("solved", HEYAWAKE)


def test_a_wrong_turn_is_obeyed_and_doubted():
    finding = placed(printed(HEYAWAKE)[0], turn=90)
    assert (finding.status, finding.puzzle.rows, finding.puzzle.cols) == ("uncertain", 9, 8)


def test_cells_outside_the_picture_are_hidden_until_they_are_typed():
    pixels, lattice = printed(HITORI)
    cut = pixels[:, : round(lattice.crossings[0, -2, 0]) + 6].copy()
    finding = placed(cut, corners=lattice.corners, size=(7, 7))
    assert finding.status == "uncertain"
    assert [(*row[:6], "?") for row in HITORI.clues] == list(finding.puzzle.clues)
    typed = scanner.Corrections({(r, 6): row[6] for r, row in enumerate(HITORI.clues)})
    finding = placed(cut, corners=lattice.corners, size=(7, 7), corrections=typed)
    assert (finding.status, finding.puzzle) == ("solved", HITORI)


def test_bare_paper_is_not_skipped_so_that_it_can_be_typed_into():
    paper, corners = np.full((400, 400), 240, np.uint8), "20,20,380,20,380,380,20,380"
    assert placed(paper, corners=corners, size="7x7").status == "uncertain"
    typed = scanner.Corrections(np.array(HITORI.clues))
    finding = placed(paper, corners=corners, size="7x7", corrections=typed, confirm=True)
    assert (finding.status, finding.puzzle) == ("solved", HITORI)
    with pytest.raises(UsageError, match="--size"):
        placed(paper, corners=corners)


def test_corners_may_go_anticlockwise_only_in_a_mirrored_picture():
    pixels, lattice = printed(HITORI)
    with pytest.raises(UsageError, match="anticlockwise"):
        placed(pixels, corners=lattice.corners[[0, 3, 2, 1]], size=(7, 7))
    mirrored = (pixels.shape[1] - 1, 0) + lattice.corners * (-1, 1)
    assert placed(pixels[:, ::-1].copy(), corners=mirrored, size=(7, 7)).puzzle == HITORI


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--corners 1,2,3", "four corners"),
        ("--corners 0,0,99,0,99,nan,0,99", "four corners"),
        ("--corners 0,0,99,99,99,0,0,99", "go round"),
        ("--corners 0,0,0,0,0,0,0,0", "go round"),
        ("--corners 0,0,1,0,1,1,0,1 --size 7x7", "pixels wide"),
        ("--corners 5000,5000,6000,5000,6000,6000,5000,6000", "outside the picture"),
        ("--corners 0,0,99,0,99,99,0,99 --turn 90", "leave out --turn"),
        ("--size 7", "10x18"),
        ("--size 0x7", "2 to 100"),
        ("--size 101x7", "2 to 100"),
        ("--turn 45", "0, 90, 180 or 270"),
    ],
)
def test_a_bad_placement_is_wrong_usage(shadescan, flags, words):
    clean_picture(HITORI)[0].save("page.png")
    result = shadescan("solve", "page.png", "--json", *flags.split())
    assert result.code == 2 and words in result.err


@pytest.mark.parametrize("command", ["solve", "inspect"])
def test_debug_draws_a_placed_grid(shadescan, command):
    image, lattice = clean_picture(HITORI)
    image.save("page.png")
    corners = ",".join(map(str, lattice.corners.ravel()))
    assert shadescan(command, "page.png", "--json", "--corners", corners, "--debug", "stages").code == 0
    assert {"page1-placed-2-lattice.png", "page1-placed-4-reading.png"} <= {
        each.name for each in Path("stages").iterdir()
    }


@pytest.mark.parametrize(
    "part", [np.s_[1:], np.s_[:-1], np.s_[:, 1:], np.s_[:, :-2], np.s_[1:, :-1]], ids=str
)
def test_a_size_adds_what_was_missed_at_the_side_where_it_lies(part):
    pixels, lattice = printed(HITORI)
    reading, _ = place(ArrayPage(pixels), Placement(size=(7, 7)), Lattice(lattice.crossings[part]))
    assert np.abs(reading.lattice.crossings - lattice.crossings).max() < lattice.cell_size / 10
