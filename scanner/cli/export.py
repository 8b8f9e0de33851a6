"""The `export` command: many puzzles of a collection at once."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scanner.cli import flags
from scanner.cli.console import say
from scanner.errors import NoPuzzleError, OutputError, UsageError
from solver.genres import GENRES

if TYPE_CHECKING:
    from scanner.export.choosing import Chosen, ExportedPuzzle

MOST_SHOWN = 12  # characters that the fonts lack


@click.command(short_help="Write a collection's puzzles as a booklet, as links or as puzzle files.")
@click.argument("folder", metavar="DIR", type=flags.PATH)
@click.option(
    "--to",
    "target",
    type=flags.choice("pdf", "json", "url", "pzprv3", "tatham", "text", "svg"),
    required=True,
    help="The format to write.",
)
@click.option("-o", "--output", type=flags.PATH, metavar="OUT", required=True, help="A file, a folder or -.")
@flags.force
@click.option("--genre", type=flags.choice(*GENRES), help="Only this genre.")
@click.option("--size", "sizes", multiple=True, metavar="10x18", help="Only this size, in rows by columns.")
@click.option(
    "--rating",
    "ratings",
    multiple=True,
    type=flags.choice("easy", "medium", "hard", "expert"),
    help="Only those that the hints rate so.",
)
@click.option("--duplicates", is_flag=True, help="Include reprints.")
@click.option("--uncertain", is_flag=True, help="Include puzzles whose reading is uncertain.")
@click.option("--solution", is_flag=True, help="Include the answers (json, pzprv3, text and svg).")
@click.option(
    "--paper", type=flags.choice("a4", "letter"), default="a4", help="The booklet's; a4 by default."
)
@click.option("--title", metavar="TEXT", help="The booklet's; the name of DIR by default.")
@click.option("--font", type=flags.PATH, metavar="FILE", help="A TrueType font for the booklet's labels.")
def export(folder: str, target: str, output: str, solution: bool, **given: Any) -> int:
    """Write the puzzles of the batch in DIR, without duplicates and uncertain ones.

    pdf is a booklet with the answers at the back. json, url and tatham go one a line. For pzprv3, text and svg,
    OUT is a folder that gets one file a puzzle. --size and --rating may be given more than once.
    """
    from scanner.batch.log import unapplied
    from scanner.batch.opening import open_collection
    from scanner.batch.publishing import is_published, publish
    from scanner.batch.tally import counted
    from scanner.export.choosing import Filter, choose
    from scanner.export.folders import write_folder
    from scanner.export.texts import SUFFIXES

    sizes = [_size(text) for text in given["sizes"]]
    choice = Filter(given["genre"], sizes, given["ratings"], given["duplicates"], given["uncertain"])
    if solution and target in ("url", "tatham"):
        raise UsageError(f"--to {target} cannot hold a solution; leave out --solution, or use --to pzprv3.")
    root, in_folder = Path(folder), target in SUFFIXES and _is_folder(output)
    with open_collection(root, say) as store:
        scans = [str(store.folder.scan_at(each.path)) for each in store.files() if each.path]
        _check_target(output, target, root, scans, given["force"])
        if not is_published(store):  # A puzzle that was corrected in `review` may still lack its rating.
            publish(store, say)
        chosen = choose(store, choice)
        for line in [*unapplied(store), *_left_out(chosen)]:
            say(line)
        texts, refused = ({}, 0) if target == "pdf" else _texts(chosen.items, target, solution)
        if in_folder:  # Even with nothing to write, as the last puzzle may have been rejected.
            for line in write_folder(store, Path(output), target, texts, choice, given["force"]):
                say(line)
    if not chosen.items:
        raise NoPuzzleError(f"{folder} has no puzzle of that choice; its puzzles.csv lists what it has.")
    if target == "pdf":
        _write_booklet(chosen.items, output, given["title"] or root.resolve().name, given)
    elif not texts:
        raise NoPuzzleError(f"--to {target} can hold none of the chosen puzzles; try --to json.")
    elif not in_folder:
        _write_file(texts, target, output, given["force"])
    unsettled = sum(item.entry.needs_look for item in chosen.items)
    advice = f" {unsettled:,} may be misread; `shadescan review` lists them." * bool(unsettled)
    say(f"Exported {counted(len(chosen.items) - refused, 'puzzle')}.{advice}")
    return int(bool(refused) or any(item.entry.status == "uncertain" for item in chosen.items))


def _size(text: str) -> str:
    from scanner.model.notation import parse_size

    rows, cols = parse_size(text)
    return f"{rows}x{cols}"


def _left_out(chosen: Chosen) -> list[str]:
    from scanner.batch.tally import counted

    reasons = {
        "duplicate": ("duplicate", "to include reprints, add --duplicates"),
        "uncertain": ("uncertain puzzle", "use `shadescan review` to confirm a reading, or add --uncertain"),
    }
    return [
        f"Left out {counted(count, reasons[key][0])}; {reasons[key][1]}."
        for key, count in chosen.left_out.items()
    ]


def _check_target(output: str, target: str, root: Path, scans: Sequence[str], force: bool) -> None:
    """Refuse, before any work, an OUT that is misnamed, is a scan, or is the batch's own."""
    from scanner.batch.folder import OWN, comparable
    from scanner.cli import streams
    from scanner.export.texts import SUFFIXES
    from scanner.files.outputs import Output

    if not output:
        raise UsageError("OUT is empty; give a name, or - for standard output.")
    if output == streams.STREAM:
        if target == "pdf":
            raise UsageError("A booklet is not written to standard output; give -o a name that ends in .pdf.")
        return
    real, home = Path(os.path.realpath(output)), root.resolve()
    if any(each.parent == home and comparable(each.name) in OWN for each in (real, *real.parents)):
        raise OutputError(
            f"{output} is part of the collection, which is never overwritten; choose another name."
        )
    if target == "pdf" and Path(output).suffix.lower() != ".pdf":
        raise UsageError("--to pdf writes a PDF; end the name in .pdf.")
    if not (target in SUFFIXES and _is_folder(output)):
        Output(Path(output), scans, force=force)
        if target != "pdf":
            streams.text_target(output, str(root), force, target)


