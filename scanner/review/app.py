"""The routes of the review page. They are the page's own, and no public interface."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, get_args

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from scanner.batch.folder import CROPS
from scanner.batch.records import Json, Verdict
from scanner.batch.requests import CorrectionRequest
from scanner.errors import UsageError
from scanner.model.corrections import parse_corrections
from scanner.model.label import LABEL_FIELDS
from scanner.review import views
from scanner.review.applier import Applier
from scanner.review.desk import Desk
from scanner.web.assets import static_assets
from scanner.web.guard import Access
from scanner.web.refusals import json_response
from scanner.web.server import MALFORMED, application, json_body
from solver.genres import GENRES

LARGEST_REQUEST = 8_000_000  # bytes, which hold the IDs of 100,000 entries
EDITS = ("set", "wall", "no-wall")


class Site:
    def __init__(self, desk: Desk, applier: Applier) -> None:
        self._desk, self._applier = desk, applier

    def routes(self) -> list[Route]:
        return [
            Route(f"/{CROPS}/{{name}}", self.picture),
            Route("/state", self.state),
            Route("/entries", self.entries),
            Route("/entries/{id}", _posted(self.entry), methods=["POST"]),
            Route("/corrections", _posted(self.correct), methods=["POST"]),
        ]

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
        snapshot, edits = (
            self._desk.snapshot(),
            parse_corrections({name: _texts(data, name) for name in EDITS}),
        )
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
    async def endpoint(request: Request) -> Response:
        data = await json_body(request, LARGEST_REQUEST)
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


def create_app(desk: Desk, applier: Applier) -> ASGIApp:
    assets = static_assets("scanner.batch", "assets") | static_assets() | static_assets("scanner.review")
    return application(Site(desk, applier).routes(), Access(), assets, index="review.html", command="review")
