import json
import os
from pathlib import Path

import pytest

from solver import Puzzle, rooms_from_walls


def _random_puzzle(rng, genre, rows, cols):
    """Any well-formed puzzle: rooms of any shape, inner walls, unknown and impossible clues."""
    if genre == "hitori":
        pool = [*range(1, max(rows, cols) + 1)] * rng.choice((1, 8)) + ["?", None]
        return Puzzle(genre, rows, cols, [[rng.choice(pool) for _ in range(cols)] for _ in range(rows)])
    edges = [(r, c, r, c + 1) for r in range(rows) for c in range(cols - 1)]
    edges += [(r, c, r + 1, c) for r in range(rows - 1) for c in range(cols)]
    share = rng.choice((0.1, 0.4, 0.55, 0.7, 0.9))
    walls = [edge for edge in edges if rng.random() < share]
    rooms = {}
    for r, line in enumerate(rooms_from_walls(rows, cols, walls)):
        for c, room in enumerate(line):
            rooms.setdefault(room, []).append((r, c))
    clues = [[None] * cols for _ in range(rows)]
    for cells in rooms.values():
        r, c = rng.choice(cells)
        clues[r][c] = rng.choice((None, None, "?", len(cells) // 3, rng.randint(0, len(cells) // 2 + 1)))
    return Puzzle.from_walls(genre, clues, walls)


@pytest.fixture
def random_puzzle():
    return _random_puzzle


@pytest.fixture(scope="session")
def published():
    """Every 25th published puzzle with its solution. benchmarks.solving goes through them all."""
    folder = Path(os.environ.get("SHADESCAN_DATA", "")) / "corpus"
    if not (folder / "hitori.jsonl").exists():
        pytest.skip("SHADESCAN_DATA does not hold the corpus of published puzzles")
    files = [(folder / f"{genre}.jsonl").read_text(encoding="utf-8") for genre in ("heyawake", "hitori")]
    entries = [json.loads(line) for text in files for line in text.splitlines()[::25]]
    return [(Puzzle.from_json(entry), entry.get("solution")) for entry in entries]
