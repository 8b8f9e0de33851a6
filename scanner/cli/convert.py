"""The `convert` command: a puzzle in another format."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from scanner.cli import flags
from scanner.cli.console import Session, say
from scanner.errors import UsageError

if TYPE_CHECKING:
    from scanner.files.document import Document
    from scanner.files.opening import Text
    from scanner.model.options import Request
    from scanner.model.report import Report
    from solver.model import Puzzle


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
@click.option("--solution", is_flag=True, help="Include the answer (json, pzprv3, text and svg).")
@flags.scanning
@click.pass_obj
def convert(session: Session, /, source: str, target: str, output: str, solution: bool, **given: Any) -> int:
    """Write the puzzle in INPUT in another format. Several go one a line as json, url or tatham."""
    from scanner.cli import streams
    from scanner.cli.solve import scanned
    from scanner.files.opening import open_input

    request = flags.request_of(given)
    if solution and target in ("url", "tatham"):
        raise UsageError(f"--to {target} cannot hold a solution; leave out --solution, or use --to pzprv3.")
    streams.check_text_target(output, source, target)
    with open_input(*streams.source_of(source)) as opened:
        if not solution and (puzzles := _without_search(opened, request)):
            _write([(puzzle, None) for puzzle in puzzles], target, output)
            return 0
        report = scanned(session, opened, request, source)
    _write([(each.puzzle, each.solution if solution else None) for each in report.puzzles], target, output)
    return _warn(report, solution, request.puzzle or 1)


def _without_search(opened: Document | Text, request: Request) -> list[Puzzle]:
    """The puzzles of a text, corrected. None for a picture or an uncertain report, which need their warnings."""
    from scanner.api import typed_puzzles
    from scanner.files.opening import Text
    from scanner.interpret.typed import corrected_puzzle
    from scanner.model.finding import Finding

    typed = typed_puzzles(opened, request) if isinstance(opened, Text) else []
    if any(isinstance(each, Finding) and each.status == "uncertain" for each in typed):
        return []
    return [corrected_puzzle(each, request.options, request.corrections) for each in typed]


def _write(puzzles: Sequence[tuple[Puzzle, Sequence[str] | None]], target: str, output: str) -> None:
    """Write each puzzle, with its solution where one is given."""
    from scanner.cli.streams import writing_to
    from solver.formats import ONE_LINE_FORMATS, write

    count = len(puzzles)
    if count > 1 and target not in ONE_LINE_FORMATS:
        raise UsageError(f"There are {count} puzzles, and --to {target} holds one; choose it with --puzzle.")
    text = "".join(f"{write(puzzle, target, solution)}\n" for puzzle, solution in puzzles)
    with writing_to(output) as stream:
        stream.write(text.encode())


def _warn(report: Report, with_solution: bool, first: int) -> int:
    """Say what falls short, and give the exit code."""
    from scanner.cli.terminal import label, show_skipped
    from scanner.model import summary

    short = False
    for index, finding in enumerate(report.puzzles):
        searched = with_solution or finding.lattice is not None
        if finding.status == "uncertain" or (searched and (finding.status != "solved" or finding.repairs)):
            say(
                "\n".join([f"{label(report, index, first)}: {finding.status}", *summary.explanation(finding)])
            )
        short |= finding.status == "uncertain" or (with_solution and finding.status != "solved")
    show_skipped(report)
    return int(short)
