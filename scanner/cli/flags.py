"""The options that commands share, as decorators, and the values that they stand for.

A command takes them as `**flags`, and passes those to `options_of`, `corrections_of` or `request_of`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import click

from solver.genres import GENRES

if TYPE_CHECKING:
    from scanner.model.corrections import Corrections
    from scanner.model.options import Options, ScanRequest

F = TypeVar("F", bound=Callable[..., Any])


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """One decorator that applies several, which keep their order in the help."""

    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def choice(*values: str) -> click.Choice[str]:
    return click.Choice(values, case_sensitive=False)


PATH = click.Path(readable=False, allow_dash=True)  # for shell completion; Shadescan words its own errors

source = click.argument("source", metavar="INPUT", type=PATH)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON report, on failure too.")
output = click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="OUT",
    help="Where the picture goes. Its extension picks the format; - is PNG on standard output.",
)
force = click.option("--force", is_flag=True, help="Replace a file that is not an earlier output.")
genre = click.option("--genre", type=choice(*GENRES), help="Take each grid for this genre, and skip none.")
corridor = click.option(
    "--corridor",
    type=choice("borders", "rooms"),
    help="Heyawake: a white run crosses one wall at most (the default), or touches two rooms at most.",
)
timeout = click.option(
    "--timeout", type=float, default=10.0, metavar="S", help="Seconds for one puzzle; 10 by default."
)
ocr = click.option(
    "--ocr",
    type=choice("auto", "net", "tesseract"),
    default="auto",
    help="Who reads numbers. auto, the default, asks Tesseract about doubtful cells if it is installed.",
)
captions = together(
    click.option("--captions", is_flag=True, help="Read each grid's number, author and difficulty."),
    click.option(
        "--lang", default="eng", metavar="LANG", help="The captions' language, such as jpn; eng by default."
    ),
)
pages = click.option("--pages", metavar="3-7,12", help="Read only these pages of a PDF or TIFF.")
puzzle = click.option(
    "--puzzle", type=click.IntRange(min=1), metavar="N", help="Only the Nth puzzle, in reading order."
)
debug = click.option(
    "--debug", type=click.Path(file_okay=False), metavar="DIR", help="Draw what each stage saw into DIR."
)
corrections = together(
    click.option(
        "--set",
        "sets",
        multiple=True,
        metavar="r3c4=7",
        help="Correct a clue: a number, a letter, none or ?.",
    ),
    click.option("--wall", "walls", multiple=True, metavar="r3c4:r3c5", help="Put a wall between two cells."),
    click.option("--no-wall", "no_walls", multiple=True, metavar="r3c4:r3c5", help="Take a wall away."),
)
marks = click.option(
    "--mark", "marks", multiple=True, metavar="r3c4=shaded", help="Correct a mark: shaded, kept or none."
)
placement = together(
    click.option(
        "--corners",
        metavar="X,Y,X,Y,X,Y,X,Y",
        help="The grid lies here: pixels, clockwise from its top left.",
    ),
    click.option("--size", metavar="10x18", help="The grid has this many rows and columns."),
    click.option("--turn", metavar="0|90|180|270", help="This clockwise turn makes the grid upright."),
)
confirm = click.option("--confirm", is_flag=True, help="The reading is right, so drop its doubts.")
reading = together(genre, corridor, timeout, ocr, captions)  # all that `options_of` reads
scanning = together(reading, pages, puzzle, corrections, placement, confirm)


def port(default: int) -> Callable[[F], F]:
    text = f"{default} by default; 0 is any free port."
    return click.option("--port", type=click.IntRange(0, 65535), default=default, metavar="N", help=text)


def options_of(flags: Mapping[str, Any], shading_is_work: bool = False) -> Options:
    """The checked options. A flag that the command does not have keeps its default."""
    from scanner.model.options import Options, checked

    names = ("genre", "corridor", "timeout", "ocr", "captions", "lang")
    return checked(
        Options(
            **{name: flags[name] for name in names if flags.get(name) is not None},
            shading_is_work=shading_is_work,
        )
    )


def corrections_of(flags: Mapping[str, Any]) -> Corrections:
    from scanner.model.corrections import parse_corrections

    lists = {"set": "sets", "wall": "walls", "no-wall": "no_walls", "mark": "marks"}
    return parse_corrections({**flags, **{flag: flags.get(name, ()) for flag, name in lists.items()}})


def request_of(flags: Mapping[str, Any], shading_is_work: bool = False) -> ScanRequest:
    from pathlib import Path

    from scanner.model.options import DebugFolder, ScanRequest, parse_pages

    return ScanRequest(
        options=options_of(flags, shading_is_work),
        corrections=corrections_of(flags),
        pages=None if flags.get("pages") is None else parse_pages(flags["pages"]),
        puzzle=flags.get("puzzle"),
        corridor=flags.get("corridor"),
        debug=DebugFolder(Path(flags["debug"]), flags["force"]) if flags.get("debug") else None,
    )
