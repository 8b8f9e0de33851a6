"""Pictures in, pictures out: read printed Heyawake and Hitori, solve them, and draw the answer.

The names load on first use, so that the command line starts without NumPy, OpenCV or Pillow.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scanner.api import check, hint, inspect, render, save, scan
    from scanner.errors import InputError, NoPuzzleError, OutputError, ShadescanError, UsageError
    from scanner.model.answers import Check, Hint
    from scanner.model.corrections import Corrections
    from scanner.model.finding import Doubt, Finding, PrintedAnswer, Skipped
    from scanner.model.label import Label
    from scanner.model.report import PageSize, Report

__all__ = [
    "Check",
    "Corrections",
    "Doubt",
    "Finding",
    "Hint",
    "InputError",
    "Label",
    "NoPuzzleError",
    "OutputError",
    "PageSize",
    "PrintedAnswer",
    "Report",
    "ShadescanError",
    "Skipped",
    "UsageError",
    "check",
    "hint",
    "inspect",
    "render",
    "save",
    "scan",
]

_HOMES = {
    "api": ("check", "hint", "inspect", "render", "save", "scan"),
    "model.answers": ("Check", "Hint"),
    "errors": ("InputError", "NoPuzzleError", "OutputError", "ShadescanError", "UsageError"),
    "model.finding": ("Doubt", "Finding", "PrintedAnswer", "Skipped"),
    "model.label": ("Label",),
    "model.corrections": ("Corrections",),
    "model.report": ("PageSize", "Report"),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
