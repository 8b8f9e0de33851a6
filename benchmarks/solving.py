"""CPU time to solve a puzzle and prove that its solution is the only one.

Generated puzzles are always timed, beside puzzlekit if it is installed. Published puzzles are timed and
checked, beside their reference solver, if SHADESCAN_DATA names a folder with corpus/.
"""

import json
import os
import runpy
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from samples.puzzles import heyawake, hitori
from solver import Puzzle, PuzzleError, Status, parse, solve, violations, write

GENERATED = [(heyawake, 10, 10, 20), (heyawake, 17, 17, 5), (hitori, 10, 10, 20), (hitori, 17, 17, 5)]
PEER_TIMEOUT = 10.0  # seconds
REPEATS = 3  # of each puzzle of the sample, for both solvers alike; the least time counts


def cpu_ms(work: Callable[[], object]) -> float:
    """The CPU time of one call, in milliseconds."""
    started = time.process_time()
    work()
    return (time.process_time() - started) * 1e3


def summary(times: Sequence[float]) -> str:
    """The median beside the worst case."""
    return f"{statistics.median(times):.1f} / {max(times):.0f} ms"


def prove(puzzle: Puzzle) -> None:
    """Solve a puzzle that is known to have one solution."""
    if solve(puzzle).status != Status.SOLVED:
        raise SystemExit(f"Not solved: {write(puzzle, 'url')}")


def time_sample(folder: Path, entries: dict[str, Any]) -> None:
    """Both solvers in turn on each puzzle, from decoded JSON to proof."""
    reference = runpy.run_path(str(folder / "reference.py"))["solutions"]
    groups = json.loads((folder / "sample.json").read_text(encoding="utf-8"))
    ours, theirs = {}, {}
    for name in (name for names in groups.values() for name in names):
        entry = entries[name]
        ours[name] = min(cpu_ms(partial(_load_and_prove, entry)) for _ in range(REPEATS))
        theirs[name] = min(cpu_ms(partial(reference, entry)) for _ in range(REPEATS))
    for group, names in (groups | {"all": list(ours)}).items():
        times = [summary([found[name] for name in names]) for found in (ours, theirs)]
        print(f"sample, {len(names)} {group}: {times[0]}; reference {times[1]}")


def _load_and_prove(entry: dict[str, Any]) -> None:
    prove(Puzzle.from_json(entry))


def check_corpus(entries: dict[str, Any]) -> None:
    """Every published puzzle: its time, its solution, its status under ``rooms``, and its round trips."""
    times = []
    tally: Counter[str] = Counter()
    for entry in entries.values():
        puzzle = Puzzle.from_json(entry)
        times.append(cpu_ms(partial(prove, puzzle)))
        solution = solve(puzzle).solution or ()
        as_published = list(solution) == (entry.get("solution") or list(solution))
        tally["solved" if as_published and not violations(puzzle, solution) else "WRONG"] += 1
        tally[f"{solve(puzzle, 'rooms', explain=False).status} under rooms"] += 1
        tally.update(
            f"{name}: {round_trip(puzzle, name)}" for name in ("json", "url", "pzprv3", "tatham", "text")
        )
    print(f"corpus, {len(times)} puzzles: {summary(times)}")
    for outcome, count in sorted(tally.items()):
        print(f"  {count:5} {outcome}")


def round_trip(puzzle: Puzzle, format: str) -> str:
    """What becomes of a puzzle that is written and read back."""
    try:
        text = write(puzzle, format)
    except PuzzleError:
        return "refused"
    copy = parse(text)
    if copy == puzzle:
        return "same"
    clues = [[{each.clues[r][c] for r, c in room} for room in each.room_cells] for each in (puzzle, copy)]
    moved = puzzle.rooms and copy.walls == puzzle.walls and clues[0] == clues[1]
    return "a clue moved within its room" if moved else "WRONG"


def time_generated() -> None:
    """Our time, then puzzlekit's on one thread. It finds one solution, and proves nothing."""
    for generate, rows, cols, count in GENERATED:
        puzzles = [generate(rows, cols, seed) for seed in range(count)]
        line = f"generated, {count} {generate.__name__} {rows}x{cols}: "
        line += summary([cpu_ms(partial(prove, puzzle)) for puzzle in puzzles])
        if find_spec("puzzlekit"):
            runs = [_run_peer(puzzle) for puzzle in puzzles]
            line += f"; puzzlekit {summary([ms for ms, _ in runs])}, {sum(same for _, same in runs)} agree"
        print(line, flush=True)


def _run_peer(puzzle: Puzzle) -> tuple[float, bool]:
    """puzzlekit's CPU time in milliseconds, and whether it found our solution in the time allowed."""
    peer = import_module("puzzlekit")
    import_module(f"puzzlekit.solvers.{puzzle.genre}")  # or the first puzzle pays for the import
    grids = [[["-" if clue is None else clue for clue in line] for line in puzzle.clues], puzzle.rooms or ()]
    text = "\n".join([f"{puzzle.rows} {puzzle.cols}", *(" ".join(map(str, row)) for g in grids for row in g)])
    options = {"time_limit_sec": PEER_TIMEOUT, "num_search_workers": 1}
    results = []
    ms = cpu_ms(lambda: results.append(peer.solve(text, puzzle.genre, solver_options=options)))
    grid = results[0].solution_data["solution_grid"].matrix
    return ms, tuple("".join("#" if sign == "x" else "." for sign in row) for row in grid) == solve(
        puzzle
    ).solution


def print_peak_memory() -> None:
    """The most that this process has held so far, where the system tells."""
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


def main() -> None:
    """Print each figure as median / worst."""
    prove(hitori(4, 4, 0))  # loads the SAT solver
    folder = Path(os.environ.get("SHADESCAN_DATA", "")) / "corpus"
    if (folder / "sample.json").exists():
        files = [(folder / f"{genre}.jsonl").read_text(encoding="utf-8") for genre in ("heyawake", "hitori")]
        entries = {entry["id"]: entry for text in files for entry in map(json.loads, text.splitlines())}
        check_corpus(entries)
        print_peak_memory()
        time_sample(folder, entries)
    time_generated()


if __name__ == "__main__":
    main()
