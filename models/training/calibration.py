"""Fits models/confidence.json, by running the scanner on pictures in fonts and hands that training never saw.

One set of pictures gives the weight of each network's answers, a second the confidence of a whole transcription, and a
third the most doubt that a confident status allows. Few of the first hold notes, so handwriting has a fourth as well.
"""

import json
import math
import multiprocessing
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from scipy.optimize import minimize
from scipy.stats import beta

import scanner
from benchmarks.judging import shown
from models.training.evidence import Cases, network_cases, printed_at, yes_or_no
from samples.pictures import FITTED_NOVELTIES, SEEDS_A_STOCK, random_picture
from scanner.fitted import Fitted, fitted
from scanner.interpret.confidence import QUESTIONS, UNFITTED, confidence, log_odds, most_doubt
from scanner.nets import log_softmax, sigmoid

T = TypeVar("T")

#: The first seed of each set, far from those that are measured on, and its size as a multiple of the count.
SETS = ((90 * SEEDS_A_STOCK, 1), (91 * SEEDS_A_STOCK, 4), (93 * SEEDS_A_STOCK, 1), (94 * SEEDS_A_STOCK, 1))
#: How much rarer a misprint is taken to be on a real page than on a simulated one. A puzzle that has no single
#: solution is so much likelier to be misread.
FEWER_MISPRINTS = 2.5
USUAL_WEIGHT = 0.7  # to which each weight is drawn, as by one case or so
SIGNED = ("bias", "no single solution")  # The rules have had their say once, which may have been too much.
LOOSE_BIAS = 0.04  # how much less those are drawn
ONE_CAUSE = 10.0  # nats; see `regression`
#: Log odds of being wrong. Cases beyond them would bend the fit away from those near the threshold. Wrong lattices
#: are so few that more must count.
HOPELESS = {"lattice": 1.0, "content": -3.0}
OTHER_DOUBT = 0.05
NOVEL_ONE_IN = 8  # pictures of the second set
THRESHOLDS = (0.001, 0.002, 0.003, 0.005, 0.007, 0.01)  # from the strictest
LEVEL = 0.95  # of the bound on the share of pictures that are confidently wrong
MOST_WRONG = 0.01  # that this bound may be


@dataclass(frozen=True)
class Transcription:
    """One puzzle that was reported with a confidence."""

    evidence: dict[str, float]
    lattice_right: bool
    right: bool


