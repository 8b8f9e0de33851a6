"""The `convert` command: a puzzle in another format."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from scanner.cli import flags
from scanner.cli.console import Session, say
from scanner.errors import UsageError

if TYPE_CHECKING:
    from scanner.model.report import Report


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
    "-o", "--output", type=flags.PATH, default="-", metavar="OUT", help="A file, for standard output."
)
@click.option("--solution", is_flag=True, help="Include the answer (json, pzprv3, text and svg).")
@flags.scanning
@click.pass_obj
def convert(session: Session, /, source: str, target: str, output: str, solution: bool, **given: Any) -> int:
    """Write the puzzle in INPUT in another format. Several go one a line as json, url or tatham."""
    from dataclasses import replace

    from scanner.cli import streams
    from scanner.cli.answering import scanned
    from scanner.files.opening import open_input

    request = replace(flags.request_of(given), solve_text=solution)
    if solution and target in ("url", "tatham"):
        raise UsageError(f"--to {target} cannot hold a solution; leave out --solution, or use --to pzprv3.")
    streams.check_target(output, source)
    with open_input(*streams.source_of(source)) as opened:
        report = scanned(session, opened, request, source)
    text = _written(report, target, solution)
    with streams.writing_to(output) as stream:
        stream.write(text.encode())
    return _warn(report, solution, request.puzzle or 1)


def _written(report: Report, target: str, with_solution: bool) -> str:
    from solver.formats import ONE_LINE_FORMATS, write

    count = len(report.puzzles)
    if count > 1 and target not in ONE_LINE_FORMATS:
        raise UsageError(f"There are {count} puzzles, and --to {target} holds one; choose it with --puzzle.")
    texts = (write(each.puzzle, target, each.solution if with_solution else None) for each in report.puzzles)
    return "".join(f"{text}\n" for text in texts)


def _warn(report: Report, with_solution: bool, first: int) -> int:
    """Say what falls short, and give the exit code."""
    from scanner.cli.terminal import label, tell_skipped
    from scanner.model import summary

    short = False
    for index, finding in enumerate(report.puzzles):
        searched = with_solution or finding.lattice is not None
        if finding.status == "uncertain" or (searched and (finding.status != "solved" or finding.repairs)):
            say(
                "\n".join([f"{label(report, index, first)}: {finding.status}", *summary.explanation(finding)])
            )
        short |= finding.status == "uncertain" or (with_solution and finding.status != "solved")
    tell_skipped(report)
    return int(short)
