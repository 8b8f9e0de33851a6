"""Makes a process that runs one command start, get memory and end more quickly."""

import atexit
import gc
import os
import sys
from collections.abc import Callable
from typing import NoReturn

COLLECT_AFTER = 100_000  # new objects; at Python's default, the imports alone set off dozens of collections
#: Bytes. Once glibc has freed a block this large, it reuses smaller ones, and does not ask the system for each anew.
REUSED_BLOCK = 31 << 20


def run_and_exit(command: Callable[[], int]) -> NoReturn:
    """The command gives the exit code."""
    # NumPy's matrices here are tiny, and its thread pool would only spin on the core that decodes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(COLLECT_AFTER)
    bytes(REUSED_BLOCK)
    exit_codes: list[int] = []
    atexit.register(_leave_at_once, exit_codes)  # The first to be registered is the last to run.
    exit_codes.append(command())
    sys.exit(exit_codes[0])


def _leave_at_once(exit_codes: list[int]) -> None:
    """After a command that ran to its end, skip freeing each object and library. `console` has flushed all output."""
    if exit_codes:
        os._exit(exit_codes[0])


def ask_for_large_pages() -> None:
    """NumPy asks Linux to back a large array with large pages. That outlasts these two, for all who reuse the room."""
    import numpy as np

    blocks = [np.empty(REUSED_BLOCK * 9 // 10, np.uint8) for _ in range(2)]
    blocks.clear()
