"""What the page shows of a position: its marks, the rules that they break, and whether the game is over."""

from typing import Any

from scanner.play.moves import Opening, position_after
from solver.checker import broken_rules, is_solution
from solver.model import Status

FINISHES = {  # the tone, the headline and a sentence
    Status.SOLVED: ("good", "You solved it", "That is the puzzle’s only solution."),
    Status.MULTIPLE: ("good", "You solved it", "No rule is broken. The puzzle has other solutions too."),
    Status.UNCERTAIN: (
        "warn",
        "Solved, if it was read right",
        "No rule is broken, but the reading is uncertain.",
    ),
}
FINISH = ("good", "You solved it", "No rule is broken.")


def position_view(opening: Opening, moves: object) -> dict[str, Any]:
    """Only the rules are used, and never the solution, so it gives nothing away."""
    puzzle, position = opening.puzzle, position_after(opening, moves)
    broken = broken_rules(puzzle, position.marks, opening.corridor)
    finished = not broken and is_solution(puzzle, position.marks, opening.corridor)
    if finished:
        tone, headline, *lines = FINISHES.get(Status(opening.status), FINISH)
    elif broken:
        tone, lines = "bad", [each.text for each in broken]
        headline = "A broken rule" if len(broken) == 1 else f"{len(broken)} broken rules"
    else:
        tone, headline, lines = "play", "Your move", []
    return position._asdict() | {
        "broken": [{"rule": each.rule, "cells": each.cells} for each in broken],
        "finished": finished,
        "verdict": {"tone": tone, "headline": headline, "lines": lines},
    }
