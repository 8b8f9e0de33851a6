"""Where a command's input comes from, and where its picture goes."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from scanner.cli.console import print_data, say
from scanner.errors import InputError, UsageError
from scanner.files.document import Document
from scanner.files.kinds import PNG, SUFFIXES, kind_for, result_suffix
from scanner.files.opening import Source, Text, read_piped
from scanner.files.writing import check_output, whole_file

if TYPE_CHECKING:
    from scanner.model.answers import Answer

STREAM = "-"
STDIN_DESCRIPTOR = 0
LONGEST_STEM = 230  # bytes, which leave room for the ending within the 255 of most file systems


def source_of(argument: str) -> tuple[Source, str]:
    """What to open for INPUT, and its name in messages."""
    if not argument:
        raise UsageError("INPUT is empty; give a file, a link, or - for standard input.")
    if argument != STREAM:
        return argument, argument
    if sys.stdin is None:
        raise InputError("Standard input is closed; give a file instead.")
    return read_piped(sys.stdin.buffer, "standard input"), "standard input"


def check_target(output: str, argument: str) -> None:
    """Refuse, before any work, an OUT that cannot be written or is INPUT."""
    if output != STREAM:
        check_output(Path(output), [STDIN_DESCRIPTOR if argument == STREAM else argument])


def check_text_target(output: str, argument: str, target: str) -> None:
    """As `check_target`, and refuse a name by which programs would take the format `target` for another."""
    check_target(output, argument)
    suffix = Path(output).suffix.lower()
    if suffix != f".{target}" and suffix in (".json", ".svg", *SUFFIXES):
        own = target if target in ("json", "svg") else "txt"
        picture = f" For a picture or a PDF, use `shadescan solve -o {output}`." * (suffix in SUFFIXES)
        raise UsageError(f"--to {target} does not write a {suffix} file; end the name in .{own}.{picture}")


def check_picture_target(output: str, argument: str, as_json: bool) -> None:
    if output != STREAM:
        check_target(output, argument)
        kind_for(Path(output))
    elif as_json:
        raise UsageError("-o - and --json both need standard output; give -o a file name.")
    elif sys.stdout.isatty():
        raise UsageError("-o - writes a PNG, which a terminal cannot show; redirect it, or give a file name.")


def default_target(argument: str, document: Document, word: str) -> str:
    """NAME.solved.EXT, or the like for another `word`, in the current folder."""
    stem = "stdin" if argument == STREAM else Path(argument).stem
    stem = stem.encode(errors="replace")[:LONGEST_STEM].decode(errors="ignore")
    target = f"{stem}.{word}{result_suffix(argument, document.kind)}"
    check_target(target, argument)
    return target


def write_picture(output: str, opened: Document | Text, items: Sequence[Answer]) -> None:
    from scanner.draw.pictures import write_clean, write_overlay

    kind = PNG if output == STREAM else kind_for(Path(output))
    with writing_to(output) as stream:
        if isinstance(opened, Text):
            write_clean(items, kind, stream)
        else:
            write_overlay(opened, items, kind, stream)


@contextmanager
def writing_to(output: str) -> Iterator[BinaryIO]:
    """A stream that reaches the file, or standard output, whole or not at all."""
    if output == STREAM:
        buffer = io.BytesIO()
        yield buffer
        print_data(buffer.getvalue())
    else:
        with whole_file(Path(output)) as stream:
            yield stream
        say(f"Wrote {output}")
