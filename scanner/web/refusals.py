"""Errors as HTTP answers. Each is a report whose `error` is the sentence, as under `--json`."""

import json
from collections.abc import Mapping

from starlette.responses import Response

from scanner.errors import ShadescanError, UsageError
from scanner.model.report import Report

RETRY_SECONDS = 3


class Refusal(ShadescanError):
    """An error that only a server has, with its HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def busy() -> Refusal:
    return Refusal(503, "Shadescan is busy with other pictures; try again in a moment.")


def too_slow(seconds: float) -> Refusal:
    return Refusal(504, f"The work took more than {seconds:g} s; try a smaller picture, or fewer pages.")


def json_response(data: Mapping[str, object], status: int = 200) -> Response:
    """JSON in ASCII, which can hold any name that a file has."""
    headers = {"Retry-After": str(RETRY_SECONDS)} if status == 503 else None
    return Response(json.dumps(data), status, headers, "application/json")


def error_response(error: ShadescanError, source: str | None = None) -> Response:
    status = error.status if isinstance(error, Refusal) else 400 if isinstance(error, UsageError) else 422
    return json_response(Report(source, error=str(error)).to_json(), status)
