"""How `review` and the gallery cope with a large collection. Run it on an idle machine.

A real batch reads a few simulated scans, and their records are then repeated under other IDs, each as a file and
a puzzle of its own. The collection has no printed answers and no scans. The rest is the real command in a new
process, and its pages in Chromium. Exits with 1 if a figure misses its target.
"""

import argparse
import hashlib
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

from playwright.sync_api import Page, expect

from benchmarks.browser import chromium
from benchmarks.targets import PEAK_UNIT, judge

COMMAND = [sys.executable, "-m", "scanner"]
SCANS = 6
DECISIONS = 20
SEARCHES = ("no. 17", "heyawake", "10x10 issue-3", "no such word", "")
LONGEST_DECISION, LONGEST_START = 0.2, 3.0  # seconds
MOST_MEMORY = 200  # megabytes
LONGEST_OPENING, LONGEST_SEARCH = 1.0, 0.1  # seconds, of the gallery
PAUSE = 500  # milliseconds between decisions, since the page takes a quicker one for a slip
# Seconds from a key or a search until the page has changed, and has been drawn.
TIMED_KEY = """(key) => new Promise((done) => {
    const start = performance.now();
    const finish = () => requestAnimationFrame(() => done((performance.now() - start) / 1000));
    new MutationObserver(finish).observe(document.getElementById("source"), { childList: true });
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""
TIMED_SEARCH = """(words) => new Promise((done) => {
    const [start, field] = [performance.now(), document.querySelector("[type=search]")];
    field.value = words;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
})"""


def build(root: Path, count: int) -> None:
    from PIL import Image

    from samples.pictures import picture_of
    from samples.puzzles import heyawake, hitori
    from scanner.batch.opening import open_collection
    from scanner.batch.publishing import publish
    from scanner.batch.records import Overlay, page_key

    (root / "scans").mkdir()
    for seed in range(SCANS):
        picture = picture_of([(heyawake, hitori)[seed % 2](10, 10, seed)], "scan", 0, cell=40)
        Image.fromarray(picture.pixels).save(root / "scans" / f"{seed}.jpg")
    subprocess.run([*COMMAND, "batch", "scans", "-o", "few"], cwd=root, capture_output=True, check=False)
    with (
        open_collection(root / "few", print) as few,
        open_collection(root / "many", print, create=True) as many,
    ):
        pages = ((file, few.page(page_key(file.survey.sha256 or "", 1))) for file in few.files())
        read = [(file, page) for file, page in pages if page and len(page.grids) == 1]
        with many.writing():
            for n in range(count):
                file, page = read[n % len(read)]
                sha256, name = hashlib.sha256(b"%d" % n).hexdigest(), f"issue-{n // 50}/page-{n % 50}.jpg"
                (grid,), key = page.grids, page_key(sha256, 1)
                label = {"number": str(n % 100), "author": f"Setter {n % 37}", "difficulty": None}
                outcome = grid.outcome and replace(grid.outcome, identity=sha256[:20])
                grid = replace(grid, id=f"{key}-1", outcome=outcome, read_label=label, label=label)
                copy = replace(page, key=key, picture=None, thumbnail=None, grids=[grid])
                many.save_content(sha256, 1, key)
                many.save_page(copy, {each: few.blob(page.key, each) or b"" for each in copy.blobs})
                survey = replace(file.survey, sha256=sha256)
                many.save_file(
                    replace(file, name=name, source=name, path=name, survey=survey, overlay=Overlay())
                )
        started = time.perf_counter()
        publish(many, print, run=())
        print(f"{count:,} entries; all their files were written in {time.perf_counter() - started:.1f} s")


def review(page: Page, folder: Path, count: int) -> list[bool]:
    started = time.perf_counter()
    with subprocess.Popen(
        [*COMMAND, "review", folder, "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            page.goto(server.stdout.readline())
            expect(page.get_by_role("gridcell").first).to_be_visible(timeout=600_000)
            start, decisions = time.perf_counter() - started, []
            page.get_by_role("button", name=f"Puzzles {count}").click()
            for n in range(DECISIONS):
                page.wait_for_timeout(PAUSE)
                decisions.append(page.evaluate(TIMED_KEY, "cr"[n % 2]))
            searches = [page.evaluate(TIMED_SEARCH, words) for words in SEARCHES]
            page.goto("about:blank")
        finally:
            started = time.perf_counter()
            server.send_signal(signal.SIGINT)
            usage = os.wait4(server.pid, 0)[2]
    stored = len((folder / "corrections.jsonl").read_bytes().splitlines())
    if stored != DECISIONS:
        raise SystemExit(f"{stored} of {DECISIONS} decisions were stored.")
    print(
        f"review: the slowest decision took {max(decisions):.2f} s, and the slowest search {max(searches):.2f} s"
    )
    print(f"review: it wrote the files in {time.perf_counter() - started:.1f} s as it ended")
    return [
        judge("review, seconds to the first entry", start, most=LONGEST_START),
        judge(
            "review, seconds from a key to the next entry",
            statistics.median(decisions),
            most=LONGEST_DECISION,
        ),
        judge("review, peak megabytes, ending included", usage.ru_maxrss / PEAK_UNIT, most=MOST_MEMORY),
    ]


def gallery(page: Page, folder: Path) -> list[bool]:
    started = time.perf_counter()
    page.goto((folder / "index.html").as_uri())
    expect(page.locator("article").first).to_be_visible()
    opening = time.perf_counter() - started
    searches = [page.evaluate(TIMED_SEARCH, words) for words in SEARCHES]
    return [
        judge("gallery, seconds to open", opening, most=LONGEST_OPENING),
        judge("gallery, seconds for the slowest search", max(searches), most=LONGEST_SEARCH),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=20_000)
    count = parser.parse_args().entries
    if sys.platform == "win32":
        raise SystemExit("This benchmark needs wait4, which Windows lacks.")
    with tempfile.TemporaryDirectory() as name:
        # In another process, because a child's peak memory starts from that of its parent.
        builder = get_context("spawn").Process(target=build, args=(Path(name), count))
        builder.start()
        builder.join()
        if builder.exitcode:
            raise SystemExit("The collection could not be built.")
        with chromium() as browser:
            page = browser.new_page()
            met = review(page, Path(name, "many"), count) + gallery(page, Path(name, "many"))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
