"""The ready pictures, with their truth."""

import json
from pathlib import Path

from solver import Puzzle

READY = Path(__file__).parents[1] / "samples" / "ready"


class Sample:
    """A picture of samples/ready, and the truth of its puzzles."""

    def __init__(self, name):
        self.path = READY / name
        self.data = self.path.read_bytes()
        lines = map(json.loads, (READY / "truth.jsonl").read_text(encoding="utf-8").splitlines())
        self.truths = next(line["puzzles"] for line in lines if line["image"] == name)
        self.puzzle = Puzzle.from_json(self.truths[0])
        self.solution = self.truths[0]["solution"]
