"""The title of a finding, and the notes that explain a finding or an empty report."""

from collections.abc import Sequence

from scanner.model.finding import Doubt, Finding, Skipped
from scanner.model.notes import Note, NoteKind, cell_code, edge_code, printed_answer_note
from scanner.model.report import Report
from solver.model import Status

MOST_REASONS = 3  # for skipping, in one message


def title(finding: Finding) -> str:
    """'Heyawake 10x18', as rows by columns."""
    return f"{finding.puzzle.genre.title()} {finding.puzzle.rows}x{finding.puzzle.cols}"


def nothing_found(report: Report) -> Note:
    """Why a report has no puzzle, and what to try."""
    return all_skipped(report.skipped) if report.pages else Note(NoteKind.NOT_ON_PAGES)


def all_skipped(skipped: Sequence[Skipped]) -> Note:
    """Why pages with only these grids gave no puzzle."""
    if not skipped:
        return Note(NoteKind.NO_GRID)
    reasons = list(dict.fromkeys(grid.reason for grid in skipped))[:MOST_REASONS]
    kind = NoteKind.ONE_SKIPPED if len(skipped) == 1 else NoteKind.ALL_SKIPPED
    return Note(kind, count=len(skipped), sentences=reasons)


def explanation(finding: Finding) -> list[str]:
    """What its status means for this puzzle, then its repairs and notes. It may give the answer away."""
    meaning = [note] if (note := _meaning(finding)) else []
    printed = finding.printed_answer
    proof = (
        [printed_answer_note(f"page {printed.page}", printed.agrees, printed.differences)] if printed else []
    )
    return [*meaning, *_repairs(finding), *finding.notes, *proof]


def remarks(finding: Finding) -> list[str]:
    """What is said beside a hint or a check. The notes of an uncertain finding are already in its text."""
    return [
        *_repairs(finding),
        *(() if finding.status == Status.UNCERTAIN else finding.notes),
    ]


def place(doubt: Doubt) -> str:
    """'r3c4' or 'r3c4:r3c5', as a correction would name it."""
    return edge_code(doubt.edge) if doubt.edge else cell_code(doubt.cell or (0, 0))


def _repairs(finding: Finding) -> list[Note]:
    """A cell that is taken for hidden needs no sentence here, as a note asks for its number."""
    asked_for = {doubt.cell for doubt in finding.doubts if doubt.used == "?"}
    return [_repair(finding, each) for each in finding.repairs if each.cell not in asked_for]


def _repair(finding: Finding, doubt: Doubt) -> Note:
    if doubt.edge:
        used, seen = ("thick", "thin") if doubt.used == "wall" else ("thin", "thick")
        return Note(NoteKind.REPAIRED_LINE, place=place(doubt), seen=seen, used=used)
    seen, used = _content(finding, doubt.seen), _content(finding, doubt.used)
    seen = seen if doubt.seen in (None, "?") else f"like {seen}"
    return Note(NoteKind.REPAIRED, place=place(doubt), seen=seen, used=used)


def _content(finding: Finding, value: int | str | None) -> str:
    words = {None: "blank", "?": "hidden", "symbol": "a symbol", "wall": "a wall", "none": "no wall"}
    return finding.puzzle.symbol(value) if isinstance(value, int) else words.get(value, str(value))


def _meaning(finding: Finding) -> Note | None:
    if finding.status == Status.UNCERTAIN and finding.doubts:
        return Note(
            NoteKind.IN_DOUBT,
            places=[f"{place(each)} ({_content(finding, each.used)})" for each in finding.doubts],
        )
    if finding.status == Status.UNSOLVABLE:
        return (
            Note(NoteKind.CLUES_CLASH, cells=finding.conflict)
            if finding.conflict
            else Note(NoteKind.WALLS_CLASH)
        )
    if finding.status == Status.MULTIPLE:
        return Note(NoteKind.SEVERAL if finding.engines else NoteKind.SEVERAL_TYPED)
    return Note(NoteKind.OUT_OF_TIME) if finding.status == Status.TIMEOUT else None
