"""What the public functions take from a Python caller, and what they refuse."""

import inspect
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import scanner
import solver
from scanner import Corrections, Report, ShadescanError, UsageError, scan

PAPER = np.full((300, 600), 255, np.uint8)
NEVER_RIGHT = [object(), float("nan"), [object()], {"a": 1}, np.zeros(3).tolist, 1j]
SELDOM_RIGHT = [
    None,
    0,
    7,
    True,
    "",
    "x",
    "a\0.png",
    b"x",
    [],
    [[1]],
    [None],
    np.arange(3),
    np.ones((2, 2)),
    Path(),
]


@pytest.fixture
def report(eye, examples):
    eye(examples.hitori)
    return scan(PAPER)


@pytest.mark.parametrize("name", ["scan", "inspect", "hint", "check", "render", "save"])
def test_a_wrong_value_for_any_argument_raises_our_error(name, report, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function = getattr(scanner, name)
    parameters = inspect.signature(function).parameters
    right = {"source": PAPER, "finding": report.puzzles[0], "what": report, "path": "out.png"}
    right = {key: value for key, value in right.items() if key in parameters}
    function(**right)
    for parameter in parameters:
        for value in NEVER_RIGHT:
            with pytest.raises(UsageError):
                function(**{**right, parameter: value})
        for value in SELDOM_RIGHT:
            with suppress(ShadescanError):
                function(**{**right, parameter: value})


@pytest.mark.parametrize("field", ["clues", "walls", "marks"])
def test_wrong_corrections_are_wrong_usage(field, report):
    place = (0, 0, 0, 1) if field == "walls" else (0, 0)
    for value in [*NEVER_RIGHT, np.arange(3), [[1]], "xy"]:
        for wrong in (value, {place: value}):
            with pytest.raises(UsageError):
                scan(PAPER, corrections=Corrections(**{field: wrong}))


def test_a_report_in_place_of_a_finding_says_what_to_pass(report):
    with pytest.raises(UsageError, match=r"of type Report.*report\.puzzles\[0\]"):
        scanner.hint(report)


@pytest.mark.parametrize(
    "pages", [1, np.int64(1), np.array(1), np.array([1]), [np.uint8(1)], range(1, 2), "1"]
)
def test_pages(pages, report):
    assert scan(PAPER, pages=pages).to_json() == report.to_json()
    assert len(scanner.inspect(PAPER, pages=pages)) == 1


def test_numpy_values_as_options(report):
    options = {
        "puzzle": np.int32(1),
        "timeout": np.float32(5),
        "genre": np.str_("hitori"),
        "finished": np.True_,
    }
    (found,) = scan(PAPER, **options).puzzles
    assert found.solution == report.puzzles[0].solution
    assert scanner.hint(found, timeout=np.int64(5), all_steps=np.True_).rating


@pytest.mark.parametrize("typed", [False, True])
def test_numpy_values_as_corrections(typed, report):
    source = report.puzzles[0].url if typed else PAPER
    grid = np.array(report.puzzles[0].puzzle.clues)
    grid[1, 2] = grid[1, 2] % 5 + 1
    for clues in (grid, {tuple(np.array([1, 2])): grid[1, 2]}, {(1, 2): np.array(grid[1, 2])}):
        (found,) = scan(source, corrections=Corrections(clues, marks=np.full((5, 5), "o"))).puzzles
        assert found.puzzle.to_json()["clues"] == grid.tolist()
        assert type(found.puzzle.clues[1][2]) is int and found.marks == ("ooooo",) * 5


def test_a_finding_has_its_link(report, examples):
    assert solver.parse(report.puzzles[0].url) == examples.hitori


def blue_box(image):
    """Around the shading, in shares of the picture."""
    pixels = np.asarray(image).astype(int)
    box = Image.fromarray(pixels[..., 2] - pixels[..., 0] > 60).getbbox()
    return np.array(box) / (image.size * 2)


@pytest.mark.parametrize("size", [(300, 150), (199, 100), (1500, 750)])
def test_the_answer_is_drawn_on_the_grid_of_a_resized_copy(size, report):
    expected = blue_box(scanner.render(report, PAPER))
    for what in (report, report.puzzles[0], Report.from_json(report.to_json())):
        drawn = scanner.render(what, Image.new("L", size, 255))
        assert drawn.size == size and blue_box(drawn) == pytest.approx(expected, abs=0.012)


@pytest.mark.parametrize("copy", [PAPER[:, :500], PAPER.T])
def test_a_cropped_or_turned_copy_is_refused(copy, report):
    with pytest.raises(UsageError, match="600x300"):
        scanner.render(report, copy)
