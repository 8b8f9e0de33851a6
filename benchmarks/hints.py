"""Measure the hints: that walks are right, how many need no search, and how long they take.

Uses the published puzzles in $SHADESCAN_DATA/corpus where that is set, and generated ones otherwise.
"""

import argparse
import json
import os
import re
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from solver import Puzzle, solve
from solver.hints import HintError, Step, hint, rate, walk

MOST_CELLS = 14 * 24
GENERATED = 40  # puzzles of each genre, 10x10
TIMEOUT = 600.0  # seconds; generous, so that a slow walk is measured and not lost


@dataclass(frozen=True)
class Measured:
    name: str
    steps: tuple[Step, ...]
    right: bool
    walk_seconds: float
    hint_seconds: list[float]
    """On a 10x10: the first hint, and one before each step that the direct techniques could not make."""


def puzzles(genre: str) -> Iterator[tuple[str, Puzzle]]:
    if data := os.environ.get("SHADESCAN_DATA"):
        for line in (Path(data) / "corpus" / f"{genre}.jsonl").read_text(encoding="utf-8").splitlines():
            record = json.loads(line)
            if record["rows"] * record["cols"] <= MOST_CELLS:
                yield record["id"], Puzzle.from_json(record)
    else:
        from samples import puzzles as generator

        for seed in range(GENERATED):
            yield f"{genre}-{seed}", getattr(generator, genre)(10, 10, seed)


def is_right(puzzle: Puzzle, steps: tuple[Step, ...]) -> bool:
    """Whether the steps settle each cell once, as the solution has it."""
    solution = solve(puzzle, timeout=TIMEOUT).solution or ()
    settled = [(*cell, "#") for step in steps for cell in step.shade]
    settled += [(*cell, ".") for step in steps for cell in step.keep]
    return sorted(settled) == [(r, c, mark) for r, row in enumerate(solution) for c, mark in enumerate(row)]


def time_hints(puzzle: Puzzle, steps: tuple[Step, ...]) -> list[float]:
    marks = [["."] * puzzle.cols for _ in range(puzzle.rows)]
    seconds = []
    for number, step in enumerate(steps):
        if number == 0 or step.technique in ("suppose", "search"):
            started = time.process_time()
            hint(puzzle, ["".join(row) for row in marks], timeout=TIMEOUT)
            seconds.append(time.process_time() - started)
        for mark, cells in (("#", step.shade), ("o", step.keep)):
            for r, c in cells:
                marks[r][c] = mark
    return seconds


def measure(name: str, puzzle: Puzzle) -> Measured:
    started = time.process_time()
    try:
        steps = walk(puzzle, timeout=TIMEOUT)
    except HintError:
        steps = ()
    seconds = time.process_time() - started
    hints = time_hints(puzzle, steps) if (puzzle.rows, puzzle.cols) == (10, 10) else []
    return Measured(name, steps, is_right(puzzle, steps), seconds, hints)


def spread(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds) * 1e3:.0f} ms, worst {max(seconds) * 1e3:.0f} ms"


def report(genre: str, results: list[Measured]) -> None:
    ratings = Counter(rate(result.steps) for result in results)
    wrong = [result.name for result in results if not result.right]
    unaided = sum(result.right and rate(result.steps) != "expert" for result in results)
    chains = [step.text for result in results for step in result.steps if step.technique == "suppose"]
    links = [len(re.findall(r"^\(\d+\)", text, re.MULTILINE)) for text in chains]
    slowest = max(results, key=lambda result: result.walk_seconds)
    print(f"{genre}: {len(results)} puzzles, {len(wrong)} wrong", *wrong)
    print(f"  no search step: {unaided} ({unaided / len(results):.1%})")
    print(
        "  rated:", ", ".join(f"{ratings[level]} {level}" for level in ("easy", "medium", "hard", "expert"))
    )
    if links:
        print(f"  links in a chain: median {statistics.median(links):g}, longest {max(links)}")
    print(f"  walk: {spread([result.walk_seconds for result in results])} ({slowest.name})")
    if small := [result for result in results if result.hint_seconds]:
        print(f"  walk, {len(small)} of 10x10: {spread([result.walk_seconds for result in small])}")
        hints = [seconds for result in small for seconds in result.hint_seconds]
        print(f"  hint, {len(hints)} on 10x10: {spread(hints)}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="measure every Nth puzzle")
    every = parser.parse_args().every
    all_right = True
    for genre in ("hitori", "heyawake"):
        results = [measure(name, puzzle) for name, puzzle in list(puzzles(genre))[::every]]
        report(genre, results)
        all_right &= all(result.right for result in results)
    return 0 if all_right else 1


if __name__ == "__main__":
    sys.exit(main())
