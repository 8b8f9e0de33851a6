"""The checks of what a Python caller passes. Each gives a plain value, or raises a UsageError."""

from collections.abc import Iterable, Mapping
from numbers import Real
from types import UnionType
from typing import Any

import numpy as np

from scanner.errors import UsageError
from scanner.model.answers import Answer
from scanner.model.corrections import NO_CORRECTIONS, Corrections, parse_corrections
from scanner.model.finding import Finding
from scanner.model.options import parse_pages
from scanner.model.report import Report
from solver.model import check_timeout, quoted


def plain(value: object) -> Any:
    """A NumPy number as Python's own, and an array as lists of those. Anything else stays as it is."""
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def of_type(name: str, value: object, kind: type | UnionType, expected: str) -> Any:
    """The plain value of the argument `name`, which must be a `kind`. `expected` says that in words."""
    if not isinstance(simple := plain(value), kind):
        shown = quoted(value) if isinstance(value, str | Real | None) else f"of type {type(value).__name__}"
        raise UsageError(f"`{name}` is {shown}; expected {expected}.")
    return simple


def flag(name: str, value: object) -> bool:
    return bool(of_type(name, value, int | None, "True or False"))


def seconds(value: object) -> float:
    check_timeout(timeout := plain(value))
    return float(timeout)


def page_numbers(value: object) -> tuple[int, ...] | None:
    pages = of_type("pages", value, int | Iterable | None, 'a page number, several, or text like "3-7,12"')
    if isinstance(pages, str):
        return parse_pages(pages)
    if isinstance(pages, Iterable):
        return tuple(map(plain, pages))
    return None if pages is None else (pages,)


def corrections(value: object, **keywords: object) -> Corrections:
    """The corrections with those of the `keywords` that are given, which may be written as their flags are."""
    given = of_type("corrections", value, Corrections | None, "a Corrections, such as Corrections(clues=...)")
    said: dict[str, Any] = {
        name: _by_place(name, each) if name in ("clues", "walls", "marks") else _nested(each)
        for name, each in vars(NO_CORRECTIONS if given is None else given).items()
    }
    for name, each in keywords.items():
        if each is not None:
            said[name] = (
                getattr(parse_corrections({name: each}), name) if isinstance(each, str) else _nested(each)
            )
    return Corrections(**said).checked()


def _nested(value: object) -> Any:
    """The plain value, with NumPy's rows in a list of them as plain lists too."""
    return [*map(plain, value)] if isinstance(value, list | tuple) else plain(value)


def _by_place(name: str, places: object) -> dict[Any, Any]:
    if isinstance(places, np.ndarray) and places.ndim == 2 and name != "walls":
        places = dict(np.ndenumerate(places))
    places = of_type(
        name, places, Mapping, "a dict by (r, c, r2, c2)" if name == "walls" else "a dict by (row, col)"
    )
    return {place: plain(value) for place, value in places.items()}


def finding(value: object) -> Finding:
    found: Finding = of_type("finding", value, Finding, "a Finding, such as report.puzzles[0]")
    return found


def answers(what: object) -> list[Answer]:
    """The things to draw."""
    if isinstance(what, Report):
        return list(what.puzzles)
    if not isinstance(what, Iterable) or isinstance(what, str | bytes | Mapping | np.ndarray):
        what = [what]
    expected = "a Report, or one or more of Finding, Hint and Check"
    return [of_type("what", each, Answer, expected) for each in what]
