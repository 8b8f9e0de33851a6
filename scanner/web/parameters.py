"""What a request asks for. Its parameters are the command line's options, without their dashes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from scanner.errors import UsageError
from scanner.model.corrections import FLAG_NAMES, parse_corrections
from scanner.model.notation import parse_near
from scanner.model.options import Options, ScanRequest, checked, parse_pages
from scanner.model.question import Question
from solver.model import quoted

REPEATED = ("set", "wall", "no-wall", "mark", "near")
OF_QUESTION = ("all", "reveal", "near", "part", "no-uniqueness", "count")
PARAMETERS = ("name", "genre", "corridor", "pages", "puzzle", *OF_QUESTION, *FLAG_NAMES)


def question_of(
    command: str, parameters: Sequence[tuple[str, str]], defaults: Options
) -> tuple[Question, ScanRequest]:
    """Both are checked. `defaults` are the options that the server was started with."""
    given: dict[str, Any] = dict(parameters)
    for name in given:
        _expect("parameter", name, PARAMETERS)
    given |= {name: [value for key, value in parameters if key == name] for name in REPEATED}
    question = _question(command, given)
    chosen = {name: given[name].lower() for name in ("genre", "corridor") if name in given}
    return question, ScanRequest(
        options=checked(replace(defaults, **chosen, shading_is_work=question.shading_is_work)),
        corrections=parse_corrections(given | {"confirm": _is_on("confirm", given)}),
        pages=parse_pages(given["pages"]) if "pages" in given else None,
        puzzle=_number("puzzle", given["puzzle"]) if "puzzle" in given else None,
        corridor=chosen.get("corridor"),
    )


def question_in(body: Mapping[str, Any]) -> Question:
    """The question in the JSON of one of the page's requests, whose `mode` is the command."""
    given = {name: str(each).lower() for name, each in body.items() if isinstance(each, str | int)}
    near = body.get("near") or []
    return _question(
        given.get("mode", "solve"),
        given | {"near": [*map(str, near)] if isinstance(near, list) else [str(near)]},
    )


def _question(command: str, given: Mapping[str, Any]) -> Question:
    return Question(
        command,
        all_steps=_is_on("all", given),
        reveal=given.get("reveal", "cells").lower(),
        near=parse_near(given["near"]),
        count_only=_is_on("count", given),
        uniqueness=not _is_on("no-uniqueness", given),
        part=_number("part", given["part"]) if "part" in given else None,
    )


def _is_on(name: str, given: Mapping[str, str]) -> bool:
    _expect(f"value of {name}", given.get(name, ""), ("", "1", "true", "0", "false"))
    return given.get(name) in ("", "1", "true")


def _expect(what: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        raise UsageError(f"The {what} is {quoted(value)}; expected one of {', '.join(filter(None, known))}.")


def _number(what: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise UsageError(f"The {what} is {quoted(text)}; expected a whole number from 1.") from None
