"""Counts what became of files, and says it in words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from scanner.batch.folder import Folder
from scanner.batch.records import FileRecord, PageRecord

SHORT = ("uncertain", "unsolvable", "multiple", "timeout")  # the statuses that need a look, most urgent first
STATUSES = ("solved", *SHORT, "skipped", "rejected")


@dataclass(frozen=True)
class Problem:
    """A file, or one `page` of it, that gave no result."""

    source: str
    page: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.source}{f', page {self.page}' if self.page else ''}: {self.message}"


@dataclass(frozen=True)
class Blank:
    """The pages of one file on which no grid was found, each with its thumbnail."""

    source: str
    paged: bool
    pages: dict[int, str | None]
    whole: bool  # no other page has a grid either


@dataclass
class Tally:
    files: int = 0
    pages: int = 0
    duplicates: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    answers: Counter[str] = field(default_factory=Counter)  # printed ones, by what they say of their puzzles
    blanks: list[Blank] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    unwritten: str | None = None  # why puzzles.csv is out of date
    stale: list[str] = field(default_factory=list)  # a sentence for each correction that is not applied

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


def problems_of(file: FileRecord, pages: Iterable[PageRecord]) -> list[Problem]:
    """The file's own failure, those of its pages, and that of its overlay."""
    found = [Problem(file.source, None, file.survey.failure.message)] if file.survey.failure else []
    for page in pages:
        if page.failure:
            found.append(Problem(file.source, page.page if file.survey.paged else None, page.failure.message))
    if file.failure:
        found.append(Problem(file.source, None, f"It was read, but has no overlay. {file.failure.message}"))
    return found


def file_line(folder: Folder, file: FileRecord) -> str:
    """'shelf/a.pdf: 3 solved, 1 error'."""
    statuses, errors = Counter[str](), len(problems_of(file, []))
    for page in filter(None, map(folder.page, file.page_keys().values())):
        statuses.update(grid.status for grid in page.grids)
        errors += page.failure is not None
    parts = [by_status(statuses)] * bool(statuses or not errors) + [counted(errors, "error")] * bool(errors)
    return f"{file.source}: {', '.join(parts)}"
