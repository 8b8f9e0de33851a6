"""Plain grey pages, and an eye that sees on each what its grey stands for. Workers can import it.

Run as a module, it is the command line with that eye in its workers.
"""

import csv
import hashlib
import json
import os
import time
from dataclasses import replace
from pathlib import Path

from scanner.batch import workers
from scanner.match.turns import Turn
from scanner.model.label import Label
from solver import Puzzle, parse, solve

BLANK, HEYAWAKE, HITORI, BOTH, MISREAD, LATIN, CRASH, HANG, BUG, SLOW = range(250, 50, -20)
ANSWERS, REPRINT, LABELLED = 50, 30, 10
SIZE = (440, 260)

A_HEYAWAKE = parse("https://puzz.link/p?heyawake/5/4/8h2g7o72g01h")
A_HITORI = parse("https://puzz.link/p?hitori/5/5/5323512545254513452255423")
A_LATIN_SQUARE = Puzzle("hitori", 4, 4, [[(r + c) % 4 + 1 for c in range(4)] for r in range(4)])
HIDDEN_CLUE = A_HITORI.clues[0][1]  # r1c2, which is hidden on a MISREAD page
MEND = ("--set", f"r1c2={HIDDEN_CLUE}")  # the flags that give that clue


def with_clue(puzzle, row, col, clue):
    clues = [list(line) for line in puzzle.clues]
    clues[row][col] = clue
    return Puzzle.from_walls(puzzle.genre, clues, puzzle.walls)


def turned(puzzle, turn):
    clues = turn.of(puzzle.clues)
    return Puzzle(puzzle.genre, len(clues), len(clues[0]), clues, puzzle.rooms and turn.of(puzzle.rooms))


def answer_reading(puzzle, bare=False, slips=(), **more):
    """The reading of the puzzle's printed answer. A `bare` one has no rooms or numbers, and `slips` are misprints."""
    import numpy as np

    from scanner.model.reading import Kind, Mark
    from tests.scanner.conftest import reading_of, sure

    solution = solve(puzzle).solution
    blank = Puzzle.from_walls("heyawake", [[None] * puzzle.cols] * puzzle.rows, ())
    reading = reading_of(blank if bare else puzzle, **more)
    for r, c in np.ndindex(puzzle.rows, puzzle.cols):
        if (solution[r][c] == "#") != ((r, c) in slips):
            reading.marks[r, c] = sure(Mark.SOLID, len(Mark))
        if solution[r][c] == "#" or (r, c) in slips:
            reading.kinds[r, c] = sure(Kind.BLANK if bare else Kind.HIDDEN, len(Kind))
    return reading


A_REPRINT = turned(A_HEYAWAKE, Turn(swap=True))
GRIDS = {
    REPRINT: [A_REPRINT],
    HEYAWAKE: [A_HEYAWAKE],
    HITORI: [A_HITORI],
    BOTH: [A_HEYAWAKE, A_HITORI],
    MISREAD: [with_clue(A_HITORI, 0, 1, "?")],
    LATIN: [A_LATIN_SQUARE],
    SLOW: [A_HITORI],
}


def read_page(page, options, debug=None):
    from tests.scanner.conftest import reading_of

    grey = grey_of(page)
    if grey == ANSWERS:  # to BOTH, the second with a misprint
        return [
            answer_reading(A_HEYAWAKE, page=page.number),
            answer_reading(A_HITORI, slips=[(0, 1)], page=page.number, left=240),
        ]
    if grey == LABELLED:
        label = Label("12", "Inkwell", "Hard")
        return [replace(reading_of(A_HEYAWAKE, page=page.number), label=label)]
    if grey == CRASH:
        os._exit(9)
    if grey == BUG:
        raise ZeroDivisionError("on purpose")
    if grey in (HANG, SLOW):
        Path(f"{os.getpid()}.pid").touch()
        while grey == HANG or not Path("go").exists():
            time.sleep(0.01)
    return [
        reading_of(each, page=page.number, left=40 + 200 * n) for n, each in enumerate(GRIDS.get(grey, ()))
    ]


def read_placed(page, options, corrections, found=None):
    """Sees the page's first puzzle wherever it is placed, or a Hitori on a blank page; at another size, nothing."""
    import numpy as np

    from scanner.model.lattice import spanned
    from tests.scanner.conftest import reading_of

    puzzle = GRIDS.get(grey_of(page), [A_HITORI])[0]
    rows, cols = corrections.size or (puzzle.rows, puzzle.cols)
    if (rows, cols) != (puzzle.rows, puzzle.cols):
        puzzle = Puzzle("hitori", rows, cols, [["?"] * cols] * rows)
    corners = np.array(corrections.corners or found.lattice.corners)
    return replace(reading_of(puzzle, page=page.number), lattice=spanned(corners, rows, cols))


def grey_of(page):
    return round((int(page.rgb(0.1)[5, 5, 0]) - 10) / 20) * 20 + 10


_prepare_worker = workers.prepare_worker


def prepare_worker():
    _prepare_worker()
    from scanner import api

    api.read_grids = read_page


def scan(path, *greys, salt=0):
    """Write a file with one page for each grey. Another `salt` gives other bytes."""
    from PIL import Image

    pages = [Image.new("L", (SIZE[0] + salt, SIZE[1]), grey) for grey in greys]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    pages[0].save(path, **({"save_all": True, "append_images": pages[1:]} if pages[1:] else {}))


def reports(folder="out"):
    """The reports by source, each of which must be there once."""
    found = [json.loads(line) for line in Path(folder, "results.jsonl").read_text("utf-8").splitlines()]
    by_source = {Path(report["source"]).as_posix(): report for report in found}
    assert len(by_source) == len(found)
    return by_source


def statuses(folder="out"):
    return {
        source: [each["status"] for each in report["puzzles"]] for source, report in reports(folder).items()
    }


def table(folder="out"):
    with Path(folder, "puzzles.csv").open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def puzzles(folder="out"):
    return [parse(Path(folder, row["file"]).read_text()) for row in table(folder)]


def cards(folder="out"):
    """What the gallery shows, in its order."""
    html = Path(folder, "index.html").read_text("utf-8")
    return json.loads(html.split('id="entries">')[1].split("</script>")[0])


def log(folder="out"):
    return [json.loads(line) for line in Path(folder, "corrections.jsonl").read_bytes().splitlines()]


def resave(path):
    """Write the same pixels as other bytes."""
    from PIL import Image, ImageSequence, PngImagePlugin

    before, notes = Path(path).read_bytes(), PngImagePlugin.PngInfo()
    notes.add_text("Comment", mark := hashlib.sha256(before).hexdigest())
    with Image.open(path) as image:
        pages = [each.copy() for each in ImageSequence.Iterator(image)]
    more = {"save_all": True, "append_images": pages[1:]} if pages[1:] else {}
    pages[0].save(path, pnginfo=notes, description=mark, **more)
    assert Path(path).read_bytes() != before


def tree(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())


if __name__ == "__main__":
    from scanner.cli import main

    workers.prepare_worker = prepare_worker
    main()
