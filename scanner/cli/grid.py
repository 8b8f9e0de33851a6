"""A grid in box-drawing characters, with its walls, its shading, and the numbers of its rows and columns."""

from collections.abc import Collection, Sequence

import click

from solver.model import Clue, Edge

JOINTS = "·╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"  # by the walls that meet at a crossing: 1 up, 2 right, 4 down, 8 left
SHADED = "█"


def grid_lines(
    clues: Sequence[Sequence[Clue]], walls: Collection[Edge], shading: Sequence[str] | None = None
) -> list[str]:
    """The lines to print. A grid without walls needs no lines between its rows."""
    rows, cols = len(clues), len(clues[0])
    digits = max((len(str(clue)) for row in clues for clue in row if clue is not None), default=1)
    width, margin = digits + 2, len(str(rows))

    def left_of(r: int, c: int) -> bool:
        return 0 <= r < rows and (c in (0, cols) or (r, c - 1, r, c) in walls)

    def above(r: int, c: int) -> bool:
        return 0 <= c < cols and (r in (0, rows) or (r - 1, c, r, c) in walls)

    def rule(r: int) -> str:
        joints = [
            left_of(r - 1, c) + 2 * above(r, c) + 4 * left_of(r, c) + 8 * above(r, c - 1)
            for c in range(cols + 1)
        ]
        parts = (JOINTS[joint] + ("━" if above(r, c) else " ") * width for c, joint in enumerate(joints))
        return " " * (margin + 1) + "".join(parts).rstrip()

    def cells(r: int) -> str:
        parts = (
            ("┃" if left_of(r, c) else " ") + _cell(clue, bool(shading and shading[r][c] == "#"), digits)
            for c, clue in enumerate(clues[r])
        )
        return f"{_faint(f'{r + 1:{margin}}')} {''.join(parts)}┃"

    lines = [_faint(" " * margin + "".join(f"{c + 1:{width + 1}}" for c in range(cols)))]
    for r in range(rows):
        lines += [rule(r), cells(r)] if walls or r == 0 else [cells(r)]
    return [*lines, rule(rows)]


def _cell(clue: Clue, shaded: bool, digits: int) -> str:
    text = "" if clue is None else str(clue)
    if not shaded:
        return f" {text:>{digits}} "
    return SHADED * (1 + digits - len(text)) + (click.style(text, reverse=True) if text else "") + SHADED


def _faint(text: str) -> str:
    return click.style(text, dim=True)
