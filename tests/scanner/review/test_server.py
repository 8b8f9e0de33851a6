import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

import solver
from scanner.batch.folder import Folder
from scanner.review.applier import BLOCKED
from tests.scanner.batch.shelves import A_HITORI, ANSWERS, BOTH, HIDDEN_CLUE, LATIN, MISREAD, scan, table

MEND = [f"r1c2={HIDDEN_CLUE}"]


@pytest.fixture
def desk(batch, review):
    scan("shelf/a.tif", MISREAD, LATIN)
    batch()
    return review()


def rows(desk):
    return desk.client.get("/entries").json()["entries"]


def send(desk, row, verdict, **more):
    return desk.client.post(
        "/corrections", json={"stamps": {row["id"]: row["stamp"]}, "verdict": verdict, **more}
    )


def test_it_stores_the_lines_that_correct_stores(desk, shadescan):
    shutil.copytree("out", "twin")
    steps = [
        (0, "edited", {"set": MEND, "label": {"author": "Quince"}}, ["--set", *MEND, "--author", "Quince"]),
        (0, "confirmed", {}, ["--confirm"]),
        (1, "edited", {"genre": "hitori"}, ["--genre", "hitori"]),
        (1, "rejected", {}, ["--reject"]),
    ]
    for index, verdict, more, flags in steps:
        row = sorted(rows(desk), key=lambda each: each["id"])[index]
        assert send(desk, row, verdict, **more).status_code == 200
        desk.settle()
        shadescan("correct", "twin", row["id"], *flags)
    for name in ("corrections.jsonl", "results.jsonl", "puzzles.csv"):
        assert Path("out", name).read_bytes() == Path("twin", name).read_bytes()


def test_beside_a_running_batch_corrections_are_kept_and_shown_at_once_and_applied_after(desk):
    with Folder(Path("out")).locked(print):
        send(desk, rows(desk)[0], "edited", set=MEND)
        send(desk, rows(desk)[0], "confirmed")
        desk.settle()
        assert desk.client.get("/state").json()["state"] == BLOCKED
        assert [rows(desk)[0][key] for key in ("group", "verdict", "waiting")] == [
            "solved",
            "confirmed",
            True,
        ]
        assert table()[0]["status"] == "uncertain"
    while desk.applier.state:
        time.sleep(0.01)
    assert (solver.parse(table()[0]["link"]), rows(desk)[0]["waiting"]) == (A_HITORI, False)


def test_an_entry_that_changed_behind_the_page_is_not_confirmed(desk, shadescan):
    seen = rows(desk)[0]
    shadescan("correct", "out", seen["id"], "--set", "r1c2=4")
    assert send(desk, seen, "confirmed").status_code == 409
    assert "confirmed" not in Path("out/corrections.jsonl").read_text()


def test_with_the_scans_away_an_export_says_what_it_lacks(desk, shadescan):
    Path("shelf").rename("away")
    send(desk, rows(desk)[0], "rejected")
    desk.settle()
    assert rows(desk)[-1]["group"] == "rejected"
    assert "is not applied" in shadescan("export", "out", "--to", "url", "-o", "-", "--uncertain").err


def test_an_edit_is_solved_and_compared_with_the_printed_answer_before_it_is_stored(batch, review):
    scan("shelf/a.tif", BOTH, ANSWERS)
    batch()
    desk = review()
    differing, agreeing = rows(desk)[:2]
    view = desk.client.post(f"/entries/{differing['id']}", json={}).json()
    assert (differing["group"], view["found"]["mistakes"]) == ("differs", [[0, 1]])
    view = desk.client.post(f"/entries/{agreeing['id']}", json={"set": ["r1c1=9"]}).json()
    assert (view["headline"], view["printed"]["agrees"]) == ("Unsolvable", False)
    assert not Path("out/corrections.jsonl").exists()


@pytest.mark.parametrize(
    "more",
    [
        {"set": ["r9c9=1"]},
        {"set": "r1c1=1"},
        {"genre": "sudoku"},
        {"label": {"title": "x"}},
        {"label": {"author": "x" * 201}},
        {},
    ],
)
def test_a_senseless_correction_is_not_stored(desk, more):
    assert send(desk, rows(desk)[0], "edited", **more).status_code == 400
    assert not Path("out/corrections.jsonl").exists()


def test_it_answers_only_its_own_page_and_serves_only_pictures(desk):
    row = rows(desk)[0]
    body = {"stamps": {row["id"]: row["stamp"]}, "verdict": "rejected"}
    assert (
        desk.client.post("/corrections", json=body, headers={"Origin": "http://other.test"}).status_code
        == 403
    )
    assert desk.client.post("/corrections", data=body).status_code == 415
    assert desk.client.get("/entries", headers={"Host": "other.test"}).status_code == 403
    assert desk.client.get(f"/{row['crop']}").headers["content-type"] == "image/jpeg"
    assert desk.client.get("/crops/..%2Fbatch.json").status_code == 404
    assert not Path("out/corrections.jsonl").exists()


def test_a_folder_that_is_no_batch(shadescan):
    result = shadescan("review", ".")
    assert result.code == 4 and "not a batch folder" in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
def test_the_command_opens_a_first_releases_folder_and_ends_quietly(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "batch/format-1", tmp_path / "out")
    command = [sys.executable, "-m", "scanner", "review", tmp_path / "out", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            listing = httpx.get(f"{server.stdout.readline().strip()}entries", trust_env=False, timeout=60)
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate()[1]
    assert [row["verdict"] for row in listing.json()["entries"]] == ["confirmed", "edited", "rejected"]
    assert server.returncode == 130
