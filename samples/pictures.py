"""Pictures of real, solvable puzzles with their truth: for the samples, the tests and the benchmarks."""

from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np

from samples import fonts, puzzles, scenes
from samples.sheet import Sheet, of_puzzle
from samples.style import Style, random_style
from solver import Puzzle, solve

SIZES = {
    "heyawake": ((6, 6), (8, 8), (10, 10), (10, 10), (10, 10), (12, 12), (10, 18)),
    "hitori": ((5, 5), (8, 8), (8, 8), (9, 9), (10, 10), (12, 12), (15, 15)),
}
CAPTURE_SHARES = (0.35, 0.25, 0.05, 0.15, 0.05, 0.15)
SLIP = 0.03  # share of pencil marks that are wrong


@dataclass(frozen=True)
class Picture:
    """8-bit grey pixels, and for each puzzle its `puzzle` object with `status`, `solution`, `marks` and `lattice`."""

    pixels: np.ndarray
    capture: str
    truths: tuple[dict[str, Any], ...]


def part_solved(puzzle: Puzzle, rng: np.random.Generator) -> Sheet:
    """The puzzle with its upper part marked in pencil, a few marks erased, and a slip or two."""
    solution = solve(puzzle).solution
    assert solution is not None
    marks, keeps = {}, rng.random() < 0.7
    for r, c in np.ndindex(int(rng.integers(2, puzzle.rows + 1)), puzzle.cols):
        if (solution[r][c] == "#") != (rng.random() < SLIP):
            marks[r, c] = "shaded"
        elif keeps or rng.random() < 0.05:
            marks[r, c] = "kept" if keeps and rng.random() < 0.95 else "erased"
    return replace(of_puzzle(puzzle), marks=marks)


def picture_of(
    wanted: list[Puzzle],
    capture: str,
    seed: int,
    cell: float = 48,
    style: Style | None = None,
    pencil: bool = False,
    upright: bool = False,
) -> Picture:
    """One simulated picture of these puzzles on a page."""
    rng = np.random.default_rng(seed)
    sheets = [part_solved(puzzle, rng) if pencil else of_puzzle(puzzle) for puzzle in wanted]
    scene = scenes.picture(sheets, style or Style(), capture, cell, rng, upright)
    truths = []
    for puzzle, grid in zip(wanted, scene.grids, strict=True):
        result, signs = solve(puzzle), {"shaded": "#", "kept": "o"}
        marks = [
            "".join(signs.get(grid.sheet.marks.get((r, c), ""), ".") for c in range(puzzle.cols))
            for r in range(puzzle.rows)
        ]
        facts = {
            "status": str(result.status),
            "solution": list(result.solution or ()) or None,
            "marks": marks,
        }
        truths.append(puzzle.to_json() | facts | {"lattice": grid.crossings.round(1).tolist()})
    return Picture(scene.pixels, capture, tuple(truths))


def random_picture(seed: int, pencil: bool = False) -> Picture:
    """Any genre, size, style and capture, in a font that training never saw."""
    rng = np.random.default_rng([seed, 1])
    genre = str(rng.choice(list(SIZES)))
    rows, cols = SIZES[genre][rng.integers(len(SIZES[genre]))]
    puzzle = (puzzles.heyawake if genre == "heyawake" else puzzles.hitori)(rows, cols, seed)
    style = random_style((*fonts.installed(held_out=True), (fonts.BUILT_IN,)), genre == "heyawake", rng)
    capture = str(
        rng.choice(("photo", "hard", "scan")) if pencil else rng.choice(scenes.CAPTURES, p=CAPTURE_SHARES)
    )
    cell = rng.uniform(16, 60) if capture == "screen" else rng.uniform(max(36, 12 / style.digit_height), 80)
    return picture_of([puzzle], capture, seed, cell, style, pencil)


def in_colour(grey: np.ndarray) -> np.ndarray:
    """A grey picture as BGR, with the warm cast of a reading lamp."""
    levels = np.arange(256)[:, None] / 255
    return cv2.LUT(
        cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), (255 * levels ** (1.1, 0.88, 0.76)).astype(np.uint8)[:, None]
    )
