"""The `shadescan` command. Nothing heavy is imported until a command runs."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from scanner.cli.console import Session, prepare_streams, say
from scanner.cli.process import run_and_exit
from scanner.errors import ShadescanError

COMMANDS = {  # each command's module in this package, which holds it under the command's name
    "solve": "solve",
    "hint": "solve",
    "check": "solve",
    "convert": "convert",
    "inspect": "inspect",
    "batch": "batch",
    "add": "batch",
    "remove": "batch",
    "correct": "batch",
    "review": "review",
    "export": "export",
    "serve": "serve",
}
USAGE, BUG, INTERRUPTED = 2, 70, 130  # exit codes
TRACEBACK_VARIABLE = "SHADESCAN_TRACEBACK"
WINDOWS = os.name == "nt"


class Commands(click.Group):
    """Imports a command's module only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{COMMANDS[cmd_name]}"), cmd_name)
        return command


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Start with: shadescan solve photo.jpg",
)
@click.version_option(package_name="shadescan", message="%(prog)s %(version)s")
def shadescan() -> None:
    """Photograph a Heyawake or a Hitori, and get the photo back with the answer shaded on it."""
    import logging

    class Warnings(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            say(f"shadescan: {record.getMessage()}")

    logging.getLogger("scanner").handlers = [Warnings(logging.WARNING)]


def _expanded(arg: str) -> list[str]:
    """The files that `~`, `*` and `?` stand for, which Windows' shells leave to the program.

    `[` and `%` stay as they are, because names and links hold them.
    """
    from glob import glob

    if arg[:2] in ("~", "~/", "~\\"):
        arg = os.path.expanduser(arg)  # noqa: PTH111 - Path's would drop a last slash
    if "*" not in arg and "?" not in arg:
        return [arg]
    return sorted(glob(arg.replace("[", "[[]"), recursive=True)) or [arg]  # noqa: PTH207 - Path's takes no drive


def run(args: Sequence[str] | None = None) -> int:
    """Run one command line, and give its exit code. A command returns its own, or None for 0."""
    if args is None:  # Given none, click would expand them on Windows, and too much.
        args = [each for arg in sys.argv[1:] for each in (_expanded(arg) if WINDOWS else [arg])]
    session = Session(wants_json="--json" in args)
    try:
        return int(shadescan.main(args, "shadescan", standalone_mode=False, obj=session) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return USAGE
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "shadescan"
        return session.fail(f"{error.format_message().rstrip('.')}. See `{command} --help`.", USAGE)
    except click.ClickException as error:
        return session.fail(error.format_message(), error.exit_code)
    except ShadescanError as error:
        return session.fail(str(error), error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        return session.fail("Interrupted.", INTERRUPTED)
    except MemoryError:
        return session.fail("There is not enough memory; try a smaller picture.", ShadescanError.exit_code)
    except Exception as error:
        if os.environ.get(TRACEBACK_VARIABLE):
            raise
        details = f"Please report it, with what {TRACEBACK_VARIABLE}=1 shows."
        return session.fail(f"This is a bug in Shadescan ({type(error).__name__}: {error}). {details}", BUG)


def main() -> NoReturn:
    prepare_streams()
    run_and_exit(run)
