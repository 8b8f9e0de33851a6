"""Findings, hints and checks for the terminal: in words, and as grids of box-drawing characters."""

from __future__ import annotations

import sys
from collections.abc import Collection, Sequence
from typing import TextIO

import click

from scanner.cli.console import plain, print_data, say
from scanner.model import summary
from scanner.model.answers import Answer, Hint, marks_of
from scanner.model.finding import Finding
from scanner.model.report import Report
from solver.model import Clue, Edge, Status

STATUS_COLOURS = {Status.SOLVED: "green", Status.UNSOLVABLE: "red"}
JOINTS = "·╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"  # by the walls that meet at a crossing: 1 up, 2 right, 4 down, 8 left
SHADED = "█"
NEXT_STAGE = {"where": "technique", "technique": "cells"}


def show(report: Report, items: Sequence[Answer], first: int, stream: TextIO) -> None:
    """Each puzzle, numbered from `first`, then the grids that were skipped."""
    write = print_data if stream is sys.stdout else lambda text: say(click.unstyle(text))
    for index, (finding, item) in enumerate(zip(report.puzzles, items, strict=True)):
        heading = ("\n" if index else "") + label(report, index, first)
        if isinstance(item, Finding):
            status = click.style(item.status, STATUS_COLOURS.get(item.status, "yellow"), bold=True)
            write("\n".join([f"{heading}: {status}", *_grid(item)]))
            remarks = summary.explanation(item)
        else:
            write("\n".join([heading, plain(item.text), *_part_grid(item)]))
            remarks = summary.remarks(finding)
            if isinstance(item, Hint) and item.steps and item.reveal in NEXT_STAGE:
                remarks = [*remarks, f"For more, ask again with --reveal {NEXT_STAGE[item.reveal]}."]
            elif isinstance(item, Hint) and item.shown_step and len(item.shown_step.parts) > (item.part or 3):
                step_on = f"For the next, ask again with --part {(item.part or 0) + 1}."
                remarks = [*remarks, step_on if item.part else "To see one part at a time, add --part 1."]
        for remark in remarks:
            say(remark)
    show_skipped(report)


def show_skipped(report: Report) -> None:
    for grid in report.skipped:
        page = f" on page {grid.page}" if len(report.pages) > 1 else ""
        say(f"Skipped a grid{page}. {grid.reason}")


def label(report: Report, index: int, first: int = 1) -> str:
    """'Puzzle 2, page 5, Hitori 8x8 "Easy"', without the parts that go without saying."""
    finding = report.puzzles[index]
    number = f"Puzzle {first + index}, " if len(report.puzzles) > 1 or first > 1 else ""
    page = f"page {finding.page}, " if len(report.pages) > 1 else ""
    caption = f' "{plain(finding.caption)}"' if finding.caption else ""
    text = f"{number}{page}{summary.title(finding)}{caption}"
    return text[0].upper() + text[1:]


def _grid(finding: Finding) -> list[str]:
    puzzle = finding.puzzle
    return grid_lines([[*map(puzzle.symbol, row)] for row in puzzle.clues], puzzle.walls, finding.solution)


def _part_grid(item: Answer) -> list[str]:
    """The grid as one part of a hint leaves it, and the key to its signs."""
    if not (isinstance(item, Hint) and item.part and (part := item.shown_part)) or part.example:
        return []
    puzzle, marks = item.finding.puzzle, [list(row) for row in marks_of(item.finding)]
    for sign, cells in (
        ("o", (*item.steps[0].recalled, *part.if_white, *part.keep)),
        ("#", part.if_shaded + part.shade),
    ):
        for r, c in cells:
            marks[r][c] = sign
    white = [(r, c) for r, row in enumerate(marks) for c, mark in enumerate(row) if mark == "o"]
    key = {"o white": white, "/ cut off": part.cut_off, "! breaks a rule": part.contradiction}
    signs = {cell: words[0] for words, cells in key.items() for cell in cells}
    clues = [
        [puzzle.symbol(clue) + signs.get((r, c), " " * (not puzzle.rooms)) for c, clue in enumerate(row)]
        for r, row in enumerate(puzzle.clues)
    ]
    used = [f"{SHADED} shaded", *(words for words, cells in key.items() if cells)]
    return [*grid_lines(clues, puzzle.walls, list(map("".join, marks))), _faint("   ".join(used))]


def grid_lines(
    clues: Sequence[Sequence[Clue | str]], walls: Collection[Edge], shading: Sequence[str] | None = None
) -> list[str]:
    """A grid with its walls, its shading, and the numbers of its rows and columns.

    A grid without walls needs no lines between its rows.
    """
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


def _cell(clue: Clue | str, shaded: bool, digits: int) -> str:
    text = "" if clue is None else str(clue)
    if not shaded:
        return f" {text:>{digits}} "
    return SHADED * (1 + digits - len(text)) + (click.style(text, reverse=True) if text else "") + SHADED


def _faint(text: str) -> str:
    return click.style(text, dim=True)
