"""puzzles.csv: one row a puzzle, for a spreadsheet."""

import codecs
import csv
import re
from collections.abc import Iterable

from scanner.batch.entries import Entry
from scanner.batch.folder import TABLE, Folder

COLUMNS = (
    "id",
    "source",
    "page",
    "caption",
    "genre",
    "size",
    "status",
    "link",
    "duplicate_of",
    "verdict",
    "file",
)
# Where a formula could start. In much of the world, spreadsheets also split cells at a semicolon.
FORMULA_START = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")


def write_table(folder: Folder, entries: Iterable[Entry]) -> None:
    """Excel takes a file for UTF-8 only if it starts with a byte-order mark."""
    with folder.writing(TABLE) as stream:
        writer = csv.writer(codecs.getwriter("utf-8-sig")(stream, "replace"))
        writer.writerow(COLUMNS)
        writer.writerows(
            [as_text(getattr(each, column)) for column in COLUMNS] for each in entries if each.file
        )


def as_text(value: object) -> str:
    """A cell that no spreadsheet will run."""
    return "" if value is None else FORMULA_START.sub(r"\1'", str(value))
