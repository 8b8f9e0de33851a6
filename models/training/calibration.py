"""Fits the confidence, by running the whole scanner on pictures in fonts and hands that training never saw.

One set of pictures gives the regressions, and another the most doubt that a confident status allows. It prints the
result in the form of models/confidence.json.
"""

import argparse
import json
import multiprocessing
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import cv2
import numpy as np
from scipy.stats import beta
from sklearn.linear_model import LogisticRegression

import scanner
from benchmarks.judging import shown
from samples.page import Printed
from samples.pictures import FITTED_NOVELTIES, SEEDS_A_STOCK, random_picture
from scanner.interpret.confidence import Fitted
from scanner.model.lattice import Lattice

FIRST_SEED = 90 * SEEDS_A_STOCK  # far from those that are measured on
HOPELESS = 1.0  # log odds of being wrong; cases beyond it would flatten the fit where it matters
NOVEL_ONE_IN = 8  # pictures for the regressions
USES = {"lattice": ("lattice", "no single solution"), "content": ("content", "unclear", "no single solution")}
THRESHOLDS = (0.001, 0.002, 0.003, 0.005, 0.007, 0.01, 0.014, 0.02)  # from the strictest
LEVEL = 0.95  # of the bound on the share of pictures that are confidently wrong
MOST_WRONG = 0.005  # that this bound may be
MOST_EXPECTED = (
    3e-4  # the same share, as the doubts themselves put it; no sample of this size could show so little
)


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


def _cases(seed: int, novel: bool) -> list[Case]:
    picture = random_picture(seed, novelty=FITTED_NOVELTIES[seed % len(FITTED_NOVELTIES)] * novel)
    report = scanner.scan(picture.colour, ocr="net", finished=picture.event == "marks")
    return [
        Case(each.evidence, right or bool(_printed(each.lattice, picture.grids)), right)
        for each in report.puzzles
        if each.evidence
        for right in [shown(each, list(picture.truths)) is not None]
    ]


def _gathered(arguments: Sequence[tuple[int, bool]]) -> list[Case]:
    with multiprocessing.get_context("spawn").Pool(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        return [each for made in pool.starmap(_cases, arguments, 4) for each in made]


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1200, help="pictures in each of the two sets")
    seeds = range(FIRST_SEED, FIRST_SEED + parser.parse_args().count)
    cases = _gathered([(seed, seed % NOVEL_ONE_IN == 0) for seed in seeds])
    placed = [case for case in cases if case.evidence["lattice"] < HOPELESS]
    read = [case for case in cases if case.lattice_right and case.evidence["content"] < HOPELESS]
    fit = Fitted(
        regression(placed, [not case.lattice_right for case in placed], USES["lattice"]),
        regression(read, [not case.right for case in read], USES["content"]),
        THRESHOLDS[0],
    )
    fit, wrong = with_threshold(fit, _gathered([(seed + SEEDS_A_STOCK, False) for seed in seeds]), len(seeds))
    print(json.dumps(asdict(fit)))
    print(f"Confidently wrong: {wrong} of {len(seeds)}, so under {upper_bound(wrong, len(seeds)):.2%}.")


if __name__ == "__main__":
    main()
