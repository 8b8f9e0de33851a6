"""The routes. Those under /api are documented and kept; those under /scans serve only the page."""

from dataclasses import dataclass
from typing import Any

from starlette.applications import Starlette
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from scanner.api import scan_input
from scanner.errors import NoPuzzleError, ShadescanError, UsageError
from scanner.files.opening import Text
from scanner.model import summary
from scanner.model.answers import answer_to_json
from scanner.model.finding import Skipped
from scanner.model.options import Options
from scanner.web import scans, views
from scanner.web.assets import static_assets
from scanner.web.guard import Access, Guard
from scanner.web.questions import Question, question_of
from scanner.web.refusals import Refusal, error_response, json_response
from scanner.web.store import Store
from scanner.web.uploads import Upload, announced_size, body_of, name_of
from scanner.web.workers import Workers

MAX_QUESTION = 1_000_000  # bytes of corrections


@dataclass(frozen=True)
class Limits:
    threads: int = 2
    places: int = 10  # requests being received, waiting or worked on
    room: int = 150_000_000  # bytes of those
    patience: float = 30.0  # seconds of waiting for a thread
    seconds: float = 50.0  # of work on one request, beyond the timeout of one puzzle
    kept_bytes: int = 120_000_000
    kept_seconds: float = 1800.0


class Site:
    """The handlers. Corrections have threads of their own, so that they never wait behind a photo."""

    def __init__(self, options: Options, limits: Limits) -> None:
        self._options, self._seconds = options, limits.seconds + options.timeout
        self._readers, self._solvers = (
            Workers(limits.threads, limits.places, limits.room, limits.patience, self._seconds)
            for _ in range(2)
        )
        self._scans: Store[scans.Scan] = Store(limits.kept_bytes, limits.kept_seconds)
        self._assets = static_assets()

    def routes(self) -> list[Route]:
        grid = "/scans/{key}/grids/{index:int}"
        return [
            Route("/", self.asset),
            Route("/static/{name}", self.asset),
            Route("/api/{command}", self.report, methods=["POST"]),
            Route("/scans/pages/{page:int}", self.upload, methods=["POST"]),
            Route("/scans/{key}/pages/{page:int}", self.turn_page, methods=["POST"]),
            Route("/scans/{key}/shown.jpg", self.shown),
            Route(grid + "/flat.jpg", self.flat),
            Route(grid + "/{command}.json", self.view, methods=["POST"]),
            Route(grid + "/{command}.jpg", self.save, methods=["POST"]),
        ]

    async def asset(self, request: Request) -> Response:
        asset = self._assets.get(request.path_params.get("name", "index.html"))
        if asset is None:
            raise HTTPException(404)
        return Response(asset[0], media_type=asset[1])

    async def report(self, request: Request) -> Response:
        """The report that the command prints under `--json`. Nothing is kept."""
        question = question_of(
            request.path_params["command"], request.query_params.multi_items(), self._options
        )
        with self._readers.place(announced_size(request)):
            upload = Upload(name_of(request), await body_of(request))
            report = await self._readers.run(lambda: _report(upload, question, self._seconds))
        return json_response(report, 422 if report["error"] else 200)

    async def upload(self, request: Request) -> Response:
        with self._readers.place(announced_size(request)):
            return await self._read(Upload(name_of(request), await body_of(request)), request)

    async def turn_page(self, request: Request) -> Response:
        upload = self._scan(request).upload
        with self._readers.place(len(upload.data)):
            return await self._read(upload, request)

    async def shown(self, request: Request) -> Response:
        return Response(self._scan(request).shown, media_type="image/jpeg")

    async def flat(self, request: Request) -> Response:
        scan, index = self._scan(request), request.path_params["index"]
        with self._solvers.place():
            picture = await self._solvers.run(lambda: scans.flat_picture(scan, index))
        return Response(picture, media_type="image/jpeg")

    async def view(self, request: Request) -> Response:
        scan, index = self._scan(request), request.path_params["index"]
        with self._solvers.place():
            question = await self._question(request)
            view = await self._solvers.run(
                lambda: views.grid_view(question.answer_grid(scan.reading(index))), request.is_disconnected
            )
        return json_response(view)

    async def save(self, request: Request) -> Response:
        scan, index = self._scan(request), request.path_params["index"]

        def draw() -> bytes:
            item = question.answer_grid(scan.reading(index))
            if isinstance(item, Skipped):
                raise NoPuzzleError("There is no puzzle to draw.")
            return scans.saved_picture(scan, item, self._seconds)

        with self._readers.place(len(scan.upload.data)):
            question = await self._question(request)
            return Response(await self._readers.run(draw), media_type="image/jpeg")

    def _scan(self, request: Request) -> scans.Scan:
        return self._scans.get(request.path_params["key"])

    async def _question(self, request: Request) -> Question:
        given = QueryParams(await body_of(request, MAX_QUESTION)).multi_items()
        return question_of(request.path_params["command"], given, self._options)

    async def _read(self, upload: Upload, request: Request) -> Response:
        def read() -> tuple[scans.Scan, dict[str, Any]]:
            scan = scans.read_scan(upload, request.path_params["page"], self._options, self._seconds)
            return scan, views.page_view(scan.page, scan.page_count, scan.readings, self._options)

        scan, view = await self._readers.run(read, request.is_disconnected)
        if not scan.readings and scan.page_count == 1:
            raise NoPuzzleError(view["message"])
        return json_response({"key": self._scans.put(scan, scan.size), **view})


def _report(upload: Upload, question: Question, seconds: float) -> dict[str, Any]:
    with upload.opened(seconds) as opened:
        report = scan_input(opened, question.request, upload.name)
    if not report.puzzles:
        return {**report.to_json(), "error": summary.nothing_found(report)}
    unmarked = isinstance(opened, Text) and not any(each.marks for each in report.puzzles)
    if question.command == "check" and unmarked:
        raise UsageError(
            "Puzzle text has no marks to check; add them under a line `marks`, "
            "give a picture of your work, or use mark=."
        )
    return {**report.to_json(), "puzzles": [answer_to_json(question.answer(each)) for each in report.puzzles]}


async def _failed(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        advice = "the page is at /, and files are posted to /api/solve, /api/hint or /api/check"
        response = error_response(Refusal(error.status_code, f"{error.detail}: {advice}."))
        response.headers.update(error.headers or {})
        return response
    if not isinstance(error, ShadescanError):
        bug = f"This is a bug in Shadescan ({type(error).__name__})."
        error = Refusal(500, f"{bug} Please report it, with what `shadescan serve` printed.")
    return error_response(error, name_of(request))


def create_app(access: Access, options: Options, limits: Limits) -> ASGIApp:
    """The whole server, for HTTP alone: no lifespan, and no WebSockets."""
    handlers = dict.fromkeys((HTTPException, ShadescanError, Exception), _failed)
    return Guard(Starlette(routes=Site(options, limits).routes(), exception_handlers=handlers), access)
