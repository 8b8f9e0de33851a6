"""Many uploads at once, and the server's peak memory: `python -m benchmarks.web`.

It starts `shadescan serve` on loopback, sends what the page would, and exits with 1 if a promise is broken.
The memory is measured on Linux and macOS only.
"""

import argparse
import io
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

from PIL import Image

from samples import puzzles
from scanner.draw.clean import clean_picture
from scanner.files.raster import ORIENTATION
from scanner.web.uploads import MAX_UPLOAD
from solver import Puzzle

AT_ONCE = 20
MOST_MEMORY = 1.5e9  # bytes
PHONE, PHONE_BYTES = (4032, 3024), 4_000_000
LARGEST = {"JPEG": (9248, 6936), "PNG": (9248, 6936), "WEBP": (6920, 5190)}
OK, BUSY = 200, 503


@dataclass(frozen=True)
class Photo:
    puzzle: Puzzle
    data: bytes


def photo(seed: int, size: tuple[int, int], kind: str, length: int) -> Photo:
    """A page of its own puzzle, stored sideways as phones do, and padded to `length` bytes."""
    puzzle = puzzles.hitori(8, 8, seed)
    page = Image.new("RGB", size, "white")
    page.paste(clean_picture(puzzle)[0].rotate(90).resize((size[1], size[1]), Image.Resampling.BILINEAR))
    exif, stream = Image.Exif(), io.BytesIO()
    exif[ORIENTATION] = 6
    page.save(stream, kind, exif=exif, compress_level=1, method=0)
    return Photo(puzzle, stream.getvalue().ljust(length, b"\0"))


def post(host: str, path: str, body: bytes | dict[str, Any]) -> tuple[int, Any, float]:
    """The status, the JSON, and the seconds until it came."""
    start, connection = time.perf_counter(), HTTPConnection(host, timeout=300)
    try:
        if isinstance(body, bytes):
            connection.request("POST", path, body)
        else:
            connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
        answer = connection.getresponse()
        return answer.status, json.load(answer), time.perf_counter() - start
    finally:
        connection.close()


def visit(host: str, sent: Photo) -> tuple[str, float]:
    """Whether the upload got its own answer, "busy" or something else, and after how long."""
    status, scan, seconds = post(host, "/scans/pages/1", sent.data)
    if status != OK:
        return "busy" if status == BUSY else f"HTTP {status}", seconds
    status, view, more = post(host, f"/scans/{scan['key']}/view", {"grid": 0})
    own = status == OK and view["found"] and Puzzle.from_json(view["found"]["puzzle"]) == sent.puzzle
    return "answered" if own else "wrong", seconds + more


def crowd(host: str, name: str, photos: Sequence[Photo]) -> bool:
    """Send AT_ONCE uploads together, print what came of them, and say whether all is well."""
    with ThreadPoolExecutor(AT_ONCE) as visitors:
        results = list(visitors.map(lambda n: visit(host, photos[n % len(photos)]), range(AT_ONCE)))
    outcomes = {outcome for outcome, _ in results}
    times = {each: [seconds for outcome, seconds in results if outcome == each] for each in sorted(outcomes)}
    print(
        f"{name}:", "; ".join(f"{len(all_)} {each} within {max(all_):.1f} s" for each, all_ in times.items())
    )
    return "answered" in outcomes and outcomes <= {"answered", "busy"}


def alone(host: str, sent: Photo) -> None:
    """Print the median seconds of an upload and of a correction, with nothing else going on."""
    uploads = [post(host, "/scans/pages/1", sent.data) for _ in range(5)]
    path = f"/scans/{uploads[-1][1]['key']}/view"
    corrections = [
        post(host, path, {"grid": 0, "corrections": {"clues": {"r1c1": number}}}) for number in range(1, 9)
    ]
    for name, results in (("upload", uploads), ("correction", corrections)):
        print(f"one {name}: {1000 * statistics.median(seconds for *_, seconds in results):.0f} ms")


def peak_of_children() -> int:
    """In bytes. A child starts with its parent's peak, so the server is started before any photo is made."""
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def trial(host: str, largest: bool) -> bool:
    phones = [photo(seed, PHONE, "JPEG", PHONE_BYTES) for seed in range(AT_ONCE)]
    alone(host, phones[0])
    well = crowd(host, "12 megapixels, JPEG, 4 MB", phones)
    for seed, (kind, size) in enumerate(LARGEST.items() if largest else ()):
        name = f"{size[0] * size[1] / 1e6:.0f} megapixels, {kind}, 50 MB"
        well &= crowd(host, name, [photo(seed, size, kind, MAX_UPLOAD)])
    return well


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--largest", action="store_true", help="go on to the largest files that are allowed")
    largest = parser.parse_args().largest
    command = [sys.executable, "-m", "scanner", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            well = trial(urlsplit(server.stdout.readline()).netloc, largest)
        finally:
            server.terminate()
    if peak := peak_of_children():
        print(f"the server's peak memory: {peak / 1e6:.0f} MB")
    return 0 if well and peak < MOST_MEMORY else 1


if __name__ == "__main__":
    sys.exit(main())
