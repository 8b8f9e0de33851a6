"""What the benchmarks share: peak memory in megabytes, and a figure held against its target."""

import sys

PEAK_UNIT = 2**20 if sys.platform == "darwin" else 2**10  # of `ru_maxrss`, in a megabyte


def judge(name: str, value: float, least: float = 0, most: float = float("inf")) -> bool:
    """Print a figure beside its target, and say whether it meets it."""
    met = least <= value <= most
    target = f"at least {least}" if least else f"at most {most}"
    print(f"  {name}: {value:.2f} ({target}){'' if met else ' MISSED'}", flush=True)
    return met
