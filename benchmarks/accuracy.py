"""Whole-puzzle accuracy, on new simulated pictures or on folders that have a truth.jsonl.

exact      the puzzle, status and solution are right (for another genre: the grid's size, rooms and numbers)
           Of a spoilt picture: it is uncertain, and right everywhere but at the places that it doubts.
uncertain  any other that is reported as uncertain or timeout
missed     not reported
wrong      a confident status for something that the picture does not show
accused    of part-solved pictures, those in which `check` calls a right cell a mistake
excused    and those in which it gives the all-clear over a mistake
"""

import argparse
import json
import multiprocessing
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import cv2
import numpy as np

import scanner
from benchmarks import threshold
from samples.pictures import random_picture
from solver import Cell, Puzzle, Status

Truth = dict[str, Any]
#: Groups, counts, seconds, findings.
Outcome = tuple[tuple[str, ...], Counter[str], float, list[threshold.Judged]]
COLUMNS = ("puzzles", "exact", "uncertain", "missed", "wrong", "accused", "excused")
UNSURE = (Status.UNCERTAIN, Status.TIMEOUT)


def _content(puzzle: Puzzle) -> object:
    """A puzzle apart from which cell of its room holds each clue."""
    if not puzzle.rooms:
        return puzzle
    return puzzle.walls, [
        [puzzle.clues[r][c] for r, c in room if puzzle.clues[r][c] is not None] for room in puzzle.room_cells
    ]


def _views(truth: Truth) -> list[Truth]:
    """The truth, and its other turns where its numbers look the same upside down."""
    if {clue for row in truth["clues"] for clue in row} - {None, 0, 1, 8}:
        return [truth]
    views = []
    for turn in range(4):
        keys = (key for key in ("rooms", "clues", "solution", "marks") if truth.get(key))
        view = {
            key: np.rot90(np.array([list(row) for row in truth[key]], object), turn).tolist() for key in keys
        }
        view |= {key: ["".join(row) for row in view[key]] for key in ("solution", "marks") if key in view}
        views.append(truth | view | {"rows": len(view["clues"]), "cols": len(view["clues"][0])})
    return views


def _shown(finding: scanner.Finding, truths: list[Truth]) -> Truth | None:
    """The truth that a finding has transcribed, in the finding's turn."""
    views = (view for truth in truths for view in _views(truth))
    return next(
        (view for view in views if _content(Puzzle.from_json(view)) == _content(finding.puzzle)), None
    )


def _right_where_sure(finding: scanner.Finding, truth: Puzzle) -> bool:
    """Whether an uncertain finding differs from the truth only at the cells and edges that it doubts."""
    read, doubted = finding.puzzle, {doubt.cell or doubt.edge for doubt in finding.doubts}
    if (finding.status, read.genre, read.rows, read.cols) != (
        Status.UNCERTAIN,
        truth.genre,
        truth.rows,
        truth.cols,
    ):
        return False

    def clues(puzzle: Puzzle, cells: Iterable[Cell]) -> list[object]:
        return [puzzle.clues[r][c] for r, c in cells if puzzle.clues[r][c] is not None]

    # A room's number may stand in any of its cells.
    groups = truth.room_cells or [((r, c),) for r in range(truth.rows) for c in range(truth.cols)]
    return doubted.issuperset(read.walls ^ truth.walls) and all(
        clues(read, cells) == clues(truth, cells) for cells in groups if doubted.isdisjoint(cells)
    )


def judge(report: scanner.Report, truths: list[Truth]) -> Counter[str]:
    """The counts for one picture. One without puzzles counts as one, exact if nothing is reported."""
    counts: Counter[str] = Counter(
        puzzles=max(1, len(truths)), exact=not truths and not report.puzzles, empty=not truths
    )
    spoilt = [truth for truth in truths if truth["status"] == Status.UNCERTAIN]
    for finding in report.puzzles:
        if finding.status in UNSURE:
            views = (Puzzle.from_json(view) for truth in spoilt for view in _views(truth))
            counts["exact" if any(_right_where_sure(finding, view) for view in views) else "uncertain"] += 1
            continue
        truth = _shown(finding, truths)
        right = (
            truth
            and truth["status"] == finding.status
            and truth["solution"] in (None, list(finding.solution or ()))
        )
        counts["exact" if right else "wrong"] += 1
    counts["missed"] = max(0, len(truths) - len(report.puzzles))
    return counts


