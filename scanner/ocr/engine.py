"""Runs the Tesseract program."""

import os
import shutil

import numpy as np

from scanner.errors import ShadescanError

INSTALL = (
    "`apt install tesseract-ocr`, `brew install tesseract`, or `winget install UB-Mannheim.TesseractOCR`"
)
TIME_LIMIT = 60  # seconds


def installed() -> bool:
    """Whether the program can be run."""
    return shutil.which("tesseract") is not None


def require(flag: str) -> None:
    """Refuse a flag that needs the program, where it is missing."""
    if not installed():
        raise ShadescanError(
            f"{flag} needs the Tesseract program, which is not on the PATH. Install it with {INSTALL}."
        )


def find_words(picture: np.ndarray, config: str, lang: str = "eng") -> list[tuple[str, int, int, float]]:
    """Each word that Tesseract finds, with the y of its middle, the number of its line and its confidence."""
    import pytesseract

    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Its threads only slow it down on pictures this small.
    try:
        found = pytesseract.image_to_data(picture, lang, config, timeout=TIME_LIMIT)
    except (pytesseract.TesseractError, RuntimeError) as error:
        raise ShadescanError(
            f"Tesseract failed with the language {lang!r}. `tesseract --list-langs` shows those installed; "
            "on Debian and Ubuntu, Japanese is `apt install tesseract-ocr-jpn`."
        ) from error
    rows = (line.split("\t") for line in found.splitlines()[1:])
    return [
        (row[11], int(row[7]) + int(row[9]) // 2, 1000 * int(row[3]) + int(row[4]), float(row[10]))
        for row in rows
        if len(row) > 11 and row[11].strip()
    ]
