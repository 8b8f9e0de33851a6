"""What a request asks for. Its parameters are the command line's options, without their dashes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scanner import core
from scanner.errors import UsageError
from scanner.model.answers import Answer, Reveal, check_reveal
from scanner.model.corrections import parse_corrections, parse_near
from scanner.model.finding import Finding, Skipped
from scanner.model.options import Options, Request, checked, parse_pages
from scanner.model.reading import Reading
from solver.model import Cell, quoted

COMMANDS = ("solve", "hint", "check")
CORRECTIONS = ("set", "wall", "no-wall", "mark")  # in the order that `parse_corrections` takes them
PARAMETERS = ("name", "genre", "corridor", "pages", "puzzle", "all", "reveal", "near", "count", *CORRECTIONS)


@dataclass(frozen=True)
class Question:
    command: str
    request: Request
    all_steps: bool
    reveal: Reveal = "cells"
    near: Sequence[Cell] | None = None
    count_only: bool = False

    def answer(self, finding: Finding) -> Answer:
        """What the command makes of a finding."""
        timeout = self.request.options.timeout
        if self.command == "hint":
            return core.hint(
                finding, all_steps=self.all_steps, timeout=timeout, reveal=self.reveal, near=self.near
            )
        if self.command == "check":
            return core.check(finding, timeout=timeout, count_only=self.count_only)
        return finding

    def answer_grid(self, reading: Reading) -> Answer | Skipped:
        """What the command makes of one grid, solved again from its reading."""
        found = core.answer(reading, self.request.options, self.request.corrections)
        return found if isinstance(found, Skipped) else self.answer(found)


def question_of(command: str, parameters: Sequence[tuple[str, str]], defaults: Options) -> Question:
    """The checked question. `defaults` are the options that the server was started with."""
    _expect("command", command, COMMANDS)
    given = dict(parameters)
    for name in given:
        _expect("parameter", name, PARAMETERS)
    all_steps, count_only = _is_on("all", given), _is_on("count", given)
    reveal: Any = given.get("reveal", "cells").lower()
    check_reveal(reveal, all_steps)
    chosen: dict[str, Any] = {name: given[name].lower() for name in ("genre", "corridor") if name in given}
    request = Request(
        options=checked(replace(defaults, **chosen, finished=command != "solve")),
        corrections=parse_corrections(
            *([value for key, value in parameters if key == name] for name in CORRECTIONS)
        ),
        pages=parse_pages(given["pages"]) if "pages" in given else None,
        puzzle=_number(given["puzzle"]) if "puzzle" in given else None,
        corridor=chosen.get("corridor"),
    )
    near = parse_near(value for key, value in parameters if key == "near")
    return Question(command, request, all_steps, reveal, near, count_only)


def _is_on(name: str, given: Mapping[str, str]) -> bool:
    _expect(f"value of {name}", given.get(name, ""), ("", "1", "true", "0", "false"))
    return given.get(name) in ("", "1", "true")


def _expect(what: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        raise UsageError(f"The {what} is {quoted(value)}; expected one of {', '.join(filter(None, known))}.")


def _number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise UsageError(f"The puzzle is {quoted(text)}; expected a whole number from 1.") from None
