"""The marks of a game, on a photo that shows only the pencil that it started from."""

from collections.abc import Iterator

from scanner.draw.palette import GREEN, INK, SHADE, WHITE
from scanner.draw.shapes import Pen, Shape
from scanner.draw.transcription import NUMBER
from scanner.model.answers import marks_of
from scanner.model.finding import Finding


def moves_on_photo(pen: Pen, read: Finding, played: Finding) -> Iterator[Shape]:
    """Each mark that differs from the one that was `read`. Pencil that was taken back is covered first."""
    puzzle = played.puzzle
    for r, (before, after) in enumerate(zip(marks_of(read), marks_of(played), strict=True)):
        for c in (
            c for c in range(puzzle.cols) if before[c] != after[c] and (r, c) not in played.unsure_marks
        ):
            if before[c] != ".":
                yield pen.fill((r, c), WHITE)
                if symbol := puzzle.symbol(puzzle.clues[r][c]):
                    yield pen.text(r + 0.5, c + 0.5, symbol, NUMBER, INK)
            if after[c] != ".":
                yield pen.fill((r, c), SHADE) if after[c] == "#" else pen.dot((r, c), GREEN)
