"""Converts a collection from format 1, which kept a JSON record for each file and page, and no readings.

The new store is built under another name, and nothing of the old folder is touched until it is whole. Rewriting
batch.json is the one step that makes the change, so a conversion that is killed is simply done again.
"""

import hashlib
import json
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from scanner.batch.collection import gather
from scanner.batch.filing import Filing
from scanner.batch.folder import CROPS, OVERLAYS, PUZZLES, STATE, STORE, Folder
from scanner.batch.log import follow_log
from scanner.batch.outcomes import words_in
from scanner.batch.records import (
    Failure,
    FileRecord,
    GridRecord,
    Json,
    Outcome,
    Overlay,
    PageRecord,
    Sighting,
    Survey,
    digest_of,
    page_key,
)
from scanner.batch.revising import PageEditor
from scanner.batch.store import Store
from scanner.files.writing import rename
from scanner.model.notes import Note, Skip
from scanner.model.options import Options

FILES, PAGES, DRAFT = f"{STATE}/files", f"{STATE}/pages", f"{STATE}/converting.sqlite"


def migrate(folder: Folder) -> None:
    """Call it under the reading lock, which format 1 has too."""
    with folder.making():
        for leftover in (DRAFT, f"{DRAFT}-journal", f"{STORE}-journal"):
            (folder.root / leftover).unlink(missing_ok=True)
    with Store(folder, DRAFT) as store, store.writing():
        follow_log(store)
        olds = sorted(
            filter(None, map(_loaded, (folder.root / FILES).glob("*.json"))), key=lambda old: old["name"]
        )
        pages = {old["name"]: _add_pages(store, old) for old in olds}
        Filing(store).adopt([_file_record(folder, old) for old in olds])
        delivered = {old["name"] for old in olds if old["delivered"]}
        for held in gather(store):
            file, outputs = held.file, pages[held.file.name]
            overlay = f"{OVERLAYS}/{file.name}.solved{file.survey.suffix}"
            if held.shows and folder.has(overlay):
                outputs.append(overlay)
                shows = held.shows if file.name in delivered else ""
                store.save_file(replace(file, overlay=Overlay(overlay, shows, rough=True)))
            for path in outputs:
                with suppress(OSError):
                    store.note_outputs([(path, digest_of(folder.root / path))])
        for (key,) in store.rows("SELECT key FROM pages"):
            _apply_log(store, key)
    with folder.making():
        rename(folder.root / DRAFT, folder.root / STORE)
    folder.mark()
    for tree in (FILES, PAGES):
        shutil.rmtree(folder.root / tree, ignore_errors=True)


def _loaded(path: Path) -> Json | None:
    """Format 1 took a record that a power cut had left empty or garbled for none. Any other error must stop us."""
    with suppress(FileNotFoundError, ValueError):
        record = json.loads(path.read_bytes())
        return record if isinstance(record, dict) else None
    return None


def _file_record(folder: Folder, old: Json) -> FileRecord:
    return FileRecord(
        old["name"], old["source"], folder.path_to(old["path"]), Survey.from_json(old["survey"])
    )


def _add_pages(store: Store, old: Json) -> list[str]:
    """Store the file's pages, and give the paths of the outputs that they had."""
    survey, recipe, outputs = old["survey"], old["recipe"], []
    sha256, options = survey["sha256"], recipe["options"]
    content = hashlib.sha256(json.dumps([sha256, options, recipe["version"]], sort_keys=True).encode())
    options = {name: options.get(name, default) for name, default in vars(Options()).items()}
    for number in range(1, survey["page_count"] + 1):
        page = _loaded(store.folder.root / PAGES / f"{content.hexdigest()[:20]}-{number}.json")
        if not page:
            continue
        key = page_key(sha256, number)
        names = [
            grid.get(name) for grid in page["grids"] for name in ("crop", "surroundings", "transcription")
        ]
        pictures = [path for path in (page.get("thumbnail"), *names) if path]
        puzzles = (grid["id"].partition("-")[2] for grid in page["grids"] if not grid["skipped"])
        outputs += [*pictures, *(f"{PUZZLES}/{old['name']}.p{each}.json" for each in puzzles)]
        if store.page(key):  # A copy of the file has brought it.
            continue
        if page["failure"]:
            store.save_content(sha256, number, None, Failure(**page["failure"]))
            continue
        blobs = {
            _blob_name(path) or "": (store.folder.root / path).read_bytes()
            for path in pictures
            if store.folder.has(path)
        }
        grids = [_grid_record(grid, number, options) for grid in page["grids"]]
        thumbnail = _blob_name(page.get("thumbnail"))
        store.save_content(sha256, number, key)
        store.save_page(
            PageRecord(key, page["width"], page["height"], options, "", None, thumbnail, grids), blobs
        )
    return outputs


def _blob_name(path: str | None) -> str | None:
    return path and path.removeprefix(f"{CROPS}/")


def _grid_record(old: Json, number: int, options: Json) -> GridRecord:
    finding, skipped = old["finding"], old["skipped"]
    if not finding and old["verdict"] == "rejected":  # The rejection has replaced its own reason.
        kind = Skip.PRINTED_ANSWER if old.get("sketch") else Skip.UNCLEAR_LINES
        skipped = skipped | {"reason": str(Note(kind)), "kind": kind.name.lower()}
    item = finding or {"kind": None} | skipped | {"sketch": old.get("sketch")}
    pictures = _blob_name(old["crop"]), _blob_name(old.get("surroundings"))
    found = Sighting(old["rows"], old["cols"], old["corners"], *pictures, item=item)
    shown = Outcome("", found, finding, None if finding else skipped, old["remarks"], [], "unknown")
    return GridRecord(
        old["id"],
        options,
        found,
        caption=old["caption"],
        read_label=old.get("label"),
        doubtful_label=bool(old.get("label")),
        outcome=shown,
        verdict=old["verdict"],
        rating=old.get("rating"),
    )


def _apply_log(store: Store, key: str) -> None:
    """The old records show the corrections already, but for those that waited for their scan."""
    page = store.page(key)
    assert page
    editor = PageEditor(store, page)
    for grid in page.grids:
        if grid.found and grid.verdict:
            found = replace(grid.found, settled=words_in(editor.said(grid.id)))
            editor.grids[grid.id] = replace(grid, found=found)
    editor.settle_all()
    store.save_page(editor.record(), editor.blobs)
