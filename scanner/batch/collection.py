"""The collection as a whole: every entry, with its first printing and its printed answer. It only reads."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from scanner.batch.corrections import ByPage, not_yet_applied
from scanner.batch.entries import Entry, Printed, entry_of
from scanner.batch.folder import Folder, file_record_path, page_record_path
from scanner.batch.inputs import in_order
from scanner.batch.records import FileRecord, Grid, PageRecord
from scanner.batch.tally import Blank, Problem, problems_of
from scanner.match.evidence import Place, Question
from scanner.match.pairing import Answer, pair
from scanner.match.sketch import Sketch

NOT_READ = "that page is not in the collection; the file may have been changed or removed"
WAITING = "it waits until a batch finds the file again"


@dataclass
class Shelved:
    """One file that is fully read. `entries` is its part of the collection's."""

    file: FileRecord
    entries: slice
    problems: list[Problem]
    blank: Blank | None


@dataclass
class Collection:
    """Files are in the order of their names, and entries in reading order. Files that are half read are left out."""

    files: list[Shelved] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)  # a sentence for each correction that no longer fits
    applied: dict[tuple[str, int], str] = field(default_factory=dict)  # each page's `corrections`
    wanted: set[str] = field(default_factory=set)  # the paths within the folder that it needs

    def unapplied(self, corrections: ByPage) -> Iterator[str]:
        """A sentence for each correction whose page has not been read with it."""
        for place, history in corrections.items():
            if place in self.applied:
                yield from (each.unapplied(WAITING) for each in not_yet_applied(history, self.applied[place]))
            else:
                yield from (each.unapplied(NOT_READ) for each in history)


def gather(folder: Folder, files: Iterable[FileRecord]) -> Collection:
    """It holds one page's record in memory at a time."""
    gatherer = _Gatherer()
    for file in sorted(files, key=lambda file: in_order(file.name)):
        keys = file.page_keys().values()
        gatherer.collection.wanted.update([file_record_path(file), *map(page_record_path, keys)])
        if all(folder.has(page_record_path(key)) for key in keys):
            gatherer.add_file(file, ((key, page) for key in keys if (page := folder.page(key))))
    gatherer.tie_answers()
    return gatherer.collection


def grid_of(folder: Folder, entry: Entry) -> tuple[PageRecord, Grid] | None:
    """The whole record behind an entry, unless a batch has replaced it since."""
    page = folder.page(entry.key)
    return next(((page, grid) for grid in page.grids if grid.id == entry.id), None) if page else None


class _Gatherer:
    def __init__(self) -> None:
        self.collection = Collection()
        self._originals: dict[str, str] = {}  # each puzzle's first ID, by its identity
        self._questions: list[Question] = []
        self._answers: list[Answer] = []

    def add_file(self, file: FileRecord, pages: Iterable[tuple[str, PageRecord]]) -> None:
        collection, failed, empty = self.collection, [], {}
        first = len(collection.entries)
        for key, page in pages:
            collection.applied[file.survey.sha256 or "", page.page] = page.corrections
            collection.stale += page.stale
            collection.wanted.update(page.pictures)
            if page.failure:
                failed.append(page)
            elif not page.grids:
                empty[page.page] = page.thumbnail
            for grid in page.grids:
                self._add_grid(entry_of(file, key, page.page, grid), grid)
        last = len(collection.entries)
        blank = Blank(file.source, file.survey.paged, empty, first == last) if empty else None
        collection.files.append(Shelved(file, slice(first, last), problems_of(file, failed), blank))

    def _add_grid(self, entry: Entry, grid: Grid) -> None:
        place = Place(
            str(PurePath(entry.path).parent), entry.path, len(self.collection.entries), grid.corners
        )
        if found := grid.puzzle:
            self._questions.append(
                Question(place, found["puzzle"], found["solution"], found["corridor"], entry.label.number)
            )
        elif grid.sketch:
            self._answers.append(Answer(place, replace(Sketch(**grid.sketch), number=entry.label.number)))
        if entry.identity:
            entry = replace(entry, duplicate_of=self._originals.get(entry.identity))
            self._originals.setdefault(entry.identity or "", entry.id)
        self.collection.entries.append(entry)
        self.collection.wanted.update(filter(None, [entry.file, entry.overlay]))

    def tie_answers(self) -> None:
        entries = self.collection.entries
        for question, tie in pair(self._questions, self._answers).items():
            puzzle, answer = entries[question.place.order], entries[tie.answer.place.order]
            corners = [list(corner) for corner in tie.answer.place.corners]
            where = answer.id, answer.source, answer.page, answer.paged, corners, answer.crop
            printed = Printed(*where, tie.turn, tie.agrees, tie.differences)
            entries[question.place.order] = replace(puzzle, printed=printed)
            entries[tie.answer.place.order] = replace(answer, answer_to=puzzle.id)
