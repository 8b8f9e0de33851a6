"""The commands that answer a puzzle in words and in a picture: `solve`, `hint` and `check`."""

from typing import Any

import click

from scanner.cli import flags
from scanner.cli.console import Session

answering = flags.together(flags.source, flags.output, flags.as_json, flags.scanning)


@click.command(short_help="Shade the answer on a photo, a scan or a PDF.")
@answering
@flags.debug
@click.pass_obj
def solve(session: Session, /, **given: Any) -> int:
    """Solve every puzzle in INPUT: a picture, a PDF, a puzzle file, a puzz.link URL, or - for standard input.

    With neither -o nor --json, the answer is drawn on a copy, NAME.solved.EXT, in the current folder.
    """
    from scanner.cli.answering import answer

    return answer(session, given, "solved", lambda finding: finding)


@click.command(short_help="Explain the next step, without showing the answer.")
@click.option("--all", "all_steps", is_flag=True, help="Walk through to the end, and rate the puzzle.")
@answering
@flags.marks
@flags.debug
@click.pass_obj
def hint(session: Session, /, all_steps: bool, **given: Any) -> int:
    """Give the easiest next deduction for INPUT, starting from your marks if it has any.

    With neither -o nor --json, the hint is drawn on a copy, NAME.hint.EXT, in the current folder.
    """
    from scanner.cli.answering import answer
    from scanner.interpret import coaching

    return answer(
        session,
        given,
        "hint",
        lambda found: coaching.hint(found, all_steps=all_steps, timeout=given["timeout"]),
    )


@click.command(short_help="Check your pencil work, without showing the answer.")
@answering
@flags.marks
@flags.debug
@click.pass_obj
def check(session: Session, /, **given: Any) -> int:
    """Ring the wrong marks on INPUT, a picture of a puzzle that you have worked on.

    With neither -o nor --json, they are ringed on a copy, NAME.checked.EXT, in the current folder.
    """
    from scanner.cli.answering import answer
    from scanner.interpret import coaching

    return answer(session, given, "checked", lambda found: coaching.check(found, timeout=given["timeout"]))
