"""Hints and checks for a finding: the solver's, held back where the eye is not sure of the page."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scanner.model.corrections import cell_code
from scanner.model.finding import Finding
from scanner.model.report import finding_to_json
from scanner.model.summary import place, some
from solver import hints, violations
from solver.model import Cell, Puzzle, Status


@dataclass(frozen=True)
class Hint:
    """The next step, or all of them with their `rating`. With no steps, `text` says why there are none."""

    finding: Finding
    steps: tuple[hints.Step, ...]
    text: str
    rating: str | None = None
    failed: bool = False  # there is no single solution to lead to, or time ran out

    @property
    def ok(self) -> bool:
        """Whether the hint can be relied on."""
        return self.finding.status == Status.SOLVED and not self.failed

    def to_json(self) -> dict[str, Any]:
        """An item of `puzzles` in `hint --json`."""
        steps = [step.to_json() for step in self.steps]
        return {**finding_to_json(self.finding), "steps": steps, "rating": self.rating, "text": self.text}


@dataclass(frozen=True)
class Check:
    """The verdict on a finding's marks. It is `certain` when every clear mark that is wrong is listed."""

    finding: Finding
    mistakes: tuple[Cell, ...]
    text: str
    finished: bool = False
    certain: bool = False

    @property
    def ok(self) -> bool:
        """Whether there is surely no mistake."""
        return self.certain and not self.mistakes

    def to_json(self) -> dict[str, Any]:
        """An item of `puzzles` in `check --json`."""
        return {
            **finding_to_json(self.finding),
            "marks": list(_marks(self.finding)),
            "unsure_marks": [list(cell) for cell in self.finding.unsure_marks],
            "mistakes": [list(cell) for cell in self.mistakes],
            "finished": self.finished,
            "text": self.text,
        }


def hint(finding: Finding, *, all_steps: bool = False, timeout: float = 10.0) -> Hint:
    """The easiest next deduction from the finding's marks, or with `all_steps` the walk to the end."""
    caution = [_uncertainty(finding)] if finding.status == Status.UNCERTAIN else []
    try:
        find = hints.walk if all_steps else hints.hint
        steps = find(finding.puzzle, _trusted_marks(finding), finding.corridor, timeout)
    except hints.HintError as error:
        return Hint(finding, (), "\n".join([str(error), *caution]), failed=True)
    rating = hints.rate(steps) if all_steps and steps else None
    lines = _numbered(steps) if all_steps else [step.text for step in steps]
    lines += [f"Rating: {rating}."] if rating else []
    lines = lines or ["The puzzle is finished: there is nothing left to shade."]
    return Hint(finding, steps, "\n".join([*lines, *_unclear(finding), *caution]), rating)


def check(finding: Finding, *, timeout: float = 10.0) -> Check:
    """The mistakes in the finding's marks. Nothing that the eye doubts is held against the user."""
    puzzle = _sure_puzzle(finding)
    if puzzle is None:
        return Check(finding, (), f"The marks were not checked.\n{_uncertainty(finding)}")
    verdict = hints.check(puzzle, _trusted_marks(finding), finding.corridor, timeout)
    if verdict.finished and _only_shaded_numbers_hidden(finding):
        text = "Finished, and no rule is broken. The numbers under the shading cannot be seen."
        return Check(finding, (), text, finished=True)
    uncertain = finding.status == Status.UNCERTAIN
    unclear = [] if verdict.finished else _unclear(finding)
    lines = [verdict.text, *unclear, *([_uncertainty(finding)] if uncertain else [])]
    mistakes = _likeliest_wrong(finding, verdict.mistakes)
    return Check(finding, mistakes, "\n".join(lines), verdict.finished, verdict.certain and not uncertain)


def _likeliest_wrong(finding: Finding, suspects: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Of marks that break a rule together, those that the best reading's solutions do not bear out."""
    known, marks = (
        finding.forced or [row.replace(".", "o") for row in finding.solution or ()],
        _marks(finding),
    )
    return tuple((r, c) for r, c in suspects if not known or known[r][c] != marks[r][c])


def _marks(finding: Finding) -> tuple[str, ...]:
    return finding.marks or ("." * finding.puzzle.cols,) * finding.puzzle.rows


def _trusted_marks(finding: Finding) -> tuple[str, ...]:
    """The marks without the unclear ones, unless with them the shading is a whole solution."""
    marks = _marks(finding)
    if finding.unsure_marks and violations(finding.puzzle, marks, finding.corridor):
        return _without(marks, finding.unsure_marks, "#o")
    return _without(marks, finding.unsure_marks, "o")


def _without(marks: Sequence[str], cells: Container[Cell], kinds: str) -> tuple[str, ...]:
    return tuple(
        "".join("." if mark in kinds and (r, c) in cells else mark for c, mark in enumerate(row))
        for r, row in enumerate(marks)
    )


def _sure_puzzle(finding: Finding) -> Puzzle | None:
    """The puzzle with each doubted or repaired clue unknown; None where the doubt is not about clues alone."""
    if finding.status != Status.UNCERTAIN:
        return finding.puzzle
    if finding.flawed or not finding.doubts or any(doubt.edge for doubt in finding.doubts):
        return None
    doubted = {doubt.cell for doubt in (*finding.doubts, *finding.repairs)}
    clues = tuple(
        tuple("?" if (r, c) in doubted else clue for c, clue in enumerate(row))
        for r, row in enumerate(finding.puzzle.clues)
    )
    return replace(finding.puzzle, clues=clues)


def _only_shaded_numbers_hidden(finding: Finding) -> bool:
    """Whether it is a Hitori whose doubts the rules do not need: they ignore the number of a shaded cell."""
    marks = _marks(finding)
    shaded = [doubt.cell and marks[doubt.cell[0]][doubt.cell[1]] == "#" for doubt in finding.doubts]
    return finding.status == Status.UNCERTAIN and finding.puzzle.genre == "hitori" and all(shaded)


def _numbered(steps: Sequence[hints.Step]) -> list[str]:
    width = len(str(len(steps)))
    indent = "\n" + " " * (width + 2)
    return [f"{n:{width}}. " + step.text.replace("\n", indent) for n, step in enumerate(steps, 1)]


def _unclear(finding: Finding) -> list[str]:
    cells = finding.unsure_marks
    if not cells:
        return []
    subject = "The mark at {} is" if len(cells) == 1 else "The marks at {} are"
    return [
        f"{subject.format(some([cell_code(cell) for cell in cells]))} unclear; "
        f"say what is there with --mark {cell_code(cells[0])}=shaded, =kept or =none."
    ]


def _uncertainty(finding: Finding) -> str:
    """That the reading is uncertain, where, and what would settle it."""
    places = [place(doubt) for doubt in finding.doubts]
    remedy = finding.notes or ("Correct it with --set, --wall or --no-wall, or try a better picture.",)
    return " ".join([f"The reading is uncertain{f' at {some(places)}' if places else ''}.", *remedy])
