"""Wrong against answered, as the doubt that a confident status allows is moved."""

from pathlib import Path

import numpy as np

from scanner.fitted import fitted

MOST_DOUBT = fitted().most_doubt
THRESHOLDS = sorted({0.001, 0.003, 0.01, MOST_DOUBT, 0.1, 0.3, 0.9})
Judged = tuple[float, bool]  # a finding's doubt, and whether its transcription is right


def at_threshold(findings: list[Judged], threshold: float) -> tuple[int, int, float]:
    """How many would be answered, how many of those are wrong, and how many their doubts add up to."""
    answered = [(doubt, right) for doubt, right in findings if doubt <= threshold]
    return len(answered), sum(not right for _, right in answered), sum(doubt for doubt, _ in answered)


def print_table(findings: list[Judged]) -> None:
    print(*(f"{name:>9}" for name in ("threshold", "answered", "wrong", "expected")))
    for threshold in THRESHOLDS:
        answered, wrong, expected = at_threshold(findings, threshold)
        print(f"{threshold:9} {answered:9} {wrong:9} {expected:9.1f}")


def plot(findings: list[Judged], puzzles: int, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    answered, wrong, expected = np.array(
        [at_threshold(findings, each) for each in np.geomspace(1e-4, 0.9, 200)]
    ).T
    axes.plot(100 * answered / puzzles, wrong, label="measured")
    axes.plot(100 * answered / puzzles, expected, "--", color="grey", label="expected from the doubts")
    for threshold in THRESHOLDS:
        count, errors, _ = at_threshold(findings, threshold)
        used = threshold == MOST_DOUBT
        axes.plot(
            100 * count / puzzles, errors, "o", color="tab:red" if used else "tab:blue", label="in use" * used
        )
        axes.annotate(
            str(threshold), (100 * count / puzzles, errors), (-8, 7), textcoords="offset points", rotation=90
        )
    axes.set(xlabel=f"answered (% of {puzzles:,} simulated puzzles)", ylabel="confidently wrong")
    axes.legend()
    figure.savefig(path)
