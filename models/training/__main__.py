"""Makes the examples and trains every network, on two cores. Run again, it goes on where it stopped."""

import argparse
import multiprocessing
from pathlib import Path

from models.training.examples import make_shard
from models.training.fit import train
from models.training.lessons import LESSONS
from samples import fonts

SHARDS = 41
FEWEST_FAMILIES = 40


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the examples (about 7 GB) and the checkpoints")
    parser.add_argument("--only", choices=LESSONS, action="append", help="train this network alone")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent, help="where the weights go")
    args = parser.parse_args()
    if len(fonts.installed(held_out=False)) < FEWEST_FAMILIES or not fonts.installed(held_out=True):
        parser.error("too few fonts are installed: add the Debian packages listed in models/fonts.txt")
    args.work.mkdir(parents=True, exist_ok=True)
    longest_first = sorted(args.only or LESSONS, key=lambda name: -LESSONS[name].steps)
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        pool.starmap(make_shard, [(args.work, seed) for seed in range(SHARDS)], chunksize=1)
        pool.starmap(train, [(name, args.work, args.out) for name in longest_first], chunksize=1)


if __name__ == "__main__":
    main()
