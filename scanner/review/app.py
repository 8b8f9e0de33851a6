"""The routes of the review page. They are the page's own, and no public interface."""

import threading
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from scanner.batch.collection import files_holding
from scanner.batch.commands import label_of
from scanner.batch.entries import stamp_of_grid
from scanner.batch.opening import catch_up
from scanner.batch.pictures import page_picture
from scanner.batch.publishing import publish
from scanner.batch.records import GridRecord, Json, page_of
from scanner.batch.revising import PageEditor, Placings, revise
from scanner.batch.store import Store
from scanner.errors import OutputError, UsageError
from scanner.model.adjusting import adjusted
from scanner.model.corrections import Corrections
from scanner.review import views
from scanner.web.assets import static_assets
from scanner.web.guard import Access
from scanner.web.refusals import Refusal, json_response
from scanner.web.server import MALFORMED, application, json_body

LARGEST_REQUEST = 8_000_000  # bytes, which hold the IDs of 100,000 entries
ACTIONS = ("confirm", "reject", "save", "undo")


class Review:
    """A `draft` in a request is the whole of the user's corrections to a grid, with those not yet saved."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._placings: Placings = {}
        self._working = threading.Lock()  # on one grid at a time

    def routes(self) -> list[Route]:
        posted = {"view": self.view, "adjust": self.adjust, "decide": self.decide, "publish": self.publish}
        return [
            Route("/entries/{since:int}", self.entries),
            Route("/pictures/{key}/{name}.jpg", self.picture),
            Route("/pages/{key}", self.page),
            *(Route(f"/{name}", _posted(answer), methods=["POST"]) for name, answer in posted.items()),
        ]

    def entries(self, request: Request) -> Response:
        catch_up(self._store)
        return Response(
            views.list_view(self._store, request.path_params["since"]), media_type="application/json"
        )

    def picture(self, request: Request) -> Response:
        if not (data := self._store.blob(request.path_params["key"], f"{request.path_params['name']}.jpg")):
            raise HTTPException(404)
        return Response(data, media_type="image/jpeg")

    def page(self, request: Request) -> Response:
        if not (page := self._store.page(request.path_params["key"])):
            raise HTTPException(404)
        return Response(page_picture(self._store, page), media_type="image/jpeg")

    def view(self, data: Json) -> Json:
        """The entry under the draft, if there is one. Nothing is stored."""
        editor, grid = self._drafted(data)
        return views.entry_view(editor, data["id"], grid)

    def adjust(self, data: Json) -> Json:
        """The draft after an adjustment of the whole grid."""
        editor, grid = self._drafted(data)
        grid = grid or editor.grids.get(data["id"])
        if not editor.page.width:
            raise UsageError("A typed puzzle cannot be moved or resized; add it anew.")
        lattice = views.lattice_of(grid.outcome) if grid and grid.outcome else None
        return {
            "corrections": adjusted(_draft(data) or Corrections(), lattice, data.get("adjustment")).to_json()
        }

    def decide(self, data: Json) -> Json:
        """Store one action for each ID in `stamps`, which tell how the grids were shown. Gives their `ids`."""
        stamps, action, draft = _named_texts(data, "stamps"), data.get("action"), _draft(data)
        step = Corrections(
            genre=data.get("genre"),
            label=label_of(_named_texts(data, "label")),
            confirm=action == "confirm",
            reject=action == "reject",
        ).checked()
        if action not in ACTIONS or not stamps or (action == "save" and draft is None and not step):
            raise UsageError(MALFORMED)

        def act(grid_id: str, editor: PageEditor) -> str:
            editor.placings, grid_id = self._placings, _checked(editor, grid_id, stamps[grid_id])
            return (editor.undo(grid_id)[0] if action == "undo" else editor.say(grid_id, step, draft)).id

        if len(stamps) > 1:  # All or none, unless one changes in this very moment.
            for grid_id, stamp in stamps.items():
                _checked(self._editor(grid_id), grid_id, stamp)
        with self._working:
            return {"ids": [revise(self._store, page_of(each), partial(act, each)) for each in stamps]}

    def publish(self, _: Json) -> Json:
        if unwritten := publish(self._store, lambda _: None).unwritten:
            raise OutputError(unwritten)
        return {}

    def _editor(self, grid_id: object) -> PageEditor:
        if not (isinstance(grid_id, str) and grid_id.isascii()):
            raise UsageError(MALFORMED)
        page = self._store.page(page_of(grid_id))
        if not (page and files_holding(self._store, key=page.key)):
            raise Refusal(409, f"{grid_id} has been removed from the collection.")
        editor = PageEditor(self._store, page)
        editor.placings = self._placings
        return editor

    def _drafted(self, data: Json) -> tuple[PageEditor, GridRecord | None]:
        editor, draft = self._editor(data.get("id")), _draft(data)
        if draft is None or (not draft.corners and data["id"] not in editor.grids):
            return editor, None
        with self._working:
            return editor, editor.say(_checked(editor, data["id"]), Corrections(), draft)


def _checked(editor: PageEditor, grid_id: str, stamp: str | None = None) -> str:
    """The grid's ID, if it is still as it was shown; a new ID for one that is being placed."""
    if grid_id.endswith(f"-{views.NEW}") and editor.page.width:
        return editor.new_grid()
    grid = editor.grids.get(grid_id)
    if not (grid and grid.outcome and stamp in (None, stamp_of_grid(grid, grid.outcome))):
        raise Refusal(409, f"{grid_id} has changed since it was shown; look at it again.")
    return grid_id


def _posted(answer: Callable[[Json], Json]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        return json_response(await run_in_threadpool(answer, await json_body(request, LARGEST_REQUEST)))

    return endpoint


def _draft(data: Json) -> Corrections | None:
    return None if data.get("draft") is None else Corrections.from_json(data["draft"])


def _named_texts(data: Json, name: str) -> dict[str, str]:
    value: Any = data.get(name, {})
    if not (isinstance(value, dict) and all(isinstance(each, str) for each in value.values())):
        raise UsageError(MALFORMED)
    return value


def create_app(store: Store, token: str) -> ASGIApp:
    assets = static_assets("scanner.batch", "assets") | static_assets() | static_assets("scanner.review")
    return application(Review(store).routes(), Access(token), assets, index="review.html", command="review")
