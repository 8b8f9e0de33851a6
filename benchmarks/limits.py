"""How fast junk text is refused, and how the search ends on a grid that is one huge room.

Each room is solved in a process of its own, under a cap on memory where the system has one.
"""

import random
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial

from benchmarks.solving import cpu_ms, print_peak_memory
from solver import Puzzle, PuzzleError, solve
from solver.formats import MAX_TEXT_BYTES, read_all

TIMEOUT = 10.0  # seconds
MEMORY_CAP = 2**30  # bytes
CLUES = (1, 8, 100, 1000, 2000, 3300, 4000, 4990)

OPENINGS = (  # that send the text after them to each reader
    *(
        "",
        "hitori\n",
        "1 2\n2 1\n",
        "a b\nb a\n",
        "ab\nab\na=",
        "a a\nsolution\n",
        "a a\nmarks\n",
        "[[",
        "+-",
    ),
    *(
        "+-+\n",
        "begin\n",
        "begin\nproblem\n",
        "begin\nproblem\n1\nend\n",
        "pzprv3\n",
        "pzprv3\nhitori\n1\n1\n1\n",
    ),
    *(
        "2\n2\n",
        "9\n9\n999999\n0 0 0 0\n",
        "3 3\n",
        "[]",
        '{"a":',
        '{"a":[',
        "2x2:",
        "2x2:1122\n",
        "https://a.b/?",
    ),
    *("https://a.b/?p=https%3A", "https://a.b/?pzprv3/"),
)
FILLINGS = (
    *(
        "\n",
        "\r",
        " ",
        ",",
        ",\n",
        '"',
        "#",
        "#\n",
        "# " * 100 + "\n",
        "x",
        "x\n",
        "xx ",
        "word\n",
        "some words\n\n",
    ),
    *(
        "1",
        "1 ",
        "1\n",
        "1 " * 100 + "\n",
        "1,",
        "[",
        "]",
        "[]",
        "[],",
        "[\n",
        "{}",
        '{"puzzles":[]}',
        "/",
        "/a",
        "%",
    ),
    *(
        "%41",
        "&",
        "?a",
        "-",
        "+-",
        "|",
        "`",
        "```\n",
        "\n`",
        "end\n",
        "size 1\n",
        "wall 1 1 1 2\n",
        "a=1\n",
        "a=1 ",
    ),
    *("solution\n", "hitori\n", "字", "\ufeff", " \ufeff", "\f "),
)


def junk() -> Iterator[tuple[str, str]]:
    """Each opening with each filling up to the limit, and random characters. The end fits no format."""
    noise = "".join(random.Random(0).choices([*map(chr, range(32, 127)), "\n"], k=10_000))
    for opening in OPENINGS:
        for filling in (*FILLINGS, noise):
            count = (MAX_TEXT_BYTES - 100) // len(filling.encode())
            yield f"{opening!r} then {filling[:16]!r}", opening + filling * count + "!"


def time_junk() -> None:
    """The CPU time to the end of each text. Some are accepted, as what follows a puzzle in a file is ignored."""

    def read(text: str) -> None:
        with suppress(PuzzleError):
            read_all(text)

    times = sorted((cpu_ms(partial(read, text)) / 1e3, name) for name, text in junk())
    print(f"junk, {len(times)} texts of 10 MB: median {times[len(times) // 2][0]:.2f} s; the slowest:")
    for seconds, name in reversed(times[-5:]):
        print(f"  {seconds:.2f} s  {name}", flush=True)


def time_room(clue: int) -> None:
    """Solve a 100x100 Heyawake that is one room."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    puzzle = Puzzle.from_walls("heyawake", [[clue, *[None] * 99], *[[None] * 100] * 99], [])
    started = time.monotonic()
    status = solve(puzzle, timeout=TIMEOUT).status
    print(f"one room with {clue}: {status} after {time.monotonic() - started:.1f} s", end="; ")
    print_peak_memory()


def main() -> None:
    """Print both sets of figures."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        list(pool.map(time_room, CLUES))
    time_junk()


if __name__ == "__main__":
    main()
