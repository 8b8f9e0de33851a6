"""The placement: where the user says that a grid lies, how large it is and which way is up."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeGuard

from scanner.errors import UsageError
from solver.model import MAX_SIDE, quoted

Corners = tuple[tuple[float, float], ...]  # four (x, y), clockwise from the grid's own top left

TURNS = (0, 90, 180, 270)
FEWEST_CELLS = 2  # along a side
FARTHEST = 1e6  # pixels


class Placement(NamedTuple):
    """Any part may be missing. `turn` is clockwise, from the grid as it lies in the picture."""

    corners: Corners | None = None
    size: tuple[int, int] | None = None  # rows and columns, once it is upright
    turn: int | None = None


def is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, Integral) and not isinstance(value, bool)


def checked_placement(corners: Any, size: Any, turn: Any) -> Placement:
    """The placement in plain numbers and tuples. Refuses one that no picture could have."""
    if turn is not None and not (is_whole(turn) and turn in TURNS):
        raise UsageError(f"The turn is {quoted(turn)}; expected 0, 90, 180 or 270.")
    if corners is not None and turn is not None:
        raise UsageError(
            "The corners start at the grid's own top left, so they give its turn; leave out --turn."
        )
    return Placement(
        None if corners is None else _corners(corners),
        None if size is None else _size(size),
        None if turn is None else int(turn),
    )


def _size(size: Any) -> tuple[int, int]:
    if not (_has_length(size, 2) and all(map(is_whole, size))):
        raise UsageError(f"The size is {quoted(size)}; expected two whole numbers, rows and columns.")
    if not FEWEST_CELLS <= min(size) <= max(size) <= MAX_SIDE:
        raise UsageError(
            f"The size is {size[0]}x{size[1]}; a grid has {FEWEST_CELLS} to {MAX_SIDE} rows and columns."
        )
    return int(size[0]), int(size[1])


def _corners(corners: Any) -> Corners:
    if _has_length(corners, 8):
        corners = list(zip(corners[::2], corners[1::2], strict=True))
    if not (_has_length(corners, 4) and all(map(_is_point, corners))):
        raise UsageError(f"The corners are {quoted(corners)}; expected four (x, y), in pixels.")
    points = [complex(x, y) for x, y in corners]
    bends = [
        ((points[i - 1] - points[i - 2]).conjugate() * (points[i] - points[i - 1])).imag for i in range(4)
    ]
    if not (min(bends) > 0 or max(bends) < 0):
        raise UsageError("The corners do not go round a grid; give them clockwise from its top left.")
    return tuple((point.real, point.imag) for point in points)


def _is_point(point: Any) -> bool:
    return _has_length(point, 2) and all(
        isinstance(each, Real) and abs(float(each)) < FARTHEST for each in point
    )


def _has_length(value: object, length: int) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes) and len(value) == length
