"""Find patterns: take one choice or two together, glance at each of the few cases, and see what they share."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations, product

from solver.hints import shading
from solver.hints.board import Board, Geometry, union
from solver.hints.cases import Glance, glance, long_glance
from solver.hints.deduction import Choice, Deduction, Inference
from solver.hints.logic import Logic
from solver.hints.pattern_words import Pattern, why_pattern

MOST_CASES = 6
"""Of one choice. Four shaded cells in a 3x3 room make five cases."""
MOST_JOINT_CASES = 4
"""Of two choices taken together, and of any pattern that shows cases which are ruled out."""
MOST_COMBINATIONS = 6
"""Two choices are taken together only if their ways combine in no more than this many ways."""


def find_pattern(
    logic: Logic, board: Board, wanted: int, look_at_clock: Callable[[], None], barren: set[Choice]
) -> Inference | None:
    """The simplest pattern that settles one of the `wanted` cells.

    The neighbours of the board's shaded cells must be settled. `barren` collects the choices that showed
    nothing at a glance. On the later boards of a walk they are looked at only if no other shows anything.
    """
    grid = logic.grid
    look = cache(partial(glance, logic, board))
    choices = list(logic.genre.choices(grid, board))

    def further(choice: Choice) -> Pattern | None:
        cases = [long_glance(logic, board, look(way)) for way in choice.ways]
        return _pattern(grid, (choice,), cases, MOST_JOINT_CASES)

    def at_a_glance(again: bool) -> Iterator[Pattern | None]:
        for choice in [choice for choice in choices if (choice in barren) == again]:
            if pattern := _pattern(grid, (choice,), [look(way) for way in choice.ways], MOST_CASES):
                barren.discard(choice)
                yield _with_forced(logic, board, pattern, further(choice))
            else:
                barren.add(choice)

    def in_twos() -> Iterator[Pattern | None]:
        reach = {
            choice: union(look(way).shaded | look(way).kept for way in choice.ways)
            for choice in choices
            if choice.combines
        }
        for (one, its_reach), (other, other_reach) in combinations(reach.items(), 2):
            if its_reach & other_reach and len(one.ways) * len(other.ways) <= MOST_COMBINATIONS:
                look_at_clock()
                yield _pattern(grid, (one, other), _joint_cases(one, other, look), MOST_JOINT_CASES)

    for patterns in (at_a_glance(again=False), at_a_glance(again=True), map(further, choices), in_twos()):
        look_at_clock()
        if found := [pattern for pattern in patterns if pattern and (pattern.shade | pattern.keep) & wanted]:
            best = max(found, key=_worth)
            label = logic.genre.label(grid, board, best.choices)
            why = partial(why_pattern, grid, board, best, label)
            return Inference(label.technique, Deduction(best.shade, best.keep, why))
    return None


def _with_forced(logic: Logic, board: Board, short: Pattern, long: Pattern | None) -> Pattern:
    """A pattern is told once, so add what the long glance shows, unless that follows directly afterwards."""
    direct = logic.genre.forces_shading(logic.grid, board.plus(short.shade, short.keep), short.keep)
    if long and (shade := long.shade & ~short.shade & ~union(one.shade for one in direct)):
        return long._replace(shade=short.shade | shade, keep=short.keep)
    return short


def _joint_cases(one: Choice, other: Choice, look: Callable[[Board], Glance]) -> list[Glance]:
    """The ways to meet both demands, less those that only add shading to another."""
    ways = [a.plus(*b) for a, b in product(one.ways, other.ways)]
    if one.cells & other.cells:
        ways = [way for way in dict.fromkeys(ways) if not way.shaded & way.kept]
        ways = [way for way in ways if not any(_includes(way, less) for less in ways if less is not way)]
    return [look(way) for way in ways]


def _includes(more: Board, less: Board) -> bool:
    return not (less.shaded & ~more.shaded or less.kept & ~more.kept)


def _pattern(grid: Geometry, choices: tuple[Choice, ...], cases: list[Glance], most: int) -> Pattern | None:
    """What the possible cases share, unless that is nothing or they are more than `most`."""
    possible = [case for case in cases if not case.rule]
    if not 0 < len(possible) <= most:
        return None
    # That one cell breaks a rule has nothing to do with the other cases: it is a supposition.
    if any(case.rule and case.way.shaded.bit_count() == 1 for case in cases):
        return None
    shade = keep = grid.all
    for case in possible:
        shade, keep = shade & case.shaded, keep & case.kept
    # What simply follows from the cells that are now shaded is left to the direct techniques.
    keep &= ~grid.beside(shade) | union(way.kept for choice in choices for way in choice.ways)
    if len(possible) == 1:
        shade, keep = possible[0].way
    if not shade | keep:
        return None
    shown = [case for case in cases if case.rule is not shading.TOUCHING]
    if len(shown) > MOST_JOINT_CASES:
        if choices[1:]:  # Nobody would see which combinations were left out.
            return None
        shown = possible
    return Pattern(choices, shown, [case for case in cases if case not in shown], shade, keep)


def _worth(pattern: Pattern) -> float:
    """Cells settled for each thing that the reader has to look at. A shaded cell leads further than a white one."""
    ruled_out = sum(case.rule is not None for case in pattern.shown)
    effort = len(pattern.shown) + ruled_out + len(pattern.left_out) / 2
    return (3 * pattern.shade.bit_count() + pattern.keep.bit_count() + 1) / effort
