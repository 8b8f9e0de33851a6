"""Runs the Tesseract program."""

from __future__ import annotations

import logging
import os
import shutil
import subprocess
from functools import cache
from typing import TYPE_CHECKING

from scanner.errors import ShadescanError

if TYPE_CHECKING:
    import numpy as np

INSTALL = (
    "`apt install tesseract-ocr`, `brew install tesseract`, or `winget install UB-Mannheim.TesseractOCR`. "
    "On Windows, then add C:\\Program Files\\Tesseract-OCR to the PATH, and open a new terminal"
)
TIME_LIMIT = 60  # seconds
ENGLISH = "eng"  # the language whose data reads numbers

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # Only the command line prints warnings.


def installed() -> bool:
    """Whether the program can be run."""
    return shutil.which("tesseract") is not None


def require(flag: str) -> None:
    """Refuse a flag that needs the program, where it is missing."""
    if not installed():
        raise ShadescanError(
            f"{flag} needs the Tesseract program, which is not on the PATH. Install it with {INSTALL}."
        )


def can_read_numbers() -> bool:
    """Whether a second opinion can be had. An installed Tesseract that cannot give one is warned of."""
    if not installed():
        return False
    if ENGLISH not in languages():
        go_on_without(_no_data(ENGLISH))
    return ENGLISH in languages()


@cache
def go_on_without(reason: str) -> None:
    """Warn, once for each reason, that there is no second opinion."""
    log.warning("%s Numbers are read without it; --ocr net turns this warning off.", reason)


def find_words(picture: np.ndarray, config: str, lang: str = ENGLISH) -> list[tuple[str, int, int, float]]:
    """Each word that Tesseract finds, with the y of its middle, the number of its line and its confidence."""
    import pytesseract

    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Its threads only slow it down on pictures this small.
    try:
        found = pytesseract.image_to_data(picture, lang, config, timeout=TIME_LIMIT)
    except (RuntimeError, OSError, ValueError) as error:
        missing = [each for each in lang.split("+") if each not in languages()]
        said = " ".join(str(getattr(error, "message", error)).split()).rstrip(".")
        raise ShadescanError(
            _no_data(missing[0])
            if missing
            else f"Tesseract failed ({said or 'it crashed'}); install it again."
        ) from error
    rows = (line.split("\t") for line in found.splitlines()[1:])
    return [
        (row[11], int(row[7]) + int(row[9]) // 2, 1000 * int(row[3]) + int(row[4]), float(row[10]))
        for row in rows
        if len(row) > 11 and row[11].strip()
    ]


@cache
def languages() -> list[str]:
    """Those that it has data for. pytesseract would take far longer to import than this takes to ask."""
    try:
        listing = subprocess.run(
            ["tesseract", "--list-langs"], capture_output=True, timeout=TIME_LIMIT, check=False
        )
    except (OSError, subprocess.TimeoutExpired):
        return []
    return listing.stdout.decode(errors="replace").splitlines()[1:]


def _no_data(lang: str) -> str:
    return (
        f"Tesseract has no data for the language {lang!r}; `tesseract --list-langs` shows what it has. "
        f"Add {lang}.traineddata to the folder named there, as `apt install tesseract-ocr-{lang}` does."
    )
