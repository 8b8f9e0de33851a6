"""How a batch scales with workers and with pages, and what a second run costs. Run it on an idle machine.

Every run is the real command in a new process. The pages are small simulated scans, no two with the same
bytes; one in four holds a puzzle, and the others text. Exits with 1 if a figure misses its target.
"""

import argparse
import io
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

from benchmarks.targets import PEAK_UNIT, judge

PUZZLE_EVERY = 4  # pages
PUZZLES = 10  # different ones
LEAST_SPEED_UP = 1.8  # of two workers over one
MOST_TIME_GROWTH = 1.1  # of the seconds a page, over ten times the pages
MOST_MEMORY_GROWTH = 1.2
LONGEST_SECOND_RUN = 2.0  # seconds
MEASURED = """
import resource, sys
from scanner.cli import run
code = run(sys.argv[1:])
print(*(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)))
sys.exit(code)
"""


@dataclass(frozen=True)
class Run:
    """Wall seconds, and the peak megabytes of the parent and of the largest worker."""

    pages: int
    seconds: float
    parent: float
    worker: float


def make_shelves(root: Path, counts: tuple[int, ...]) -> None:
    """For each count, a folder of that many JPEGs, and one PDF of as many pages."""
    import pypdfium2 as pdfium
    from PIL import Image, ImageDraw

    from samples.pictures import picture_of
    from samples.puzzles import heyawake, hitori

    puzzles = [(heyawake, hitori)[seed % 2](8, 8, seed) for seed in range(PUZZLES)]
    scans = [Image.fromarray(picture_of([each], "scan", 0, cell=40).pixels) for each in puzzles]
    text = Image.new("L", scans[0].size, 245)
    ImageDraw.Draw(text).text((30, 30), "Most pages of a magazine hold no puzzle.\n" * 16, 20, font_size=18)
    pages = [page for scan in scans for page in (scan, *[text] * (PUZZLE_EVERY - 1))]
    for count in counts:
        (root / f"files-{count}").mkdir()
        whole = pdfium.PdfDocument.new()
        for n in range(count):
            pages[n % len(pages)].save(root / f"files-{count}" / f"{n}.jpg", comment=str(n))
            pages[n % len(pages)].save(single := io.BytesIO(), "PDF", resolution=100)
            whole.import_pages(pdfium.PdfDocument(single))
        whole.save(root / f"pdf-{count}")


def run(shelf: Path, jobs: int, label: str = "") -> Run:
    """One run over a shelf. A run with the same shelf and jobs as an earlier one finds that one's folder."""
    out, count = shelf.with_name(f"out-{shelf.name}-{jobs}"), int(shelf.name.partition("-")[2])
    command = [sys.executable, "-c", MEASURED, "batch", str(shelf), "-o", str(out), "--jobs", str(jobs)]
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - started
    if done.returncode not in (0, 1) or not done.stdout:
        raise SystemExit(done.stderr)
    pages = puzzles = 0
    with (out / "results.jsonl").open(encoding="utf-8") as lines:
        for line in lines:  # One long report, decoded, would raise the peak that the next run inherits.
            pages, puzzles = pages + line.count('"width"'), puzzles + line.count('"status"')
    if pages != count or not puzzles:
        raise SystemExit(f"{pages} of {count} pages were read, and {puzzles} puzzles found.\n{done.stderr}")
    parent, worker = (int(peak) / PEAK_UNIT for peak in done.stdout.split())
    print(
        f"{shelf.name}{label}, --jobs {jobs}: {seconds:.2f} s, {1e3 * seconds / count:.1f} ms a page, "
        f"{puzzles} puzzles; peak {parent:.0f} MB in the parent, {worker:.0f} MB in a worker",
        flush=True,
    )
    return Run(count, seconds, parent, worker)


def growth(small: Run, large: Run) -> list[bool]:
    per_page = large.seconds / large.pages / (small.seconds / small.pages)
    memory = (large.parent + 2 * large.worker) / (small.parent + 2 * small.worker)
    return [
        judge("time a page, large over small", per_page, most=MOST_TIME_GROWTH),
        judge("memory of the parent and two workers, large over small", memory, most=MOST_MEMORY_GROWTH),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=1000, help="in the large runs; the small have a tenth")
    large = parser.parse_args().pages
    small = max(1, large // 10)
    if sys.platform == "win32":
        raise SystemExit("This benchmark needs getrusage, which Windows lacks.")
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        # In another process, because a child's peak memory starts from that of its parent.
        maker = get_context("spawn").Process(target=make_shelves, args=(root, tuple({small, large})))
        maker.start()
        maker.join()
        few, many = run(root / f"files-{small}", 2), run(root / f"files-{large}", 2)
        met = growth(few, many)
        again = run(root / f"files-{large}", 2, " again")
        met.append(judge("second run, seconds", again.seconds, most=LONGEST_SECOND_RUN))
        alone = run(root / f"files-{large}", 1)
        met.append(judge("two workers over one", alone.seconds / many.seconds, least=LEAST_SPEED_UP))
        met += growth(run(root / f"pdf-{small}", 2), run(root / f"pdf-{large}", 2))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
