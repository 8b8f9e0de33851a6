"""The `review` command: a collection in the browser."""

import signal
from contextlib import suppress
from pathlib import Path

import click

from scanner.cli import flags
from scanner.cli.console import print_data, say
from scanner.cli.serve import require_extra, token_of

DEFAULT_PORT = 8643


@click.command(short_help="Correct, confirm and reject a collection's puzzles in the browser.")
@click.argument("folder", metavar="DIR", type=flags.PATH)
@flags.port(DEFAULT_PORT)
@click.option("--token", metavar="TEXT", help="Fix the secret in the address, so that a bookmark lasts.")
def review(folder: str, port: int, token: str | None) -> None:
    """Serve the collection in DIR to this computer's browser, with what needs a look first.

    It stores the same corrections as `shadescan correct`, needs no scan, and may run beside a batch.
    """
    from scanner.batch.opening import open_collection
    from scanner.batch.publishing import is_published, publish

    token = token_of(token, needed=True) or ""
    with open_collection(Path(folder), say) as store:
        require_extra()
        from scanner.review.app import create_app
        from scanner.web import network

        server = network.server_for(create_app(store, token))
        # However it is told to end, it writes the collection's files first.
        for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
            if signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # as under nohup
                signal.signal(getattr(signal, name), server.handle_exit)
        with network.listen(network.LOOPBACK, port) as listener, suppress(KeyboardInterrupt):
            print_data(f"http://{network.LOOPBACK}:{listener.getsockname()[1]}/{token}/")
            say("Open that address. Press Ctrl-C here when you are done; every correction is saved at once.")
            server.run([listener])
        if not is_published(store):
            say("Writing the collection's files. Ctrl-C leaves that to the next command.")
            if unwritten := publish(store, say).unwritten:
                say(unwritten)
    raise KeyboardInterrupt
