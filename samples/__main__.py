"""Writes simulated pictures of new puzzles, and their truth.jsonl, into a folder."""

import argparse
import json
from pathlib import Path

import cv2

from samples import puzzles
from samples.pictures import Picture, picture_of, random_picture


def ready_pictures() -> dict[str, Picture]:
    """The pictures kept in samples/ready, all in the built-in font."""
    heyawake, hitori = puzzles.heyawake(10, 10, 1), puzzles.hitori(8, 8, 1)
    page = [puzzles.heyawake(8, 8, 2), puzzles.hitori(8, 8, 2)]
    return {
        "heyawake.jpg": picture_of([heyawake], "photo", 11, 70, upright=True),
        "hitori.jpg": picture_of([hitori], "photo", 5, 80, upright=True),
        "heyawake-pencil.jpg": picture_of([heyawake], "photo", 3, 70, pencil=True, upright=True),
        "hitori-pencil.jpg": picture_of([hitori], "photo", 8, 80, pencil=True, upright=True),
        "page.jpg": picture_of(page, "scan", 2, 50, upright=True),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="of the first picture")
    parser.add_argument("--pencil", action="store_true", help="part-solve every puzzle")
    parser.add_argument("--ready", action="store_true", help="make the pictures of samples/ready instead")
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.count)
    named = ((f"{seed:04}.png", random_picture(seed, "marks" * args.pencil)) for seed in seeds)
    args.folder.mkdir(parents=True, exist_ok=True)
    with (args.folder / "truth.jsonl").open("w", encoding="utf-8") as truth:
        for name, picture in ready_pictures().items() if args.ready else named:
            options = [cv2.IMWRITE_JPEG_QUALITY, 80] if args.ready else []
            (args.folder / name).write_bytes(
                cv2.imencode(Path(name).suffix, picture.colour, options)[1].tobytes()
            )
            print(
                json.dumps({"image": name, "capture": picture.capture, "puzzles": picture.truths}), file=truth
            )


if __name__ == "__main__":
    main()
