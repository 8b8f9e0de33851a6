"""Findings, hints and checks in words, for the terminal."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, TextIO

import click

from scanner import words
from scanner.cli.console import plain, print_data, say
from scanner.cli.grid import grid_lines
from scanner.finding import Finding
from scanner.report import Report
from solver.model import Status

if TYPE_CHECKING:
    from scanner.draw.overlay import Drawable

STATUS_COLOURS = {Status.SOLVED: "green", Status.UNSOLVABLE: "red"}


def tell(report: Report, items: Sequence[Drawable], first: int, stream: TextIO) -> None:
    """Each puzzle, numbered from `first`, then the grids that were skipped."""
    show = print_data if stream is sys.stdout else lambda text: say(click.unstyle(text))
    for index, (finding, item) in enumerate(zip(report.puzzles, items, strict=True)):
        heading = ("\n" if index else "") + label(report, index, first)
        if isinstance(item, Finding):
            status = click.style(item.status, STATUS_COLOURS.get(item.status, "yellow"), bold=True)
            show("\n".join([f"{heading}: {status}", *_grid(item)]))
            remarks = words.explanation(item)
        else:
            show(f"{heading}\n{plain(item.text)}")
            told = finding.status == Status.UNCERTAIN  # Then its notes are in the text.
            remarks = [*map(words.repair, finding.repairs), *(() if told else finding.notes)]
        for remark in remarks:
            say(remark)
    tell_skipped(report)


def tell_skipped(report: Report) -> None:
    for grid in report.skipped:
        page = f" on page {grid.page}" if len(report.pages) > 1 else ""
        say(f"Skipped a grid{page}: {grid.reason}")


def label(report: Report, index: int, first: int = 1) -> str:
    """'Puzzle 2, page 5, Hitori 8x8 "Easy"', without the parts that go without saying."""
    finding = report.puzzles[index]
    number = f"Puzzle {first + index}, " if len(report.puzzles) > 1 or first > 1 else ""
    page = f"page {finding.page}, " if len(report.pages) > 1 else ""
    caption = f' "{plain(finding.caption)}"' if finding.caption else ""
    text = f"{number}{page}{words.title(finding)}{caption}"
    return text[0].upper() + text[1:]


def _grid(finding: Finding) -> list[str]:
    return grid_lines(finding.puzzle.clues, finding.puzzle.walls, finding.solution)
