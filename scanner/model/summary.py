"""The sentences about a report that the command line, batches and the web page share."""

from collections.abc import Sequence

from scanner.model.corrections import cell_code, edge_code
from scanner.model.finding import Doubt, Finding
from scanner.model.report import Report
from solver.model import Status

MOST_NAMED = 8  # places in one sentence
PHOTO_ADVICE = "Show the whole grid, closer, flat and evenly lit."


def title(finding: Finding) -> str:
    """'Heyawake 10x18', as rows by columns."""
    return f"{finding.puzzle.genre.title()} {finding.puzzle.rows}x{finding.puzzle.cols}"


def nothing_found(report: Report) -> str:
    """Why a report has no puzzle, and what to try."""
    reasons = list(dict.fromkeys(grid.reason.rstrip(".") for grid in report.skipped))
    if not report.pages:
        return "There is no puzzle on the chosen pages."
    if not reasons:
        return f"No Heyawake or Hitori was found. {PHOTO_ADVICE}"
    count = len(report.skipped)
    grids = "One grid was" if count == 1 else f"{count} grids were"
    return f"No puzzle was found. {grids} skipped: {'; '.join(reasons[:3])}."


def explanation(finding: Finding) -> list[str]:
    """What its status means for this puzzle, then its repairs and notes. It may give the answer away."""
    meaning = [sentence] if (sentence := _meaning(finding)) else []
    return [*meaning, *map(repair, finding.repairs), *finding.notes]


def repair(doubt: Doubt) -> str:
    """Where the rules overruled the eye."""
    return f"{place(doubt)} looked like {_content(doubt.seen)}, but the rules need {_content(doubt.used)}."


def place(doubt: Doubt) -> str:
    """'r3c4' or 'r3c4:r3c5', as a correction would name it."""
    return edge_code(doubt.edge) if doubt.edge else cell_code(doubt.cell or (0, 0))


def some(names: Sequence[str]) -> str:
    """'a, b and c', or the first few 'and 9 more'."""
    from solver.hints.words import listed  # Late: a solved puzzle names no places.

    spare = len(names) - MOST_NAMED
    return listed([*names[:MOST_NAMED], f"{spare} more"] if spare > 1 else names)


def _content(value: int | str | None) -> str:
    words = {None: "a blank", "?": "a hidden clue", "symbol": "a symbol", "wall": "a wall", "none": "no wall"}
    return str(value) if isinstance(value, int) else words.get(value, str(value))


def _meaning(finding: Finding) -> str | None:
    genre = " It may be a misprint, or another genre."
    if finding.status == Status.UNCERTAIN and finding.doubts:
        return f"In doubt: {some([f'{place(each)} ({_content(each.used)})' for each in finding.doubts])}."
    if finding.status == Status.MULTIPLE:
        return f"It has more than one solution, and this is one of them.{genre}"
    if finding.status == Status.UNSOLVABLE:
        cells = [cell_code(cell) for cell in finding.conflict or ()]
        clash = (
            f"The clues at {some(cells)} clash." if len(cells) > 1 else "The walls alone allow no shading."
        )
        return (f"The clue at {cells[0]} cannot be met." if len(cells) == 1 else clash) + genre
    if finding.status == Status.TIMEOUT:
        return "The search ran out of time; allow longer with --timeout."
    return None
