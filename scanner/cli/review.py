"""The `review` command: a collection in the browser."""

from contextlib import suppress
from pathlib import Path

import click

from scanner.cli import flags
from scanner.cli.console import print_data, say
from scanner.cli.serve import require_extra

DEFAULT_PORT = 8643


@click.command(short_help="Correct, confirm and reject a collection's puzzles in the browser.")
@click.argument("folder", metavar="DIR", type=flags.PATH)
@flags.port(DEFAULT_PORT)
def review(folder: str, port: int) -> None:
    """Serve the batch in DIR to this computer's browser, with what needs a look first.

    It stores the same corrections as `shadescan correct`, and may run beside a batch.
    """
    from scanner.batch.folder import existing_batch

    batch = existing_batch(Path(folder))
    require_extra()
    from scanner.review.app import create_app
    from scanner.review.applier import Applier
    from scanner.review.desk import Desk
    from scanner.web import network

    desk, applier = Desk(batch), Applier(batch)
    desk.snapshot()  # A line of corrections.jsonl that cannot be used is named here.
    with network.listen(network.LOOPBACK, port) as listener:
        print_data(f"http://{network.LOOPBACK}:{listener.getsockname()[1]}/")
        say("Open that address. Press Ctrl-C here when you are done; every correction is saved at once.")
        applier.wake()
        with suppress(KeyboardInterrupt):
            network.server_for(create_app(desk, applier)).run([listener])
    applier.finish(say)
    raise KeyboardInterrupt
