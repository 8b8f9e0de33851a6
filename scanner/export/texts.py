"""The chosen puzzles in a text format."""

import json
from collections.abc import Sequence

from scanner.export.choosing import ExportedPuzzle
from solver.errors import PuzzleError
from solver.formats import write

#: Of the formats that hold one puzzle a file.
SUFFIXES = {
    "pzprv3": ".pzprv3.txt",
    "text": ".txt",
    "svg": ".svg",
}


def texts_of(
    items: Sequence[ExportedPuzzle], target: str, with_solution: bool
) -> tuple[dict[str, str], list[str]]:
    """Each puzzle's text by a name for its file, and the reason for each one that the format cannot hold."""
    texts, reasons = dict[str, str](), []
    for item in items:
        try:
            text = write(item.puzzle, target, item.solution if with_solution else None)
        except PuzzleError as error:
            reasons.append(str(error))
            continue
        if target == "json":
            text = json.dumps(json.loads(text) | item.extras | {"id": item.entry.id})
        name = f"{item.entry.genre}-{item.entry.size}-{item.entry.id}"
        name += f"-{len(texts) + 1}" * (name in texts)  # Copies of a file share their IDs.
        texts[name] = f"{text}\n"
    return texts, reasons
