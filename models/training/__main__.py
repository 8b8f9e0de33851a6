"""Trains every network, on a GPU if there is one, and fits the confidence. Run again, it goes on where it stopped."""

import argparse
import os
from functools import partial
from pathlib import Path

import cv2
import torch

from models.training.buffer import close_examples, grid_examples
from models.training.calibration import calibrate
from models.training.fit import Schedule, train
from models.training.pencil import real_pencil
from models.training.tasks import TASKS
from samples import fonts, handwriting
from samples.paper import real_papers

FEWEST_FAMILIES = 40
GRID_STEPS, CLOSEUP_STEPS = 7_000, 15_000
PICTURES = 1_000
MODELS = Path(__file__).parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the checkpoints")
    parser.add_argument(
        "--only", nargs="*", choices=TASKS, default=list(TASKS), help="the networks to train, if any"
    )
    parser.add_argument(
        "--pictures", type=int, default=PICTURES, help="in the smaller sets that the confidence is fitted on"
    )
    parser.add_argument("--steps", type=int, help="how long to train each")
    parser.add_argument(
        "--anew", action="store_true", help="start from random weights, not from the shipped ones"
    )
    args = parser.parse_args()
    # Loaded here, these are shared by the workers where the system forks.
    kinds = [
        fonts.installed(held_out, handwritten) for held_out in (False, True) for handwritten in (False, True)
    ]
    handwriting.real_digits()
    if len(kinds[0]) < FEWEST_FAMILIES or not all(kinds):
        parser.error("too few fonts are installed: add the Debian packages listed in models/fonts.txt")
    cv2.setNumThreads(1)  # A worker that is forked while OpenCV has threads would hang.
    photos = Path(os.environ.get("SHADESCAN_DATA", "")) / "training" / "pencil"
    pencil = real_pencil(photos)
    print(
        f"Photos of real pencil, from {photos}: {len(pencil.scenes)}. Scans of real paper: {len(real_papers())}."
    )
    args.work.mkdir(parents=True, exist_ok=True)
    cores = os.cpu_count() or 2
    torch.set_num_threads(max(1, cores // 3))  # for each of the two larger networks; the workers get the rest
    start = None if args.anew else MODELS
    if names := tuple(name for name in args.only if name != "closeups"):
        grids = Schedule(names, partial(grid_examples, pencil=pencil), args.steps or GRID_STEPS, start)
        train(grids, args.work / "grids.pt", MODELS, max(1, cores // 3))
    if "closeups" in args.only:
        close = Schedule(
            ("closeups",), close_examples, args.steps or CLOSEUP_STEPS, start, kept=24_000, held_out=1200
        )
        train(close, args.work / "closeups.pt", MODELS, max(1, cores // 3))
    calibrate(MODELS / "confidence.json", args.pictures)
    print(f"The new weights are in {MODELS}. To train further, delete {args.work} first.")


if __name__ == "__main__":
    main()
