"""An eye that sees what a test tells it to, for testing what lies around the vision."""

import json
from types import SimpleNamespace

import numpy as np
import pytest

import solver
from samples import puzzles
from scanner import api
from scanner.cli import run
from scanner.model.lattice import Lattice
from scanner.model.reading import Kind, Mark, Reading, Risks


def square_lattice(rows, cols, pitch=30, left=40, top=60):
    xs, ys = left + pitch * np.arange(cols + 1.0), top + pitch * np.arange(rows + 1.0)
    return Lattice(np.stack(np.meshgrid(xs, ys), axis=-1))


def sure(index, count):
    return np.where(np.arange(count) == index, 1.0, 1e-9)


def reading_of(puzzle, marks=None, page=1, left=40, cut_off=False, **more):
    """The reading of an eye that has no doubt."""
    shape = (puzzle.rows, puzzle.cols)
    kinds, numbers, seen_marks = np.zeros((*shape, 4)), np.zeros((*shape, 100)), np.zeros((*shape, 4))
    walls = [np.full((shape[0], shape[1] - 1), 1e-9), np.full((shape[0] - 1, shape[1]), 1e-9)]
    for r, c in np.ndindex(shape):
        clue = puzzle.clues[r][c]
        kinds[r, c] = sure({None: Kind.BLANK, "?": Kind.HIDDEN}.get(clue, Kind.NUMBER), len(Kind))
        numbers[r, c] = sure(clue, 100) if isinstance(clue, int) else 0.01
        seen_marks[r, c] = sure(".o#".index(marks[r][c]) if marks else Mark.NONE, len(Mark))
    for r, c, r2, _ in puzzle.walls:
        walls[r2 - r][r, c] = 1 - 1e-9
    more.setdefault("risks", Risks(cut_off=float(cut_off)))
    return Reading(page, square_lattice(*shape, left=left), *walls, kinds, numbers, seen_marks, **more)


@pytest.fixture(scope="session")
def examples():
    """A puzzle of each genre, with its solution."""
    heyawake, hitori = puzzles.heyawake(6, 7, seed=1), puzzles.hitori(5, 5, seed=1)
    return SimpleNamespace(
        heyawake=heyawake,
        hitori=hitori,
        solution=lambda puzzle: solver.solve(puzzle).solution,
        lattice=square_lattice,
    )


@pytest.fixture
def eye(monkeypatch):
    """`eye(puzzle, ...)` adds a grid to those that are seen on every picture."""
    readings = []

    def read_page(page, options, debug=None):
        page.rgb(0.5)
        return [reading for reading in readings if reading.page == page.number]

    def see(puzzle, **how):
        readings.append(reading_of(puzzle, **how))
        return readings[-1]

    monkeypatch.setattr(api, "read_grids", read_page)
    return see


@pytest.fixture
def shadescan(capsysbinary, monkeypatch, tmp_path):
    """Runs a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*args):
        code = run([str(arg) for arg in args])
        out, err = capsysbinary.readouterr()
        report = json.loads(out) if "--json" in args else None
        return SimpleNamespace(
            code=code, data=out, out=out.decode(errors="replace"), err=err.decode(), json=report
        )

    return call
