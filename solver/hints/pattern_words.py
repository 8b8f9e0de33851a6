"""Tell a pattern in two sentences: its few cases, and then what comes of them."""

from collections import defaultdict
from string import ascii_uppercase
from typing import NamedTuple

from solver.hints import shading
from solver.hints.board import Board, Geometry, each, union
from solver.hints.cases import Glance
from solver.hints.deduction import Choice, Label, Reason
from solver.hints.words import agree, conclusion, listed, names, sentence, ways


class Pattern(NamedTuple):
    choices: tuple[Choice, ...]
    shown: list[Glance]
    """The cases that are told: the possible ones, and those that are ruled out if there are few."""
    left_out: list[Glance]
    """Further ways that break a rule. Only the rule is named."""
    shade: int
    keep: int

    @property
    def lettered(self) -> dict[str, Glance]:
        return dict(zip(ascii_uppercase, self.shown, strict=False))


def why_pattern(grid: Geometry, board: Board, pattern: Pattern, label: Label) -> Reason:
    scene = union(choice.cells for choice in pattern.choices)
    premises = scene | union(case.breach.why().premises for case in pattern.left_out if case.breach)
    ruled_out, pictures = defaultdict(list), []
    for letter, case in pattern.lettered.items():
        if case.breach:
            fault = case.breach.why()
            ruled_out[fault.would].append(letter)
            used, contradiction = fault.premises, fault.scene or fault.premises
        else:
            used, contradiction = _grounds(grid, board, case, pattern.shade | pattern.keep), 0
        premises |= used
        used |= case.way.settled | case.beside
        pictures.append((Board(case.shaded & used, case.kept & used), contradiction))

    opening = _opening(grid, pattern, label)
    faults = [f"{listed(letters)} would {would}" for would, letters in ruled_out.items()]
    possible = [letter for letter, case in pattern.lettered.items() if not case.rule]
    if possible[1:]:
        outcome = "; ".join([*faults, _shared(grid, pattern)])
    else:
        outcome = f"{', and '.join(faults)}, so it is {possible[0]}: " if faults else "so "
        outcome += conclusion(grid, pattern.shade, pattern.keep)
    return Reason(
        premises & board.settled,
        opening,
        scene,
        label.place,
        text=f"{sentence(opening)} {sentence(outcome)}",
        title=label.title,
        cases=tuple(pictures),
    )


def _grounds(grid: Geometry, board: Board, case: Glance, settled: int) -> int:
    """The cells through which a possible case settles `settled`."""
    used = settled | union(one.why().premises for one in case.forced if one.shade & settled)
    for cell in each(case.cutting & used):
        used |= shading.describe_cut(grid, board.shaded | case.way.shaded, cell).premises
    return used


def _opening(grid: Geometry, pattern: Pattern, label: Label) -> str:
    """The demand, and the cases in which it can be met."""
    opening, count = label.demand, len(pattern.shown)
    rules = list(dict.fromkeys(case.rule.without for case in pattern.left_out if case.rule))
    if not rules and count == 1:
        rules = [shading.TOUCHING.without]
    if rules or label.task:
        opening += (
            f", and there {'is' if count == 1 else 'are'} only {ways(count)} to {label.task or 'do that'}"
        )
    if rules:
        opening += f" without {listed(rules, 'or')}"
    if count == 1:
        return opening
    *others, last = (
        f"({letter}) {names(grid, case.way.shaded)}" for letter, case in pattern.lettered.items()
    )
    comma = "," if any(case.way.shaded.bit_count() > 1 for case in pattern.shown) else ""
    return f"{opening}: {', '.join(others)}{comma} or {last}"


def _shared(grid: Geometry, pattern: Pattern) -> str:
    """What two or more possible cases have in common."""
    possible = {letter: case for letter, case in pattern.lettered.items() if not case.rule}
    if len(possible) < len(pattern.shown):
        always = f"in {'both' if len(possible) == 2 else 'each of'} {listed(list(possible))}"
    else:
        always = "either way" if len(possible) == 2 else "in every case"
    parts = []
    if pattern.shade:
        parts.append(_always_shaded(grid, possible, pattern.shade))
    if pattern.keep:
        parts.append(_always_white(grid, possible, pattern.keep))
    return f"{always}, {', and '.join(parts)}"


def _always_shaded(grid: Geometry, possible: dict[str, Glance], shade: int) -> str:
    """The cells that are shaded, with the reason in each case that does not simply list them."""
    reasons = []
    for letter, case in possible.items():
        forcing = {one.shade & shade: one for one in case.forced if one.shade & shade}
        if forcing:
            reasons.append(f"in {letter} {listed([one.why().brief for one in forcing.values()])}")
    if reasons:
        return f"{names(grid, shade)} must be shaded ({'; '.join(reasons)})"
    return f"{names(grid, shade)} {agree(shade, 'is', 'are')} shaded"


def _always_white(grid: Geometry, possible: dict[str, Glance], keep: int) -> str:
    """The cells that stay white, with the harm that shading them would do, case by case where that is short."""
    cells, it = conclusion(grid, 0, keep), {1: "it", 2: "either"}.get(keep.bit_count(), "any of them")
    if all(case.way.kept & keep == keep for case in possible.values()):
        return cells
    letters = defaultdict(list)
    for letter, case in possible.items():
        for harm, harmful in (
            ("touch a shaded cell", case.beside),
            ("cut off white cells", case.cutting),
            ("overfill its room", case.way.kept & ~case.beside),
        ):
            if harmful & keep:
                letters[harm].append(letter)
    if list(letters) == ["touch a shaded cell"]:
        return f"{cells}, as {agree(keep, 'it is', 'each is')} next to a shaded cell"
    if len(letters) > 1 and sum(map(len, letters.values())) == len(possible):
        harms = listed([f"{harm} in {listed(cases)}" for harm, cases in letters.items()])
    else:
        harms = listed(list(letters), "or")
    return f"{cells}, as shading {it} would {harms}"
