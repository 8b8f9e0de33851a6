"""Fits what follows the networks, by running the whole scanner on pictures in fonts and hands that they never saw.

Three separate sets of pictures give the scale of each network's answers, the regressions behind the confidence, and
the most doubt that a confident status allows.
"""

import json
import multiprocessing
import pickle
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from scipy.stats import beta
from sklearn.linear_model import LogisticRegression

import scanner
from benchmarks.judging import shown
from models.training.examples import cell_labels
from models.training.weights import scale_answers
from samples.page import Printed
from samples.pictures import FITTED_NOVELTIES, SEEDS_A_STOCK, random_picture
from scanner.interpret.confidence import Fitted
from scanner.model.lattice import Lattice
from scanner.model.reading import Kind
from scanner.nets import log_softmax
from scanner.read.cells import HEADS, NOTE

T = TypeVar("T")
FIRST_SEED = 90 * SEEDS_A_STOCK  # far from those that are measured on
SCALES = np.geomspace(0.6, 2.2, 27)  # tried on the logits of each head
NOVEL_ONE_IN = 8  # pictures for the regressions
USES = {"lattice": ("lattice", "no single solution"), "content": ("content", "unclear", "no single solution")}
THRESHOLDS = (0.001, 0.002, 0.003, 0.005, 0.007, 0.01, 0.014, 0.02)  # from the strictest
LEVEL = 0.95  # of the bound on the share of pictures that are confidently wrong
MOST_WRONG = 0.005  # that this bound may be
MOST_EXPECTED = (
    3e-4  # the same share, as the doubts themselves put it; no sample of this size could show so little
)


@dataclass(frozen=True)
class Counts:
    """Pictures in each of the three sets."""

    scales: int = 240
    regressions: int = 1_400
    threshold: int = 800


@dataclass(frozen=True)
class Case:
    """One puzzle that was reported with a confidence."""

    evidence: dict[str, float]
    lattice_right: bool
    right: bool


def _printed(lattice: Lattice | None, grids: Sequence[Printed]) -> Printed | None:
    """The grid that a lattice fits, in the right pose."""
    for grid in grids:
        if lattice and grid.crossings.shape == lattice.crossings.shape:
            off = np.abs(grid.crossings - lattice.crossings).mean()
            if off < lattice.cell_size / 3:
                return grid
    return None


def _answers(seed: int) -> list[tuple[str, np.ndarray, int]]:
    """For each cell and edge of a picture: the head, its probabilities, and which of them is true."""
    picture, found = random_picture(seed), []
    for reading in scanner.inspect(picture.colour, ocr="net"):
        if not (grid := _printed(reading.lattice, picture.grids)):
            continue
        for cell in grid.sheet.cells:
            kind, number, _, mark = cell_labels(grid, *cell)
            found += [
                ("kind", reading.kinds[cell], Kind.BLANK if kind == NOTE else kind),
                ("mark", reading.marks[cell], mark),
            ]
            found += [("number", reading.numbers[cell], number)] * (kind == Kind.NUMBER)
        rooms = grid.sheet.rooms
        for edge, p in reading.wall_odds().items() if rooms.any() else ():
            found.append(("wall", np.array([1 - p, p]), int(rooms[edge[:2]] != rooms[edge[2:]])))
    return found


def _cases(seed: int, novel: bool) -> list[Case]:
    picture = random_picture(seed, novelty=FITTED_NOVELTIES[seed % len(FITTED_NOVELTIES)] * novel)
    report = scanner.scan(picture.colour, ocr="net", finished=picture.event == "marks")
    return [
        Case(each.evidence, right or bool(_printed(each.lattice, picture.grids)), right)
        for each in report.puzzles
        if each.evidence
        for right in [shown(each, list(picture.truths)) is not None]
    ]


