"""The speed and memory of solving a 12-megapixel photo, as ratios to merely opening it. Run it on an idle machine.

Times are medians of wall time, with the runs of the things compared interleaved. Exits with 1 on a missed target.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from benchmarks.targets import PEAK_UNIT, judge

RUNS = 9
SIZE = (4032, 3024)
FLOOR = "import cv2, sys; cv2.imwrite(sys.argv[2], cv2.imread(sys.argv[1]))"


def make_photos(folder: Path) -> None:
    """Simulated photos of a Heyawake, a Hitori, a giant and a page of prose, with a camera's noise."""
    import cv2
    import numpy as np

    from samples import puzzles
    from samples.furniture import WORDS
    from samples.pictures import picture_of

    prose = np.full((1512, 2016, 3), 215, np.uint8)
    for y in range(60, 1500, 45):
        line = " ".join(np.random.default_rng(y).choice(WORDS, 28))
        cv2.putText(prose, line, (40, y), cv2.FONT_HERSHEY_SIMPLEX, 1, (40, 40, 40), 2)
    photos = {
        "heyawake": picture_of([puzzles.heyawake(10, 10, 0)], "photo", 11, 100, upright=True).colour,
        "hitori": picture_of([puzzles.hitori(17, 17, 0)], "photo", 11, 70, upright=True).colour,
        "giant": picture_of([puzzles.heyawake(31, 45, 0)], "photo", 11, 60, upright=True).colour,
        "prose": prose,
    }
    for name, photo in photos.items():
        zoom = min(SIZE[0] / photo.shape[1], SIZE[1] / photo.shape[0])
        large = cv2.warpAffine(
            photo, np.eye(2, 3) * zoom, SIZE, flags=cv2.INTER_CUBIC, borderValue=(90, 110, 130)
        )
        noisy = large + np.random.default_rng(0).normal(0, 2.5, (*large.shape[:2], 1))
        cv2.imwrite(
            str(folder / f"{name}.jpg"), noisy.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 90]
        )


def medians(jobs: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """The median seconds of each job, after one run of each to warm up."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(RUNS + 1):
        for name, job in jobs.items():
            started = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - started)
    return {name: statistics.median(seconds[1:]) for name, seconds in times.items()}


def commands(folder: Path) -> list[bool]:
    """The whole command against the floor. It must end as `solved`."""
    import resource

    installed = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    run = partial(subprocess.run, check=True, capture_output=True, cwd=folder, env=installed)
    shadescan = Path(sys.executable).with_name("shadescan")
    met = []
    for name in ("heyawake", "hitori"):
        floor = partial(run, [sys.executable, "-c", FLOOR, f"{name}.jpg", "floor.jpg"])
        seconds = medians(
            {"floor": floor, "solve": partial(run, [shadescan, "solve", f"{name}.jpg", "-o", "out.jpg"])}
        )
        print(f"{name}: the floor {seconds['floor']:.3f} s, the command {seconds['solve']:.3f} s")
        met.append(judge("command over floor", seconds["solve"] / seconds["floor"], most=1.6))
    met.append(judge("peak MB", resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / PEAK_UNIT, most=300))
    return [*met, judge("--help, seconds", medians({"": partial(run, [shadescan, "--help"])})[""], most=0.15)]


def warm(folder: Path) -> list[bool]:
    """Reading and solving in a process that has done it before."""
    import cv2

    import scanner

    names, met, scans = ("heyawake", "hitori", "giant", "prose"), [], {}
    for name in names:
        path = folder / f"{name}.jpg"
        seconds = medians({"imread": partial(cv2.imread, str(path)), "scan": partial(scanner.scan, path)})
        statuses = [str(each.status) for each in scanner.scan(path).puzzles]
        print(
            f"{name}: cv2.imread {1e3 * seconds['imread']:.0f} ms, scan {1e3 * seconds['scan']:.0f} ms {statuses}"
        )
        scans[name] = seconds["scan"]
        if name in names[:2]:
            met.append(judge("scan over imread", seconds["scan"] / seconds["imread"], most=4))
    met.append(
        judge("a giant's cell over a 10x10's", scans["giant"] / (31 * 45) / (scans["heyawake"] / 100), most=1)
    )
    return [*met, judge("no puzzle over one", scans["prose"] / scans["heyawake"], most=1)]


def stages(path: Path) -> None:
    """The time of each stage on its own."""
    from scanner.draw.overlay import overlay
    from scanner.draw.paint import paint
    from scanner.files.document import FilePage
    from scanner.files.encoding import encode
    from scanner.files.kinds import JPEG
    from scanner.files.opening import open_document
    from scanner.interpret import interpret
    from scanner.locate import Search, survey
    from scanner.model.finding import Finding
    from scanner.model.options import Options
    from scanner.model.page import FIRST_LOOK
    from scanner.read.fit import fit
    from scanner.read.grid import read_grid
    from scanner.read.upright import as_photographed

    def opened() -> FilePage:
        with open_document(path) as document:
            return document.page(1)

    page, zoom = opened(), FIRST_LOOK / max(SIZE)
    colour = opened().colour()
    heats = survey(page)
    lattice = next(iter(Search(heats, *SIZE)))
    lattice = lattice.turned(as_photographed(lattice))
    confirmed = Search(heats, *SIZE).confirms(lattice)
    fitted = fit(page, lattice, confirmed)[0]
    reading, _ = read_grid(1, fitted)
    finding = interpret(reading, Options())
    assert isinstance(finding, Finding)
    seconds = medians(
        {
            "decode, reduced": lambda: opened().rgb(zoom),
            "crossings": lambda: survey(page),
            "lattice": lambda: next(iter(Search(heats, *SIZE))),
            "flatten and lines": lambda: fit(page, lattice, confirmed),
            "cells and turn": lambda: read_grid(1, fitted),
            "weigh and solve": lambda: interpret(reading, Options()),
            "decode in full": lambda: opened().colour(),
            "draw": lambda: paint(colour, overlay(finding, reading.lattice, SIZE)),
            "encode": lambda: encode(colour, JPEG),
        }
    )
    print(f"{path.stem}, ms:", ", ".join(f"{name} {1e3 * each:.0f}" for name, each in seconds.items()))


def main() -> None:
    if sys.platform == "win32":
        raise SystemExit("This benchmark needs getrusage, which Windows lacks.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Made by a grandchild that is never waited for here, so that its memory is not taken for the command's.
        with get_context("forkserver").Pool(1) as pool:
            pool.apply(make_photos, (folder,))
        met = commands(folder) + warm(folder)
        stages(folder / "heyawake.jpg")
        stages(folder / "hitori.jpg")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
