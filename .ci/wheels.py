"""Checks that a plain install compiles nothing, on each system and Python that the README promises.

uv, which must be on the PATH, resolves the dependencies as it would there. Each must then have a wheel.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
)
OLDEST_MACOS = "14.0"
NOT_PROMISED = {("3.15", "x86_64-apple-darwin")}  # pikepdf has no wheel


def resolve(python: str, system: str, *arguments: str, given: str = "") -> str:
    target = ["--python-version", python, "--python-platform", system]
    macos = {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    command = ["uv", "pip", "compile", "--quiet", *target, *arguments]
    return subprocess.check_output(command, input=given, text=True, env=os.environ | macos)


def has_wheels(python: str, system: str) -> bool:
    try:
        versions = resolve(python, system, "pyproject.toml", "--extra", "web")
        resolve(python, system, "-", "--offline", "--no-deps", "--only-binary", ":all:", given=versions)
    except subprocess.CalledProcessError:
        print(f"Python {python} on {system} lacks a wheel; bound that dependency in pyproject.toml.")
        return False
    return True


if __name__ == "__main__":
    targets = [target for target in product(PYTHONS, SYSTEMS) if target not in NOT_PROMISED]
    with ThreadPoolExecutor(len(SYSTEMS)) as pool:  # Nearly all of the time goes in waiting for the index.
        results = list(pool.map(lambda target: has_wheels(*target), targets))
    print(f"{sum(results)} of {len(results)} systems and Pythons have every wheel.")
    sys.exit(not all(results))
