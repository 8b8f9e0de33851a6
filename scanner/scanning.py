"""From an open input to its report: the one path of the command line, batches, the web page and Python."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from scanner.errors import UsageError
from scanner.files.document import Document
from scanner.files.opening import Text
from scanner.model.finding import Finding, Skipped
from scanner.model.options import Options, Request
from scanner.model.page import Page
from scanner.model.reading import Reading
from scanner.model.report import PageSize, Report
from solver.errors import PuzzleError
from solver.model import Status
from solver.solving import other_corridor_solves

T = TypeVar("T")


def scan_input(opened: Document | Text, request: Request, source: str | None) -> Report:
    """Read and solve every chosen puzzle. `source` is the report's name for the input."""
    if isinstance(opened, Text):
        return _report(source, (), _scan_text(opened, request), request.options)
    sizes, readings = read_document(opened, request)
    return _report(source, sizes, _interpret_chosen(readings, request), request.options)


def scan_page(page: Page, options: Options, source: str | None = None) -> Report:
    """The report of one page alone."""
    from scanner.core import read_page
    from scanner.interpret import interpret

    outcomes = [interpret(reading, options) for reading in read_page(page, options)]
    return _report(source, [PageSize(page.number, page.width, page.height)], outcomes, options)


def read_document(document: Document, request: Request) -> tuple[list[PageSize], list[Reading]]:
    """The chosen pages, and every grid on them."""
    sizes, readings = [], []
    for number in document.select(request.pages):
        page = document.page(number)
        from scanner.core import read_page  # Late, so that a bad file is refused without the wait.

        sizes.append(PageSize(number, page.width, page.height))
        readings += read_page(page, request.options, request.debug)
    return sizes, readings


def _report(
    source: str | None, sizes: Iterable[PageSize], outcomes: Sequence[Finding | Skipped], options: Options
) -> Report:
    return Report(
        source,
        tuple(sizes),
        tuple(_with_corridor_note(each, options.timeout) for each in outcomes if isinstance(each, Finding)),
        tuple(each for each in outcomes if isinstance(each, Skipped)),
    )


def _with_corridor_note(finding: Finding, timeout: float) -> Finding:
    """Tell the user where only the other corridor reading gives one solution."""
    unsettled = finding.status in (Status.MULTIPLE, Status.UNSOLVABLE)
    if not (unsettled and other_corridor_solves(finding.puzzle, finding.corridor, timeout)):
        return finding
    other = "rooms" if finding.corridor == "borders" else "borders"
    return replace(finding, notes=(*finding.notes, f"It has exactly one solution with --corridor {other}."))


def _interpret_chosen(readings: list[Reading], request: Request) -> list[Finding | Skipped]:
    """Every grid's outcome, or under `--puzzle` the chosen one's, with the corrections applied."""
    from scanner.interpret import interpret

    options, corrections = request.options, request.corrections
    if len(readings) == 1 and request.puzzle in (None, 1):
        return [interpret(readings[0], options, corrections)]
    outcomes = [interpret(reading, options) for reading in readings]
    if not readings or not (corrections or request.puzzle):
        return outcomes
    puzzles = [index for index, each in enumerate(outcomes) if isinstance(each, Finding)]
    if not puzzles:
        if corrections:
            raise UsageError(
                f"All {len(readings)} grids were skipped; add --genre and --puzzle to correct one."
            )
        return outcomes
    index = _choose(puzzles, request.puzzle)
    if corrections:
        outcomes[index] = interpret(readings[index], options, corrections)
    return [outcomes[index]] if request.puzzle else outcomes


def _scan_text(text: Text, request: Request) -> tuple[Finding, ...]:
    from scanner.interpret.typed import corrected, read_text, settle

    try:
        findings = read_text(text.text, request.corridor)
    except PuzzleError as error:
        raise text.fault(error) from error
    if request.pages is not None:
        findings = [finding for finding in findings if finding.page in request.pages]
    if findings and (request.corrections or request.puzzle):
        findings = [_choose(findings, request.puzzle)]
    findings = [corrected(finding, request.options, request.corrections) for finding in findings]
    return tuple(
        settle(finding, request.options.timeout) if request.solve_text else finding for finding in findings
    )


def _choose(puzzles: Sequence[T], number: int | None) -> T:
    count = len(puzzles)
    if number is None and count > 1:
        raise UsageError(f"There are {count} puzzles; say which one to correct with --puzzle 1 to {count}.")
    if not 1 <= (number or 1) <= count:
        raise UsageError(f"There is no puzzle {number}: the input has {count}.")
    return puzzles[(number or 1) - 1]
