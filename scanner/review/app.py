"""The routes of the review page. They are the page's own, and no public interface."""

import json
import re
from collections.abc import Awaitable, Callable
from typing import Any, get_args

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from scanner.batch.folder import CROPS
from scanner.batch.records import Json, Verdict
from scanner.batch.requests import CorrectionRequest
from scanner.errors import ShadescanError, UsageError
from scanner.model.corrections import parse_corrections
from scanner.model.label import LABEL_FIELDS
from scanner.review import views
from scanner.review.applier import Applier
from scanner.review.desk import Desk
from scanner.web.assets import static_assets
from scanner.web.guard import Access, Guard
from scanner.web.refusals import Refusal, error_response, json_response
from scanner.web.uploads import body_of
from solver.genres import GENRES

LARGEST_REQUEST = 8_000_000  # bytes, which hold the IDs of 100,000 entries
EDITS = ("set", "wall", "no-wall")  # in the order that `parse_corrections` takes them
MALFORMED = "The request is not one that the review page sends; load the page again."


class Site:
    def __init__(self, desk: Desk, applier: Applier) -> None:
        self._desk, self._applier = desk, applier
        self._assets = (
            static_assets("scanner.batch", "assets") | static_assets() | static_assets("scanner.review")
        )

    def routes(self) -> list[Route]:
        return [
            Route("/", self.asset),
            Route("/static/{name}", self.asset),
            Route(f"/{CROPS}/{{name}}", self.picture),
            Route("/state", self.state),
            Route("/entries", self.entries),
            Route("/entries/{id}", _posted(self.entry), methods=["POST"]),
            Route("/corrections", _posted(self.correct), methods=["POST"]),
        ]

    def asset(self, request: Request) -> Response:
        asset = self._assets.get(request.path_params.get("name", "review.html"))
        if asset is None:
            raise HTTPException(404)
        return Response(asset[0], media_type=asset[1])

    def picture(self, request: Request) -> Response:
        name = request.path_params["name"]
        if not (re.fullmatch(r"[0-9a-f]{20}\.jpg", name) and self._desk.folder.has(f"{CROPS}/{name}")):
            raise HTTPException(404)
        return Response((self._desk.folder.root / CROPS / name).read_bytes(), media_type="image/jpeg")

    def state(self, _: Request) -> Response:
        return json_response({"version": self._desk.version(), "state": self._applier.state})

    def entries(self, _: Request) -> Response:
        return json_response({"version": self._desk.version(), **views.list_view(self._desk.snapshot())})

    def entry(self, request: Request, data: Json) -> Json:
        """The entry under the edits that are not yet saved. Nothing is stored."""
        snapshot, edits = self._desk.snapshot(), parse_corrections(*(_texts(data, name) for name in EDITS))
        return views.entry_view(snapshot, snapshot.current(request.path_params["id"]), edits)

    def correct(self, _: Request, data: Json) -> Json:
        stamps, label = _named_texts(data, "stamps"), _named_texts(data, "label")
        verdict, genre, edits = data.get("verdict"), data.get("genre"), [_texts(data, name) for name in EDITS]
        known = verdict in get_args(Verdict) and genre in (None, *GENRES) and set(label) <= set(LABEL_FIELDS)
        if not (known and stamps and (verdict != "edited" or genre or label or any(edits))):
            raise UsageError(MALFORMED)
        sets, walls, no_walls = edits
        self._desk.correct(stamps, CorrectionRequest(data["verdict"], genre, sets, walls, no_walls, label))
        self._applier.wake()
        return {"saved": len(stamps)}


def _posted(answer: Callable[[Request, Json], Json]) -> Callable[[Request], Awaitable[Response]]:
    """Only JSON is taken, which no form on another site can send."""

    async def endpoint(request: Request) -> Response:
        if request.headers.get("content-type") != "application/json":
            raise Refusal(415, MALFORMED)
        body = await body_of(request, LARGEST_REQUEST)
        try:
            data = json.loads(body)
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, dict):
            raise UsageError(MALFORMED)
        return json_response(await run_in_threadpool(answer, request, data))

    return endpoint


def _texts(data: Json, name: str) -> list[str]:
    value: Any = data.get(name, [])
    if not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
        raise UsageError(MALFORMED)
    return value


def _named_texts(data: Json, name: str) -> dict[str, str]:
    value: Any = data.get(name, {})
    if not (isinstance(value, dict) and all(isinstance(each, str) for each in value.values())):
        raise UsageError(MALFORMED)
    return value


async def _failed(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = Refusal(error.status_code, f"{error.detail}: the page is at /.")
    if not isinstance(error, ShadescanError):
        bug = f"This is a bug in Shadescan ({type(error).__name__})."
        error = Refusal(500, f"{bug} Please report it, with what `shadescan review` printed.")
    return error_response(error)


def create_app(desk: Desk, applier: Applier) -> ASGIApp:
    handlers = dict.fromkeys((HTTPException, ShadescanError, Exception), _failed)
    return Guard(Starlette(routes=Site(desk, applier).routes(), exception_handlers=handlers), Access())
