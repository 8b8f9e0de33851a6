"""The scanner's errors. They share the solver's base, and each class carries its exit code."""

from solver.errors import ShadescanError, UsageError

__all__ = ["InputError", "NoPuzzleError", "OutputError", "ShadescanError", "UsageError"]


class InputError(ShadescanError):
    """The input is missing, broken, locked or over a limit."""


class OutputError(ShadescanError):
    """The output cannot be written."""


class NoPuzzleError(ShadescanError):
    """The input was read, and holds nothing to work on."""

    exit_code = 3
