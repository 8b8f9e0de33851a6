"""A reading as bytes, which later releases must still open.

The bytes are a format number, and then, compressed, a line of JSON followed by the arrays that it names. Every
field is stored under its name and restored by its type. So a new field needs only a default, and one that has
gone is passed over. A field whose meaning changes needs a new name.
"""

import json
import zlib
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np

from scanner.errors import InputError
from scanner.model.notes import Note, NoteKind
from scanner.model.reading import Kind, Reading

READING_FORMAT = 1
# Most of a reading is the odds of numbers that no one would think of, which are kept more roughly or not at all.
UNLIKELY, UNTHINKABLE = 1e-4, 1e-10
ROUGH = np.uint32(0xFFF8_0000)  # of a float32: its exponent, and four binary digits

_types_of = cache(get_type_hints)


def reading_to_bytes(reading: Reading) -> bytes:
    numbers = reading.numbers.astype(np.float32)
    odds = numbers * reading.kinds[..., [Kind.NUMBER]]
    rough = (numbers.view(np.uint32) & ROUGH).view(np.float32)
    rough[(odds < UNTHINKABLE) & (numbers < numbers.max(axis=2, keepdims=True))] = 0
    arrays = bytearray()
    data = _written(replace(reading, numbers=np.where(odds < UNLIKELY, rough, numbers)), arrays)
    return bytes([READING_FORMAT]) + zlib.compress(json.dumps(data).encode() + b"\n" + arrays)


def reading_from_bytes(data: bytes) -> Reading:
    """Raises InputError for bytes that are damaged, or from a later format."""
    if data and data[0] > READING_FORMAT:
        raise InputError(f"A stored reading is in format {data[0]}, which needs a newer Shadescan.")
    try:
        line, _, arrays = zlib.decompress(data[1:]).partition(b"\n")
        reading: Reading = _read(json.loads(line), Reading, arrays)
    except (zlib.error, ValueError, TypeError, KeyError) as error:
        raise InputError("A stored reading is damaged; read its picture again.") from error
    return replace(reading, numbers=reading.numbers.astype(float))


def _written(value: Any, arrays: bytearray) -> Any:
    """The value as JSON. The bytes of its arrays are added to `arrays`."""
    if isinstance(value, np.ndarray):
        start = len(arrays)
        # All first bytes, then all second ones, which compresses far better.
        arrays += np.frombuffer(value.tobytes(), np.uint8).reshape(-1, value.itemsize).T.tobytes()
        return {"dtype": value.dtype.str, "shape": value.shape, "bytes": [start, len(arrays)]}
    if isinstance(value, Note):
        return {"kind": value.kind.name, "facts": _written(value.facts, arrays), "text": str(value)}
    if isinstance(value, Enum):
        return value.name
    if is_dataclass(value):
        return {each.name: _written(getattr(value, each.name), arrays) for each in fields(value)}
    if isinstance(value, Mapping):
        return [_written(item, arrays) for item in value.items()]
    if isinstance(value, tuple | list | set | frozenset):
        return [_written(each, arrays) for each in value]
    return value.item() if isinstance(value, np.generic) else value


def _read(data: Any, kind: Any, arrays: bytes) -> Any:
    """The reverse of `_written`, for a value of the type `kind`."""
    origin, parts = get_origin(kind), get_args(kind)
    if data is None:
        return None
    if origin in (Union, UnionType):
        choices = [part for part in parts if part is not NoneType]
        return _read(data, choices[0] if len(choices) == 1 else Any, arrays)
    if kind is np.ndarray:
        dtype = np.dtype(data["dtype"])
        planes = np.frombuffer(arrays[slice(*data["bytes"])], np.uint8).reshape(dtype.itemsize, -1)
        return np.frombuffer(planes.T.tobytes(), dtype).reshape(data["shape"]).copy()
    if kind is Note:
        try:
            return Note(NoteKind[data["kind"]], **_read(data["facts"], dict[str, Any], arrays))
        except KeyError:  # The kind has gone, or needs other facts now.
            return data["text"]
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind[data]
    if isinstance(kind, type) and is_dataclass(kind):
        types = _types_of(kind)
        return kind(**{name: _read(data[name], types[name], arrays) for name in types if name in data})
    if origin in (dict, Mapping):
        return {_read(key, parts[0], arrays): _read(each, parts[1], arrays) for key, each in data}
    if isinstance(kind, type) and hasattr(kind, "_fields"):
        return kind(*_read(data, tuple[tuple(_types_of(kind).values())], arrays))  # type: ignore[misc]
    if isinstance(data, list):
        kinds = parts if origin is tuple and parts[-1] is not Ellipsis else (parts[:1] or (Any,)) * len(data)
        return (origin if origin in (list, set, frozenset) else tuple)(
            _read(each, part, arrays) for each, part in zip(data, kinds, strict=False)
        )
    return data
