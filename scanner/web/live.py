"""The route by which the served page's viewfinder sends its frames."""

import json

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from scanner.errors import UsageError
from scanner.live.viewfinder import Viewfinder
from scanner.model.options import Options
from scanner.web.cache import Cache
from scanner.web.frames import reply_to_frame
from scanner.web.refusals import Refusal, json_response
from scanner.web.requests import Json
from scanner.web.server import MALFORMED
from scanner.web.uploads import Upload, announced_size, body_of
from scanner.web.workers import WorkQueue

MOST_VIEWFINDERS = 8
KEPT_SECONDS = 60.0


def frame_route(options: Options, workers: WorkQueue, seconds: float) -> Route:
    """The body is a JPEG. The query has the JSON `body`, and the `key` that the last reply gave."""
    viewfinders: Cache[Viewfinder] = Cache(MOST_VIEWFINDERS, KEPT_SECONDS)

    async def frame(request: Request) -> Response:
        key, body = request.query_params.get("key", ""), _body(request)
        try:
            viewfinder = viewfinders.get(key)
        except Refusal:  # The first frame, or one after a long pause.
            key = viewfinders.put(viewfinder := Viewfinder(options), 1)

        def work() -> Json:
            with upload.document(seconds) as document:
                return reply_to_frame(request.path_params["name"], viewfinder, document.page(1), body)

        with workers.place(announced_size(request)):
            upload = Upload("the camera's frame", await body_of(request))
            return json_response({**await workers.run(work, request.is_disconnected), "key": key})

    return Route("/frames/{name}", frame, methods=["POST"])


def _body(request: Request) -> Json:
    try:
        body = json.loads(request.query_params.get("body", ""))
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise UsageError(MALFORMED)
    return body
