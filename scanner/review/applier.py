"""Applies stored corrections to the folder's outputs, in the background, so that the reviewer never waits."""

import threading
from collections.abc import Callable

from scanner.batch.commands import apply_waiting
from scanner.batch.folder import Folder
from scanner.errors import ShadescanError

WORKING, BLOCKED = "Updating the collection…", "Saved. The collection is updated when the running batch ends."
PATIENCE = 0.2  # seconds between looks at the thread; on Windows, Ctrl-C waits for the next


class Applier:
    """`state` is a sentence for the page, or empty while all is done."""

    def __init__(self, folder: Folder) -> None:
        self.state = ""
        self._folder, self._lock = folder, threading.Lock()
        self._wanted = False
        self._thread: threading.Thread | None = None

    def wake(self) -> None:
        """Corrections that come while it works are applied together, in one more round."""
        with self._lock:
            self._wanted = True
            if self._thread is None:
                self.state = WORKING
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()

    def finish(self, say: Callable[[str], None]) -> None:
        """Wait for the work in hand, but not for another run. What is left is done by the next batch or review."""
        if self._thread and self.state != BLOCKED:
            say("Updating the collection with the last corrections. Ctrl-C leaves that to the next run.")
        while (thread := self._thread) and self.state != BLOCKED:
            thread.join(PATIENCE)
        if self.state == BLOCKED:
            say("The corrections are saved. The next batch, review or export applies them.")
        elif self.state:
            say(self.state)

    def _run(self) -> None:
        trouble = ""
        while self._take(trouble):
            try:
                tally = apply_waiting(self._folder, self._blocked, self._working)
                trouble = " ".join([*map(str, tally.problems), tally.unwritten or ""]).strip()
            except ShadescanError as error:
                trouble = str(error)
            except Exception as error:
                trouble = f"This is a bug in Shadescan ({type(error).__name__}: {error}). Please report it."

    def _take(self, trouble: str) -> bool:
        with self._lock:
            wanted, self._wanted = self._wanted, False
            if not wanted:
                self.state, self._thread = trouble, None
            return wanted

    def _blocked(self, _: str) -> None:
        self.state = BLOCKED

    def _working(self) -> None:
        self.state = WORKING
