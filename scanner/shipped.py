"""The files that training wrote."""

import pkgutil


def shipped(name: str) -> bytes:
    """`importlib.resources` would do, but takes longer to import than the networks take to load."""
    return pkgutil.get_data("scanner.weights", name) or b""
