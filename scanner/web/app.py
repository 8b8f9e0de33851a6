"""The routes of `serve`. Those under /api are documented and kept; the others serve only the page."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from PIL import Image
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from scanner.api import respond_to_all, scan_input
from scanner.model import summary
from scanner.model.answers import answer_to_json
from scanner.model.options import Options
from scanner.web import photos, views
from scanner.web.assets import static_assets
from scanner.web.cache import Cache
from scanner.web.guard import Access
from scanner.web.live import frame_route
from scanner.web.parameters import question_of
from scanner.web.refusals import json_response
from scanner.web.requests import Drawing, reply_to
from scanner.web.scans import Scan, no_scan
from scanner.web.server import application, json_body
from scanner.web.uploads import Upload, announced_size, body_of, name_of
from scanner.web.workers import WorkQueue

MAX_QUESTION = 1_000_000  # bytes of corrections
DIRECTIONS = "the page is at /, and files are posted to /api/solve, /api/hint or /api/check"


@dataclass(frozen=True)
class Limits:
    threads: int = 2
    places: int = 10  # requests being received, waiting or worked on
    room: int = 150_000_000  # bytes of those
    patience: float = 30.0  # seconds of waiting for a thread
    seconds: float = 50.0  # of work on one request, beyond the timeout of one puzzle
    kept_bytes: int = 120_000_000
    kept_seconds: float = 1800.0


class Handlers:
    """Corrections have threads of their own, so that they never wait behind a photo."""

    def __init__(self, options: Options, limits: Limits) -> None:
        self._options, self._seconds = options, limits.seconds + options.timeout
        self._readers, self._solvers = (
            WorkQueue(limits.threads, limits.places, limits.room, limits.patience, self._seconds)
            for _ in range(2)
        )
        self._scans: Cache[Scan] = Cache(limits.kept_bytes, limits.kept_seconds)

    def routes(self) -> list[Route]:
        return [
            Route("/api/{command}", self.report, methods=["POST"]),
            Route("/scans/pages/{page:int}", self.upload, methods=["POST"]),
            Route("/scans/{key}/pages/{page:int}", self.turn_page, methods=["POST"]),
            Route("/scans/{key}/shown.jpg", self.shown),
            Route("/scans/{key}/{name}", self.ask, methods=["POST"]),
            Route("/requests/{name}", self.ask, methods=["POST"]),
            frame_route(self._options, self._readers, self._seconds),
        ]

    async def report(self, request: Request) -> Response:
        """The report that the command prints under `--json`. Nothing is kept."""
        given = request.query_params.multi_items()
        question, asked = question_of(request.path_params["command"], given, self._options)

        def work() -> dict[str, Any]:
            with upload.opened(self._seconds) as opened:
                report = scan_input(opened, asked, upload.name)
            if not report.puzzles:
                return {**report.to_json(), "error": summary.nothing_found(report)}
            items = respond_to_all(report, question, self._options.timeout)
            return {**report.to_json(), "puzzles": [*map(answer_to_json, items)]}

        with self._readers.place(announced_size(request)):
            upload = Upload(name_of(request), await body_of(request))
            report = await self._readers.run(work)
        return json_response(report, 422 if report["error"] else 200)

    async def upload(self, request: Request) -> Response:
        with self._readers.place(announced_size(request)):
            return await self._read(Upload(name_of(request), await body_of(request)), request)

    async def turn_page(self, request: Request) -> Response:
        upload = self._photo(request).upload
        with self._readers.place(len(upload.data)):
            return await self._read(upload, request)

    async def shown(self, request: Request) -> Response:
        return Response(self._photo(request).jpeg, media_type="image/jpeg")

    async def ask(self, request: Request) -> Response:
        """Any of the page's requests, about a scan or about none."""
        key, name = request.path_params.get("key"), request.path_params["name"]
        scan = self._scans.get(key) if key else no_scan(self._options)
        with self._solvers.place():
            body = await json_body(request, MAX_QUESTION)
            reply = await self._solvers.run(lambda: reply_to(name, scan, body), request.is_disconnected)
        if isinstance(reply, Mapping):
            return json_response(reply)
        if not isinstance(reply, Drawing):
            return Response(photos.jpeg_of(Image.fromarray(reply)), media_type="image/jpeg")
        with self._readers.place(photos.bytes_held(scan)):
            return Response(
                await self._readers.run(lambda: photos.painted(scan, reply)), media_type="image/jpeg"
            )

    def _photo(self, request: Request) -> photos.UploadedPhoto:
        photo = self._scans.get(request.path_params["key"]).photo
        if not isinstance(photo, photos.UploadedPhoto):
            raise HTTPException(404)
        return photo

    async def _read(self, upload: Upload, request: Request) -> Response:
        def read() -> tuple[Scan, dict[str, Any]]:
            scan = photos.read_scan(upload, request.path_params["page"], self._options, self._seconds)
            return scan, views.scan_view(scan)

        scan, view = await self._readers.run(read, request.is_disconnected)
        return json_response({"key": self._scans.put(scan, photos.bytes_held(scan)), **view})


def create_app(access: Access, options: Options, limits: Limits) -> ASGIApp:
    routes = Handlers(options, limits).routes()
    return application(
        routes, access, static_assets(), index="index.html", command="serve", directions=DIRECTIONS
    )
