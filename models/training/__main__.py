"""Trains every network, on a GPU if there is one. Run again, it goes on where it stopped."""

import argparse
import os
from pathlib import Path

import torch

from models.training.fit import Schedule, train
from samples import fonts, handwriting

FEWEST_FAMILIES = 40
STEPS = 14_000  # as for the shipped weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the checkpoint")
    parser.add_argument("--steps", type=int, default=STEPS, help="how long to train")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent, help="where the weights go")
    args = parser.parse_args()
    # Loaded here, these are shared by the workers where the system forks.
    kinds = [
        fonts.installed(held_out, handwritten) for held_out in (False, True) for handwritten in (False, True)
    ]
    handwriting.real_digits()
    if len(kinds[0]) < FEWEST_FAMILIES or not all(kinds):
        parser.error("too few fonts are installed: add the Debian packages listed in models/fonts.txt")
    args.work.mkdir(parents=True, exist_ok=True)
    cores = os.cpu_count() or 2
    torch.set_num_threads(max(1, cores // 3))  # for each of the two larger networks; the workers get the rest
    train(Schedule(args.steps), args.work, args.out, max(1, cores // 3))


if __name__ == "__main__":
    main()
