"""The `serve` command: a web page from photo to answer."""

import os
import re
from typing import Any

import click

from scanner.cli import flags
from scanner.cli.console import print_data, say
from scanner.errors import ShadescanError, UsageError

DEFAULT_PORT = 8642
TOKEN = re.compile(r"[A-Za-z0-9_-]{1,128}")
TOKEN_BYTES = 12
WEAK_TOKEN = 12  # characters, below which a token earns a warning
WEB_PACKAGES = ("segno", "starlette", "uvicorn")


@click.command(short_help="Serve a web page, for this computer or your phone.")
@flags.port(DEFAULT_PORT)
@click.option("--lan", is_flag=True, help="Let devices on your network in, if they have the printed address.")
@click.option("--token", metavar="TEXT", help="Fix the secret in the address, so that a bookmark lasts.")
@click.option(
    "--allow-host", "hosts", multiple=True, metavar="NAME", help="Also answer to this name, such as a VPN's."
)
@flags.together(flags.genre, flags.corridor, flags.timeout, flags.ocr)
def serve(port: int, lan: bool, token: str | None, hosts: tuple[str, ...], **given: Any) -> None:
    """Serve a page that takes a photo and shows the answer, a hint or a check of your work on it.

    With --lan it prints a QR code for your phone, which must be able to reach this computer.
    """
    options = flags.options_of(given)
    token = token_of(token, needed=lan)
    require_extra()
    # The C library gives blocks this large back to the system; smaller ones, each thread would hoard.
    os.environ.setdefault("PILLOW_BLOCK_SIZE", "64m")
    from scanner.ocr import engine
    from scanner.web import network
    from scanner.web.app import Limits, create_app
    from scanner.web.guard import Access

    if options.ocr == "tesseract":
        engine.require("--ocr tesseract")
    names = [*map(_host, hosts)]
    app = create_app(Access(token, lan, frozenset(names)), options, Limits())
    with network.listen(network.EVERY_INTERFACE if lan else network.LOOPBACK, port) as listener:
        _announce(lan, names, f":{listener.getsockname()[1]}/{token + '/' if token else ''}")
        network.server_for(app).run([listener])


def token_of(token: str | None, needed: bool) -> str | None:
    """The user's own, checked, or else a random one if one is `needed`."""
    import secrets

    if token is None:
        return secrets.token_hex(TOKEN_BYTES) if needed else None
    if not TOKEN.fullmatch(token):
        raise UsageError(
            "--token is part of the address: use 1 to 128 of the letters A to Z, digits, - and _."
        )
    if len(token) < WEAK_TOKEN:
        say(f"That token is easy to guess; {WEAK_TOKEN} characters or more are safer.")
    return token


def require_extra() -> None:
    from importlib.util import find_spec

    if not all(map(find_spec, WEB_PACKAGES)):
        raise ShadescanError('The web page needs the extra "web": pip install "shadescan[web]".')


def _host(text: str) -> str:
    from scanner.web.guard import host_name

    name = host_name(text)
    if not re.fullmatch(r"[a-z0-9_.:-]+", name):
        raise UsageError(f"--allow-host {text!r} is not a host name; write it like laptop.example.net.")
    return name


def _announce(lan: bool, names: list[str], tail: str) -> None:
    """The addresses, the best first. `tail` is what follows the host in each."""
    from scanner.web import network

    own = network.lan_address() if lan else None
    hosts = [*filter(None, [own]), *(names if lan else ()), network.LOOPBACK]
    addresses = [f"http://[{host}]{tail}" if ":" in host else f"http://{host}{tail}" for host in hosts]
    print_data("\n".join(dict.fromkeys(addresses)))
    if len(addresses) > 1:
        lines = network.qr_lines(addresses[0])
        print_data("\n".join(click.style(line, fg="bright_white", bg="black") for line in lines))
        say("Scan the code with your phone, which must be on the same network as this computer.")
    elif lan:
        say("No network was found. Once there is one, put this computer's address in place of 127.0.0.1.")
    say("Shadescan is ready. Press Ctrl-C to stop it.")
