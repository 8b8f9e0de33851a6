"""The commands of a collection: `batch` makes it, and `correct` mends it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from scanner.cli import flags
from scanner.cli.console import print_data, say
from scanner.errors import OutputError, UsageError
from solver.genres import GENRES

if TYPE_CHECKING:
    from scanner.batch.records import Verdict
    from scanner.batch.tally import Tally

MOST_NAMED = 5  # files in one line of the summary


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

    Run again, it reads only what is new or changed, or was read with other options.
    """
    from pathlib import Path

    from scanner.batch.commands import run_batch
    from scanner.batch.folder import INDEX
    from scanner.batch.workers import usable_cores
    from scanner.model.options import parse_pages
    from scanner.ocr import engine

    if {"-", ""} & {*paths, output}:
        raise UsageError(
            "A batch reads files and writes a folder; give their names, which cannot be - or empty."
        )
    options, chosen = flags.options_of(given), None if pages is None else parse_pages(pages)
    if options.ocr == "auto":
        engine.can_read_numbers()  # Any warning is given here, once, and not by each worker.
    tally, unchanged = run_batch(
        [*map(Path, paths)], Path(output), options, chosen, jobs or usable_cores(), say
    )
    for line in [*map(str, tally.problems), *tally.stale, *_summary(tally, unchanged)]:
        say(line)
    say(f"Open {Path(output, INDEX)}")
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
        names = [each.source for each in tally.blanks if each.whole]
        named = ", ".join(names[:MOST_NAMED]) + f" and {len(names) - MOST_NAMED:,} more" * (
            len(names) > MOST_NAMED
        )
        pages = counted(sum(len(each.pages) for each in tally.blanks), "page")
        lines.append(
            f"No grid was found on {pages}{f', and none at all in {named}' if names else ''}. "
            'The gallery shows them under "no grid": scan again any that has a puzzle.'
        )
    return lines


@click.command(short_help="Correct, confirm or reject one puzzle of a batch, for good.")
@click.argument("folder", metavar="DIR", type=flags.PATH)
@click.argument("grid_id", metavar="ID")
@flags.corrections
@click.option("--genre", type=flags.choice(*GENRES), help="Take the grid for this genre, even if skipped.")
@click.option("--confirm", is_flag=True, help="The transcription is what the page shows.")
@click.option("--reject", is_flag=True, help="This is no puzzle for the collection.")
@click.option("--number", metavar="TEXT", help="Correct the label's number; none takes it away.")
@click.option("--author", metavar="TEXT", help="The same for its author.")
@click.option("--difficulty", metavar="TEXT", help="The same for its difficulty.")
def correct(folder: str, grid_id: str, confirm: bool, reject: bool, **edits: Any) -> int:
    """Correct the grid ID of the batch in DIR. DIR/index.html shows this command beside each entry.

    The correction is kept in DIR/corrections.jsonl, and outlasts reruns, renamed files and upgrades.
    """
    from pathlib import Path

    from scanner.batch.commands import correct_grid
    from scanner.batch.requests import CorrectionRequest
    from scanner.model.label import LABEL_FIELDS

    label = {name: text for name in LABEL_FIELDS if (text := edits.pop(name)) is not None}
    chosen = confirm + reject + any(edits.values())
    if chosen > 1 or not (chosen or label):
        raise UsageError(
            "Give --confirm, or --reject, or any of --set, --wall, --no-wall and --genre; "
            "--number, --author and --difficulty may go with those or alone."
        )
    verdict: Verdict = "confirmed" if confirm else "rejected" if reject else "edited"
    grid, tally = correct_grid(Path(folder), grid_id, CorrectionRequest(verdict, **edits, label=label), say)
    for line in [*map(str, tally.problems), *tally.stale]:
        say(line)
    if grid is None:
        say("The correction is kept, and applies once a batch has read that page again.")
        return 1
    print_data(f"{grid.id}: {grid.status}")
    if grid.status != "rejected":
        for remark in grid.remarks:
            say(remark)
    if tally.unwritten:
        raise OutputError(tally.unwritten)
    return int(grid.status not in ("solved", "rejected"))
