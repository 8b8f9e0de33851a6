"""The viewfinder's part of benchmarks.phone: simulated films as Chromium's camera."""

import statistics
from pathlib import Path

import numpy as np

from benchmarks.tab import Tab
from benchmarks.targets import judge
from samples import puzzles
from samples.films import Handling, film_of

RUNS = 5
STEADY = Handling(arrival=0, shake=0.005, defocus=0, glare=0)
HAND_HELD = Handling(arrival=0, shake=0.02, defocus=0.03, glare=0)
SOLVED = (
    "document.querySelector('#puzzle[aria-busy=false]:not([hidden]) #panel h2')?.textContent === 'Solved'"
)
# The milliseconds from the camera's first frame to the verdict.
TIME_A_SCAN = f"""new Promise((resolve) => {{
    let start;
    document.querySelector(".viewfinder video").addEventListener("playing", () => (start = performance.now()));
    const timer = setInterval(() => {SOLVED} && resolve(performance.now() - start, clearInterval(timer)), 20);
    document.querySelector("#scan").click();
}})"""
START_LIVE = """
    window.outlines = [], window.tasks = [0];
    const chosen = document.querySelector(".viewfinder .chosen");
    const shading = document.querySelector(".viewfinder .shading");
    const count = () => chosen.getAttribute("d") && outlines.push([performance.now(), !!shading.getAttribute("d")]);
    new MutationObserver(count).observe(chosen, { attributes: true });
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
        .observe({ type: "longtask" });
    document.querySelector("#scan").click();
    document.querySelector(".viewfinder .live").click();
"""


def time_to_answer(tab: Tab, camera: Path) -> list[bool]:
    met = []
    for puzzle in (puzzles.heyawake(10, 10, 0), puzzles.hitori(12, 12, 0)):
        film_of([puzzle], STEADY).write(camera, np.arange(0, 4, 0.2), 6)
        runs = []
        for _ in range(RUNS):
            runs.append(tab.value(TIME_A_SCAN) / 1000)
            tab.value("history.back()")
            tab.wait_for("document.querySelector('#puzzle').hidden")
        print(f"a steady view of a {puzzle.genre}: the first time {runs[0]:.2f} s")
        met.append(judge("seconds to the answer", statistics.median(runs), most=2))
    return met


def long_use(tab: Tab, camera: Path, seconds: float) -> list[bool]:
    """With the live answer on, and a puzzle that changes every 15 s, so that it is read again and again."""
    frames = []
    for seed in (0, 1):
        film_of([puzzles.heyawake(10, 10, seed)], HAND_HELD).write(camera, np.arange(0, 15, 0.2), 6)
        frames.append(camera.read_bytes())
    camera.write_bytes(b"".join(frames))
    tab.value(START_LIVE)
    tab.value(f"new Promise((resolve) => setTimeout(resolve, {1000 * seconds}))")
    if not tab.value("document.querySelector('.viewfinder').open"):
        raise RuntimeError(f"The viewfinder closed: {tab.value('document.body.innerText')}")
    outlines, tasks = tab.value("[outlines, tasks]")
    tab.value("document.querySelector('.viewfinder').close()")
    shaded = sum(shown for _, shown in outlines) / len(outlines)
    print(f"{seconds:.0f} s of the viewfinder: {100 * shaded:.0f}% of the outlines had the live answer")
    return [
        judge("outlines a second, readings included", len(outlines) / seconds, least=5),
        judge("the page's longest task, ms (0 if under 50)", max(tasks), most=100),
    ]
