"""Changes to one page. They are worked out away from the store, and stored only if nobody else was quicker."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, TypeVar

from scanner import api, core
from scanner.batch import log, outcomes, pictures
from scanner.batch.collection import files_holding
from scanner.batch.history import History, histories, keys_between, next_id, place_of, placed_at
from scanner.batch.log import LogLine
from scanner.batch.records import GridRecord, Json, Outcome, PageRecord, Sighting, Verdict, fingerprint
from scanner.batch.relations import compared
from scanner.batch.store import Store
from scanner.errors import InputError, UsageError
from scanner.model.adjusting import carried
from scanner.model.corrections import Corrections
from scanner.model.label import Label
from scanner.model.options import Options
from scanner.model.page import Page
from scanner.model.reading import Reading
from scanner.model.storing import reading_from_bytes, reading_to_bytes

T = TypeVar("T")
Placings = dict[str, tuple[Sighting, dict[str, bytes]]]  # what was read at a place, with its blobs
REMEMBERED = 8  # placings, since the editor asks about one after every edit


class PageEditor:
    """A page, taken out of the store. Nothing that is done to it is stored but by `revise`."""

    def __init__(self, store: Store, page: PageRecord) -> None:
        self.store, self.page, self.grids = store, page, {grid.id: grid for grid in page.grids}
        self.stored_lines, self.new_lines = store.lines_of(page.key), list[LogLine]()
        self.blobs: dict[str, bytes] = {}
        self.pixels: Page | None = None  # where the scan is open already
        self.look: bytes | None = None
        self.placings: Placings = {}  # it may be shared between editors
        self._lines = [*map(LogLine.from_bytes, self.stored_lines)]

    def record(self) -> PageRecord:
        return replace(self.page, grids=[*self.grids.values()])

    def histories(self) -> dict[str, History]:
        return histories(self.record(), [*self._lines, *self.new_lines])

    def history(self, grid_id: str) -> History:
        return self.histories().get(grid_id, History())

    def stored_history(self, grid_id: str) -> History:
        return histories(self.page, self._lines).get(grid_id, History())

    def said(self, grid_id: str) -> Corrections:
        return self.history(grid_id).said(self.grids[grid_id].found)

    def add_blob(self, data: bytes, suffix: str) -> str:
        """Its name is made of its content, so that no record ever shows another's."""
        self.blobs[name := fingerprint(data) + suffix] = data
        return name

    def blob(self, name: str | None) -> bytes | None:
        return self.blobs.get(name or "") or self.store.blob(self.page.key, name)

    def new_grid(self) -> str:
        grid_id = next_id(self.page.key, [*self.grids])
        self.grids[grid_id] = GridRecord(grid_id, self.page.options)
        return grid_id

    def sight(self, page: Page, reading: Reading, with_headings: bool) -> Sighting:
        """Another release may render a page at another size. What is stored keeps to the first."""
        lattice = stored = reading.lattice
        if (page.width, page.height) != (self.page.width, self.page.height):
            stored = lattice.scaled(self.page.width / page.width)
        reading = replace(reading, lattice=stored, caption=None, label=None)
        return Sighting(
            lattice.rows,
            lattice.cols,
            stored.corners.astype(float).round(1).tolist(),
            crop=self.add_blob(pictures.crop(page, lattice), ".jpg"),
            surroundings=self.add_blob(pictures.surroundings(page, lattice), ".jpg")
            if with_headings
            else None,
            reading=self.add_blob(reading_to_bytes(reading), ".reading"),
        )

    def say(self, grid_id: str, step: Corrections, draft: Corrections | None = None) -> GridRecord:
        """Add a line to the log. `draft` is the whole of what the user says before `step`, if that has changed."""
        grid, earlier = self.grids[grid_id], self.said(grid_id)
        wanted, shown = earlier if draft is None else draft, grid.outcome and grid.outcome.sighting
        placing = (
            step if step.placement else wanted if wanted.placement not in (None, earlier.placement) else None
        )
        if placing is not None:
            if shown and not shown.corners:
                raise UsageError(f"{grid_id} was typed, so it has no place on a page; `add` the puzzle anew.")
            before = (
                self._reading(grid_id, shown) if shown and (draft is None or not placing.corners) else None
            )
            shown = self._place(grid_id, placing, before)
            if before and draft is None:
                wanted = carried(earlier, before.lattice, self._reading(grid_id, shown).lattice)
        if not shown:
            raise UsageError("A grid that was not found needs its four corners.")
        line = self._line(grid_id, shown, **keys_between(earlier, wanted, step, placing is not None))
        self.new_lines.append(line)
        outcome = self.outcome(grid_id, self.said(grid_id))  # It refuses what the grid cannot take.
        if step.confirm:
            if not (found := outcome.finding):
                raise UsageError(
                    f"{grid_id} was skipped, so there is nothing to confirm; --genre reads it anyway."
                )
            self.new_lines[-1] = replace(
                line, verdict="confirmed", puzzle=found["puzzle"], lattice=found["lattice"]
            )
        return self.settle(grid_id, outcome)

    def undo(self, grid_id: str) -> tuple[GridRecord, LogLine]:
        """Take back the last line that still stands, and give that too."""
        history = self.history(grid_id)
        if not (standing := history.standing()):
            raise UsageError(f"There is nothing to undo: no correction to {grid_id} stands.")
        last, place = history.lines[standing[-1]]
        self.new_lines.append(self._line(grid_id, place, verdict="edited", undo=True))
        return self.settle(grid_id), last

    def settle_all(self) -> None:
        for grid_id in self.histories():
            self.grids.setdefault(grid_id, GridRecord(grid_id, self.page.options))
            self.settle(grid_id)

    def settle(self, grid_id: str, known: Outcome | None = None) -> GridRecord:
        """Bring the grid's record up to date with its reading and its lines."""
        before, history = self.grids[grid_id], self.history(grid_id)
        said, outcome = history.said(before.found), None
        try:
            if before.found or said.corners:
                outcome = self.outcome(grid_id, said, known)
        except (UsageError, InputError) as error:  # A line was edited by hand, or the page has no picture.
            if stored := before.outcome or (before.found and self.outcome(grid_id, Corrections())):
                outcome = outcomes.not_applied(stored, str(error))
        edited = replace(said, label={})
        verdict: Verdict | None = "rejected" if said.reject else "confirmed" if said.confirm else None
        finding, was = outcome.finding if outcome else None, before.outcome and before.outcome.finding
        same = (
            finding and was and all(finding[name] == was[name] for name in ("puzzle", "corridor", "status"))
        )
        label = Label.from_json({**(before.read_label or {}), **said.label})
        self.grids[grid_id] = grid = replace(
            self.grids[grid_id],
            outcome=outcome,
            label=label.to_json() if before.read_label or said.label else None,
            verdict=verdict or ("edited" if edited else None),
            lines=len(history.lines),
            rating=before.rating if same else None,
            printed=before.printed if same else compared(self.store, before.printed, finding),
        )
        return grid

    def outcome(self, grid_id: str, said: Corrections, known: Outcome | None = None) -> Outcome:
        """The grid under these corrections. A rejection and a label change no finding, and so cost no search."""
        said = replace(said, reject=False, label={})
        sighting, grid = self._sighting(grid_id, said), self.grids[grid_id]
        basis = fingerprint([said.to_json(), sighting, grid.options, grid.rival])
        if ready := next((each for each in (known, grid.outcome) if each and each.basis == basis), None):
            return ready
        options = Options(**grid.options)
        if outcomes.item_serves(sighting, said):
            return outcomes.item_outcome(sighting, options, said, basis)
        if sighting.item and "puzzle" in sighting.item:  # It stays a puzzle, though only its crop is read.
            options = replace(options, genre=sighting.item["puzzle"]["genre"])
        result = core.answer(self._reading(grid_id, sighting), options, said)
        if grid.rival and not said:
            result = outcomes.disputed(result, grid.rival)
        return outcomes.outcome_of(result, sighting, basis)

    def _sighting(self, grid_id: str, said: Corrections) -> Sighting:
        grid, place = self.grids[grid_id], place_of(said)
        if not place:
            assert grid.found
            return grid.found
        if known := next((each for each in grid.placed if each.place == place.place), None):
            return known
        sighting = replace(self._read_at(grid, said, None), corners=place.corners)
        self.grids[grid_id] = replace(grid, placed=[*grid.placed, sighting])
        return sighting

    def _reading(self, grid_id: str, sighting: Sighting) -> Reading:
        """A grid from a collection in format 1 is read when that is first needed."""
        grid = self.grids[grid_id]
        name = sighting.reading or (grid.found and grid.found.reading)
        if not name:
            name = self._read_at(grid, placed_at(sighting), None).reading
            self.grids[grid_id] = replace(grid, found=replace(sighting, reading=name))
        return reading_from_bytes(self.blob(name) or b"")

    def _place(self, grid_id: str, placing: Corrections, before: Reading | None) -> Sighting:
        grid = self.grids[grid_id]
        sighting = self._read_at(grid, placing, before)
        if all(each.place != sighting.place for each in grid.placed):
            self.grids[grid_id] = replace(grid, placed=[*grid.placed, sighting])
        return sighting

    def _read_at(self, grid: GridRecord, placing: Corrections, before: Reading | None) -> Sighting:
        memo = fingerprint([self.page.key, placing.placement, before and before.lattice.corners.tolist()])
        if memo not in self.placings:
            options = replace(Options(**grid.options), captions=False)
            with pictures.pixels_of(self.store, self.page, self.pixels) as page:
                reading = api.read_placed(page, options, placing, before)
                sighting = self.sight(page, reading, grid.options["captions"])
            for old in [*self.placings][:-REMEMBERED]:
                del self.placings[old]
            self.placings[memo] = sighting, dict(self.blobs)
        sighting, blobs = self.placings[memo]
        self.blobs |= blobs
        return sighting

    def _line(self, grid_id: str, place: Sighting, **keys: Any) -> LogLine:
        if not (files := files_holding(self.store, key=self.page.key)):
            raise UsageError(f"{grid_id} has just been removed from the collection.")
        held = next((each for each in files if not each.file.replaced), files[0])
        about: Json = {
            "sha256": held.file.survey.sha256,
            "page": next(iter(held.pages)),
            "size": [self.page.width, self.page.height] if place.corners else (),
            "source": held.file.public_source,
            "time": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        }
        return LogLine(rows=place.rows, cols=place.cols, corners=place.corners, id=grid_id, **(about | keys))


def revise(store: Store, key: str, change: Callable[[PageEditor], T], empty: PageRecord | None = None) -> T:
    """Make a change to a page, or to `empty` if there is none yet. It is made again if the page changed meanwhile."""
    query = "SELECT revision, behind FROM pages WHERE key = ?"
    while True:
        log.follow_log(store)
        state, page = store.rows(query, key), store.page(key) or empty
        if page is None:
            raise UsageError("That page is not in the collection any more.")
        editor = PageEditor(store, page)
        if state and state[0][1]:
            editor.settle_all()
        result = change(editor)
        with store.writing():
            log.follow_log(store)
            if (store.rows(query, key), store.lines_of(key)) != (state, editor.stored_lines):
                continue
            store.save_page(editor.record(), editor.blobs)
            store.rows("UPDATE pages SET behind = 0 WHERE key = ?", key)
            if editor.look:
                size = editor.page.width, editor.page.height
                values = key, *size, store.fact("revision"), editor.look
                store.rows("INSERT OR IGNORE INTO looks VALUES (?, ?, ?, ?, ?)", *values)
            if editor.new_lines:
                log.append(store, editor.new_lines)
            return result
