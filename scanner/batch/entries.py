"""An entry: the little that puzzles.csv and index.html need to know of one grid."""

from dataclasses import dataclass

from scanner.batch.folder import overlay_path, puzzle_path
from scanner.batch.records import FileRecord, Grid, Json


@dataclass(frozen=True, slots=True)
class Entry:
    """Paths are within the folder. `doubts` and `repairs` are as in a report."""

    id: str
    source: str
    page: int
    paged: bool
    caption: str | None
    genre: str | None
    rows: int
    cols: int
    status: str
    verdict: str | None
    link: str | None
    duplicate_of: str | None
    remarks: list[str]
    doubts: list[Json]
    repairs: list[Json]
    crop: str
    transcription: str | None
    file: str | None  # None where the grid is no puzzle of the collection
    overlay: str | None

    @property
    def size(self) -> str:
        return f"{self.rows}x{self.cols}"


def entry_of(file: FileRecord, page: int, grid: Grid, duplicate_of: str | None) -> Entry:
    puzzle = grid.puzzle or {}
    return Entry(
        id=grid.id,
        source=file.source,
        page=page,
        paged=file.survey.paged,
        caption=grid.caption,
        genre=grid.finding["puzzle"]["genre"] if grid.finding else None,
        rows=grid.rows,
        cols=grid.cols,
        status=grid.status,
        verdict=grid.verdict,
        link=puzzle.get("url"),
        duplicate_of=duplicate_of,
        remarks=grid.remarks,
        doubts=puzzle.get("doubts", []),
        repairs=puzzle.get("repairs", []),
        crop=grid.crop,
        transcription=grid.transcription,
        file=puzzle_path(file, grid) if puzzle else None,
        overlay=overlay_path(file) if puzzle and file.delivered else None,
    )
