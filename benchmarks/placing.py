"""Whole-puzzle accuracy where the user places the grid, on folders whose truth.jsonl has each `lattice`.

Each corner is given up to a fifth of a cell off, along both the rows and the columns.

size given    the columns are those of `benchmarks.accuracy`
size counted  the same, from the corners alone
size one off  a row or column too many or too few; any confident status counts as wrong
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np

import scanner
from benchmarks.judging import UNSURE, judge
from scanner.model.lattice import Lattice

ROUGHNESS = 0.2  # cells
ONE_OFF = ((1, 0), (-1, 0), (0, 1), (0, -1))
COLUMNS = ("puzzles", "exact", "uncertain", "missed", "wrong")


def rough_corners(lattice: Lattice, rng: np.random.Generator) -> np.ndarray:
    rows, cols = np.array([[0, 0, 1, 1], [0, 1, 1, 0]]) * [[lattice.rows], [lattice.cols]]
    down, across = rng.uniform(-ROUGHNESS, ROUGHNESS, (2, 4))
    return lattice.at(rows + down, cols + across)


def trials(path: Path, truth: dict[str, Any], rng: np.random.Generator) -> dict[str, Counter[str]]:
    corners = rough_corners(Lattice(np.array(truth["lattice"])), rng)
    rows, cols = truth["rows"], truth["cols"]
    down, across = ONE_OFF[rng.integers(len(ONE_OFF))]
    (misfitted,) = scanner.scan(path, corners=corners, size=(rows + down, cols + across)).puzzles
    try:
        counted = scanner.scan(path, corners=corners)
    except scanner.UsageError:
        counted = scanner.Report(None)
    return {
        "size given": judge(scanner.scan(path, corners=corners, size=(rows, cols)), [truth]),
        "size counted": judge(counted, [truth]),
        "size one off": Counter(["puzzles", "uncertain" if misfitted.status in UNSURE else "wrong"]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="of the corners")
    args = parser.parse_args()
    rng, totals = np.random.default_rng(args.seed), defaultdict[str, Counter[str]](Counter)
    for folder in args.folders:
        for entry in map(json.loads, (folder / "truth.jsonl").read_bytes().splitlines()):
            for truth in (each for each in entry.get("puzzles", ()) if "lattice" in each):
                for name, counts in trials(folder / entry["image"], truth, rng).items():
                    totals[f"{name}: {folder.name}"] += counts
                    if counts["wrong"]:
                        print(f"wrong, {name}: {entry['image']}", flush=True)
    print(f"{'':24}", *(f"{name:>9}" for name in COLUMNS))
    for name, counts in sorted(totals.items()):
        print(f"{name:24}", *(f"{counts[column]:9}" for column in COLUMNS))


if __name__ == "__main__":
    main()
