"""The audit of the shading, and whether it is printed."""

from dataclasses import replace

import numpy as np
import pytest

from samples import scenes
from samples.sheet import of_puzzle
from samples.style import Style
from scanner.interpret import interpret
from scanner.interpret.coaching import check
from scanner.model.finding import Skipped
from scanner.model.lattice import Lattice
from scanner.model.options import Options
from scanner.read.audit import audited
from scanner.read.flatten import flatten
from solver import solve
from tests.scanner.conftest import reading_of
from tests.scanner.read.auditing import (
    CAPTURES,
    HITORI,
    hitori_page,
    read_as,
)


@CAPTURES
def test_shading_that_was_passed_over_gets_no_all_clear(capture):
    solution = solve(HITORI).solution
    right = next((r, c) for r, c in np.ndindex(8, 8) if solution[r][c] == "#")
    wrong = next((r, c) for r, c in np.ndindex(8, 8) if r > right[0] + 2 and c > 0 and solution[r][c] == ".")
    sheet = replace(of_puzzle(HITORI), marks={right: "solid", wrong: "solid"})
    seen = ["".join(".#"[(r, c) == right] for c in range(8)) for r in range(8)]
    reading = read_as(HITORI, sheet, capture, Style(solid="grey"), seen)
    verdict = check(interpret(reading, Options(shading_is_work=True)))
    assert (verdict.ok, verdict.mistakes, verdict.finding.unsure_marks) == (False, (), (wrong,))


@CAPTURES
def test_a_mistake_that_touches_other_shading_is_not_passed_over_with_it(capture):
    shaded = [(r, c) for r, c in np.ndindex(8, 7) if solve(HITORI).solution[r][c] == "#"]
    (r, c), read = shaded[0], shaded[-7:-1]
    sheet = replace(of_puzzle(HITORI), marks=dict.fromkeys([(r, c), (r, c + 1), *shaded[-7:]], "solid"))
    seen = ["".join(".#"[(row, col) in read] for col in range(8)) for row in range(8)]
    reading = read_as(HITORI, sheet, capture, Style(solid="grey"), seen)
    verdict = check(interpret(reading, Options(shading_is_work=True)))
    assert (r, c + 1) in verdict.finding.unsure_marks and not verdict.ok


@pytest.mark.parametrize(
    ("tint", "mistakes"),
    [((255, 240, 60), 1), ((185, 185, 185), 0), ((255, 245, 120), 0)],
    ids=["highlighter", "a grey shadow", "half erased"],
)
def test_only_what_is_like_the_other_shading_is_a_mistake(tint, mistakes):
    shaded = np.array([list(row) for row in solve(HITORI).solution]) == "#"
    odd = next(cell for cell in np.ndindex(8, 8) if cell[0] > 2 and not shaded[cell])
    scene = scenes.print_page([of_puzzle(HITORI)], Style(), 40, np.random.default_rng(0), furnished=False)
    lattice = Lattice(scene.grids[0].crossings)
    for cell in [*map(tuple, np.argwhere(shaded)), odd]:
        x, y = lattice.crossings[cell].round().astype(int) + 3
        part = scene.pixels[y : y + 34, x : x + 34]
        part[:] = np.minimum(part, tint if cell == odd else (255, 240, 60))
    seen = ["".join(".#"[int(shaded[r, c] or (r, c) == odd)] for c in range(8)) for r in range(8)]
    reading = replace(reading_of(HITORI, seen), lattice=lattice)
    reading.marks[odd] = (0.006, 0, 0.994, 0)
    reading = audited(reading, flatten(scene.pixels, lattice)[0], np.zeros((8, 8), bool))
    verdict = check(interpret(reading, Options(shading_is_work=True)))
    assert (verdict.ok, verdict.mistakes) == (False, (odd,) * mistakes)


