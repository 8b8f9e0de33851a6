"""Pictures of real, solvable puzzles with their truth: for the samples, the tests and the benchmarks."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import cv2
import numpy as np

from samples import camera, puzzles, scenes
from samples.legibility import legibility
from samples.page import Printed, Scene
from samples.pencil import Hand
from samples.settings import Setting, random_setting
from samples.sheet import Sheet, in_letters, of_puzzle, random_mishap, with_notes
from samples.style import Style
from solver import Puzzle, solve

SIZES = {
    "heyawake": ((6, 6), (8, 8), (10, 10), (10, 10), (10, 10), (12, 12), (10, 18)),
    "hitori": ((5, 5), (8, 8), (8, 8), (9, 9), (10, 10), (12, 12), (15, 15)),
}
#: What has happened to the page, and how often.
EVENTS = {
    "nothing": 0.49,
    "misprint": 0.05,
    "marks": 0.22,
    "notes": 0.1,
    "neighbour": 0.04,
    "mirror": 0.03,
    "cut": 0.04,
    "answer": 0.03,
}
#: Kinds of page that no network is trained on, to show what happens on a style that it never saw. The confidence is
#: fitted on the first few of them, and the others are only ever measured on.
NOVELTIES = ("watermark", "roman", "outlined", "cup ring", "pips", "hollow walls", "numbers astray")
FITTED_NOVELTIES = NOVELTIES[:3]
PUZZLES_A_SIZE = 40  # in each run of SEEDS_A_STOCK seeds, as making a puzzle takes longer than reading it
SEEDS_A_STOCK = 100_000
LETTERED = 0.15  # share of Hitori
SLIP = 0.03  # share of pencil marks that are wrong


@dataclass(frozen=True)
class Picture:
    """8-bit BGR pixels, and for each puzzle its `puzzle` object with `status`, `solution`, `marks` and `lattice`."""

    colour: np.ndarray
    capture: str
    truths: tuple[dict[str, Any], ...]
    look: str = "print"
    event: str = "nothing"
    legible: bool = True  # every number can be made out, and no edge is covered
    novelty: str = ""  # one of NOVELTIES
    grids: tuple[Printed, ...] = ()

    @property
    def pixels(self) -> np.ndarray:
        """The picture in grey."""
        return cv2.cvtColor(self.colour, cv2.COLOR_BGR2GRAY)


def part_solved(puzzle: Puzzle, rng: np.random.Generator) -> Sheet:
    """The puzzle with its upper part marked, a few marks erased, and a slip or two."""
    solution = solve(puzzle).solution
    assert solution is not None
    marks, keeps = {}, rng.random() < 0.7
    for r, c in np.ndindex(int(rng.integers(2, puzzle.rows + 1)), puzzle.cols):
        if (solution[r][c] == "#") != (rng.random() < SLIP):
            marks[r, c] = "shaded"
        elif keeps or rng.random() < 0.05:
            marks[r, c] = "kept" if keeps and rng.random() < 0.95 else "erased"
    return replace(of_puzzle(puzzle), marks=marks)


def misprinted(puzzle: Puzzle, rng: np.random.Generator) -> Puzzle:
    """The puzzle with one number changed, which mostly leaves it no solution or several."""
    clues = [list(row) for row in puzzle.clues]
    numbered = [
        (r, c, clue) for r, row in enumerate(clues) for c, clue in enumerate(row) if isinstance(clue, int)
    ]
    r, c, number = numbered[rng.integers(len(numbered))]
    clues[r][c] = number + 1 if number < 2 else number - 1
    return replace(puzzle, clues=tuple(map(tuple, clues)))


def printed_answer(puzzle: Puzzle) -> Sheet:
    """The puzzle with its solution in solid cells."""
    sheet, solution = of_puzzle(puzzle), solve(puzzle).solution
    assert solution is not None
    return replace(sheet, marks={(r, c): "solid" for r, c in sheet.cells if solution[r][c] == "#"})


def _truth(puzzle: Puzzle, grid: Printed) -> dict[str, Any]:
    result, signs = solve(puzzle), {"shaded": "#", "solid": "#", "kept": "o"}
    marks = [
        "".join(signs.get(grid.sheet.marks.get((r, c), ""), ".") for c in range(puzzle.cols))
        for r in range(puzzle.rows)
    ]
    facts = {
        "status": str(result.status),
        "solution": list(result.solution or ()) if result.status == "solved" else None,
        "marks": marks,
    }
    return puzzle.to_json() | facts | {"lattice": grid.crossings.round(1).tolist()}


def _picture(scene: Scene, capture: str, shown: list[Puzzle]) -> Picture:
    truths = tuple(_truth(puzzle, grid) for puzzle, grid in zip(shown, scene.grids, strict=False))
    return Picture(cv2.cvtColor(scene.pixels, cv2.COLOR_RGB2BGR), capture, truths)


def picture_of(
    wanted: list[Puzzle],
    capture: str,
    seed: int,
    cell: float = 48,
    style: Style | None = None,
    pencil: bool = False,
    upright: bool = False,
    hand: Hand | None = None,
) -> Picture:
    """One simulated picture of these puzzles on a page, part-solved in `pencil` or by another `hand`."""
    rng = np.random.default_rng(seed)
    sheets = [part_solved(puzzle, rng) if pencil or hand else of_puzzle(puzzle) for puzzle in wanted]
    return _picture(
        scenes.picture(sheets, style or Style(), capture, cell, rng, upright, hand), capture, wanted
    )


@cache
def _puzzle(genre: str, rows: int, cols: int, seed: int) -> Puzzle:
    return (puzzles.heyawake if genre == "heyawake" else puzzles.hitori)(rows, cols, seed)


def _with_novelty(
    novelty: str, sheet: Sheet, setting: Setting, rng: np.random.Generator
) -> tuple[Sheet, Setting]:
    style = setting.style
    if novelty in ("watermark", "cup ring"):
        return replace(sheet, mishap=novelty), setting
    if novelty == "hollow walls":
        style = replace(style, hollow=True, wall=style.wall and rng.uniform(0.1, 0.16))
    elif novelty == "numbers astray":
        style = replace(style, numbers_in="")
        steps = {
            cell: (-int(rng.integers(2)), -int(rng.integers(2))) for cell in sheet.texts if 0 not in cell
        }
        inner = {
            (r, c): s for (r, c), s in steps.items() if sheet.rooms[r + s[0], c + s[1]] == sheet.rooms[r, c]
        }
        sheet = replace(sheet, on_lines=inner)
    else:
        style = replace(style, numerals=novelty, writer=None)
    return sheet, replace(setting, style=style)


def random_picture(seed: int, event: str = "", novelty: str = "") -> Picture:
    """Any genre, size, look and capture, and this event or any, in fonts and hands that training never saw.

    A grid that is cut off, or is a printed answer, has no truth: nothing should be reported.
    """
    rng = np.random.default_rng([seed, 2])
    genre = "heyawake" if novelty in ("hollow walls", "numbers astray") else str(rng.choice(list(SIZES)))
    rows, cols = SIZES[genre][rng.integers(len(SIZES[genre]))]
    event = event or str(rng.choice(list(EVENTS), p=list(EVENTS.values())))
    numbers = seed // SEEDS_A_STOCK * PUZZLES_A_SIZE + rng.choice(PUZZLES_A_SIZE, 2, replace=False)
    shown = [_puzzle(genre, rows, cols, int(number)) for number in numbers[: 1 + (event == "neighbour")]]
    shown = [misprinted(shown[0], rng)] if event == "misprint" else shown
    changes = {
        "marks": lambda: part_solved(shown[0], rng),
        "notes": lambda: with_notes(of_puzzle(shown[0]), rng),
        "answer": lambda: printed_answer(shown[0]),
    }
    sheets = [changes[event]()] if event in changes else [*map(of_puzzle, shown)]
    if genre == "hitori" and rng.random() < LETTERED:
        sheets[0] = in_letters(sheets[0], rng)
    sheets[0] = replace(sheets[0], mishap=random_mishap(rng))
    setting = random_setting(sheets[0], True, 70, rng)
    while event in ("marks", "notes") and not (
        setting.can_be_written_on or (event == "marks" and setting.hand.neat)
    ):
        setting = random_setting(sheets[0], True, 70, rng)
    if event == "cut" and setting.capture != "screen":
        setting = replace(setting, capture="scan")
    if event == "answer":  # No cell with a badge is ever shaded, so the answer would not be whole.
        setting = replace(setting, style=replace(setting.style, badge=""))
    if novelty:
        sheets[0], setting = _with_novelty(novelty, sheets[0], setting, rng)
    scene = setting.picture(sheets, rng, upright=event in ("cut", "mirror"))
    legible = all(
        not grid.hidden_edges and min(legibility(scene.pixels, grid).values(), default=1) == 1
        for grid in scene.grids
    )
    if event == "cut":
        scene = camera.cut(scene, 1, cols - int(rng.integers(1, 3)), rng.uniform(-0.1, 0.15))
    elif event == "mirror":
        scene = camera.mirror(scene)
    answered = event == "answer" and sheets[0].marks  # An answer with no shaded cell is just the puzzle.
    picture = _picture(scene, setting.capture, [] if event == "cut" or answered else shown)
    return replace(
        picture, look=setting.style.look, event=event, legible=legible, novelty=novelty, grids=scene.grids
    )
