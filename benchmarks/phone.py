"""The site's size, speed and memory in Chromium, on Linux. It exits with 1 on a missed target.

Given folders that have a truth.jsonl, it instead compares the site's answers with the command line's.
"""

import argparse
import gzip
import io
import json
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

from PIL import Image

import scanner
from benchmarks.browser import Host, camera_flags
from benchmarks.judging import judge as outcomes
from benchmarks.scanning import long_use, time_to_answer
from benchmarks.speed import make_photos
from benchmarks.tab import Tab
from benchmarks.targets import judge
from phone.build import site_files, write_site

RUNS = 5
PARTS = ("photos", "viewfinder", "start")
EARLIER = "db968ed"  # the release against which the start is measured
DOWNLOADS = Path("build/downloads").resolve()
HUGE = (12000, 9000)  # pixels, as from a 108-megapixel camera
READY = "document.body.innerText.includes('Ready, with or without')"
CHOOSER = "window.chooser ??= Object.assign(document.createElement('input'), { type: 'file' })"
# What the page asks of its engine, for every grid of the file in the chooser.
ANSWERS = """(async () => {
    const engine = await import("./static/engine.js");
    const watch = { signal: new AbortController().signal, onProgress() {} };
    const read = await engine.read(chooser.files[0], 1, watch).catch((error) => {
        if (error.passing) throw error;
    });
    const views = (read?.scan.grids ?? []).map((_, grid) => engine.ask(read.key, "view", { grid }, watch));
    return (await Promise.all(views)).map((view) => view.found).filter(Boolean);
})()"""


def on_site(tab: Tab, photo: Path) -> tuple[float, float]:
    """The seconds, by the clock and of CPU, from choosing the photo to its verdict."""
    cpu, start = tab.cpu_seconds(), time.perf_counter()
    tab.choose_file("document.querySelector('#file')", photo)
    tab.wait_for(
        "document.querySelector('#puzzle[aria-busy=false]:not([hidden]), #message:not([hidden])') !== null"
    )
    seconds = time.perf_counter() - start, tab.cpu_seconds() - cpu
    if not tab.value("/^(Solved|Uncertain)/m.test(document.body.innerText)"):
        sys.exit(f"{photo.name}: {tab.value('document.body.innerText')}")
    tab.value("history.back()")
    tab.wait_for("document.querySelector('#puzzle').hidden")
    return seconds


def on_command_line(photo: Path) -> tuple[float, float]:
    import resource

    def cpu() -> float:
        return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))

    command = [sys.executable, "-m", "scanner", "solve", str(photo), "-o", str(photo.with_name("out.jpg"))]
    before, start = cpu(), time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start, cpu() - before


def speed_and_memory(tab: Tab, folder: Path) -> list[bool]:
    met = []
    for photo in (folder / "heyawake.jpg", folder / "hitori.jpg"):
        runs = [(*on_site(tab, photo), *on_command_line(photo)) for _ in range(RUNS)]
        site, site_cpu, command, command_cpu = map(statistics.median, zip(*runs, strict=True))
        print(
            f"{photo.stem}, 12 megapixels: the site {site:.2f} s (the first time {runs[0][0]:.2f}), ", end=""
        )
        print(f"the command {command:.2f} s; of CPU, {site_cpu:.2f} s and {command_cpu:.2f} s")
        met.append(judge("site over command", site / command, most=6))
        print_peak(tab)
    Image.open(folder / "heyawake.jpg").resize(HUGE, Image.Resampling.BILINEAR).save(folder / "huge.jpg")
    for name in ("giant", "huge"):
        seconds, _ = on_site(tab, folder / f"{name}.jpg")
        print(f"the {name} one: {seconds:.1f} s")
        print_peak(tab)
    return met


def print_peak(tab: Tab) -> None:
    print("  the peak so far: {:.0f} MB of its own, {:.0f} MB resident".format(*tab.peak_megabytes()))


