"""Tell a pattern in parts: its demand, each of its few cases, and what comes of them."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import NamedTuple

from solver.hints import shading
from solver.hints.board import Board, Geometry, each, union
from solver.hints.cases import Glance
from solver.hints.deduction import Choice, PatternWords, Reason
from solver.hints.parts import MaskedPart
from solver.hints.words import conclusion, listed, names, sentence, ways

MOST_FAULTS_TOLD = 4
"""Of the ways that are left out, which are many but mostly share a few faults."""


class Pattern(NamedTuple):
    choices: tuple[Choice, ...]
    shown: list[Glance]
    """The cases that are told: the possible ones, and those that are ruled out if there are few."""
    left_out: list[Glance]
    """Further ways that break a rule. Only their faults are told."""
    shade: int
    keep: int

    @property
    def lettered(self) -> dict[str, Glance]:
        return dict(zip(ascii_uppercase, self.shown, strict=False))


def why_pattern(grid: Geometry, board: Board, pattern: Pattern, label: PatternWords) -> Reason:
    scene = union(choice.cells for choice in pattern.choices)
    premises = scene | union(case.breach.why().premises for case in pattern.left_out if case.breach)
    opening = _opening(pattern, label)
    parts, pictures = [MaskedPart(sentence(opening), because=scene), *_left_out(grid, pattern)], []
    for letter, case in pattern.lettered.items():
        if case.breach:
            fault = case.breach.why()
            used, contradiction = fault.premises, fault.scene or fault.premises
            told = [_ruled_out(grid, case, f"({letter}) Try shading", f", so case {letter} is out.")]
        else:
            used, contradiction = _grounds(grid, board, case, pattern.shade | pattern.keep), 0
            told = list(_possible(grid, board, pattern, letter))
        parts += told
        premises |= used
        used |= case.way.settled | case.beside
        cut_off = union(part.cut_off for part in told)
        pictures.append((case.shaded & used, case.kept & used, contradiction, cut_off))

    outcome = _outcome(grid, pattern)
    if len(pattern.shown) == 1:  # Its one case is the outcome.
        del parts[-1]
    if len(parts) == 1:
        parts, outcome = [], f"{opening}, {outcome}"
    parts.append(MaskedPart(sentence(outcome), pattern.shade, pattern.keep, because=scene))
    return Reason(
        premises & board.settled,
        opening,
        scene,
        label.place,
        parts=tuple(parts),
        title=label.title,
        cases=tuple(pictures),
    )


def _grounds(grid: Geometry, board: Board, case: Glance, settled: int) -> int:
    """The cells through which a possible case settles `settled`."""
    used = _needed(case, settled)
    for cell in each(case.cutting & used):
        used |= shading.describe_cut(grid, board.shaded | case.way.shaded, cell).premises
    return used


def _needed(case: Glance, settled: int) -> int:
    """`settled`, and the white cells that force any of it to be shaded."""
    return settled | union(one.why().premises for one in case.forced if one.shade & settled)


def _opening(pattern: Pattern, label: PatternWords) -> str:
    """The demand, and in how many ways it can be met."""
    count = len(pattern.shown)
    rules = list(dict.fromkeys(case.rule.without for case in pattern.left_out if case.rule))
    if not rules and count == 1:
        rules = [shading.TOUCHING.without]
    if not (rules or label.task):
        return f"{label.demand}. Try {'both ways' if count == 2 else f'each of the {ways(count)}'}"
    only = f"there {'is' if count == 1 else 'are'} only {ways(count)} to {label.task or 'do that'}"
    return f"{label.demand}, and {only}" + (f" without {listed(rules, 'or')}" if rules else "")


def _left_out(grid: Geometry, pattern: Pattern) -> Iterator[MaskedPart]:
    """One way for each fault. That shaded cells may not touch needs no example."""
    by_fault = {
        case.breach.why().would: case
        for case in reversed(pattern.left_out)
        if case.breach and case.rule is not shading.TOUCHING
    }
    for index, case in enumerate(list(by_fault.values())[::-1][:MOST_FAULTS_TOLD]):
        yield _ruled_out(grid, case, f"{'Another' if index else 'One'} way that fails is to shade", ".")


def _ruled_out(grid: Geometry, case: Glance, opening: str, ending: str) -> MaskedPart:
    assert case.breach
    fault = case.breach.why()
    white = case.kept & fault.premises
    keeping = f", which keeps {names(grid, white)} white" if white else ""
    return MaskedPart(
        f"{opening} {names(grid, case.way.shaded)}{keeping}. That would {fault.would}{ending}",
        if_shaded=case.way.shaded,
        if_white=white,
        cut_off=fault.cut_off,
        contradiction=fault.scene or fault.premises,
    )


def _possible(grid: Geometry, board: Board, pattern: Pattern, letter: str) -> Iterator[MaskedPart]:
    """How a case settles the cells. Each cut and each forced cell has a part, so that its picture is plain."""
    case = pattern.lettered[letter]
    needed = _needed(case, pattern.shade | pattern.keep)
    shaded, touched, rest = case.way.shaded, case.beside & needed, case.way.kept & ~case.beside & needed
    words = [f"Try shading {names(grid, shaded)}."]
    if touched:
        words.append(shading.next_to(grid, shaded, touched))
    if rest:
        words.append(f"The room is then full, so {conclusion(grid, 0, rest)}.")
    if not any(other is not case and not other.rule for other in pattern.shown):
        words.append("No rule breaks at once.")
    white, told = touched | rest, []
    for cell in each(case.cutting & needed if pattern.shown[1:] else 0):
        cut = shading.why_connectivity(grid, board.shaded | shaded, cell)
        told.append(
            cut.shown(f"{cut.clause}, so {conclusion(grid, 0, cell)}", if_shaded=shaded, if_white=white)
        )
        white |= cell
    for shade, one in {one.shade & pattern.shade: one for one in case.forced}.items():
        if shade:
            forced, shaded = one.why(), shaded | shade
            clause = f"{forced.clause}, so {conclusion(grid, shade, 0)}"
            told.append(forced.shown(clause, if_shaded=shaded, if_white=white, new=shade))
    first, *later = told or [MaskedPart("", if_shaded=shaded, if_white=white)]
    yield first._replace(text=" ".join([f"({letter})", *words, first.text]).strip())
    yield from (part._replace(text=f"({letter}, continued) {part.text}") for part in later)


def _outcome(grid: Geometry, pattern: Pattern) -> str:
    """What the possible cases have in common."""
    possible = [letter for letter, case in pattern.lettered.items() if not case.rule]
    if len(pattern.shown) == 1:
        always = "so"
    elif len(possible) == 1:
        always = f"only case {possible[0]} is left, so"
    elif len(possible) < len(pattern.shown):
        always = f"cases {listed(possible)} are left. In {'both' if len(possible) == 2 else 'each'},"
    else:
        always = "either way," if len(possible) == 2 else "in every case,"
    return f"{always} {conclusion(grid, pattern.shade, pattern.keep)}"
