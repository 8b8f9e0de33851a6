import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from scanner.batch.folder import READING, Folder
from tests.scanner.batch.shelves import (
    A_HITORI,
    ANSWERS,
    BLANK,
    BOTH,
    HIDDEN_CLUE,
    LATIN,
    MISREAD,
    log,
    puzzles,
    scan,
    table,
)

MEND = {"clues": {"r1c2": HIDDEN_CLUE}}


@pytest.fixture
def server(batch, review):
    scan("shelf/a.tif", MISREAD, LATIN, BLANK)
    batch()
    return review()


def rows(server):
    return server.client.get("entries/0").json()["rows"]


def send(server, row, action, **more):
    return server.client.post("decide", json={"stamps": {row["id"]: row["stamp"]}, "action": action, **more})


def view(server, row, **more):
    return server.client.post("view", json={"id": row["id"], **more}).json()


def test_it_stores_the_lines_that_correct_stores(server, shadescan):
    shutil.copytree("out", "twin")
    mend = ["--set", f"r1c2={HIDDEN_CLUE}", "--author", "Quince"]
    steps = [
        (0, "save", {"draft": MEND, "label": {"author": "Quince"}}, mend),
        (0, "confirm", {}, ["--confirm"]),
        (1, "save", {"genre": "hitori"}, ["--genre", "hitori"]),
        (1, "reject", {}, ["--reject"]),
        (1, "undo", {}, ["--undo"]),
    ]
    for index, action, more, flags in steps:
        row = rows(server)[index]
        assert send(server, row, action, **more).status_code == 200
        shadescan("correct", "twin", row["id"], *flags)
    server.publish()
    assert [line | {"time": 0} for line in log()] == [line | {"time": 0} for line in log("twin")]
    for name in ("results.jsonl", "puzzles.csv"):
        assert Path("out", name).read_bytes() == Path("twin", name).read_bytes()


def test_a_running_batch_holds_up_nothing(server):
    with Folder(Path("out")).locked(READING, print):
        send(server, rows(server)[0], "confirm", draft=MEND)
        server.publish()
    assert (puzzles(), table()[0]["verdict"]) == ([A_HITORI], "confirmed")


def test_the_list_gets_only_what_has_changed(server, shadescan):
    first = server.client.get("entries/0").json()
    assert [row["group"] for row in first["rows"]] == ["uncertain", "skipped", "no grid"]
    send(server, first["rows"][0], "reject")
    second = server.client.get(f"entries/{first['revision']}").json()
    assert (second["whole"], [row["group"] for row in second["rows"]]) == (False, ["rejected"])
    assert server.client.get(f"entries/{second['revision']}").json()["rows"] == []
    shadescan("remove", "out", "shelf/a.tif")
    third = server.client.get(f"entries/{second['revision']}").json()
    assert (third["whole"], third["rows"]) == (True, [])
    assert send(server, second["rows"][0], "undo").status_code == 400


def test_an_entry_that_changed_behind_the_page_is_not_confirmed(server, shadescan):
    seen = rows(server)[0]
    shadescan("correct", "out", seen["id"], "--set", "r1c2=4")
    assert send(server, seen, "confirm").status_code == 409
    both = {row["id"]: row["stamp"] for row in (rows(server)[1], seen)}
    assert server.client.post("decide", json={"stamps": both, "action": "reject"}).status_code == 409
    assert len(log()) == 1


def test_with_the_scans_away_a_decision_reaches_the_export_at_once(server, shadescan):
    Path("shelf").rename("away")
    send(server, rows(server)[0], "save", draft=MEND, label={"author": "Quince"})
    assert '"Quince"' in shadescan("export", "out", "--to", "json", "-o", "-").out
    send(server, rows(server)[0], "reject")
    assert shadescan("export", "out", "--to", "url", "-o", "-", "--uncertain").code == 3


def test_an_edit_is_solved_and_compared_with_the_printed_answer_before_it_is_stored(batch, review):
    scan("shelf/a.tif", BOTH, ANSWERS)
    batch()
    server = review()
    agreeing, differing = rows(server)[:2]
    assert (differing["group"], view(server, differing)["found"]["mistakes"]) == ("differs", [[0, 1]])
    edited = view(server, agreeing, draft={"clues": {"r1c1": 9}})
    assert (edited["headline"], edited["printed"]["agrees"]) == ("Unsolvable", False)
    assert not Path("out/corrections.jsonl").exists()


def test_its_sentences_name_no_flag(server):
    lines = [line for row in rows(server) for line in view(server, row)["lines"]]
    assert "choose its genre above" in " ".join(lines) and not any(
        "--" in each or "<" in each for each in lines
    )


def test_a_typed_puzzle_is_shown_and_edited_but_not_moved(shadescan, review):
    shadescan("add", "out", "53235/12545/25451/34522/55423")
    server = review()
    (row,) = rows(server)
    assert (view(server, row)["headline"], view(server, row)["page"]) == ("Solved", None)
    assert server.client.post("adjust", json={"id": row["id"], "adjustment": {"turn": 90}}).status_code == 400
    assert send(server, row, "confirm", draft={"clues": {"r1c1": 1}}).status_code == 200


@pytest.mark.parametrize(
    "more",
    [
        {"draft": {"clues": {"r9c9": 1}}},
        {"draft": "r1c1=1"},
        {"genre": "sudoku"},
        {"label": {"title": "x"}},
        {"label": {"author": "x" * 201}},
        {},
    ],
)
def test_a_senseless_correction_is_not_stored(server, more):
    assert send(server, rows(server)[0], "save", **more).status_code == 400
    assert not Path("out/corrections.jsonl").exists()


def test_it_answers_only_its_own_page_and_serves_only_pictures(server):
    row, client = rows(server)[0], server.client
    body = {"stamps": {row["id"]: row["stamp"]}, "action": "reject"}
    assert client.post(str(client.base_url.join("/decide")), json=body).status_code == 403
    assert client.post("decide", json=body, headers={"Origin": "http://other.test"}).status_code == 403
    assert client.post("decide", data=body).status_code == 415
    assert client.get("entries/0", headers={"Host": "other.test"}).status_code == 403
    shown = view(server, row)
    assert {client.get(each).headers["content-type"] for each in (shown["flat"], shown["page"]["href"])} == {
        "image/jpeg"
    }
    assert client.get("pictures/..%2F/batch.json").status_code == 404
    assert not Path("out/corrections.jsonl").exists()


def test_a_folder_that_is_no_batch(shadescan):
    result = shadescan("review", ".")
    assert result.code == 4 and "not a batch folder" in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM"])
def test_the_command_has_a_token_and_writes_the_files_when_it_ends(tmp_path, ending):
    out = shutil.copytree(Path(__file__).parents[1] / "batch/format-1", tmp_path / "out")
    command = [sys.executable, "-m", "scanner", "review", out, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            with httpx.Client(
                base_url=process.stdout.readline().strip(), trust_env=False, timeout=60
            ) as client:
                assert client.get(str(client.base_url.join("/entries/0"))).status_code == 403
                listed = client.get("entries/0").json()["rows"]
                client.post(
                    "decide", json={"stamps": {listed[1]["id"]: listed[1]["stamp"]}, "action": "undo"}
                )
        finally:
            process.send_signal(getattr(signal, ending))
        assert "Traceback" not in process.communicate()[1]
    assert [row["verdict"] for row in listed] == ["confirmed", "rejected", "edited"]
    assert (process.returncode, [row["verdict"] for row in table(out)]) == (130, ["confirmed", "", "edited"])
