"""What a technique is, what it finds, and what a genre has to supply."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver.hints.board import Board, Geometry
from solver.hints.parts import MaskedPart
from solver.hints.places import Area
from solver.hints.words import sentence
from solver.model import Corridor, Puzzle


class Reason(NamedTuple):
    """Why a deduction holds."""

    premises: int
    """The settled cells that it rests on. The words stay true whatever the other cells are."""
    clause: str
    """Words that ", so r1c1 stays white" can follow."""
    scene: int = 0
    """Further cells worth looking at, such as the rest of a room."""
    place: Area | None = None
    """Where to tell someone to look, if there is somewhere better than a few rows and columns."""
    would: str = ""
    """For a broken rule: the same as words to follow "shading these cells would"."""
    tried: int = 0
    cut_off: int = 0
    loops: int = 0
    """These three are drawn as in `Part`."""
    aside: MaskedPart | None = None
    """In a chain: a fact that the clause rests on, and that needs a picture of its own first."""
    parts: tuple[MaskedPart, ...] = ()
    """The whole hint, where the clause and its conclusion would not read well."""
    primer: tuple[MaskedPart, ...] = ()
    """What a newcomer must be taught before the clause makes sense."""
    title: str = ""
    """A name for this shape of the technique, such as "2 in a 2x2 on the edge"."""
    chain: tuple[Board, ...] = ()
    """A supposition, and then the cells that each numbered line settles."""
    contradiction: int = 0
    """Where the chain breaks a rule."""
    cases: tuple[tuple[int, int, int, int], ...] = ()
    """A pattern's cases, each with the cells of a `Case`."""

    def shown(self, clause: str, **masks: Any) -> MaskedPart:
        """A part with these words, which draws the reason and any further `masks`."""
        own = MaskedPart(sentence(clause), because=self.premises | self.scene)
        return own._replace(tried=self.tried, cut_off=self.cut_off, loops=self.loops, **masks)


class Deduction(NamedTuple):
    """Open cells that a technique settles; none at all means that the board breaks a rule.

    Few deductions are ever told, so the reason is worked out only when `why` is called.
    """

    shade: int
    keep: int
    why: Callable[[], Reason]

    @property
    def cells(self) -> int:
        return self.shade | self.keep


class Inference(NamedTuple):
    """A deduction, and the key in `catalogue.CATALOGUE` of the technique that made it."""

    technique: str
    deduction: Deduction


Finder = Callable[[Any, Board, int], Iterator[Deduction]]
"""(the genre's grid, board, fresh) -> deductions. It need only look near `fresh`, the newly settled cells."""


class Technique(NamedTuple):
    name: str
    find: Finder
    obvious: str = ""
    """For keeps that many people never dot: a few words that remind them why the cell is white."""
    needs_uniqueness: bool = False
    """Whether it argues from the puzzle having only one solution."""


class Rule(NamedTuple):
    """One way in which a partly solved board can be wrong."""

    find: Finder
    without: str
    """Words to follow "without", such as "cutting off white cells"."""


class Choice(NamedTuple):
    """A demand of the puzzle that can be met in only a few ways, at least one of which the solution takes."""

    kind: str
    cells: int
    """The room, line or numbers that make the demand. Those that are settled are its premises."""
    ways: tuple[Board, ...]
    combines: bool = True
    """Whether it may be taken together with another."""


class PatternWords(NamedTuple):
    """A genre's words for the pattern that one or two choices make."""

    technique: str
    demand: str
    """Such as "the room with the 2 at r1c1 needs 2 shaded cells"."""
    place: Area
    task: str = ""
    """Words to follow "there are only two ways to", unless the ways are plain from the demand."""
    title: str = ""


@dataclass(frozen=True)
class GenreHints:
    """All that the hints know of a genre."""

    grid: Callable[[Puzzle, Corridor], Geometry]
    rules: tuple[Rule, ...]
    direct: tuple[Technique, ...]
    """The techniques that apply one rule, easiest first."""
    in_chains: tuple[Finder, ...]
    """What is followed under a supposition."""
    choices: Callable[[Any, Board], Iterator[Choice]]
    """What patterns are made of."""
    label: Callable[[Any, Board, Sequence[Choice]], PatternWords]
    forces_shading: Finder
    """The technique by which white cells force others to be shaded, for the long glance at a case."""
    counting: tuple[Technique, ...] = ()
    """Techniques that are harder than patterns, and are tried before a supposition."""


def broken(why: Callable[[], Reason]) -> Deduction:
    return Deduction(0, 0, why)
