from dataclasses import replace

import numpy as np
import pytest

from scanner import Doubt, Finding, check, hint, render
from scanner.model.lattice import Lattice
from solver import Status

PAPER = np.full((320, 320), 255, np.uint8)


@pytest.fixture
def finding(examples):
    """On a page that is tilted and curled."""
    puzzle = examples.heyawake
    x, y = examples.lattice(puzzle.rows, puzzle.cols).crossings.transpose(2, 0, 1)
    lattice = Lattice(np.dstack([x + 0.1 * y, y + 0.0008 * (x - 100) ** 2]))
    return Finding(1, Status.SOLVED, puzzle, solution=examples.solution(puzzle), lattice=lattice)


def changes(item, paper=PAPER):
    return np.abs(np.asarray(render(item, paper)).astype(int) - paper[..., None]).max(axis=2)


def at(pixels, lattice, rows, cols):
    x, y = np.moveaxis(lattice.at(rows, cols).round().astype(int), -1, 0)
    return pixels[y, x]


def touched(item, finding):
    """The cells in which anything is drawn."""
    changed, within = changes(item), np.meshgrid(*[np.linspace(0.18, 0.82, 13)] * 2)
    cells = np.ndindex(finding.puzzle.rows, finding.puzzle.cols)
    return {(r, c) for r, c in cells if at(changed, finding.lattice, r + within[0], c + within[1]).any()}


def shaded(finding):
    return {(r, c) for r, row in enumerate(finding.solution) for c, sign in enumerate(row) if sign == "#"}


@pytest.mark.parametrize("tone", [255, 128, 0])
def test_the_shading_shows_on_any_paper_and_touches_nothing_else(finding, tone):
    changed = changes(finding, np.full_like(PAPER, tone))
    for r, c in shaded(finding):
        assert at(changed, finding.lattice, r + np.array([0.15, 0.85]), c + np.array([0.85, 0.15])).min() > 60
    points = np.argwhere(changed)[:, ::-1]
    corners = finding.lattice.crossings
    inside = [Lattice(corners[r : r + 2, c : c + 2]).holds(points) for r, c in shaded(finding)]
    assert np.any(inside, axis=0).all()


def test_the_shading_is_translucent_with_smooth_edges(finding):
    r, c = min(shaded(finding))
    paper, ink = (np.asarray(render(finding, np.full_like(PAPER, tone)).convert("L")) for tone in (255, 0))
    assert at(paper.astype(int) - ink, finding.lattice, r + 0.5, c + 0.5) > 90
    assert len(np.unique(paper)) > 20


@pytest.mark.parametrize("status", [status for status in Status if status != Status.SOLVED])
@pytest.mark.parametrize("cropped", [False, True])
def test_any_other_status_is_plain_even_with_no_margin(finding, examples, status, cropped):
    finding = replace(finding, status=status, solution=None)
    if cropped:
        finding = replace(finding, lattice=examples.lattice(6, 7, left=0, top=0))
    assert (changes(finding, PAPER[:180, :210] if cropped else PAPER) > 100).sum() > 1000


def test_doubts_repairs_conflict_and_forced_cells_are_shown(finding):
    bare = replace(finding, solution=None)
    edge, cell = Doubt(None, (2, 2, 2, 3), "wall", "none", 0.5), Doubt((4, 4), None, 7, 1, 0.5)
    assert touched(replace(bare, doubts=(edge,), repairs=(cell,)), bare) == {(2, 2), (2, 3), (4, 4)}
    assert touched(replace(bare, conflict=((3, 3),)), bare) == {(3, 3)}
    assert touched(replace(bare, forced=("o......", *["......."] * 5)), bare) == {(0, 0)}


def test_a_hint_shows_its_own_cells_only(finding):
    (step,) = hint(finding).steps
    assert touched(hint(finding), finding) == {*step.shade, *step.keep, *step.because}


def test_a_check_shows_the_mistakes_only(finding):
    r, c = max(shaded(finding))
    marks = tuple("".join("o" if (i, j) == (r, c) else "." for j in range(7)) for i in range(6))
    assert touched(check(replace(finding, marks=marks)), finding) == {(r, c)}


def test_a_mistake_looks_the_same_in_a_hint_as_in_a_check(finding):
    r, c = max(shaded(finding))
    marks = tuple("".join("o" if (i, j) == (r, c) else "." for j in range(7)) for i in range(6))
    (left, top), (right, bottom) = finding.lattice.crossings[[r, r + 1], [c, c + 1]].astype(int)
    hinted, checked = (
        np.asarray(render(each(replace(finding, marks=marks)), PAPER))[top:bottom, left:right]
        for each in (hint, check)
    )
    assert (hinted == checked).all()


def test_a_grid_partly_off_the_page_is_drawn_where_it_shows(finding):
    finding = replace(finding, status=Status.UNCERTAIN, lattice=Lattice(finding.lattice.crossings - 150))
    assert changes(finding).any()
