"""The sentences about a report that the command line, batches and the web page share."""

from scanner.finding import Doubt, Finding
from scanner.notation import cell_code, edge_code
from scanner.report import Report
from solver.hints.words import listed
from solver.model import Status

STATUS_WORDS = {
    Status.SOLVED: "solved",
    Status.MULTIPLE: "several solutions",
    Status.UNSOLVABLE: "no solution",
    Status.UNCERTAIN: "uncertain",
    Status.TIMEOUT: "out of time",
}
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
    place = (
        f"The edge {edge_code(doubt.edge)}" if doubt.edge else f"The cell {cell_code(doubt.cell or (0, 0))}"
    )
    return f"{place} looked like {_content(doubt.seen)}, but the rules need {_content(doubt.used)}."


def _content(value: int | str | None) -> str:
    words = {None: "a blank", "?": "a hidden clue", "symbol": "a symbol", "wall": "a wall", "none": "no wall"}
    return str(value) if isinstance(value, int) else words.get(value, str(value))


def _meaning(finding: Finding) -> str | None:
    told = any("another genre" in note for note in finding.notes)
    genre = "" if told else " It may be a misprint, or another genre."
    if finding.status == Status.MULTIPLE:
        return f"It has more than one solution, and this is one of them.{genre}"
    if finding.status == Status.UNSOLVABLE:
        cells = [cell_code(cell) for cell in finding.conflict or ()]
        clash = (
            f"The clues at {listed(cells)} clash." if len(cells) > 1 else "The walls alone allow no shading."
        )
        return (f"The clue at {cells[0]} cannot be met." if len(cells) == 1 else clash) + genre
    if finding.status == Status.TIMEOUT:
        return None if finding.notes else "The search ran out of time; allow longer with --timeout."
    return None
