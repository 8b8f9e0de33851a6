"""Who may use the server: the checks of Host, Origin and token that every request passes."""

import hmac
import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scanner.web.refusals import Refusal, error_response

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
HEADERS = {
    "Cache-Control": "no-store",  # or the browser's cache would keep photos that the user has deleted
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # or the link to puzz.link would carry the token
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Access:
    """With a `token`, every path starts with it. `hosts` are further names of this server, in lower case."""

    token: str | None = None
    lan: bool = False
    hosts: frozenset[str] = frozenset()

    def knows(self, name: str) -> bool:
        """Whether the name is ours. Another site can point a name of its own here, but not a bare address."""
        return name in LOOPBACK_NAMES or name in self.hosts or (self.lan and _is_address(name))


def host_name(host: str) -> str:
    """'box' for 'Box:8000' or 'https://box/', and nothing for what is no host."""
    try:
        return (urlsplit(host if "//" in host else f"//{host}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


class Guard:
    """ASGI middleware. The application within sees the token as its root path."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        self._root = f"/{access.token}" if access.token else ""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        answer = self._app
        if objection := self._objection(headers, scope["path"]):
            answer = _forbidden(objection, headers)
        elif scope["path"] == self._root:
            answer = RedirectResponse(f"{self._root}/")
        await answer({**scope, "root_path": self._root}, receive, send_with_headers)

    def _objection(self, headers: Headers, path: str) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._access.knows(host_name(host)):
            return f"Shadescan does not know the name {host_name(host)!r}; add it with --allow-host."
        ours = origin is None or origin.partition("://")[2].lower() == host.lower()
        # A proxy may replace Host, but leaves Origin as the name that the user allowed.
        if not (ours or host_name(origin or "") in self._access.hosts):
            return "Shadescan answers only its own page, and this request came from another site."
        given = "/".join(path.split("/")[:2]).encode(errors="replace")
        if self._root and not hmac.compare_digest(given, self._root.encode()):
            return (
                "This address lacks the right token; use the one that Shadescan printed when it last started."
            )
        return None


def _forbidden(sentence: str, headers: Headers) -> Response:
    if "text/html" in headers.get("accept", ""):
        return PlainTextResponse(sentence, 403)
    return error_response(Refusal(403, sentence))
