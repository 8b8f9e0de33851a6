"""Where a command's input comes from, and where its picture goes."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Final, Literal

from scanner.cli.console import print_data, say
from scanner.errors import InputError, UsageError
from scanner.files.document import Document
from scanner.files.kinds import PNG, SUFFIXES, kind_for, result_suffix
from scanner.files.ledger import digest
from scanner.files.opening import Source, Text, read_piped
from scanner.files.outputs import DefaultOutput, Inputs, Output

if TYPE_CHECKING:
    from scanner.model.answers import Answer

STREAM: Final = "-"
STDIN_DESCRIPTOR = 0

Target = Output | Literal["-"]


def source_of(argument: str) -> tuple[Source, str]:
    """What to open for INPUT, and its name in messages."""
    if not argument:
        raise UsageError("INPUT is empty; give a file, a link, or - for standard input.")
    if argument != STREAM:
        return argument, argument
    if sys.stdin is None:
        raise InputError("Standard input is closed; give a file instead.")
    return read_piped(sys.stdin.buffer, "standard input"), "standard input"


def target(output: str, argument: str, force: bool) -> Target:
    """Where OUT leads. One that cannot be written, is INPUT, or is the user's own file is refused."""
    return STREAM if output == STREAM else Output(Path(output), _inputs(argument), force=force)


def text_target(output: str, argument: str, force: bool, form: str) -> Target:
    """As `target`, and refuse a name by which programs would take the format `form` for another."""
    suffix = Path(output).suffix.lower()
    if suffix != f".{form}" and suffix in (".json", ".svg", *SUFFIXES):
        own = form if form in ("json", "svg") else "txt"
        picture = f" For a picture or a PDF, use `shadescan solve -o {output}`." * (suffix in SUFFIXES)
        raise UsageError(f"--to {form} does not write a {suffix} file; end the name in .{own}.{picture}")
    return target(output, argument, force)


def picture_target(output: str, argument: str, force: bool, as_json: bool) -> Target:
    """As `target`, and refuse a name that tells no picture format."""
    chosen = target(output, argument, force)
    if isinstance(chosen, Output):
        kind_for(chosen.path)
    elif as_json:
        raise UsageError("-o - and --json both need standard output; give -o a file name.")
    elif sys.stdout.isatty():
        raise UsageError("-o - writes a PNG, which a terminal cannot show; redirect it, or give a file name.")
    return chosen


def default_target(argument: str, document: Document, word: str, force: bool) -> Target:
    """NAME.solved.EXT, or the like for another `word`, in the current folder."""
    stem = "stdin" if argument == STREAM else Path(argument).stem
    ending = f"{word}{result_suffix(argument, document.kind)}"
    return DefaultOutput(stem, ending, _inputs(argument), force=force, source=digest(document.stream))


def _inputs(argument: str) -> Inputs:
    return [STDIN_DESCRIPTOR if argument == STREAM else argument]


def write_picture(output: Target, opened: Document | Text, items: Sequence[Answer]) -> None:
    from scanner.draw.pictures import write_clean, write_overlay

    kind = kind_for(output.path) if isinstance(output, Output) else PNG
    with writing_to(output) as stream:
        if isinstance(opened, Text):
            write_clean(items, kind, stream)
        else:
            write_overlay(opened, items, kind, stream)


@contextmanager
def writing_to(output: Target) -> Iterator[BinaryIO]:
    """A stream that reaches the file, or standard output, whole or not at all."""
    if isinstance(output, Output):
        with output.writing() as stream:
            yield stream
        say(f"Wrote {output.path}")
    else:
        buffer = io.BytesIO()
        yield buffer
        print_data(buffer.getvalue())
