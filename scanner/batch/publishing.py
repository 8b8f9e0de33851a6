"""Writes every file that shows the collection: the overlays, the puzzle files, the crops, and the three lists."""

import os
from collections.abc import Container
from dataclasses import replace
from functools import partial

from scanner.batch import tasks
from scanner.batch.collection import FileEntries, gather
from scanner.batch.folder import OVERLAYS, PUBLISHING, STATE, Say
from scanner.batch.log import unapplied
from scanner.batch.opening import catch_up
from scanner.batch.outputs import Outputs
from scanner.batch.progress import Progress
from scanner.batch.records import Failure, Overlay, stamp_of
from scanner.batch.relations import relate
from scanner.batch.results import write_results
from scanner.batch.schedule import PATIENCE, disk_time
from scanner.batch.store import Store
from scanner.batch.tally import Tally
from scanner.batch.workers import Task, Workers

SLOWEST_DRAWING = 5.0  # seconds a page


def publish(
    store: Store,
    say: Say,
    run: Container[str] | None = None,
    workers: Workers | None = None,
    drawing: bool = True,
) -> Tally:
    """`run` has the names of the files that came or went. The tally is of those.

    Without it, only corrections have changed, and the overlays of a batch that is under way are left to that.
    """
    with store.folder.locked(PUBLISHING, say):
        catch_up(store)
        relate(store, afresh=run is not None)
        outputs = Outputs(store)
        if drawing:
            with workers or Workers(1) as pool, Progress(say if workers else None) as progress:
                _draw_overlays(store, outputs, pool, progress, run)
        revision, notices = store.fact("revision"), unapplied(store)
        tally = write_results(store, outputs, run or (), notices, say)
        outputs.sweep()
        if drawing and not tally.unwritten and store.fact("published") != revision:
            store.set_fact("published", revision)
        return replace(tally, unapplied=notices)


def is_published(store: Store) -> bool:
    return bool(store.fact("published") == store.fact("revision"))


def _draw_overlays(
    store: Store, outputs: Outputs, workers: Workers, progress: Progress, run: Container[str] | None
) -> None:
    def drawn(held: FileEntries, draft: str, result: bool | Failure) -> None:
        file, root = held.file, store.folder.root
        if isinstance(result, Failure):
            message = result.message.replace(f"{root}{os.sep}", "")  # The gallery shows it.
            overlay = replace(file.overlay, shows=held.shows, failure=message)
        else:
            path = outputs.put_file(f"{OVERLAYS}/{file.name}", f".solved{file.survey.suffix}", root / draft)
            overlay = Overlay(path, held.shows, rough=not result)
        with store.writing():
            if (now := store.file(file.name)) and now.survey.sha256 == file.survey.sha256:
                store.save_file(replace(now, overlay=overlay))
        progress.advance()

    for number, held in enumerate(gather(store)):
        if _needs_drawing(store, held, run):
            draft, survey = f"{STATE}/overlay-{number}", held.file.survey
            limit = PATIENCE + disk_time(survey.stamp) + SLOWEST_DRAWING * survey.page_count
            work = partial(tasks.draw, store.folder, held.file, draft)
            workers.queue.append(Task(work, limit, partial(drawn, held, draft)))
    progress.start("Drawing overlays", len(workers.queue))
    workers.drain()


def _needs_drawing(store: Store, held: FileEntries, run: Container[str] | None) -> bool:
    file, overlay = held.file, held.file.overlay
    if not (file.path and held.shows):
        return False
    there = overlay.path and store.folder.has(overlay.path)
    if run is not None and file.name in run:
        return not (held.overlay and there) or overlay.rough
    if overlay.shows == held.shows and (there or overlay.failure):
        return False
    if run is None and not (overlay.path or any(each.lines for each in held.entries)):
        return False
    # A page from format 1 has no copy, so its overlay stays as it is, unlisted, until its scan is back.
    in_reach = not file.replaced and stamp_of(store.folder.scan_at(file.path))
    return bool(in_reach) or all(page and page.picture for page in map(store.page, held.pages.values()))
