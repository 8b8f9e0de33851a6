"""The command line, a batch, the web page and Python give the same finding for the same picture."""

import json
from pathlib import Path

import pytest

import scanner
from scanner.model.corrections import parse_corrections
from solver import Puzzle

# The first row leaves its room and comes back, which only the `rooms` reading allows unshaded.
ROOMS = [[0, 1, 0, 0], [0, 0, 0, 0], [2, 2, 3, 3], [2, 2, 3, 3]]
CLUES = [[2, 0, None, None], [None] * 4, [0, None, 2, None], [None] * 4]


@pytest.fixture(scope="module")
def corridor():
    return Puzzle("heyawake", 4, 4, CLUES, ROOMS)


@pytest.mark.parametrize("misprinted", [False, True])
def test_every_front_end_gives_the_same_finding_and_notes(shadescan, client, printed, corridor, misprinted):
    clues = [list(row) for row in corridor.clues]
    sets = [f"r1c1={clues[0][0]}"] * misprinted
    clues[0][0] += 3 * misprinted
    data = printed(Puzzle("heyawake", 4, 4, clues, ROOMS))
    Path("page.png").write_bytes(data)
    flags = [word for each in sets for word in ("--set", each)]

    (expected,) = scanner.scan(data, corrections=parse_corrections({"set": sets})).to_json()["puzzles"]
    assert expected["puzzle"] == corridor.to_json()
    assert expected["notes"] == ["It has exactly one solution with --corridor rooms."]

    shadescan("batch", "page.png", "-o", "out", "--jobs", "1")
    if flags:
        shadescan(
            "correct", "out", json.loads(Path("out/results.jsonl").read_bytes())["puzzles"][0]["id"], *flags
        )
    key = client.post("/scans/pages/1", content=data).json()["key"]
    view = client.post(f"/scans/{key}/view", json={"grid": 0, "corrections": expected["corrections"]}).json()
    for found in (
        shadescan("solve", "page.png", "--json", *flags).json["puzzles"][0],
        json.loads(Path("out/results.jsonl").read_bytes())["puzzles"][0],
        client.post("/api/solve", params={"set": sets}, content=data).json()["puzzles"][0],
        view["found"],
    ):
        assert {name: found[name] for name in expected} == expected
    assert view["lines"][-1].startswith("It has exactly one solution with the other rule for white runs")
