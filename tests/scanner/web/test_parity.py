"""The command, the API, the served page, a collection and Python give one finding for the same corrections.

tests/phone/test_parity.py holds the site to the same cases.
"""

import json
from pathlib import Path

import pytest

import scanner
from tests.corrected import CASES, same_finding


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_same_corrections_give_the_same_finding(shadescan, client, case):
    (expected,) = scanner.scan(case.data, corrections=case.corrections).to_json()["puzzles"]
    assert expected["status"] == case.status

    def collected():
        return json.loads(Path("out/results.jsonl").read_bytes())["puzzles"][0]

    Path("page.png").write_bytes(case.data)
    shadescan("batch", "page.png", "-o", "out", "--jobs", "1")
    assert shadescan("correct", "out", collected()["id"], *case.words).code < 2
    key = client.post("/scans/pages/1", content=case.data).json()["key"]
    view = client.post(f"/scans/{key}/view", json={"grid": 0, "corrections": case.corrections.to_json()})
    for found in (
        shadescan("solve", "page.png", "--json", *case.words).json["puzzles"][0],
        client.post("/api/solve", params=case.flags, content=case.data).json()["puzzles"][0],
        view.json()["found"],
        collected(),
    ):
        same_finding(found, expected)


def test_every_front_end_says_when_the_other_corridor_solves_it(shadescan, client):
    case = CASES["a clue"]
    Path("page.png").write_bytes(case.data)
    assert "exactly one solution with --corridor rooms" in shadescan("solve", "page.png", *case.words).err
    key = client.post("/scans/pages/1", content=case.data).json()["key"]
    view = client.post(
        f"/scans/{key}/view", json={"grid": 0, "corrections": case.corrections.to_json()}
    ).json()
    assert view["lines"][-1].startswith("It has exactly one solution with the other rule for white runs")
