"""Tells how far a run is: a bar with the time left on a terminal, and plain lines elsewhere."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

LINE_INTERVAL = 30.0  # seconds of silence, after which a plain line gives the count
SPEED_WINDOW = 120.0  # seconds from which the time left is judged


class Progress:
    """Use it in a `with` block. `say` writes a line; without it, nothing is told."""

    def __init__(self, say: Callable[[str], None] | None) -> None:
        self._say = say
        self._bar: Bar | None = None
        self._label, self._done, self._total = "", 0, 0
        self._last_line = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_bar()

    def start(self, label: str, total: int) -> None:
        """Begin a stage of `total` steps."""
        self._stop_bar()
        self._label, self._done, self._total = label, 0, total
        if self._say and total and sys.stderr.isatty():
            self._bar = _new_bar()
            self._bar.add_task(label, total=total)
            self._bar.start()

    def advance(self) -> None:
        self._done += 1
        if self._bar:
            self._bar.advance(self._bar.task_ids[0])
        elif time.monotonic() - self._last_line > LINE_INTERVAL:
            self._line(f"{self._label}: {self._done:,} of {self._total:,}")

    def finished(self, line: str) -> None:
        """One line a file, where there is no bar to watch."""
        if not sys.stderr.isatty():
            self._line(line)

    def _line(self, text: str) -> None:
        self._last_line = time.monotonic()
        if self._say:
            self._say(text)

    def _stop_bar(self) -> None:
        bar, self._bar = self._bar, None
        if bar:
            bar.stop()


def _new_bar() -> Bar:
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        "{task.description}",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        "left",
        console=Console(stderr=True),
        speed_estimate_period=SPEED_WINDOW,
        transient=True,
    )
