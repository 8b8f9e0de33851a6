"""Measure the hints: that walks are sound, how often they need to suppose or search, the ratings, and the time.

Uses the published puzzles in $SHADESCAN_DATA/corpus where that is set, and generated ones otherwise.
"""

import argparse
import gc
import json
import os
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks import chain_audit
from solver import Cell, Puzzle, solve
from solver.hints import HintError, Step, hint, rate, walk
from solver.hints.folding import folded

MOST_CELLS = 200
MOST_WORDS = 80  # that are easy to take in at one time
GENERATED = 40  # puzzles of each genre, 10x10
TIMEOUT = 600.0  # seconds; generous, so that a slow walk is measured and not lost
LAST_RESORTS = ("suppose", "search")


@dataclass(frozen=True)
class Measured:
    name: str
    steps: tuple[Step, ...]
    faults: list[str]
    walk_seconds: float
    hint_seconds: list[float]
    """On a 10x10: the first hint, and one before each supposition or search, which are the slowest."""


def puzzles(genre: str, most_cells: int) -> Iterator[tuple[str, Puzzle]]:
    if data := os.environ.get("SHADESCAN_DATA"):
        for line in (Path(data) / "corpus" / f"{genre}.jsonl").read_text(encoding="utf-8").splitlines():
            record = json.loads(line)
            if record["rows"] * record["cols"] <= most_cells:
                yield record["id"], Puzzle.from_json(record)
    else:
        from samples import puzzles as generator

        for seed in range(GENERATED):
            yield f"{genre}-{seed}", getattr(generator, genre)(10, 10, seed)


def faults(puzzle: Puzzle, steps: tuple[Step, ...]) -> Iterator[str]:
    """What is unsound: a cell not settled once as the solution has it, or a line that does not follow."""
    solution = solve(puzzle, timeout=TIMEOUT).solution or ()
    settled = [(*cell, "#") for step in steps for cell in step.shade]
    settled += [(*cell, ".") for step in steps for cell in step.keep]
    if sorted(settled) != [(r, c, mark) for r, row in enumerate(solution) for c, mark in enumerate(row)]:
        yield "the steps do not give the solution"
    shaded: set[Cell] = set()
    white: set[Cell] = set()
    for number, step in enumerate(steps, 1):
        if step.technique == "suppose":
            yield from (f"step {number}: {line}" for line in chain_audit.faults(puzzle, shaded, white, step))
        yield from (f"step {number}: {part}" for part in chain_audit.picture_faults(puzzle, shaded, step))
        shaded.update(step.shade)
        white.update(step.keep)


def time_hints(puzzle: Puzzle, steps: tuple[Step, ...], uniqueness: bool) -> list[float]:
    marks = [["."] * puzzle.cols for _ in range(puzzle.rows)]
    seconds = []
    for number, step in enumerate(steps):
        if number == 0 or step.technique in LAST_RESORTS:
            started = time.process_time()
            hint(puzzle, ["".join(row) for row in marks], timeout=TIMEOUT, uniqueness=uniqueness)
            seconds.append(time.process_time() - started)
        for mark, cells in (("#", step.shade), ("o", step.keep)):
            for r, c in cells:
                marks[r][c] = mark
    return seconds


def measure(name: str, puzzle: Puzzle, uniqueness: bool) -> Measured:
    gc.freeze()  # Or a pass of the collector over all the earlier results would be timed as one hint.
    started = time.process_time()
    try:
        steps = walk(puzzle, timeout=TIMEOUT, uniqueness=uniqueness)
    except HintError as error:
        return Measured(name, (), [str(error)], time.process_time() - started, [])
    seconds = time.process_time() - started
    hints = time_hints(puzzle, steps, uniqueness) if (puzzle.rows, puzzle.cols) == (10, 10) else []
    found = list(faults(puzzle, steps))
    if not uniqueness and any("second solution" in step.text for step in steps):
        found.append("a step argues from uniqueness")
    return Measured(name, steps, found, seconds, hints)


def spread(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds) * 1e3:.1f} ms, worst {max(seconds) * 1e3:.0f} ms"


def report(genre: str, results: list[Measured]) -> None:
    steps = [step for result in results for step in result.steps]
    techniques = Counter(step.technique for step in steps)
    ratings = Counter(rate(result.steps) for result in results)
    unsound = [result for result in results if result.faults]
    print(f"{genre}: {len(results)} puzzles, {len(unsound)} unsound")
    for result in unsound:
        print(f"    {result.name}: {result.faults[0]}")
    resorts = sum(techniques[name] for name in LAST_RESORTS)
    searched = sum(any(step.technique == "search" for step in result.steps) for result in results)
    print(f"  suppositions and searches a puzzle: {resorts / len(results):.3f}")
    print(f"  puzzles that need a search: {searched}")
    levels = ("easy", "medium", "hard", "expert")
    print(
        "  rated:",
        ", ".join(f"{ratings[level]} {level} ({ratings[level] / len(results):.0%})" for level in levels),
    )
    print("  steps:", ", ".join(f"{count} {name}" for name, count in techniques.most_common()))
    if lines := [step.chain[-1].number + 1 for step in steps if step.chain]:
        print(
            f"  lines in a chain: median {statistics.median(lines):g}, longest {max(lines)}, {sum(lines)} in all"
        )
    if lengths := [len(step.text.split()) for step in steps if step.chain]:
        print(f"  words in a chain: median {statistics.median(lengths):g}, most {max(lengths)}")
    parts = [part for result in results for step in folded(result.steps) for part in step.parts]
    words = [len(part.text.split()) for part in parts]
    short = sum(count <= MOST_WORDS for count in words) / len(words)
    print(f"  parts: {len(words)}, of which {short:.3%} have at most {MOST_WORDS} words; most {max(words)}")
    if cases := [len(step.cases) for step in steps if step.cases]:
        print(f"  cases in a pattern: median {statistics.median(cases):g}, most {max(cases)}")
    slowest = max(results, key=lambda result: result.walk_seconds)
    print(f"  walk: {spread([result.walk_seconds for result in results])} ({slowest.name})")
    if small := [result for result in results if result.hint_seconds]:
        print(f"  walk, {len(small)} of 10x10: {spread([result.walk_seconds for result in small])}")
        hints = [seconds for result in small for seconds in result.hint_seconds]
        print(f"  hint, {len(hints)} on 10x10: {spread(hints)}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="measure every Nth puzzle")
    parser.add_argument("--cells", type=int, default=MOST_CELLS, metavar="N", help="leave out larger puzzles")
    parser.add_argument("--no-uniqueness", action="store_true", help="use no argument from uniqueness")
    options = parser.parse_args()
    sound = True
    for genre in ("hitori", "heyawake"):
        chosen = list(puzzles(genre, options.cells))[:: options.every]
        results = [measure(*named, uniqueness=not options.no_uniqueness) for named in chosen]
        report(genre, results)
        sound &= not any(result.faults for result in results)
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
