"""The question: whether the user wants the answer, a hint or a check, and how much it may give away."""

from collections.abc import Sequence
from dataclasses import dataclass

from scanner.errors import UsageError
from scanner.model.answers import Reveal, check_reveal
from solver.model import Cell, quoted

COMMANDS = ("solve", "hint", "check")


@dataclass(frozen=True)
class Question:
    """It is checked before any work starts. `count_only` is for a check, and the others are for a hint."""

    command: str = "solve"
    all_steps: bool = False
    reveal: Reveal = "cells"
    near: Sequence[Cell] | None = None
    count_only: bool = False
    uniqueness: bool = True
    part: int | None = None

    def __post_init__(self) -> None:
        if self.command not in COMMANDS:
            raise UsageError(f"The command is {quoted(self.command)}; expected one of {', '.join(COMMANDS)}.")
        check_reveal(self.reveal, self.all_steps, self.part)

    @property
    def shading_is_work(self) -> bool:
        """Whoever asks for a hint or a check has made the shading on the page themselves."""
        return self.command != "solve"
