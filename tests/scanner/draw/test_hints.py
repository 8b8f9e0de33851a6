from dataclasses import replace

import numpy as np
import pytest

from scanner import Finding, Hint, check, hint, render
from scanner.draw import palette
from scanner.draw.overlay import overlay
from scanner.draw.shapes import Lettering, Patch
from solver import Part, Puzzle, Status, Step, solve
from solver.hints.heyawake.primer import LOOPS
from solver.hints.steps import Supposed

PAGE = (400, 600)


@pytest.fixture
def finding(examples):
    """Its first hint is a 2 in a 2x2 in a corner, of which the second case is ruled out."""
    clues = [[2, None, 0], [None] * 3, [None] * 3]
    puzzle = Puzzle("heyawake", 3, 3, clues, [[0, 0, 1], [0, 0, 1], [1, 1, 1]])
    lattice = examples.lattice(3, 3, pitch=50, left=120, top=120)
    return Finding(1, Status.SOLVED, puzzle, solution=solve(puzzle).solution, lattice=lattice)


def labels(item, lattice, page=PAGE, grids=()):
    """Each text that is drawn, after the (row, col) that it is in, which may be outside the grid."""
    shapes = overlay(item, lattice, page, grids)
    return [
        (
            *np.floor((shape.centre - lattice.corners[0])[::-1] / lattice.cell_size).astype(int).tolist(),
            shape.text,
        )
        for shape in shapes
        if isinstance(shape, Lettering)
    ]


def test_rows_and_columns_are_numbered(finding):
    drawn = labels(hint(finding), finding.lattice)
    assert {(-1, n, str(n + 1)) for n in range(3)} | {(n, -1, str(n + 1)) for n in range(3)} <= set(drawn)


@pytest.mark.parametrize(("page", "place"), [(PAGE, 3), ((152, 152), 0)])
def test_the_numbers_stay_on_a_cropped_page(finding, examples, page, place):
    drawn = labels(hint(finding), examples.lattice(3, 3, pitch=50, left=1, top=1), page)
    assert {(place, 1, "2"), (1, place, "2")} <= set(drawn)


def test_cases_are_lettered_in_the_grid_and_drawn_beside_it(finding):
    drawn = labels(hint(finding), finding.lattice)
    assert {(0, 0, "A"), (1, 1, "A"), (0, 1, "B"), (1, 0, "B")} <= set(drawn)
    assert {"A", "B: ruled out"} <= {text for row, _, text in drawn if row >= 3}


def test_cases_keep_clear_of_other_grids(finding, examples):
    below = examples.lattice(6, 8, pitch=50, left=0, top=290)
    drawn = labels(hint(finding), finding.lattice, (700, 600), [below])
    assert [col >= 3 for _, col, text in drawn if text == "B: ruled out"] == [True]


def test_a_clean_picture_grows_to_hold_the_cases(finding):
    assert render(hint(finding)).height > render(hint(finding, reveal="where")).height + 64


def test_a_chain_is_numbered_and_its_contradiction_marked(finding):
    chain = Supposed((0, 1), True, 1), Supposed((0, 0), False, 2), Supposed((1, 0), True, 3)
    step = Step("suppose", (), ((0, 1),), (), "", chain=chain, contradiction=((2, 2),))
    item = Hint(finding, (step,), "")
    inside = {label for label in labels(item, finding.lattice) if min(label[:2]) >= 0}
    assert inside == {(0, 1, "1"), (0, 0, "2"), (1, 0, "3"), (2, 2, "4")}
    colours = [shape.colour for shape in overlay(item, finding.lattice, PAGE) if isinstance(shape, Patch)]
    assert colours.count(palette.SUPPOSED) == 2 and palette.RED in colours


@pytest.mark.parametrize("reveal", ["where", "technique"])
def test_an_early_stage_draws_only_the_area(finding, reveal):
    item = hint(finding, reveal=reveal)
    colours = [shape.colour for shape in overlay(item, finding.lattice, PAGE) if isinstance(shape, Patch)]
    assert colours.count(palette.REASON) == len(item.steps[0].area)
    assert not {palette.SHADE, palette.KEEP, palette.INK} & set(colours)
    texts = [text for *_, text in labels(item, finding.lattice)]
    assert any("2x2" in text for text in texts) == (reveal == "technique")


def test_a_count_of_mistakes_rings_none(finding):
    wrong = replace(finding, marks=("o..", "...", "..."))
    assert len(overlay(check(wrong), finding.lattice, PAGE)) == 3
    assert [text for *_, text in labels(check(wrong, count_only=True), finding.lattice)] == ["1 mistake"]
    assert len(overlay(check(wrong, count_only=True), finding.lattice, PAGE)) == 2


def test_a_part_draws_only_its_own_state(finding):
    first = Part("", if_shaded=((0, 0), (2, 2)), tried=((1, 2),), loops=((1, 1),))
    step = Step("suppose", (), ((0, 0),), (), "", parts=(first, Part("", keep=((0, 0),))))
    for part, supposed, settled in ((1, 2, 0), (2, 0, 1)):
        item = Hint(finding, (step,), "", part=part)
        colours = [shape.colour for shape in overlay(item, finding.lattice, PAGE) if isinstance(shape, Patch)]
        assert (colours.count(palette.SUPPOSED), colours.count(palette.KEEP)) == (supposed, settled)
        assert ((1, 2, "?") in labels(item, finding.lattice)) == (part == 1)


def test_the_examples_that_teach_loops_are_drawn_beside_the_grid(finding):
    parts = tuple(Part("", example=each.example) for each in LOOPS)
    item = Hint(finding, (Step("penalties", ((0, 0),), (), (), "", parts=parts),), "")
    counts = [
        int(text.split()[0]) for row, _, text in labels(item, finding.lattice) if row >= 3 and "loop" in text
    ]
    assert counts == [len(each.example.loops) for each in LOOPS]
