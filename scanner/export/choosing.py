"""Which puzzles of a collection are exported."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from scanner.batch.collection import gather, records_of
from scanner.batch.entries import Entry
from scanner.batch.records import Json
from scanner.batch.store import Store
from solver.model import Corridor, Puzzle


@dataclass(frozen=True)
class Filter:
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
class ExportedPuzzle:
    entry: Entry
    puzzle: Puzzle
    solution: list[str] | None
    corridor: Corridor
    extras: Json  # what its puzzle file holds besides the puzzle


@dataclass
class Chosen:
    """`left_out` counts the puzzles that were passed over as "duplicate" or "uncertain"."""

    items: list[ExportedPuzzle] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)


def choose(store: Store, choice: Filter) -> Chosen:
    """In the collection's order. Of several printings of a puzzle, it takes the one that the user has seen to."""
    chosen, entries = Chosen(), []
    for entry in (each for held in gather(store) for each in held.entries):
        if entry.identity and choice.admits(entry):
            if entry.status == "uncertain" and not choice.uncertain:
                chosen.left_out["uncertain"] += 1
            else:
                entries.append(entry)
    if not choice.duplicates:
        best: dict[str | None, Entry] = {}
        for entry in sorted(entries, key=_standing, reverse=True):  # Equals keep their order.
            best.setdefault(entry.identity, entry)
        if len(best) < len(entries):
            chosen.left_out["duplicate"] = len(entries) - len(best)
        entries = [each for each in entries if best[each.identity] is each]
    for entry, grid, _ in records_of(store, entries):
        if found := grid.puzzle:
            puzzle = Puzzle.from_json(found["puzzle"])
            chosen.items.append(
                ExportedPuzzle(entry, puzzle, found["solution"], found["corridor"], grid.extras)
            )
    return chosen


def _standing(entry: Entry) -> tuple[bool, ...]:
    """The higher, the better it stands for its puzzle."""
    labelled = any(vars(entry.label).values())
    return entry.verdict == "confirmed", entry.status != "uncertain", entry.lines > 0 and labelled, labelled