def _judge_marks(report: scanner.Report, truth: Truth) -> Counter[str]:
    counts: Counter[str] = Counter()
    for finding in report.puzzles:
        view = _shown(finding, [truth]) or truth
        slips = {
            (r, c)
            for r, row in enumerate(view["marks"])
            for c, mark in enumerate(row)
            if mark != "." and (mark == "#") != (view["solution"][r][c] == "#")
        }
        check = scanner.check(finding)
        counts["accused"] += not slips.issuperset(check.mistakes)
        counts["excused"] += bool(slips) and check.ok
    return counts


def _doubts(report: scanner.Report, truths: list[Truth]) -> list[threshold.Judged]:
    return [(1 - (each.confidence or 0), _shown(each, truths) is not None) for each in report.puzzles]


def _generated(seed: int, pencil: bool, ocr: Any) -> Outcome:
    picture = random_picture(seed, pencil)
    started = time.perf_counter()
    report = scanner.scan(picture.colour, ocr=ocr, finished=picture.event == "marks")
    seconds = time.perf_counter() - started
    counts = judge(report, list(picture.truths))
    if picture.event == "marks":
        counts += _judge_marks(report, picture.truths[0])
    if counts["wrong"] or counts["accused"] or counts["excused"]:
        print(f"seed {seed}: {dict(+counts)}", flush=True)
    groups = (f"capture: {picture.capture}", f"look: {picture.look}", f"page: {picture.event}")
    return groups, counts, seconds, _doubts(report, list(picture.truths))


def _stored(folder: Path, entry: Truth, ocr: Any) -> Outcome:
    started = time.perf_counter()
    report = scanner.scan(folder / entry["image"], ocr=ocr)
    seconds = time.perf_counter() - started
    counts = judge(report, entry.get("puzzles", []))
    if wanted := entry.get("grid"):
        if "rooms" in wanted:
            order = list(dict.fromkeys(room for row in wanted["rooms"] for room in row))
            wanted["rooms"] = [[order.index(room) for room in row] for row in wanted["rooms"]]
        grids = [each.reading.to_json() for each in (*report.puzzles, *report.skipped) if each.reading]  # type: ignore[attr-defined]
        counts["exact"] = any(grid | wanted == grid for grid in grids)
        counts["missed"] = 1 - counts["exact"]
    return (folder.name,), counts, seconds, _doubts(report, entry.get("puzzles", []))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument(
        "--count", type=int, default=1000, help="pictures to simulate, where no folder is given"
    )
    parser.add_argument("--seed", type=int, default=0, help="of the first")
    parser.add_argument("--pencil", action="store_true", help="part-solve them, and check the marks")
    parser.add_argument("--ocr", default="auto", choices=["auto", "net", "tesseract"])
    parser.add_argument("--plot", type=Path, help="draw wrong against answered into this picture file")
    args = parser.parse_args()
    with multiprocessing.get_context("spawn").Pool(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        if args.folders:
            lines = [
                (each, line)
                for each in args.folders
                for line in (each / "truth.jsonl").read_bytes().splitlines()
            ]
            outcomes = pool.starmap(_stored, [(each, json.loads(line), args.ocr) for each, line in lines], 4)
        else:
            seeds = range(args.seed, args.seed + args.count)
            outcomes = pool.starmap(_generated, [(seed, args.pencil, args.ocr) for seed in seeds], 4)
    groups: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        for name in outcome[0]:
            groups[name].append(outcome)
    print(f"{'':18}", *(f"{name:>9}" for name in (*COLUMNS, "median s")))
    for name, group in (*sorted(groups.items()), ("all", outcomes)):
        total = sum((outcome[1] for outcome in group), Counter[str]())
        seconds = np.median([outcome[2] for outcome in group])
        print(f"{name:18}", *(f"{total[column]:9}" for column in COLUMNS), f"{seconds:9.2f}")
    findings = [finding for outcome in outcomes for finding in outcome[3]]
    threshold.print_table(findings)
    if args.plot:
        threshold.plot(findings, total["puzzles"] - total["empty"], args.plot)


if __name__ == "__main__":
    main()
