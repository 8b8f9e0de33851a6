"""Slips of the finger in the user's corrections. They are pointed out, and never overruled."""

from collections.abc import Iterable
from dataclasses import replace

from scanner.model.corrections import Corrections
from scanner.model.finding import Doubt, Finding
from scanner.model.notes import Note, NoteKind
from solver.model import Cell, Status


def doubted(finding: Finding, doubts: Iterable[Doubt], note: Note) -> Finding:
    """The finding, uncertain because of these places. With none, it stays as it is."""
    if not (doubts := tuple(doubts)):
        return finding
    return replace(
        finding,
        status=Status.UNCERTAIN,
        doubts=(*finding.doubts, *(doubt for doubt in doubts if doubt not in finding.doubts)),
        notes=(*finding.notes, note),
        confidence=None if finding.confidence is None else 0.0,
    )


def with_large_numbers_doubted(finding: Finding, corrections: Corrections) -> Finding:
    """Two taps make 89 of 8 and 9. Without rooms no rule objects to that, so only its size can give it away."""
    puzzle = finding.puzzle
    if puzzle.rooms or corrections.confirm:
        return finding
    numbers: dict[Cell, int] = {
        (r, c): clue
        for r, row in enumerate(puzzle.clues)
        for c, clue in enumerate(row)
        if isinstance(clue, int)
    }
    usual = max(
        puzzle.rows, puzzle.cols, *(numbers[cell] for cell in numbers.keys() - corrections.clues.keys())
    )
    cells = [cell for cell, number in numbers.items() if number > usual]
    if not cells:
        return finding
    doubts = (Doubt(cell, None, numbers[cell], numbers[cell], 1.0) for cell in cells)
    return doubted(finding, doubts, Note(NoteKind.TOO_LARGE, cells=cells, largest=usual))
