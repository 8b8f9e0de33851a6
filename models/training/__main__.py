"""Trains every network, on a GPU if there is one. Run again, it goes on where it stopped."""

import argparse
import os
from pathlib import Path

import cv2
import torch

from models.training.fit import Schedule, train
from models.training.pencil import real_pencil
from samples import fonts, handwriting
from samples.paper import real_papers

FEWEST_FAMILIES = 40
STEPS = 7_000  # as for the shipped weights
MODELS = Path(__file__).parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the checkpoint")
    parser.add_argument("--steps", type=int, default=STEPS, help="how long to train")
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
    train(Schedule(args.steps, None if args.anew else MODELS), pencil, args.work, MODELS, max(1, cores // 3))
    print(f"The new weights are in {MODELS}. To train further, delete {args.work} first.")


if __name__ == "__main__":
    main()
