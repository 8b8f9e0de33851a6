"""Standard output is for data, in UTF-8, and standard error for messages."""

from __future__ import annotations

import errno
import io
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TextIO

import click

from scanner.errors import OutputError

READER_GONE = (errno.EPIPE, errno.EINVAL)  # Windows gives the second.
CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


@dataclass
class Session:
    """One run. `report` is what is known so far, which a failure under `--json` is added to."""

    wants_json: bool
    report: dict[str, object] = field(
        default_factory=lambda: dict(format=1, source=None, error=None, pages=[], puzzles=[], skipped=[])  # noqa: C408
    )

    def fail(self, message: str, exit_code: int) -> int:
        """Tell the user in one line, and a program in the report."""
        message = " ".join(line.strip() for line in message.splitlines())
        say(f"shadescan: {message}")
        if self.wants_json:
            with suppress(OutputError):
                print_json({**self.report, "error": message})
        return exit_code


def prepare_streams() -> None:
    """Windows would otherwise write a pipe in its local code page."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def plain(text: str) -> str:
    """The text without control characters, which in a file name or a caption could command the terminal."""
    return CONTROLS.sub("?", text)


def say(message: str) -> None:
    """A message for the user."""
    with _writing(sys.stderr):
        click.echo(plain(message), err=True)


def print_data(data: str | bytes) -> None:
    """Text with a newline after it, or bytes as they are. Colours reach only a terminal."""
    with _writing(sys.stdout):
        click.echo(data, nl=isinstance(data, str), color=False if os.environ.get("NO_COLOR") else None)


def print_json(data: Mapping[str, object]) -> None:
    import json

    print_data(json.dumps(data, ensure_ascii=False))


@contextmanager
def _writing(stream: TextIO) -> Iterator[None]:
    """Once the reader has gone, as `head` does, the rest is dropped, and the command finishes its work."""
    try:
        yield
    except OSError as error:
        # Or Python would flush, and fail, at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if error.errno not in READER_GONE and stream is not sys.stderr:
            raise OutputError(f"Cannot write to standard output: {error.strerror}.") from error
