"""From what a user asks of one grid, in `correct` or in `review`, to the line that is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from scanner.batch.corrections import Correction
from scanner.batch.records import FileRecord, Grid, Json, PageRecord, Verdict
from scanner.errors import UsageError
from scanner.model.corrections import Corrections
from scanner.model.options import Options
from solver.model import Puzzle

LONGEST_LABEL = 200  # characters in one field


@dataclass(frozen=True)
class CorrectionRequest:
    """What the user typed. In `label`, an empty text or "none" takes a field away."""

    verdict: Verdict
    genre: str | None = None
    sets: Sequence[str] = ()
    walls: Sequence[str] = ()
    no_walls: Sequence[str] = ()
    label: Mapping[str, str] = field(default_factory=dict)


def correction_for(file: FileRecord, page: PageRecord, grid: Grid, request: CorrectionRequest) -> Correction:
    """The request, checked before it is stored for good."""
    correction = Correction(
        sha256=file.survey.sha256 or "",
        page=page.page,
        size=[page.width, page.height],
        corners=grid.corners,
        rows=grid.rows,
        cols=grid.cols,
        verdict=request.verdict,
        id=grid.id,
        source=file.source,
        genre=request.genre,
        set=list(request.sets),
        wall=list(request.walls),
        no_wall=list(request.no_walls),
        label={name: _label_text(name, text) for name, text in request.label.items()} or None,
    )
    genre = grid.finding["puzzle"]["genre"] if grid.finding else None
    edits = correction.edits
    edits.check_fit(grid.rows, grid.cols, request.genre or genre, largest=99)
    # An edit to a confirmed puzzle changes the stored puzzle, which stays confirmed.
    amends = request.verdict == "edited" and grid.verdict == "confirmed" and request.genre in (None, genre)
    if correction.only_label or (request.verdict != "confirmed" and not amends):
        return correction
    if not grid.finding:
        raise UsageError(f"{grid.id} was skipped, so there is nothing to confirm; --genre reads it anyway.")
    puzzle = amended(grid.finding["puzzle"], edits)
    return replace(correction, verdict="confirmed", puzzle=puzzle, lattice=grid.finding["lattice"])


def amended(puzzle: Json, edits: Corrections) -> Json:
    """The puzzle object with these clues and walls."""
    if not edits:
        return puzzle
    from scanner.interpret.typed import corrected_puzzle  # Late, as it loads NumPy.

    return corrected_puzzle(Puzzle.from_json(puzzle), Options(), edits).to_json()


def _label_text(name: str, text: str) -> str | None:
    text = " ".join(text.split())
    if len(text) > LONGEST_LABEL:
        raise UsageError(f"The {name} has {len(text):,} characters; the limit is {LONGEST_LABEL}.")
    return None if text in ("", "none") else text
