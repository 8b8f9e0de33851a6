"""What became of one grid: a puzzle with its status and doubts, or the reason why it is skipped."""

from dataclasses import dataclass, field

from scanner.model.corrections import Corrections
from scanner.model.label import Label
from scanner.model.lattice import Lattice
from scanner.model.notes import Note, Skip
from scanner.model.reading import Reading
from solver.errors import PuzzleError
from solver.model import Cell, Corridor, Edge, Puzzle, Status


@dataclass(frozen=True)
class Doubt:
    """One cell or edge that was doubted or repaired.

    At a cell, `seen` and `used` are a number, "?" (hidden), "symbol" or None (blank). At an edge they are
    "wall" or "none". `probability` is that of `used`, from the picture alone.
    """

    cell: Cell | None
    edge: Edge | None
    seen: int | str | None
    used: int | str | None
    probability: float


@dataclass(frozen=True)
class PrintedAnswer:
    """Where a puzzle's answer is printed. `agrees` is None where it cannot be read well enough to tell."""

    source: str | None
    page: int
    corners: tuple[tuple[float, float], ...]
    agrees: bool | None
    differences: tuple[Cell, ...] = ()  # cells of the puzzle, where it does not agree


@dataclass(frozen=True)
class Finding:
    """One puzzle. Text input has no `lattice` or `reading`, and `marks` only where the text holds some."""

    page: int
    status: Status
    puzzle: Puzzle
    corridor: Corridor = "borders"
    solution: tuple[str, ...] | None = None
    forced: tuple[str, ...] | None = None
    conflict: tuple[Cell, ...] | None = None
    lattice: Lattice | None = None
    engines: tuple[str, ...] = ()
    repairs: tuple[Doubt, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    flawed: bool = False  # the doubt is about the whole reading, and not only the places in `doubts`
    notes: tuple[str, ...] = ()  # each a `Note`, or a plain sentence from a stored report
    caption: str | None = None
    marks: tuple[str, ...] | None = None  # rows of "#" shaded, "o" kept, "." untouched
    unsure_marks: tuple[Cell, ...] = ()  # cells whose mark is unclear, and may be a mistake
    reading: Reading | None = field(default=None, repr=False, compare=False)
    page_size: tuple[int, int] | None = field(default=None, repr=False, compare=False)  # set by its report
    label: Label | None = None  # None unless captions were asked for
    printed_answer: PrintedAnswer | None = None
    #: The probability that this is what the page shows.
    confidence: float | None = field(default=None, repr=False, compare=False)
    #: What the confidence was worked out from.
    evidence: dict[str, float] = field(default_factory=dict, repr=False, compare=False)
    corrections: Corrections = field(default_factory=Corrections, repr=False, compare=False)  # that led to it
    seconds: float = field(default=0.0, repr=False, compare=False)  # of its timeout that finding it used up

    @property
    def url(self) -> str | None:
        """Where to play the puzzle on puzz.link, or None if a link cannot hold it."""
        from solver.formats import write

        try:
            return write(self.puzzle, "url")
        except PuzzleError:
            return None


@dataclass(frozen=True)
class Skipped:
    """A grid that is not a puzzle to solve. `corners` are its four (x, y), clockwise from the top left."""

    page: int
    reason: str  # a `Note`, or a plain sentence from a stored report
    corners: tuple[tuple[float, float], ...]
    reading: Reading | None = field(default=None, repr=False, compare=False)
    kind: Skip | None = None  # None from a stored report that names none

    @classmethod
    def of(cls, reading: Reading | None, reason: Note) -> "Skipped":
        """A typed puzzle has no reading, and so no corners."""
        points = reading.lattice.corners.astype(float).round(1).tolist() if reading else []
        return cls(
            reading.page if reading else 1, reason, tuple(map(tuple, points)), reading, Skip(reason.kind)
        )
