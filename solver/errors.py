"""The project's errors. Each class carries the exit code that the command line gives for it."""


class ShadescanError(Exception):
    """The base of every error that Shadescan raises on purpose. Its message is a sentence for the user."""

    exit_code = 4


class PuzzleError(ShadescanError):
    """A puzzle is malformed, unsupported or over a limit."""


class UsageError(ShadescanError):
    """An option or argument makes no sense."""

    exit_code = 2
