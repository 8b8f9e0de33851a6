"""The `inspect` command: what is seen in a picture, before any rule is applied."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from scanner.cli import flags
from scanner.cli.console import Session, plain, print_data, print_json
from scanner.errors import NoPuzzleError

if TYPE_CHECKING:
    from scanner.model.reading import Reading


@click.command(short_help="Show every grid in a picture, whatever its genre.")
@flags.together(
    flags.source,
    flags.as_json,
    flags.debug,
    flags.force,
    flags.ocr,
    flags.captions,
    flags.pages,
    flags.placement,
)
@click.pass_obj
def inspect(session: Session, /, source: str, as_json: bool, **given: Any) -> None:
    """Show the walls and numbers of every grid in INPUT, a picture or a PDF. Nothing is solved or skipped."""
    from scanner.api import read_as_placed
    from scanner.cli.streams import source_of
    from scanner.files.opening import open_document

    session.report = {"format": 1, "source": source, "error": None, "pages": [], "grids": []}
    request = flags.request_of(given)
    with open_document(*source_of(source)) as document:
        sizes, readings = read_as_placed(document, request)
    session.report["pages"] = [vars(size) for size in sizes]
    if not readings:
        raise NoPuzzleError(
            "No grid was found. If there is one, say where it lies with --corners and --size, or take a closer picture."
        )
    if as_json:
        grids = [{**each.to_json(), "cut_off": each.cut_off, "caption": each.caption} for each in readings]
        print_json({**session.report, "grids": grids})
    else:
        print_data("\n\n".join(_shown(number, each) for number, each in enumerate(readings, 1)))


def _shown(number: int, reading: Reading) -> str:
    from scanner.cli.terminal import grid_lines

    heading = f"Grid {number}, page {reading.page}, {reading.rows}x{reading.cols}"
    heading += f' "{plain(reading.caption)}"' if reading.caption else ""
    heading += ", cut off by the edge of the picture" if reading.cut_off else ""
    walls = {edge for edge, odds in reading.wall_odds().items() if odds > 0.5}
    return "\n".join([heading, *grid_lines(reading.likeliest_numbers(), walls)])
