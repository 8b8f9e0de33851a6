"""The listening socket, the server on it, and the address by which a phone finds it."""

import errno
import io
import socket

import segno
import uvicorn
from starlette.types import ASGIApp

from scanner.errors import ShadescanError

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
ELSEWHERE = ("192.0.2.1", 9)  # reserved for documentation, so it is no host, and takes the default route
FAREWELL = 2  # seconds that requests under way get after Ctrl-C


def listen(host: str, port: int) -> socket.socket:
    """A socket that already accepts connections. Port 0 is any free one."""
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            trouble = f"Port {port} is in use, perhaps by another `shadescan serve`"
        else:
            trouble = f"Cannot listen on port {port} ({errno.errorcode.get(error.errno or 0, error)})"
        raise ShadescanError(
            f"{trouble}; choose another with --port, or any free one with --port 0."
        ) from error


def server_for(app: ASGIApp) -> uvicorn.Server:
    """It logs no requests, since their paths hold the token."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=FAREWELL,
    )
    return uvicorn.Server(config)


def lan_address(towards: tuple[str, int] = ELSEWHERE) -> str | None:
    """This computer's address on its network, if it has one. Connecting by UDP picks a route and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(towards)
        except OSError:
            return None
        return str(probe.getsockname()[0])


def qr_lines(text: str) -> list[str]:
    """A QR code in block characters, which stand for its light parts."""
    drawn = io.StringIO()
    segno.make_qr(text).terminal(drawn, compact=True)
    return drawn.getvalue().splitlines()
