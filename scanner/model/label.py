"""The label: what is printed beside a grid to say which puzzle it is."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

LABEL_FIELDS = ("number", "author", "difficulty")


@dataclass(frozen=True)
class Label:
    """Each is the text as printed, or None where there is none or it cannot be read."""

    number: str | None = None
    author: str | None = None
    difficulty: str | None = None

    def to_json(self) -> dict[str, str | None]:
        return dict(vars(self))

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Label:
        return cls(*(None if data.get(name) is None else str(data[name]) for name in LABEL_FIELDS))