def _gathered(make: Callable[..., list[T]], arguments: Sequence[tuple[object, ...]]) -> list[T]:
    """New processes load the weights as they now are."""
    with multiprocessing.get_context("spawn").Pool(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        return [each for made in pool.starmap(make, arguments, 4) for each in made]


def best_scale(odds: np.ndarray, truths: np.ndarray) -> float:
    """The factor on the logits that makes the true answers likeliest."""
    logits = np.log(odds + 1e-30)
    return float(
        max(SCALES, key=lambda scale: log_softmax(scale * logits)[np.arange(len(truths)), truths].sum())
    )


def _scale_networks(folder: Path, seeds: range) -> dict[str, float]:
    answers, scales = _gathered(_answers, [(seed,) for seed in seeds]), {}
    for head in ("kind", "number", "mark", "wall"):
        odds, truths = zip(*(each[1:] for each in answers if each[0] == head), strict=True)
        scales[head] = best_scale(np.array(odds), np.array(truths))
    cells = [scales["kind"], scales["number"], scales["number"], scales["mark"], 1]
    scale_answers(folder / "cells.onnx", np.repeat(cells, HEADS))
    scale_answers(folder / "lines.onnx", np.repeat([scales["wall"], 1], [2, 7]))
    return scales


def regression(cases: Sequence[Case], wrong: Sequence[bool], names: Sequence[str]) -> dict[str, float]:
    """The log odds of being wrong. Evidence that would make a doubt smaller is left out: it is an accident."""
    model = LogisticRegression(C=10, max_iter=1000).fit(
        [[case.evidence[name] for name in names] for case in cases], wrong
    )
    weights = dict(zip(names, model.coef_[0].round(3).tolist(), strict=True))
    if min(weights.values()) < 0 and len(names) > 1:
        return regression(cases, wrong, [name for name in names if weights[name] > min(weights.values())])
    return {"bias": round(float(model.intercept_[0]), 3), **weights}


def upper_bound(wrong: int, pictures: int) -> float:
    """Clopper and Pearson's, on the share that is wrong."""
    return float(beta.ppf(LEVEL, wrong + 1, pictures - wrong))


def with_threshold(fit: Fitted, cases: Sequence[Case], pictures: int) -> tuple[Fitted, int]:
    """The fit with the loosest threshold that passes, and how many cases it gets confidently wrong.

    They are tested from the strictest until one fails, as in Learn then Test (Angelopoulos and others, 2021).
    """
    doubts, wrong = (
        np.array([1 - fit.confidence(case.evidence) for case in cases]),
        [not case.right for case in cases],
    )
    chosen = THRESHOLDS[0]
    for threshold in THRESHOLDS:
        answered = doubts <= threshold
        errors = int((answered & wrong).sum())
        if upper_bound(errors, pictures) > MOST_WRONG or doubts[answered].sum() > MOST_EXPECTED * pictures:
            break
        chosen = threshold
    return replace(fit, most_doubt=chosen), int(((doubts <= chosen) & wrong).sum())


def _kept(path: Path, make: Callable[[], T]) -> T:
    """What `make` gives, or gave before the run was stopped."""
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    made: T = pickle.loads(path.read_bytes())
    return made


def calibrate(folder: Path, work: Path, counts: Counts) -> None:
    """Scale the networks in `folder`, which are the ones that the scanner uses, and write confidence.json there."""
    first, second, third = (
        range(FIRST_SEED + n * SEEDS_A_STOCK, FIRST_SEED + n * SEEDS_A_STOCK + count)
        for n, count in enumerate(asdict(counts).values())
    )
    print("Scales:", _kept(work / "scales.pickle", lambda: _scale_networks(folder, first)), flush=True)
    mixed = [(seed, seed % NOVEL_ONE_IN == 0) for seed in second]
    cases = _kept(work / "regressions.pickle", lambda: _gathered(_cases, mixed))
    fitting = [case for case in cases if case.lattice_right]
    fit = Fitted(
        regression(cases, [not case.lattice_right for case in cases], USES["lattice"]),
        regression(fitting, [not case.right for case in fitting], USES["content"]),
        THRESHOLDS[0],
    )
    cases = _kept(work / "threshold.pickle", lambda: _gathered(_cases, [(seed, False) for seed in third]))
    fit, wrong = with_threshold(fit, cases, len(third))
    (folder / "confidence.json").write_text(json.dumps(asdict(fit), indent=2) + "\n", encoding="utf-8")
    print(
        f"{fit}\nConfidently wrong: {wrong} of {len(third)}, so under {upper_bound(wrong, len(third)):.2%}."
    )