@pytest.mark.parametrize(
    ("mark", "solid", "seen", "skipped"),
    [
        ("solid", "grey", (0, 0, 0.98, 0.02), True),
        ("solid", "grey", (1, 0, 0, 0), True),
        ("solid", "hatched", (0, 0, 0.999, 0.001), True),
        ("shaded", "grey", (0, 0, 0.8, 0.2), True),
        ("shaded", "grey", (0, 0, 0.995, 0.005), False),
        ("", "grey", (1, 0, 0, 0), False),
    ],
    ids=[
        "a fill seen as pen",
        "a fill not seen",
        "hatching seen as pen",
        "may be print in every cell",
        "pen",
        "bare",
    ],
)
def test_print_on_the_solution_is_a_printed_answer_whatever_the_network_sees(mark, solid, seen, skipped):
    shaded = np.array([list(row) for row in solve(HITORI).solution]) == "#"
    marks = dict.fromkeys(map(tuple, np.argwhere(shaded).tolist()), mark) if mark else {}
    sheet = replace(of_puzzle(HITORI), marks=marks)
    scene = scenes.picture([sheet], Style(solid=solid), "scan", 50, np.random.default_rng(5), upright=True)
    reading = replace(reading_of(HITORI), lattice=Lattice(scene.grids[0].crossings))
    reading.marks[shaded] = seen
    reading = audited(reading, flatten(scene.pixels, reading.lattice)[0], np.zeros((8, 8), bool))
    assert isinstance(interpret(reading, Options()), Skipped) == skipped


def painted_answer(paint, seen, ground=lambda rng: 255):
    """The audited reading of a Hitori, with `paint(y, x, rng)` in the cells of its solution, and these marks `seen`."""
    pixels, lattice = hitori_page()
    shaded, rng = np.array([list(row) for row in solve(HITORI).solution]) == "#", np.random.default_rng(0)
    for cell in np.ndindex(8, 8):
        x, y = lattice.crossings[cell].round().astype(int) + 2
        part = pixels[y : y + 36, x : x + 36]
        part[:] = np.minimum(part, paint(*np.indices((36, 36, 1))[:2], rng) if shaded[cell] else ground(rng))
    reading = replace(reading_of(HITORI), lattice=lattice)
    reading.marks[shaded] = seen
    return audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 8), bool))


def scribble(y, x, rng):
    """Fine strokes on one slant, at no regular spacing."""
    return rng.choice([130, 255], 72)[x + y]


@pytest.mark.parametrize(
    ("paint", "solid", "skipped"),
    [
        (lambda y, x, rng: 200 + 50 * np.sin((x + y) * 0.5), 0.002, True),
        (scribble, 0.05, False),
    ],
    ids=["coarse and blurred hatching", "a scribble that may be print"],
)
def test_hatching_is_told_from_a_scribble_by_its_even_spacing(paint, solid, skipped):
    reading = painted_answer(paint, (0, 0, 1 - solid, solid))
    assert isinstance(interpret(reading, Options()), Skipped) == skipped


def test_grey_on_the_solution_among_colours_of_its_own_tone_is_a_printed_answer():
    reading = painted_answer(
        lambda y, x, rng: 178, (1, 0, 0, 0), lambda rng: rng.permutation([230, 170, 144])
    )
    assert isinstance(interpret(reading, Options()), Skipped)


@pytest.mark.parametrize(("doubt", "all_clear"), [(0.05, False), (0.001, True)])
def test_shading_that_can_hardly_be_seen_is_no_surer_for_being_all_alike(doubt, all_clear):
    reading = painted_answer(lambda y, x, rng: 225, (doubt, 0, 1 - doubt, 0))
    assert check(interpret(reading, Options(shading_is_work=True))).ok == all_clear


@pytest.mark.parametrize("colour", [0, 1])
def test_the_dark_squares_of_a_chequered_board_are_no_mistakes(colour):
    dark = {(r, c): "solid" for r, c in np.ndindex(8, 8) if r > 2 and (r + c) % 2 == colour}
    seen = ["".join(".#"[(r, c) in dark] for c in range(8)) for r in range(8)]
    reading = read_as(HITORI, replace(of_puzzle(HITORI), marks=dark), "screen", marks=seen)
    verdict = check(interpret(reading, Options(shading_is_work=True)))
    assert (verdict.ok, verdict.mistakes) == (False, ())
