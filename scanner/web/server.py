"""What the two servers, `serve` and `review`, share: their files, their errors and their guard."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from scanner.errors import ShadescanError, UsageError
from scanner.web.guard import Access, Guard
from scanner.web.refusals import Refusal, error_response
from scanner.web.uploads import body_of, name_of

MALFORMED = "The request is not one that the page sends; load the page again."


def application(
    routes: Sequence[Route],
    access: Access,
    assets: Mapping[str, tuple[bytes, str]],
    *,
    index: str,
    command: str,
    directions: str = "the page is at /",
) -> ASGIApp:
    """A whole server, for HTTP alone. `index` is the asset at /, and `directions` answer a wrong address."""

    async def asset(request: Request) -> Response:
        found = assets.get(request.path_params.get("name", index))
        if found is None:
            raise HTTPException(404)
        return Response(found[0], media_type=found[1])

    async def failed(request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            response = error_response(Refusal(error.status_code, f"{error.detail}: {directions}."))
            response.headers.update(error.headers or {})
            return response
        if not isinstance(error, ShadescanError):
            bug = f"This is a bug in Shadescan ({type(error).__name__})."
            error = Refusal(500, f"{bug} Please report it, with what `shadescan {command}` printed.")
        return error_response(error, name_of(request))

    handlers = dict.fromkeys((HTTPException, ShadescanError, Exception), failed)
    routes = [Route("/", asset), Route("/static/{name}", asset), *routes]
    return Guard(Starlette(routes=routes, exception_handlers=handlers), access)


async def json_body(request: Request, limit: int) -> dict[str, Any]:
    """An object of at most `limit` bytes. Only JSON is taken, which no form on another site can send."""
    if request.headers.get("content-type") != "application/json":
        raise Refusal(415, MALFORMED)
    try:
        data = json.loads(await body_of(request, limit))
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise UsageError(MALFORMED)
    return data
