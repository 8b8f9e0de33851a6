"""The commands that answer a puzzle in words and in a picture: `solve`, `hint` and `check`."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from threading import Thread
from typing import TYPE_CHECKING, Any

import click

from scanner.cli import flags
from scanner.cli.console import Session, print_json
from scanner.cli.process import ask_for_large_pages
from scanner.errors import NoPuzzleError

if TYPE_CHECKING:
    from scanner.files.document import Document
    from scanner.files.opening import Text
    from scanner.model.answers import Reveal
    from scanner.model.options import ScanRequest
    from scanner.model.report import Report

PICTURE_WORDS = {"solve": "solved", "hint": "hint", "check": "checked"}  # in a picture's default name

shared_flags = flags.together(flags.source, flags.output, flags.force, flags.as_json, flags.scanning)


@click.command(short_help="Shade the answer on a photo, a scan or a PDF.")
@shared_flags
@flags.debug
@click.pass_obj
def solve(session: Session, /, **given: Any) -> int:
    """Solve every puzzle in INPUT: a picture, a PDF, a puzzle file, a puzz.link URL, or - for standard input.

    With neither -o nor --json, the answer is drawn on a copy, NAME.solved.EXT, in the current folder.
    """
    return _run(session, given, "solve")


@click.command(short_help="Explain the next step, without showing the answer.")
@click.option("--all", "all_steps", is_flag=True, help="Walk through to the end, and rate the puzzle.")
@click.option(
    "--reveal",
    type=flags.choice("where", "technique", "cells"),
    default="cells",
    help="How much to give away: only where to look, the technique too, or the cells (the default).",
)
@click.option(
    "--near", multiple=True, metavar="r3c4", help="Ask about this cell, or a block such as r3c4:r5c6."
)
@click.option("--part", type=int, metavar="N", help="Show only this part of a long hint, with its grid.")
@click.option("--no-uniqueness", is_flag=True, help="Use no argument from the puzzle having one solution.")
@shared_flags
@flags.marks
@flags.debug
@click.pass_obj
def hint(
    session: Session,
    /,
    all_steps: bool,
    reveal: Reveal,
    near: tuple[str, ...],
    part: int | None,
    **given: Any,
) -> int:
    """Give the easiest next deduction for INPUT, starting from your marks if it has any.

    With neither -o nor --json, the hint is drawn on a copy, NAME.hint.EXT, in the current folder.
    """
    from scanner.model.notation import parse_near

    asked = {"near": parse_near(near), "part": part, "uniqueness": not given["no_uniqueness"]}
    return _run(session, given, "hint", all_steps=all_steps, reveal=reveal, **asked)


@click.command(short_help="Check your pencil work, without showing the answer.")
@click.option("--count", "count_only", is_flag=True, help="Say how many mistakes there are, but not where.")
@shared_flags
@flags.marks
@flags.debug
@click.pass_obj
def check(session: Session, /, count_only: bool, **given: Any) -> int:
    """Ring the wrong marks on INPUT, a picture or a saved file of a puzzle that you have worked on.

    With neither -o nor --json, they are ringed on a copy, NAME.checked.EXT, in the current folder.
    """
    return _run(session, given, "check", count_only=count_only)


def _run(session: Session, given: Mapping[str, Any], command: str, **asked: Any) -> int:
    """Run one of the three, and give its exit code. `asked` is the rest of its `Question`."""
    from scanner.cli import streams
    from scanner.files.document import Document
    from scanner.files.opening import open_input

    argument, output, as_json = given["source"], given["output"], given["as_json"]
    session.report["source"] = argument
    request = flags.request_of(given, shading_is_work=command != "solve")
    if output is not None:
        output = streams.picture_target(output, argument, given["force"], as_json)
    with open_input(*streams.source_of(argument)) as opened:
        if isinstance(opened, Document):
            if output is None and not as_json:
                output = streams.default_target(argument, opened, PICTURE_WORDS[command], given["force"])
            if output is not None and len(numbers := opened.select(request.pages)) == 1:
                opened.page(numbers[0]).prefetch_colour()
        # Late, so that the photo is decoded while NumPy loads.
        from scanner.api import respond_to_all
        from scanner.cli import terminal
        from scanner.model.answers import answer_to_json
        from scanner.model.finding import Finding
        from scanner.model.question import Question

        question = Question(command, **asked)
        report = scanned(session, opened, request, argument)
        items = respond_to_all(report, question, request.options.timeout)
        if as_json:
            session.report["puzzles"] = [answer_to_json(item) for item in items]
        else:
            terminal.show(
                report, items, request.puzzle or 1, sys.stderr if output == streams.STREAM else sys.stdout
            )
        if output is not None:
            streams.write_picture(output, opened, items)
    if as_json:
        print_json(session.report)
    return int(not all(item.status == "solved" if isinstance(item, Finding) else item.ok for item in items))


def scanned(session: Session, opened: Document | Text, request: ScanRequest, argument: str) -> Report:
    """The report, which has at least one puzzle."""
    from scanner.api import scan_input
    from scanner.files.document import Document
    from scanner.model.summary import nothing_found

    if isinstance(opened, Document):
        from scanner import nets

        ask_for_large_pages()
        # No sooner, or it would compete with the decoding of a photo.
        Thread(target=nets.preload, kwargs={"short_lived": True}).start()
    report = scan_input(opened, request, argument)
    if session.wants_json:
        session.report = report.to_json()
    if not report.puzzles:
        raise NoPuzzleError(nothing_found(report))
    return report
