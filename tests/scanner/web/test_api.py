"""The JSON API gives the command line's reports, within its limits."""

import io
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from samples import puzzles
from scanner.cli import run
from scanner.web import app, uploads

LINK = "https://puzz.link/p?hitori/2/2/1123"


def blank(size=(300, 200), mode="L", kind="PNG"):
    stream = io.BytesIO()
    Image.new(mode, size, "white").save(stream, kind)
    return stream.getvalue()


def command_line(capsys, *args):
    run([*args, "--json"])
    return json.loads(capsys.readouterr().out)


def begin_upload(client, headers):
    """A connection that has sent its headers, and waits to be told to go on."""
    connection = socket.create_connection((client.base_url.host, client.base_url.port), timeout=30)
    lines = ["POST /api/solve HTTP/1.1", "Host: localhost", "Expect: 100-continue", *headers]
    connection.sendall("\r\n".join([*lines, "", ""]).encode())
    return connection


def status_of(connection):
    return int(connection.recv(4096).split()[1])


@pytest.mark.parametrize(
    ("command", "query", "flags"),
    [
        ("solve", {}, []),
        ("solve", {"set": "r1c1=0", "genre": "Heyawake"}, ["--set", "r1c1=0", "--genre", "heyawake"]),
        ("hint", {"all": ""}, ["--all"]),
        ("hint", {"all": "false"}, []),
        ("hint", {"no-uniqueness": "", "part": "1"}, ["--no-uniqueness", "--part", "1"]),
        ("hint", {"reveal": "where", "near": "r2c2:r3c3"}, ["--reveal", "where", "--near", "r2c2:r3c3"]),
        ("check", {"mark": "r1c1=shaded", "count": ""}, ["--mark", "r1c1=shaded", "--count"]),
        ("check", {"mark": ["r1c1=shaded", "r1c2=kept"]}, ["--mark", "r1c1=shaded", "--mark", "r1c2=kept"]),
    ],
)
def test_the_report_is_the_command_lines(client, capsys, heyawake, command, query, flags):
    name = str(heyawake.path)
    answer = client.post(f"/api/{command}", params={"name": name, **query}, content=heyawake.data)
    assert answer.status_code == 200
    assert answer.json() == command_line(capsys, command, name, *flags)


@pytest.mark.parametrize("kind", ["cut", "empty", "blank", "binary"])
def test_a_bad_file_gets_the_command_lines_sentence(client, capsys, tmp_path, heyawake, kind):
    data = {"cut": heyawake.data[:9000], "empty": b"", "blank": blank(), "binary": bytes(range(256))}[kind]
    path = tmp_path / "写真 1.jpg"
    path.write_bytes(data)
    report = command_line(capsys, "solve", str(path))
    answer = client.post("/api/solve", params={"name": str(path)}, content=data)
    assert (answer.status_code, answer.json()) == (422, report)
    for_page = client.post("/scans/pages/1", params={"name": str(path)}, content=data)
    if report["pages"]:  # The page goes on, as the user may place a grid.
        assert "Place a grid" in for_page.json()["message"]
    else:
        assert (for_page.status_code, for_page.json()["error"]) == (422, report["error"])


def test_puzzle_text_is_solved_but_never_taken_for_a_path(client, heyawake):
    assert client.post("/api/solve", content=LINK).json()["puzzles"][0]["url"] == LINK
    assert client.post("/api/solve", content=str(heyawake.path)).status_code == 422


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/api/solve?gnere=hitori", 400, "'gnere'"),
        ("/api/solve?genre=sudoku", 400, "'sudoku'"),
        ("/api/solve?puzzle=one", 400, "'one'"),
        ("/api/solve?set=r9c9=1", 400, "r9c9"),
        ("/api/hint?all=maybe", 400, "'maybe'"),
        ("/api/hint?reveal=some", 400, "'some'"),
        ("/api/check", 400, "no marks"),
        ("/api/convert", 400, "solve, hint, check"),
        ("/solve", 404, "/api/solve"),
    ],
)
def test_wrong_usage_is_named(client, address, status, words):
    answer = client.post(address, content=LINK)
    assert answer.status_code == status
    assert words in answer.json()["error"]


def test_a_form_is_told_how_to_send_the_file(client):
    answer = client.post("/api/solve", files={"file": blank()})
    assert answer.status_code == 415
    assert "--data-binary" in answer.json()["error"]


def test_an_upload_over_the_limit_is_refused_before_its_first_byte(client):
    with begin_upload(client, ["Content-Length: 50000001"]) as connection:
        assert status_of(connection) == 413
    with begin_upload(client, ["Content-Length: 50000000"]) as connection:
        assert status_of(connection) == 100


def test_an_upload_of_unstated_length_is_refused_before_its_end(client):
    with begin_upload(client, ["Transfer-Encoding: chunked"]) as connection:
        assert status_of(connection) == 100
        for _ in range(51):
            connection.sendall(b"%x\r\n%b\r\n" % (10**6, bytes(10**6)))
        assert status_of(connection) == 413


@pytest.mark.parametrize(("kind", "height", "limit"), [("PNG", 7300, 65), ("TIFF", 4100, 36)])
def test_a_page_with_too_many_pixels_is_refused(client, kind, height, limit):
    answer = client.post("/api/solve", content=blank((9000, height), "1", kind))
    assert answer.status_code == 422
    assert f"{limit} megapixels" in answer.json()["error"]


def test_a_full_queue_is_busy_until_a_stalled_upload_loses_its_place(serve, monkeypatch):
    client = serve(places=1)
    with begin_upload(client, ["Content-Length: 10"]) as connection:
        assert status_of(connection) == 100
        answer = client.post("/api/solve", content=LINK)
        assert (answer.status_code, answer.headers["retry-after"]) == (503, "3")
        assert "busy" in answer.json()["error"]
        monkeypatch.setattr(uploads, "STALL", 0.01)
        connection.sendall(b"x")
        assert status_of(connection) == 408
    monkeypatch.undo()
    assert client.post("/api/solve", content=LINK).status_code == 200


def test_slow_work_is_given_up_while_the_page_is_still_served(serve, monkeypatch):
    client, release = serve(seconds=-9.9), threading.Event()  # 0.1 s, with the timeout of 10
    monkeypatch.setattr(app, "scan_input", lambda *_: release.wait(30))
    try:
        assert client.post("/api/solve", content=LINK).status_code == 504
        assert client.get("/").status_code == 200
    finally:
        release.set()


def test_a_bug_is_a_report_too(client, monkeypatch):
    monkeypatch.setattr(app, "scan_input", lambda *_: 1 / 0)
    answer = client.post("/api/solve", content=LINK, headers={"Connection": "close"})
    assert answer.status_code == 500
    assert "bug in Shadescan (ZeroDivisionError)" in answer.json()["error"]


def test_twenty_uploads_at_once_each_get_their_own_answer_or_busy(client, printed):
    wanted = [puzzles.hitori(5, 5, seed) for seed in range(20)]
    assert len(set(wanted)) == 20
    with ThreadPoolExecutor(20) as senders:
        answers = list(
            senders.map(lambda file: client.post("/api/solve", content=file), [*map(printed, wanted)])
        )
    served = [
        (answer, puzzle) for answer, puzzle in zip(answers, wanted, strict=True) if answer.status_code != 503
    ]
    assert len(served) >= app.Limits().places
    for answer, puzzle in served:
        assert [each["puzzle"] for each in answer.json()["puzzles"]] == [puzzle.to_json()]
