"""`review`, `batch` and `correct` at once, in processes of their own, and the batch is killed."""

import subprocess
import sys
from pathlib import Path

from tests.scanner.batch.shelves import HIDDEN_CLUE, MISREAD, SLOW, log, reports, scan, table
from tests.scanner.batch.test_workers import start, until

PAGES = 12


def test_nothing_is_lost(batch, review):
    scan("shelf/a.tif", *[MISREAD] * PAGES)
    batch("--timeout", "9")  # The next reads every page again.
    scan("shelf/b.png", SLOW)
    ids, client, run = [row["id"] for row in table()], review().client, start()
    commands = [["correct", "out", each, "--set", f"r1c2={HIDDEN_CLUE}"] for each in ids[:3]]
    others = [subprocess.Popen([sys.executable, "-m", "scanner", *each]) for each in commands]
    said = {}

    def say_more():
        for row in client.get("entries/0").json()["rows"]:
            word = {
                "stamps": {row["id"]: row["stamp"]},
                "action": "save",
                "label": {"author": str(len(said))},
            }
            if (status := client.post("decide", json=word).status_code) != 409:
                assert status == 200
                said[len(said)] = row["id"]
        return any(Path().glob("*.pid")) and all(each.poll() is not None for each in others)

    try:
        until(say_more)
    finally:
        run.kill()
        run.communicate(timeout=60)
        codes = [each.wait() for each in others]
    Path("go").touch()
    assert (codes, batch().read, len(log())) == ([0] * 3, [1], len(said) + 3)
    last = {grid_id: str(number) for number, grid_id in said.items()}
    assert {row["id"]: row["author"] for row in table()[:PAGES]} == last
    statuses = [each["status"] for each in reports()["shelf/a.tif"]["puzzles"]]
    assert statuses == ["solved"] * 3 + ["uncertain"] * (PAGES - 3)
