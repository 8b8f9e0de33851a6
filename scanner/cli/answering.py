"""The course that `solve`, `hint` and `check` share: open, scan, answer, draw, tell."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from scanner.cli import streams
from scanner.cli.console import Session, print_json
from scanner.cli.flags import request_of
from scanner.errors import NoPuzzleError, UsageError
from scanner.files.document import Document
from scanner.files.opening import Text, open_input
from scanner.model.options import Request

if TYPE_CHECKING:
    from scanner.draw.overlay import Drawable
    from scanner.model.finding import Finding
    from scanner.model.report import Report


def answer(
    session: Session, flags: Mapping[str, Any], word: str, respond: Callable[[Finding], Drawable]
) -> int:
    """Run one of the three, and give its exit code. `word` is the one in the picture's default name."""
    argument, output, as_json = flags["source"], flags["output"], flags["as_json"]
    session.report["source"] = argument
    request = request_of(flags, finished=word != "solved")
    if output is not None:
        streams.check_picture_target(output, argument, as_json)
    with open_input(*streams.source_of(argument)) as opened:
        if isinstance(opened, Document):
            if output is None and not as_json:
                output = streams.default_target(argument, opened, word)
            if output is not None and len(numbers := opened.select(request.pages)) == 1:
                opened.page(numbers[0]).prefetch_colour()
        report = scanned(session, opened, request, argument)
        if word == "checked" and isinstance(opened, Text) and not any(each.marks for each in report.puzzles):
            raise UsageError("Puzzle text has no marks to check; give a picture of your work, or use --mark.")
        items = [respond(finding) for finding in report.puzzles]
        if as_json:
            from scanner.model.report import item_to_json

            session.report["puzzles"] = [item_to_json(item) for item in items]
        else:
            from scanner.cli.terminal import tell

            tell(report, items, request.puzzle or 1, sys.stderr if output == streams.STREAM else sys.stdout)
        if output is not None:
            streams.write_picture(output, opened, items)
    if as_json:
        print_json(session.report)
    return _exit_code(items)


def scanned(session: Session, opened: Document | Text, request: Request, argument: str) -> Report:
    """The report, which has at least one puzzle."""
    from scanner.scanning import scan_input

    report = scan_input(opened, request, argument)
    if session.wants_json:
        session.report = report.to_json()
    if not report.puzzles:
        from scanner.model.summary import nothing_found

        raise NoPuzzleError(nothing_found(report))
    return report


def _exit_code(items: Sequence[Drawable]) -> int:
    from scanner.model.finding import Finding

    return (
        0 if all(item.status == "solved" if isinstance(item, Finding) else item.ok for item in items) else 1
    )
