"""Counts what became of files, and says it in words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from scanner.batch.records import FileRecord

SHORT = ("uncertain", "unsolvable", "multiple", "timeout")  # the statuses that need a look, most urgent first
STATUSES = ("solved", *SHORT, "skipped", "rejected")


@dataclass(frozen=True)
class Problem:
    """A file, or one `page` of it, that gave no result."""

    file: FileRecord
    page: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.file.source}{f', page {self.page}' if self.page else ''}: {self.message}"


@dataclass(frozen=True, slots=True)
class Blank:
    """A page on which no grid was found."""

    file: FileRecord
    page: int
    key: str
    thumbnail: str | None


@dataclass
class Tally:
    files: int = 0
    pages: int = 0
    duplicates: int = 0
    blanks: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    answers: Counter[str] = field(default_factory=Counter)  # printed ones, by what they say of their puzzles
    barren: list[str] = field(default_factory=list)  # for each file that gave no puzzle or answer, a sentence
    problems: list[Problem] = field(default_factory=list)
    unwritten: str | None = None  # why puzzles.csv is out of date
    unapplied: list[str] = field(default_factory=list)  # a sentence for each correction that has no page

    @property
    def falls_short(self) -> bool:
        return bool(self.problems) or any(self.statuses[status] for status in SHORT)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def by_status(statuses: Mapping[str, int]) -> str:
    """'3 solved, 1 uncertain'."""
    return (
        ", ".join(f"{statuses[each]:,} {each}" for each in STATUSES if statuses.get(each)) or "no grid found"
    )


def file_line(source: str, statuses: Iterable[str], errors: int) -> str:
    """'shelf/a.pdf: 3 solved, 1 error'."""
    counts = Counter(statuses)
    parts = [by_status(counts)] * bool(counts or not errors) + [counted(errors, "error")] * bool(errors)
    return f"{source}: {', '.join(parts)}"
