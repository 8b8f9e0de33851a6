"""The viewfinder on simulated hand-held films, on a simulated clock. It exits with 1 on a missed target.

A film ends `exact`, `uncertain` or `wrong` as a picture does in benchmarks.judging, or `missed` with no capture.
A page that is not read even from a sharp photo with no glare says nothing of the viewfinder. Its film is counted apart.
"""

import argparse
import statistics
import sys
from collections import Counter
from collections.abc import Callable

import cv2

import scanner
from benchmarks.judging import judge as outcomes
from benchmarks.targets import judge
from samples.films import Handling, film_of, random_film
from samples.page import Scene
from scanner import core
from scanner.live.viewfinder import Sight, Viewfinder
from scanner.model.answers import answer_to_json
from scanner.model.options import Options
from scanner.model.page import ArrayPage
from scanner.model.reading import Reading
from solver import Puzzle, solve

LOOK, TAKE = 0.18, 0.9  # seconds that each is taken to last, as on the site
LONGEST = 25.0  # seconds of a film
PREVIEW = 1024  # pixels on the long side of a frame that is looked at, as in viewfinder.js
OPTIONS = Options(ocr="net")


def look(viewfinder: Viewfinder, scene: Scene, seconds: float, live: bool = False) -> Sight:
    zoom = min(PREVIEW / max(scene.pixels.shape), 1)
    preview = cv2.resize(scene.pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    return viewfinder.look(ArrayPage(preview), seconds, scene.pixels.shape[1], live)


def watch(frame: Callable[[float], Scene], longest: float = LONGEST) -> tuple[Reading | None, float]:
    """The capture, and when it came."""
    viewfinder, seconds = Viewfinder(OPTIONS), 0.0
    while seconds < longest:
        sight = look(viewfinder, frame(seconds), seconds)
        seconds += LOOK
        if sight.take:
            reading = viewfinder.take(ArrayPage(frame(seconds).pixels))
            seconds += TAKE
            if reading:
                return reading, seconds
    return None, seconds


def ending(reading: Reading | None, shown: list[Puzzle]) -> str:
    finding = reading and core.answer(reading, OPTIONS)
    if not isinstance(finding, scanner.Finding):
        return "missed"
    truths = [
        each.to_json() | {"status": "solved", "solution": [*(solve(each).solution or ())]} for each in shown
    ]
    counts = outcomes(scanner.Report.from_json({"puzzles": [answer_to_json(finding)]}), truths)
    return next(name for name in ("wrong", "uncertain", "exact") if counts[name])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=2000, help="of the first")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    endings, passed_over, times, seed = Counter[str](), Counter[str](), [], args.seed
    while endings.total() < args.count:
        (film, puzzle), seed = random_film(seed), seed + 1
        photo = core.read_page(ArrayPage(film.photo().pixels))
        readable = any(ending(each, [puzzle]) == "exact" for each in photo)
        reading, seconds = watch(film.frame)
        (endings if readable else passed_over)[end := ending(reading, [puzzle])] += 1
        times += [seconds] * readable
        name = f"{puzzle.genre} {puzzle.rows}x{puzzle.cols}" + ("" if readable else ", not read from a photo")
        print(f"film {seed - 1}: {name}: {end} at {seconds:.1f} s", flush=True)
    texts = [film_of([], Handling(), seed) for seed in range(args.seed, args.seed + args.count // 8)]
    captured = sum(watch(film.frame, LONGEST / 2)[0] is not None for film in texts)
    print(f"{dict(endings)}; the median film took {statistics.median(times):.1f} simulated seconds")
    print(f"pages that a perfect photo does not give either: {dict(passed_over)}")
    met = [
        judge("exact, %", 100 * endings["exact"] / args.count, least=95),
        judge("wrong, of all", endings["wrong"] + passed_over["wrong"], most=0),
        judge(f"captured, of {len(texts)} films with no puzzle", captured, most=0),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
