"""The document: an open picture file or PDF, whose pages are fetched one at a time."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import ExitStack
from typing import TYPE_CHECKING, BinaryIO, Self

from scanner.errors import InputError, UsageError
from scanner.files.kinds import FileKind
from scanner.model.options import MAX_PAGES
from scanner.model.page import Page

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 250_000_000  # a picture


class FilePage(Page):
    """A page of a document, which can also be had as a Pillow picture to draw on."""

    def colour(self) -> Image:
        """A new full-size RGB picture to draw on, with no metadata but its colour profile and resolution."""
        self._rgbs.clear()  # Reading is over, and the largest pictures need the room.
        return self._decode_colour()

    def plain(self) -> Image:
        """As `colour`, for a page that is not drawn on: a one-bit or grey scan may stay so."""
        return self.colour()

    def prefetch_colour(self) -> None:
        """Say that `colour` will be wanted, so that it can be decoded while the page is read."""

    @abstractmethod
    def _decode_colour(self) -> Image: ...


class Document(ABC):
    """Use it in a `with` block; its pages cannot be decoded once it is closed. `name` is for messages.

    `stream` holds the file. It is empty for a picture that was given in memory.
    """

    def __init__(self, name: str, kind: FileKind, stream: BinaryIO) -> None:
        self.name, self.kind, self.stream = name, kind, stream
        self.resources = ExitStack()
        self._latest: FilePage | None = None

    @property
    def page_count(self) -> int:
        """How many pages there are. A file over the limit is refused here."""
        count = self._count_pages()
        if count > MAX_PAGES:
            raise too_long(self.name)
        return count

    def page(self, number: int) -> FilePage:
        """One page, from 1, not yet decoded. Only the latest is remembered, so memory stays flat."""
        if self._latest is None or self._latest.number != number:
            self._latest = self._open_page(number)
        return self._latest

    def select(self, pages: Iterable[int] | None) -> list[int]:
        """The chosen page numbers in order, or all of them."""
        count = self.page_count
        numbers = sorted(set(range(1, count + 1) if pages is None else pages))
        for number in numbers:
            if not 1 <= number <= count:
                raise UsageError(f"{self.name} has no page {number}; its last page is {count}.")
        return numbers

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._latest = None
        self.resources.close()

    def _count_pages(self) -> int:
        return 1

    @abstractmethod
    def _open_page(self, number: int) -> FilePage: ...


def check_pixels(name: str, width: int, height: int) -> None:
    """Refuse a picture that is over the limit, or has no pixels."""
    if width * height > MAX_PIXELS:
        raise too_large(name)
    if not width * height:
        raise InputError(f"{name} has no pixels.")


def too_large(name: str) -> InputError:
    return InputError(f"{name} is over the limit of {MAX_PIXELS // 10**6} megapixels; make a smaller copy.")


def too_long(name: str) -> InputError:
    return InputError(f"{name} has more than the limit of {MAX_PAGES:,} pages; split it first.")


def broken(name: str) -> InputError:
    return InputError(
        f"{name} is damaged or cut short; copy or download it again, or open it in a viewer and save it again."
    )
