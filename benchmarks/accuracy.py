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
from pathlib import Path
from typing import Any

import cv2
import numpy as np

import scanner
from benchmarks import threshold
from benchmarks.judging import Truth, judge, judge_marks, shown
from samples.pictures import NOVELTIES, random_picture

#: Groups, counts, seconds, findings.
Outcome = tuple[tuple[str, ...], Counter[str], float, list[threshold.Judged]]
COLUMNS = ("puzzles", "exact", "uncertain", "missed", "wrong", "accused", "excused")


def _doubts(report: scanner.Report, truths: list[Truth]) -> list[threshold.Judged]:
    return [(1 - (each.confidence or 0), shown(each, truths) is not None) for each in report.puzzles]


def _generated(seed: int, pencil: bool, novel: bool, ocr: Any) -> Outcome:
    picture = random_picture(seed, "marks" * pencil, NOVELTIES[seed % len(NOVELTIES)] * novel)
    started = time.perf_counter()
    report = scanner.scan(picture.colour, ocr=ocr, finished=picture.event == "marks")
    seconds = time.perf_counter() - started
    counts = judge(report, list(picture.truths))
    if picture.event == "marks":
        counts += judge_marks(report, picture.truths[0])
    if counts["wrong"] or counts["accused"] or counts["excused"]:
        print(f"seed {seed}: {dict(+counts)}", flush=True)
    groups: tuple[str, ...] = (
        f"capture: {picture.capture}",
        f"look: {picture.look}",
        f"page: {picture.event}",
    )
    groups = (picture.novelty,) if novel else (*groups, "legible" if picture.legible else "not legible")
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
    parser.add_argument("--novel", action="store_true", help="kinds of page that no network was trained on")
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
            outcomes = pool.starmap(
                _generated, [(seed, args.pencil, args.novel, args.ocr) for seed in seeds], 4
            )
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
