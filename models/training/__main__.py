"""Trains every network, on a GPU if there is one. Run again, it goes on where it stopped."""

import argparse
import os
from dataclasses import replace
from pathlib import Path

import torch

from models.training.fit import Schedule, train
from samples import fonts, handwriting

FEWEST_FAMILIES = 40
ON_A_CPU = Schedule(steps=16_000)
ON_A_GPU = Schedule(steps=100_000, batches=5, fresh=8, kept=32_000, held_out=2_400)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the checkpoint")
    gpu = torch.cuda.is_available()
    schedule = ON_A_GPU if gpu else ON_A_CPU
    parser.add_argument("--steps", type=int, default=schedule.steps, help="how long to train")
    parser.add_argument(
        "--minutes", type=float, default=schedule.minutes, help="end by then, with fewer steps"
    )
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
    torch.set_num_threads(1 if gpu else max(1, cores // 3))  # for each of the two larger networks
    workers = max(1, cores - 3 if gpu else cores // 3)
    train(replace(schedule, steps=args.steps, minutes=args.minutes), args.work, args.out, workers)


if __name__ == "__main__":
    main()
