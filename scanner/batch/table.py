"""puzzles.csv: one row a puzzle, for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from scanner.batch.entries import Entry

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
    "number",
    "author",
    "difficulty",
    "rating",
    "printed_answer",
    "answer_source",
    "answer_page",
)
# Where a formula could start. In much of the world, spreadsheets also split cells at a semicolon.
FORMULA_START = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")


def table_of(rows: Iterable[list[str]]) -> bytes:
    """Excel takes a file for UTF-8 only if it starts with a byte-order mark."""
    csv.writer(text := io.StringIO(newline="")).writerows([COLUMNS, *rows])
    return text.getvalue().encode("utf-8-sig", "replace")


def table_row(entry: Entry, link: str | None, file: str) -> list[str]:
    printed = entry.printed
    values = entry.label.to_json() | {
        "source": entry.file.public_source,
        "link": link,
        "file": file,
        "printed_answer": printed and printed.word,
        "answer_source": printed and printed.public_source,
        "answer_page": printed and printed.page,
    }
    return [as_text(values[column] if column in values else getattr(entry, column)) for column in COLUMNS]


def as_text(value: object) -> str:
    """A cell that no spreadsheet will run."""
    return "" if value is None else FORMULA_START.sub(r"\1'", str(value))
