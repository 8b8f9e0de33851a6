"""What the page's viewfinder asks about a camera's frame. It needs neither a server nor Pillow, as in requests.py."""

import math
from typing import Any

import numpy as np

from scanner.errors import UsageError
from scanner.live.trailer import trailer_of
from scanner.live.viewfinder import Viewfinder
from scanner.model.page import Page
from scanner.web.requests import Json
from solver.model import quoted


def look(viewfinder: Viewfinder, frame: Page, body: Json) -> Json:
    """What to show over a reduced frame. The body has `seconds`, the full `width`, `mode`, `live` and `tap`."""
    if tap := body.get("tap"):
        viewfinder.choose((_number(tap, "x"), _number(tap, "y")))
    sight = viewfinder.look(frame, _number(body, "seconds"), _number(body, "width"), _is_live(body))
    return {
        "advice": sight.advice,
        "take": sight.take,
        "chosen": _places(sight.chosen),
        "others": [*map(_places, sight.others)],
        "shading": _places(sight.shading) or [],
    }


def take(viewfinder: Viewfinder, frame: Page, body: Json) -> Json:
    """Read a full frame. Once it is the one to keep, `trailer` is the text to put after its JPEG."""
    reading = viewfinder.take(frame, body.get("mode") != "solve", body.get("shutter") is True)
    stays_live = _is_live(body) and viewfinder.solved
    return {"trailer": trailer_of(reading) if reading and not stays_live else None}


def reply_to_frame(name: str, viewfinder: Viewfinder, frame: Page, body: Json) -> Json:
    if name not in ("look", "take"):
        raise UsageError(f"The request is {quoted(name)}; expected look or take.")
    return (look if name == "look" else take)(viewfinder, frame, body)


def _is_live(body: Json) -> bool:
    """No other mode gives anything away."""
    return body.get("live") is True and body.get("mode") == "solve"


def _number(body: object, name: str) -> float:
    value = body.get(name) if isinstance(body, dict) else None
    if not isinstance(value, int | float) or not math.isfinite(value):
        raise UsageError(f"The frame's {name} is {quoted(value)}; expected a number.")
    return float(value)


def _places(polygons: np.ndarray | None) -> Any:
    return None if polygons is None else polygons.astype(float).round(4).tolist()