def regression(grids: Sequence[Cases], shared: float = 1e9, whole: str = "") -> dict[str, float]:
    """The weights under which the truth is likeliest. Only those that are SIGNED may be negative.

    The errors within a grid mostly have one cause, so beyond `shared` nats they count for less and less. The
    evidence that counts `whole` has a weight of 1 at least, and then the bias may not lower it.
    """
    names, truth = list(grids[0].evidence), np.concatenate([each.truth for each in grids])
    owners, cases = np.repeat(range(len(grids)), [len(each.truth) for each in grids]), np.arange(len(truth))
    logits = np.stack([np.concatenate([each.evidence[name] for each in grids]) for name in names], axis=-1)
    logits -= logits[cases, truth, None]
    pulls = np.array([LOOSE_BIAS if name in SIGNED else 1 for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        shares, astray = log_softmax(logits @ weights), weights - USUAL_WEIGHT
        surprises = np.bincount(owners, -shares[cases, truth]) / shared
        slopes = np.tensordot(np.exp(shares) / (1 + surprises[owners, None]), logits, 2)
        return shared * np.log1p(surprises).sum() + pulls @ astray**2 / 2, slopes + pulls * astray

    least = dict.fromkeys(SIGNED) | ({whole: 1, "bias": 0} if whole else {})
    bounds = [(least.get(name, 0), None) for name in names]
    found = minimize(loss, np.full(len(names), USUAL_WEIGHT), jac=True, bounds=bounds).x
    return dict(zip(names, found.round(3).tolist(), strict=True))


def handwriting_weights(cases: Iterable[Cases]) -> dict[str, float]:
    """Free of how common notes are among these cases, as the cell network has its own view of that."""
    grids = [each for each in cases if each.question == "handwriting"]
    weights, written = regression(grids, ONE_CAUSE), np.concatenate([each.truth for each in grids]).mean()
    return weights | {"bias": round(weights["bias"] - log_odds(written), 3)}


def _transcriptions(seed: int, novel: bool = False) -> list[Transcription]:
    picture = random_picture(seed, novelty=FITTED_NOVELTIES[seed % len(FITTED_NOVELTIES)] * novel)
    report = scanner.scan(picture.colour, ocr="net", finished=picture.event == "marks")
    grids = () if picture.event == "cut" else picture.grids
    return [
        Transcription(each.evidence, right or bool(printed_at(each.lattice, grids)), right)
        for each in report.puzzles
        if each.evidence and each.lattice
        for right in [shown(each, list(picture.truths)) is not None]
    ]


def _gathered(make: Callable[..., list[T]], arguments: Iterable[tuple[object, ...]]) -> list[T]:
    """In new processes, which read the weights and the fit as they are now."""
    with multiprocessing.get_context("spawn").Pool(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        return [each for made in pool.starmap(make, arguments, 4) for each in made]


def _doubt(question: str, cases: Sequence[Transcription], wrong: Sequence[bool]) -> dict[str, float]:
    """Fitted where it matters: on the cases that no other doubt makes uncertain.

    A slope under 1 would spread the few errors that nothing foresees over every clear picture, and prevent none.
    A bias under 0 would rest on a dozen errors, and another sample gives it the other sign.
    """
    evidence = {name: np.array([each.evidence[name] for each in cases]) for name in cases[0].evidence}
    others = [sigmoid(evidence[name]) for name in QUESTIONS if name != question]
    others += [evidence[name] for name in UNFITTED]
    telling = (evidence[question] < HOPELESS[question]) & (np.max(others, axis=0) < OTHER_DOUBT)
    used = {name: evidence[name] for name in fitted().weights[question]}
    return regression([yes_or_no(question, used, np.array(wrong), telling)], whole=question)


def upper_bound(wrong: int, pictures: int) -> float:
    """Clopper and Pearson's, on the share that is wrong."""
    return float(beta.ppf(LEVEL, wrong + 1, pictures - wrong))


def with_threshold(fit: Fitted, cases: Sequence[Transcription], pictures: int) -> tuple[Fitted, int]:
    """The fit with the loosest threshold that passes, and how many cases it gets confidently wrong.

    They are tested from the strictest until one fails, as in Learn then Test (Angelopoulos and others, 2021).
    """
    wrong, unit = [case.evidence for case in cases if not case.right], replace(fit, most_doubt=1)
    errors = np.array([(1 - confidence(each, fit)) / most_doubt(each, unit) for each in wrong])
    chosen = THRESHOLDS[0]
    for threshold in THRESHOLDS:
        if upper_bound(int((errors <= threshold).sum()), pictures) > MOST_WRONG:
            break
        chosen = threshold
    return replace(fit, most_doubt=chosen), int((errors <= chosen).sum())


def calibrate(path: Path, count: int) -> None:
    """Rewrite the scanner's own fit at `path`, from four sets of pictures. Its evidence keeps its names."""

    def saved(fit: Fitted, **weights: dict[str, float]) -> Fitted:
        kept = {key: {name: weights.get(key, old)[name] for name in old} for key, old in fit.weights.items()}
        fit = replace(fit, weights=kept)
        path.write_text(json.dumps(asdict(fit), indent=1) + "\n")
        return fit

    first, second, third, fourth = (range(at, at + share * count) for at, share in SETS)
    cases = _gathered(network_cases, zip(first))
    questions = {each.question for each in cases} & fitted().weights.keys() - {"handwriting"}
    weights = {
        key: regression([each for each in cases if each.question == key], ONE_CAUSE) for key in questions
    }
    cases += _gathered(network_cases, ((seed, "notes") for seed in fourth))
    fit = saved(fitted(), **weights, handwriting=handwriting_weights(cases))

    whole = _gathered(_transcriptions, ((seed, seed % NOVEL_ONE_IN == 0) for seed in second))
    content = _doubt("content", whole, [each.lattice_right and not each.right for each in whole])
    content["no single solution"] = round(content["no single solution"] + math.log(FEWER_MISPRINTS), 3)
    fit = saved(
        fit, content=content, lattice=_doubt("lattice", whole, [not each.lattice_right for each in whole])
    )

    fit, wrong = with_threshold(fit, _gathered(_transcriptions, zip(third)), count)
    saved(fit)
    print(f"At a doubt of {fit.most_doubt}, {wrong} of {count} pictures are confidently wrong.")
    print(f"So under {upper_bound(wrong, count):.2%} of such pictures are, with {LEVEL:.0%} confidence.")