def _is_folder(output: str) -> bool:
    return output != "-" and (os.path.isdir(output) or not Path(output).suffix)  # noqa: PTH112 - Path's raises on a long name


def _write_booklet(items: Sequence[ExportedPuzzle], output: str, title: str, given: dict[str, Any]) -> None:
    from scanner.cli import streams
    from scanner.export.booklet import Design, write_booklet

    with streams.writing_to(streams.target(output, "", given["force"])) as stream:
        missing = write_booklet(
            items, Design(title, given["paper"], given["font"] and Path(given["font"])), stream
        )
    if missing:
        shown = " ".join(sorted(missing)[:MOST_SHOWN])
        say(f"The booklet's font lacks {shown}, for which it shows □; --font takes one that has them.")


def _texts(items: Sequence[ExportedPuzzle], target: str, with_solution: bool) -> tuple[dict[str, str], int]:
    """Each puzzle's text by a name for its file, and how many puzzles the format could not hold."""
    from scanner.batch.tally import counted
    from scanner.export.texts import texts_of

    texts, reasons = texts_of(items, target, with_solution)
    for reason, count in Counter(reasons).items():
        say(f"Left out {counted(count, 'puzzle')}. {reason}")
    return texts, len(reasons)


def _write_file(texts: dict[str, str], target: str, output: str, force: bool) -> None:
    from scanner.cli import streams
    from scanner.export.texts import SUFFIXES

    if target in SUFFIXES and len(texts) > 1:
        raise UsageError(
            f"--to {target} holds one puzzle a file; give -o a folder, with no extension in its name."
        )
    with streams.writing_to(streams.target(output, "", force)) as stream:
        stream.write("".join(texts.values()).encode())
