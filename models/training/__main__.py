"""Trains every network, on a GPU if there is one. Run again, it goes on where it stopped."""

import argparse
import os
from dataclasses import replace
from pathlib import Path

import torch

from models.training.fit import Schedule, train
from samples import fonts, handwriting

FEWEST_FAMILIES = 40
ON_A_CPU = Schedule(seconds=24 * 3600, kept=8_000, batch=16, held_out=1_600)
ON_A_GPU = Schedule(seconds=450, kept=0, batch=64, held_out=1_600)  # It keeps as many scenes as fit.
GPU_BYTES_A_SCENE = 2_100_000  # nearly twice its size, to leave room for learning


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the checkpoint")
    parser.add_argument("--minutes", type=float, help="how long to train, in place of the usual time")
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
    if torch.cuda.is_available():
        schedule = replace(ON_A_GPU, kept=torch.cuda.mem_get_info()[0] // GPU_BYTES_A_SCENE)
        threads, workers = 1, cores - 2
    else:
        schedule, threads = ON_A_CPU, max(1, cores * 2 // 3)
        workers = cores - threads
    if args.minutes:
        schedule = replace(schedule, seconds=60 * args.minutes)
    torch.set_num_threads(threads)
    train(schedule, args.work, args.out, max(1, workers))


if __name__ == "__main__":
    main()
