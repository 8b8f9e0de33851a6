"""Which puzzles of a collection are exported."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from scanner.batch.collection import gather, grid_of
from scanner.batch.corrections import ByPage
from scanner.batch.entries import Entry
from scanner.batch.folder import Folder
from scanner.batch.records import FileRecord, Json
from solver.model import Corridor, Puzzle


@dataclass(frozen=True)
class Choice:
    """An empty collection admits all. A size is such as "10x18", in rows by columns."""

    genre: str | None = None
    sizes: Collection[str] = ()
    ratings: Collection[str] = ()
    duplicates: bool = False
    uncertain: bool = False

    def admits(self, entry: Entry) -> bool:
        return (
            self.genre in (None, entry.genre)
            and (not self.sizes or entry.size in self.sizes)
            and (not self.ratings or entry.rating in self.ratings)
        )


@dataclass(frozen=True)
class Item:
    entry: Entry
    puzzle: Puzzle
    solution: list[str] | None
    corridor: Corridor
    extras: Json  # what its puzzle file holds besides the puzzle


@dataclass
class Chosen:
    """`left_out` counts the puzzles that were passed over as "duplicate" or "uncertain"."""

    unapplied: list[str]  # a sentence for each correction that the puzzles do not show
    items: list[Item] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)


def choose(folder: Folder, files: Collection[FileRecord], corrections: ByPage, choice: Choice) -> Chosen:
    """In the collection's order. A reprint stands in for a first printing that is left out."""
    collection, taken = gather(folder, files), set()
    chosen = Chosen(list(collection.unapplied(corrections)))
    for entry in collection.entries:
        if not (entry.file and choice.admits(entry)):
            continue
        if entry.uncertain and not choice.uncertain:
            chosen.left_out["uncertain"] += 1
        elif entry.identity in taken and not choice.duplicates:
            chosen.left_out["duplicate"] += 1
        elif (record := grid_of(folder, entry)) and (found := record[1].puzzle):
            taken.add(entry.identity)
            puzzle = Puzzle.from_json(found["puzzle"])
            chosen.items.append(Item(entry, puzzle, found["solution"], found["corridor"], record[1].extras))
    return chosen
