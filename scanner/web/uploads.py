"""An upload: received into memory, and opened within the server's limits."""

import asyncio
import io
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from starlette.requests import ClientDisconnect, Request

from scanner.errors import InputError
from scanner.files.document import Document, FilePage
from scanner.files.kinds import HEIF, JPEG, PNG
from scanner.files.opening import Text, open_document, open_input
from scanner.web.refusals import Refusal, too_slow

MAX_UPLOAD = 50_000_000  # bytes
MAX_PIXELS = 36_000_000  # a page, such as A4 at 600 dpi; decoding takes up to 18 bytes for each
LEAN_KINDS, MAX_LEAN_PIXELS = (JPEG, HEIF, PNG), 65_000_000  # these take half of that
LARGE_PIXELS = 16_000_000  # only one page above this is decoded at a time
STALL = 20.0  # seconds without a byte, after which an upload loses its place
LONGEST_NAME = 255  # characters

_large_page = threading.RLock()


def name_of(request: Request) -> str:
    """The file's name, for messages and the report. It is never used as a path."""
    return request.query_params.get("name", "")[:LONGEST_NAME] or "the upload"


def announced_size(request: Request) -> int:
    """The most bytes that the body can have. One that says it is too large is refused unread."""
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise Refusal(415, "Send the file itself as the body, not a form: with curl, --data-binary @FILE.")
    size = int(request.headers.get("content-length", MAX_UPLOAD))
    if size > MAX_UPLOAD:
        raise _too_large(name_of(request), MAX_UPLOAD)
    return MAX_UPLOAD if "transfer-encoding" in request.headers else size


async def body_of(request: Request, limit: int = MAX_UPLOAD) -> bytes:
    """The body, which is given up as soon as it passes `limit` bytes."""
    body, chunks = io.BytesIO(), request.stream()
    try:
        while chunk := await asyncio.wait_for(anext(chunks, b""), STALL):
            if body.tell() + len(chunk) > limit:
                raise _too_large(name_of(request), limit)
            body.write(chunk)
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, "The upload broke off; check the connection, and try again.") from None
    return body.getvalue()


def _too_large(name: str, limit: int) -> Refusal:
    return Refusal(413, f"{name} is over the limit of {limit / 10**6:g} MB; make a smaller copy.")


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes

    @contextmanager
    def opened(self, seconds: float) -> Iterator[Document | Text]:
        """As `open_input`. After `seconds`, no further page can be fetched."""
        with open_input(self.data, self.name) as opened:
            if isinstance(opened, Text):
                yield opened
            else:
                with _Limited(opened, seconds) as document:
                    yield document

    @contextmanager
    def document(self, seconds: float) -> Iterator[Document]:
        """As `opened`, where only a picture or a PDF will do."""
        with open_document(self.data, self.name) as opened, _Limited(opened, seconds) as document:
            yield document


class _Limited(Document):
    """A document whose pages are held to the server's limits of memory and time."""

    def __init__(self, document: Document, seconds: float) -> None:
        super().__init__(document.name, document.kind, document.stream)
        self._document, self._seconds, self._start = document, seconds, time.monotonic()

    def _count_pages(self) -> int:
        return self._document.page_count

    def _open_page(self, number: int) -> FilePage:
        page = self._document.page(number)
        most = MAX_LEAN_PIXELS if self.kind in LEAN_KINDS else MAX_PIXELS
        if page.width * page.height > most:
            limit = f"the server's limit of {most // 10**6} megapixels"
            raise InputError(f"{self.name} is over {limit}; make a smaller copy, or use `shadescan solve`.")
        if page.width * page.height > LARGE_PIXELS:
            self.resources.enter_context(_large_page)
        if time.monotonic() - self._start > self._seconds:
            raise too_slow(self._seconds)
        return page
