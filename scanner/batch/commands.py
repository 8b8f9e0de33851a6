"""What changes a collection: a run over files, a typed or placed puzzle, a removal, and a correction."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from scanner.batch.collection import files_holding
from scanner.batch.filing import Filing
from scanner.batch.folder import INDEX, READING, RESULTS, TABLE, Say
from scanner.batch.inputs import Input
from scanner.batch.progress import Progress
from scanner.batch.publishing import publish
from scanner.batch.records import (
    FileRecord,
    GridRecord,
    Json,
    PageRecord,
    Sighting,
    Survey,
    page_key,
    page_of,
)
from scanner.batch.schedule import BatchRun
from scanner.batch.store import Store
from scanner.batch.tally import Tally
from scanner.batch.workers import Workers
from scanner.errors import InputError, UsageError
from scanner.model.corrections import Corrections
from scanner.model.options import Options
from solver.model import quoted

LONGEST_LABEL = 200  # characters in one field


def run_batch(
    store: Store, inputs: Sequence[Input], options: Options, pages: Sequence[int] | None, jobs: int, say: Say
) -> tuple[Tally, dict[str, bool]]:
    """Add the files to the collection. Gives their tally, and for each by name whether it took work."""
    with store.folder.locked(READING, say), Workers(jobs) as workers:
        progress = Progress(say)
        batch = BatchRun(store, dict(vars(options)), workers, progress)
        try:
            with progress:
                batch.run(inputs, pages)
            return publish(store, say, batch.filed, workers), batch.filed
        except KeyboardInterrupt:
            workers.stop()
            publish(store, say, batch.filed, drawing=False)
            raise


def add_typed(
    store: Store, text: str, source: str | None, items: Sequence[Json], options: Options, say: Say
) -> list[GridRecord]:
    """Add a text's puzzles, which are the `items` of its report, as one page."""
    from scanner.batch.revising import PageEditor, revise

    sha256 = hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()
    key, labels = page_key(sha256, 1), _labels_in(text)

    def fill(editor: PageEditor) -> list[GridRecord]:
        for number, item in enumerate([] if editor.grids else items):
            grid_id, puzzle = editor.new_grid(), item["puzzle"]
            found = Sighting(puzzle["rows"], puzzle["cols"], [], item=item)
            label = item["label"] or (labels[number] if len(labels) == len(items) else None)
            editor.grids[grid_id] = replace(editor.grids[grid_id], found=found, read_label=label)
        editor.settle_all()
        return [*editor.grids.values()]

    with store.folder.locked(READING, say):
        store.save_content(sha256, 1, key)
        grids = revise(store, key, fill, PageRecord(key, options=dict(vars(options))))
        if not store.files(showing=key):
            name = Path(source).name if source and os.path.isfile(source) else f"typed-{key[:-2]}"  # noqa: PTH113 - Path's raises on a long link
            source = source if source and "\n" not in source else name
            Filing(store).file(FileRecord(name, source, "", Survey(None, sha256, 1)))
    return grids


def _labels_in(text: str) -> list[Json | None]:
    """Those of a collection's puzzle file, or of its export as JSON."""
    from scanner.model.label import Label

    with suppress(ValueError, AttributeError):
        labels = [json.loads(line).get("label") for line in text.strip().splitlines()]
        return [Label.from_json(each).to_json() if each else None for each in labels]
    return []


def place_grid(store: Store, file: FileRecord, number: int, step: Corrections) -> GridRecord:
    """Say `step` of the grid that it places on a page of that file, or else of the page's only grid.

    Where the batch has found a grid there already, it is that one that is moved.
    """
    from scanner.batch.history import covers, same_place
    from scanner.batch.revising import PageEditor, revise

    def place(editor: PageEditor) -> GridRecord:
        shown = {each.id: each.outcome.sighting for each in editor.grids.values() if each.outcome}
        if step.corners:
            frame = Sighting(0, 0, [*map(list, step.corners)])
            there = [each for each in shown if same_place(frame, shown[each])]
            there += [each for each in shown if covers(frame, shown[each])]
            return editor.say(there[0] if there else editor.new_grid(), step)
        if len(shown) != 1:
            raise UsageError(
                f"{len(shown) or 'No'} grids were found there; say where yours lies with --corners."
            )
        return editor.say(next(iter(shown)), step)

    if not (key := store.pages_of(file.survey.sha256).get(number)):
        raise InputError(f"The collection lacks page {number} of {file.source}; run the batch on it first.")
    return revise(store, key, place)


def grids_of(store: Store, file: FileRecord, numbers: Sequence[int]) -> list[GridRecord]:
    pages = (
        store.page(key) for number, key in store.pages_of(file.survey.sha256).items() if number in numbers
    )
    return [grid for page in pages if page for grid in page.grids if grid.outcome]


def remove_files(store: Store, sources: Sequence[str], say: Say) -> list[tuple[FileRecord, int]]:
    """Remove all or none. Gives each file, with how many entries it had."""
    with store.folder.locked(READING, say):
        files = store.files()
        chosen = {file.name: file for file in (file_named(store, files, each) for each in sources)}
        held = (each for file in chosen.values() for each in files_holding(store, sha256=file.survey.sha256))
        counts = {each.file.name: len(each.entries) for each in held}
        with store.writing():
            for file in chosen.values():
                store.drop_file(file)
    return [(file, counts.get(name, 0)) for name, file in chosen.items()]


def file_named(store: Store, files: Sequence[FileRecord], source: str) -> FileRecord:
    """By its `source` in results.jsonl, or in puzzles.csv, or by any path to where it was read."""
    path = store.folder.path_to(os.path.realpath(source))
    for named in (
        [each for each in files if each.source == source],
        [each for each in files if each.public_source == source],
        [each for each in files if each.path == path and not each.replaced],
    ):
        if len(named) == 1:
            return named[0]
    raise UsageError(
        f"There is no file {quoted(source)} in {store.folder.root}; name it as under `source` in {RESULTS}."
    )


def correct_grid(store: Store, grid_id: str, step: Corrections | None) -> tuple[GridRecord, str | None]:
    """Say `step` of a grid. None takes back the last word on it, which is then given too."""
    from scanner.batch.history import in_words
    from scanner.batch.revising import PageEditor, revise

    def change(editor: PageEditor) -> tuple[GridRecord, str | None]:
        if step is not None:
            return editor.say(grid_id, step), None
        grid, line = editor.undo(grid_id)
        return grid, in_words(line)

    grid_id = grid_id.strip().lower().encode(errors="replace").decode()
    key = page_of(grid_id)
    if not (key and any(grid_id == e.id for held in files_holding(store, key=key) for e in held.entries)):
        root = store.folder.root
        raise UsageError(f"There is no grid {quoted(grid_id)} in {root}; {INDEX} and {TABLE} show the IDs.")
    return revise(store, key, change)


def label_of(typed: Mapping[str, str]) -> dict[str, str | None]:
    """The fields as they are stored. An empty text, or "none", takes one away."""
    label = {name: " ".join(text.split()) for name, text in typed.items()}
    for name, text in label.items():
        if len(text) > LONGEST_LABEL:
            raise UsageError(f"The {name} has {len(text):,} characters; the limit is {LONGEST_LABEL}.")
    return {name: None if text in ("", "none") else text for name, text in label.items()}
