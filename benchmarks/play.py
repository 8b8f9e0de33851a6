"""How soon a move shows with its broken rule, on the site in Chromium, on Linux. It exits with 1 on a miss."""

import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import solver
from benchmarks.browser import Host
from benchmarks.phone import READY
from benchmarks.tab import Tab
from benchmarks.targets import judge
from phone.build import site_files, write_site
from samples import puzzles

ROWS, COLS = 31, 45
MARKED_ROWS = 28  # as the solution has them, so that there is much to draw and to check
TIMED = 40  # moves that break a rule. Two more go with each, which mend it
TARGET = 50  # milliseconds
# Taps a dotted cell beside a shaded one until it is shaded, and gives the milliseconds from the last tap to the end
# of the frame that shows it as breaking a rule.
MOVE = """(async () => {
    const cell = document.querySelector('[data-cell="[%d,%d]"]');
    const tap = () => cell.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const rest = () => new Promise((resolve) => setTimeout(resolve, 200));
    const until = async (broken) => {
        while (cell.ariaLabel.includes("breaks a rule") !== broken) {
            await new Promise((resolve) => {
                new MutationObserver((_, self) => resolve(self.disconnect())).observe(cell, { attributes: true });
            });
        }
    };
    cell.focus();
    tap();
    await rest();
    const start = performance.now();
    tap();
    await until(true);
    await frame();
    const took = performance.now() - start;
    await rest();
    tap();
    await until(false);
    await rest();
    return took;
})()"""


def main() -> int:
    puzzle = puzzles.heyawake(ROWS, COLS, 0)
    solution = [row.replace(".", "o") for row in solver.solve(puzzle).solution or ()]
    marks = [*solution[:MARKED_ROWS], *["." * COLS] * (ROWS - MARKED_ROWS)]
    cells = [(r, c) for r, row in enumerate(marks) for c in range(COLS) if row[c : c + 2] == "o#" and c < 8]
    with tempfile.TemporaryDirectory() as scratch:
        site, saved = Path(scratch, "site"), Path(scratch, "saved.json")
        write_site(site_files(Path("build/downloads").resolve()), site)
        saved.write_text(solver.write(puzzle, "json", marks=marks), encoding="utf-8")
        with closing(Host(site)) as host, closing(Tab(Path(scratch, "profile"), host.address)) as tab:
            tab.wait_for(READY)
            tab.value("document.querySelector('#modes [value=play]').click()")
            tab.choose_file("document.querySelector('#file')", saved)
            tab.wait_for("document.body.innerText.includes('Your move')")
            cpu = tab.cpu_seconds()
            times = sorted(tab.value(MOVE % cell) for cell in cells[:TIMED])
            cpu = (tab.cpu_seconds() - cpu) / (3 * len(times))
    print(
        f"{len(times)} moves on a {ROWS}x{COLS} Heyawake: median {statistics.median(times):.0f} ms, ", end=""
    )
    print(f"worst {times[-1]:.0f} ms; the tab's CPU time for a move, on all threads, {cpu * 1e3:.0f} ms")
    return 0 if judge("nine moves in ten, ms", statistics.quantiles(times, n=10)[-1], most=TARGET) else 1


if __name__ == "__main__":
    sys.exit(main())
