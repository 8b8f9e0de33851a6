"""The commands of a collection: `batch` and `add` fill it, `correct` mends it, and `remove` takes from it."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scanner.cli import flags
from scanner.cli.console import print_data, say
from scanner.errors import InputError, NoPuzzleError, OutputError, UsageError
from solver.genres import GENRES

if TYPE_CHECKING:
    from scanner.batch.records import GridRecord
    from scanner.batch.store import Store
    from scanner.batch.tally import Tally
    from scanner.files.opening import Text
    from scanner.model.corrections import Corrections

collection = click.argument("folder", metavar="DIR", type=flags.PATH)
word = flags.together(  # all that `_step_of` reads
    flags.corrections,
    click.option(
        "--genre", type=flags.choice(*GENRES), help="Take the grid for this genre, even if skipped."
    ),
    flags.placement,
    flags.confirm,
    click.option("--number", metavar="TEXT", help="Correct the label's number; none takes it away."),
    click.option("--author", metavar="TEXT", help="The same for its author."),
    click.option("--difficulty", metavar="TEXT", help="The same for its difficulty."),
)


@click.command(short_help="Turn folders of scans into a collection to search and play.")
@click.argument("paths", metavar="PATH...", type=flags.PATH, nargs=-1, required=True)
@click.option(
    "-o", "--output", type=flags.PATH, metavar="DIR", required=True, help="The collection's folder."
)
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Workers; one for each core by default."
)
@flags.together(flags.reading, flags.pages)
def batch(paths: tuple[str, ...], output: str, jobs: int | None, pages: str | None, **given: Any) -> int:
    """Read every picture and PDF under each PATH, and keep the puzzles in DIR. Then open DIR/index.html.

    Run again, it adds what is new or changed. Nothing leaves DIR but by `shadescan remove`.
    """
    from scanner.batch.commands import run_batch
    from scanner.batch.folder import INDEX
    from scanner.batch.inputs import find_inputs
    from scanner.batch.opening import open_collection
    from scanner.batch.workers import usable_cores
    from scanner.files.kinds import KIND_NAMES
    from scanner.model.options import parse_pages
    from scanner.ocr import engine

    if {"-", ""} & {*paths, output}:
        raise UsageError(
            "A batch reads files and writes a folder; give their names, which cannot be - or empty."
        )
    options, chosen = flags.options_of(given), None if pages is None else parse_pages(pages)
    if options.ocr == "auto":
        engine.can_read_numbers()  # Any warning is given here, once, and not by each worker.
    inputs, passed_over = find_inputs([*map(Path, paths)])
    if not inputs:
        for line in passed_over:
            say(line)
        raise NoPuzzleError(
            f"There is nothing to read; expected {KIND_NAMES} files, other than a batch's own."
        )
    with open_collection(Path(output), say, create=True) as store:
        tally, worked = run_batch(store, inputs, options, chosen, jobs or usable_cores(), say)
    unchanged = len(worked) - sum(worked.values())
    for line in [*passed_over, *tally.barren, *map(str, tally.problems), *tally.unapplied]:
        say(line)
    for line in [*_summary(tally, unchanged), f"Open {Path(output, INDEX)}"]:
        say(line)
    if tally.unwritten:
        raise OutputError(tally.unwritten)
    return int(tally.falls_short)


def _summary(tally: Tally, unchanged: int) -> list[str]:
    from scanner.batch.tally import by_status, counted

    files = counted(tally.files, "file") + f" ({unchanged:,} unchanged)" * bool(unchanged)
    others = {"duplicate": tally.duplicates, "error": len(tally.problems)}
    results = [by_status(tally.statuses), *(counted(count, noun) for noun, count in others.items() if count)]
    lines = [f"{files}, {counted(tally.pages, 'page')}: {'; '.join(results)}."]
    if tally.answers:
        words = {"agrees": "in agreement", "differs": "in disagreement", "unclear": "too unclear to compare"}
        said = (f"{tally.answers[key]:,} {text}" for key, text in words.items() if tally.answers[key])
        lines.append(f"Printed answers: {', '.join(said)}.")
    if tally.blanks:
        lines.append(
            f"No grid was found on {counted(tally.blanks, 'page')}. Where one has a puzzle, "
            "place its grid in `shadescan review`, or with `shadescan add --corners`."
        )
    return lines


@click.command(short_help="Put a typed puzzle, a link or a placed grid into a collection.")
@collection
@flags.source
@flags.together(word, flags.pages, flags.corridor, flags.timeout, flags.ocr, flags.captions)
def add(folder: str, source: str, **given: Any) -> int:
    """Add INPUT to the collection in DIR, which is made if it is new.

    INPUT is a link, a puzzle file, or a picture on which --corners and --size say where a grid lies.
    """
    from scanner.cli.streams import STREAM, source_of
    from scanner.files.opening import INLINE_PUZZLE, Text, open_input
    from scanner.model.options import parse_pages

    step, pages = _step_of(given), given["pages"] and parse_pages(given["pages"])
    if step.corners and source != STREAM and not (os.path.lexists(source) or INLINE_PUZZLE.match(source)):
        # It may be a scan that is put away.
        return _add_picture(Path(folder), source, pages or [1], step, given)
    with open_input(*source_of(source)) as opened:
        if isinstance(opened, Text):
            return _add_text(Path(folder), opened, None if source == STREAM else source, step, given)
        if source == STREAM:
            raise UsageError("A collection keeps the name of each picture; give it as a file.")
        numbers = opened.select(pages)
    return _add_picture(Path(folder), source, numbers, step, given)


def _add_text(root: Path, text: Text, source: str | None, step: Corrections, given: Mapping[str, Any]) -> int:
    from scanner import api
    from scanner.batch.commands import add_typed, correct_grid
    from scanner.batch.opening import open_collection
    from scanner.model.corrections import Corrections

    request = replace(flags.request_of(given), corrections=Corrections())
    items = api.scan_input(text, request, None).to_json()["puzzles"]
    if not items:
        raise NoPuzzleError("There is no puzzle on the chosen pages.")
    if step and len(items) > 1:
        raise UsageError(f"There are {len(items)} puzzles; add them as they are, and then `correct` each.")
    if step:  # It is refused before anything is stored.
        api.scan_input(text, replace(request, corrections=step), None)
    with open_collection(root, say, create=True) as store:
        grids = add_typed(store, text.text, source, items, request.options, say)
        return _report(store, [correct_grid(store, grids[0].id, step)[0]] if step else grids)


def _add_picture(
    root: Path, source: str, pages: Sequence[int], step: Corrections, given: Mapping[str, Any]
) -> int:
    from scanner.batch.commands import file_named, grids_of, place_grid, run_batch
    from scanner.batch.folder import format_of
    from scanner.batch.inputs import find_inputs
    from scanner.batch.opening import open_collection

    if step and len(pages) > 1:
        raise UsageError(f"{source} has several pages; say which the grid is on with --pages.")
    inputs = find_inputs([Path(source)])[0] if os.path.lexists(source) or not format_of(root) else None
    if inputs == []:
        raise InputError(f"{source} is an output of a batch; give the scan.")
    with open_collection(root, say, create=True) as store:
        if inputs:
            tally, filed = run_batch(
                store, inputs, replace(flags.options_of(given), genre=None), pages, 1, say
            )
            if tally.problems:
                raise InputError(str(tally.problems[0]))
            file = store.file(next(iter(filed)))
        else:
            file = file_named(store, store.files(), source)
        assert file
        grids = [place_grid(store, file, pages[0], step)] if step else grids_of(store, file, pages)
        if not grids:
            raise NoPuzzleError(
                f"No grid was found in {source}; say where it lies with --corners and --size."
            )
        return _report(store, grids)


@click.command(short_help="Take files, and their entries, out of a collection.")
@collection
@click.argument("sources", metavar="SOURCE...", type=flags.PATH, nargs=-1, required=True)
def remove(folder: str, sources: tuple[str, ...]) -> None:
    """Take each SOURCE, named as in DIR/results.jsonl, out of the collection, with its entries and outputs.

    The scan itself stays, and so do its lines in DIR/corrections.jsonl: a batch that reads it brings all back.
    """
    from scanner.batch.commands import remove_files
    from scanner.batch.opening import open_collection
    from scanner.batch.publishing import publish
    from scanner.batch.tally import counted

    with open_collection(Path(folder), say) as store:
        for file, count in remove_files(store, sources, say):
            say(f"Removed {file.source}, with {counted(count, 'grid')}.")
        if unwritten := publish(store, say, run=()).unwritten:
            raise OutputError(unwritten)


@click.command(short_help="Correct, confirm or reject one puzzle of a collection.")
@collection
@click.argument("grid_id", metavar="ID")
@word
@click.option("--reject", is_flag=True, help="This is no puzzle for the collection.")
@click.option("--undo", is_flag=True, help="Take back the last word on this grid. It can be repeated.")
def correct(folder: str, grid_id: str, reject: bool, undo: bool, **given: Any) -> int:
    """Correct the grid ID of the collection in DIR. DIR/index.html shows this command beside each entry.

    It needs no scan. The correction is kept in DIR/corrections.jsonl, and outlasts reruns and upgrades.
    """
    from scanner.batch.commands import correct_grid
    from scanner.batch.opening import open_collection

    step = _step_of(given)
    if undo and (step or reject):
        raise UsageError("--undo goes alone.")
    if reject and replace(step, label={}):
        raise UsageError("--reject goes alone, or with --number, --author and --difficulty.")
    if not (step or reject or undo):
        raise UsageError("Say what to correct: give --confirm, --reject, --undo, or a flag such as --set.")
    with open_collection(Path(folder), say) as store:
        grid, undone = correct_grid(store, grid_id, None if undo else replace(step, reject=reject))
        if undone:
            say(f"Took back: {undone}.")
        return _report(store, [grid])


def _step_of(given: Mapping[str, Any]) -> Corrections:
    from scanner.batch.commands import label_of
    from scanner.model.label import LABEL_FIELDS

    label = label_of({name: given[name] for name in LABEL_FIELDS if given[name] is not None})
    return replace(flags.corrections_of(given), genre=given["genre"], label=label)


def _report(store: Store, grids: Sequence[GridRecord]) -> int:
    """Bring the outputs up to date, say how each grid stands, and give the exit code."""
    from scanner.batch.publishing import publish

    tally = publish(store, say)
    for line in tally.unapplied:
        say(line)
    for grid in grids:
        print_data(f"{grid.id}: {grid.status}")
        for remark in grid.outcome.remarks if grid.outcome and grid.status != "rejected" else ():
            say(remark)
    if tally.unwritten:
        raise OutputError(tally.unwritten)
    return int(any(grid.status not in ("solved", "rejected", "removed") for grid in grids))