def agreement(tab: Tab, folders: list[Path]) -> list[bool]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for folder in folders:
        for line in map(json.loads, (folder / "truth.jsonl").read_text(encoding="utf-8").splitlines()):
            tab.choose_file(CHOOSER, folder / line["image"])
            report = scanner.Report.from_json({"puzzles": tab.value(ANSWERS)})
            ours, theirs = (
                [(str(each.status), each.solution) for each in found.puzzles]
                for found in (report, scanner.scan(folder / line["image"]))
            )
            if ours != theirs:
                print(f"{line['image']}: the site", *(each[0] for each in ours), end="; ")
                print("the command", *(each[0] for each in theirs), flush=True)
            counts[folder.name].update(outcomes(report, line["puzzles"]), pictures=1, alike=ours == theirs)
        print(f"{folder.name}: {dict(counts[folder.name])}")
    total = sum(counts.values(), Counter[str]())
    return [
        judge("pictures answered alike, %", 100 * total["alike"] / total["pictures"], least=98),
        judge("confidently wrong", total["wrong"], most=0),
    ]


def earlier_site() -> Path:
    """The site of the `EARLIER` release, which is built from git's history once."""
    site = DOWNLOADS.with_name(f"site-{EARLIER}")
    if not site.exists():
        archive = subprocess.run(["git", "archive", EARLIER], check=True, capture_output=True).stdout
        with tempfile.TemporaryDirectory() as clone, tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(clone, filter="data")
            Path(clone, "models").rename(Path(clone, "scanner", "weights"))
            command = [sys.executable, "-m", "phone", str(site), "--downloads", str(DOWNLOADS)]
            subprocess.run(command, cwd=clone, check=True, stdout=subprocess.DEVNULL)
    return site


def later_visits(site: Path, scratch: Path) -> list[bool]:
    """Each visit is in a browser that has just been started, and reads a photo at once. The two sites take turns."""

    def visit(host: Host, name: str) -> tuple[float, float]:
        with closing(Tab(scratch / f"profile-{name}", host.address)) as tab:
            tab.wait_for(READY)
            return tab.value("performance.now() / 1000"), on_site(tab, scratch / "heyawake.jpg")[0]

    with closing(Host(site)) as ours, closing(Host(earlier_site())) as theirs:
        runs = [(*visit(ours, "now"), *visit(theirs, EARLIER)) for _ in range(RUNS + 1)][1:]
    now, photo_now, then, photo_then = map(statistics.median, zip(*runs, strict=True))
    print(f"ready on a later visit: {now:.2f} s, and {then:.2f} s at {EARLIER}; ", end="")
    print(f"the first photo then takes {photo_now:.2f} s and {photo_then:.2f} s")
    return [
        judge("sooner, %", 100 * (1 - now / then), least=30),
        judge(
            "the time to the first verdict, over that release's",
            (now + photo_now) / (then + photo_then),
            most=1,
        ),
    ]


def in_one_tab(site: Path, scratch: Path, args: argparse.Namespace) -> list[bool]:
    camera, met = scratch / "camera.mjpeg", []
    camera.touch()
    with (
        closing(Host(site)) as host,
        closing(Tab(scratch / "profile", host.address, camera_flags(camera))) as tab,
    ):
        tab.wait_for(READY)
        if args.folders:
            return agreement(tab, args.folders)
        if "viewfinder" in args.only:
            met += [*time_to_answer(tab, camera), *long_use(tab, camera, 60 * args.minutes)]
            print_peak(tab)
        if "photos" in args.only:
            met += speed_and_memory(tab, scratch)
        return [*met, judge("the tab's own peak, MB", tab.peak_megabytes()[0], most=600)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--minutes", type=float, default=5, help="of the viewfinder; default: %(default)s")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        write_site(site_files(DOWNLOADS), site)
        make_photos(Path(scratch))
        sizes = [(len(data), len(gzip.compress(data, 6))) for data in map(Path.read_bytes, site.rglob("*.*"))]
        plain, compressed = (sum(each) / 1e6 for each in zip(*sizes, strict=True))
        print(f"the site: {plain:.1f} MB")
        met = [judge("with gzip, MB", compressed, most=25)]
        if {*args.only} != {"start"}:
            met += in_one_tab(site, Path(scratch), args)
        if "start" in args.only and not args.folders:
            met += later_visits(site, Path(scratch))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
