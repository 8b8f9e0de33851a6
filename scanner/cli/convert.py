"""The `convert` command: a puzzle in another format."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from scanner.cli import flags
from scanner.cli.console import Session, say
from scanner.errors import UsageError

if TYPE_CHECKING:
    from scanner.cli.streams import Target
    from scanner.files.document import Document
    from scanner.files.opening import Text
    from scanner.model.finding import Finding
    from scanner.model.options import ScanRequest
    from scanner.model.report import Report
    from solver.model import Puzzle


class Converted(NamedTuple):
    """What is written of one puzzle."""

    puzzle: Puzzle
    solution: tuple[str, ...] | None
    marks: tuple[str, ...] | None


@click.command(short_help="Turn a puzzle into a link to play, a puzzle file or an SVG.")
@flags.source
@click.option(
    "--to",
    "target",
    type=flags.choice("json", "url", "pzprv3", "tatham", "text", "svg"),
    required=True,
    help="The format to write.",
)
@click.option(
    "-o",
    "--output",
    type=flags.PATH,
    default="-",
    metavar="OUT",
    help="Write to this file instead of standard output.",
)
@flags.force
@click.option("--solution", is_flag=True, help="Include the answer (json, pzprv3, text and svg).")
@click.option(
    "--marks/--no-marks",
    "with_marks",
    default=None,
    help="Include your work so far (json, pzprv3 and text). Only pzprv3 does so by default.",
)
@flags.scanning
@flags.marks
@click.pass_obj
def convert(
    session: Session,
    /,
    source: str,
    target: str,
    output: str,
    solution: bool,
    with_marks: bool | None,
    **given: Any,
) -> int:
    """Write the puzzle in INPUT in another format. Several go one a line as json, url or tatham."""
    from scanner.cli import streams
    from scanner.cli.solve import scanned
    from scanner.files.opening import Text, open_input

    carry = _carries_marks(target, solution, with_marks)
    request = flags.request_of(given, shading_is_work=bool(with_marks))
    if solution and target in ("url", "tatham"):
        raise UsageError(f"--to {target} cannot hold a solution; leave out --solution, or use --to pzprv3.")
    destination = streams.text_target(output, source, given["force"], target)
    with open_input(*streams.source_of(source)) as opened:
        if carry and isinstance(opened, Text):  # Then marks that cannot be read are an error.
            request = flags.request_of(given, shading_is_work=True)
        items = [] if solution else _without_search(opened, request)
        report = None if items else scanned(session, opened, request, source)
    if report:
        items = [
            Converted(each.puzzle, each.solution if solution else None, _clear_marks(each))
            for each in report.puzzles
        ]
    _write([item if carry else item._replace(marks=None) for item in items], target, destination)
    if with_marks is None and not carry and not solution and any(item.marks for item in items):
        say("The marks were left out; to keep them, use --to pzprv3, or --marks with json or text.")
    return _warn(report, solution, carry, request.puzzle or 1) if report else 0


def _carries_marks(target: str, solution: bool, asked: bool | None) -> bool:
    """Whether the marks are to be written. pzprv3 is how players save their progress."""
    from solver.formats import MARK_FORMATS

    if asked and target not in MARK_FORMATS:
        raise UsageError(f"--to {target} cannot hold marks; leave out --marks, or use --to pzprv3.")
    if asked and solution and target == "pzprv3":
        raise UsageError("--to pzprv3 holds either --solution or --marks; leave one out.")
    return target == "pzprv3" and not solution if asked is None else asked


def _clear_marks(finding: Finding) -> tuple[str, ...] | None:
    """The marks without the unclear ones."""
    from scanner.interpret.coaching import trusted_marks

    return _if_any(trusted_marks(finding))


def _if_any(marks: tuple[str, ...] | None) -> tuple[str, ...] | None:
    return marks if "".join(marks or ()).strip(".") else None


def _without_search(opened: Document | Text, request: ScanRequest) -> list[Converted]:
    """The puzzles of a text, corrected. None for a picture or a doubtful report, which need their warnings."""
    from scanner.api import typed_puzzles
    from scanner.files.opening import Text
    from scanner.interpret.typed import corrected_marks, corrected_puzzle
    from scanner.model.finding import Finding

    typed = typed_puzzles(opened, request) if isinstance(opened, Text) else []
    if any(isinstance(each, Finding) and (each.status == "uncertain" or each.unsure_marks) for each in typed):
        return []
    options, corrections = request.options, request.corrections
    return [
        Converted(
            corrected_puzzle(each, options, corrections), None, _if_any(corrected_marks(each, corrections))
        )
        for each in typed
    ]


def _write(items: Sequence[Converted], target: str, output: Target) -> None:
    from scanner.cli.streams import writing_to
    from solver.formats import ONE_LINE_FORMATS, write

    count = len(items)
    if count > 1 and target not in ONE_LINE_FORMATS:
        raise UsageError(f"There are {count} puzzles, and --to {target} holds one; choose it with --puzzle.")
    text = "".join(f"{write(puzzle, target, solution, marks=marks)}\n" for puzzle, solution, marks in items)
    with writing_to(output) as stream:
        stream.write(text.encode())


def _warn(report: Report, with_solution: bool, with_marks: bool, first: int) -> int:
    """Say what falls short, and give the exit code."""
    from scanner.cli.terminal import label, show_skipped
    from scanner.model import summary
    from scanner.model.notes import Note, NoteKind

    short = False
    for index, finding in enumerate(report.puzzles):
        searched = with_solution or finding.lattice is not None
        if finding.status == "uncertain" or (searched and (finding.status != "solved" or finding.repairs)):
            say(
                "\n".join([f"{label(report, index, first)}: {finding.status}", *summary.explanation(finding)])
            )
        if with_marks and finding.unsure_marks:
            say(Note(NoteKind.UNCLEAR_MARKS, cells=finding.unsure_marks))
        short |= finding.status == "uncertain" or (with_solution and finding.status != "solved")
    show_skipped(report)
    return int(short)
