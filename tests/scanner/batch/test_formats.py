"""Collections as earlier releases wrote them. Every release must open them, so never change them.

format-1/ holds only the records of one by the first release (16b6f41). Each of the two ZIP files holds simulated
scans/, and the whole out/ that the first release, or the second (db968ed), made of them with `--captions`. Then
both.png had its first grid confirmed and its second rejected, mended.png its missing number given, and
magazine.tif its puzzle confirmed while the scans were away, which those releases could not apply.
"""

import json
import shutil
import struct
import zipfile
from itertools import count
from pathlib import Path

import pytest

import solver
from scanner.batch import folder, migration, store
from tests.scanner.batch.shelves import (
    A_HEYAWAKE,
    A_HITORI,
    BOTH,
    LATIN,
    MISREAD,
    REPRINT,
    SIZE,
    cards,
    reports,
    scan,
    table,
    tree,
)
from tests.scanner.conftest import reading_of


def bitmap(path, grey):
    """A BMP whose bytes, and so whose SHA-256, depend on no library."""
    pixels = bytes([grey]) * (3 * SIZE[0] * SIZE[1])
    header = struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + len(pixels), 54, 40, *SIZE, 1, 24)
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_bytes(header + pixels)


@pytest.fixture
def old(batch):
    shutil.copytree(Path(__file__).with_name("format-1"), "out")


def kept():
    return [(solver.parse(row["link"]), row["status"], row["verdict"]) for row in table()]


def test_its_results_stay_while_its_files_are_away(old, batch):
    scan("shelf/new.png", LATIN)
    assert "not applied" not in batch().err
    assert kept() == [(A_HEYAWAKE, "solved", "confirmed"), (A_HITORI, "solved", "edited")]
    assert "is empty" in reports()["archive/empty.bmp"]["error"]


def test_its_corrections_apply_to_a_new_reading(old, batch):
    bitmap("shelf/x.bmp", BOTH)
    bitmap("shelf/y.bmp", MISREAD)
    result = batch("--timeout", "9")
    assert (result.code, result.read) == (0, [1, 1])
    assert kept() == [(A_HEYAWAKE, "solved", "confirmed"), (A_HITORI, "solved", "edited")]
    assert [each["verdict"] for each in reports()["shelf/x.bmp"]["skipped"]] == ["rejected"]


def test_its_puzzles_are_known_in_a_turned_reprint_and_can_be_exported(old, batch, shadescan):
    scan("shelf/new.png", REPRINT)
    batch()
    assert [row["duplicate_of"] for row in table()] == ["", "", table()[0]["id"]]
    links = shadescan("export", "out", "--to", "url", "-o", "-").out
    assert solver.parse_all(links) == [A_HEYAWAKE, A_HITORI]


LINKS = {
    "both.png": "heyawake/7/7/10i94i94g07u0c0000101041",
    "magazine.tif": "hitori/6/6/654241116153321534631615543146145442",
    "mended.png": "hitori/6/6/222163342613165546553423266354116336",
    "unsure.png": "hitori/6/6/44526212345326%115432414631213346521",
}


@pytest.fixture(params=["first", "second"])
def project(request, shadescan):
    """Unpacks one, and gives the ID of each file's first grid."""
    with zipfile.ZipFile(Path(__file__).with_name(f"format-1-{request.param}.zip")) as packed:
        packed.extractall()
    return {Path(row["source"]).name: row["id"] for row in table()}


def contents():
    return {path: Path("out", path).read_bytes() for path in tree("out")}


def opened(shadescan):
    result = shadescan("export", "out", "--to", "url", "-o", "-", "--uncertain")
    assert [link.partition("?")[2] for link in result.out.split()] == list(LINKS.values())
    assert "not applied" not in result.err


@pytest.mark.parametrize("scans", ["there", "gone"])
def test_a_whole_collection_opens_with_all_that_it_held(project, shadescan, scans):
    before, rows, old = contents(), table(), reports()
    if scans == "gone":
        shutil.rmtree("scans")
    opened(shadescan)
    rows[1]["verdict"] = "confirmed"  # It has waited.
    assert all(was.items() <= now.items() for was, now in zip(rows, table(), strict=True))
    for source, now in reports().items():
        was = old[source]
        assert [now[key] for key in ("pages", "error", "overlay")] == [
            was[key] for key in ("pages", "error", "overlay")
        ]
        assert [each["id"] for each in now["skipped"]] == [each["id"] for each in was["skipped"]]
    after = contents()
    assert all(
        after[path] == data for path, data in before.items() if path.startswith(("overlays", "corrections"))
    )
    assert all(Path("out", card["pictures"][0]).is_file() for card in cards() if "pictures" in card)


def test_it_can_be_corrected_and_its_old_corrections_undone_with_the_scans_gone(project, shadescan):
    def correct(grid_id, *flags):
        return shadescan("correct", "out", grid_id, *flags).out.split()[1]

    shutil.rmtree("scans")
    assert correct(project["unsure.png"], "--set", "r3c3=5") == "solved"
    assert reports()["scans/unsure.png"]["overlay"] is None  # It shows the old reading, so it is not listed.
    assert correct(project["both.png"][:-1] + "2", "--undo") == "solved"
    assert correct(project["mended.png"], "--undo") == "uncertain"  # Its crop is read.
    assert correct(project["mended.png"], "--set", "r1c2=2", "--confirm") == "solved"
    assert table()[3]["link"].endswith(LINKS["mended.png"]) and len(tree("out/overlays")) == 4


def test_a_batch_after_it_has_moved_doubles_nothing_and_keeps_every_correction(project, shadescan):
    shadescan("batch", "scans", "-o", "out", "--jobs", "1")
    assert [(row["id"], row["verdict"]) for row in table()] == list(
        zip(project.values(), ["confirmed", "confirmed", "edited", ""], strict=True)
    )
    assert table()[1]["caption"] == "No. 12 by Inkwell" and table()[1]["printed_answer"] == "agrees"
    assert len(reports()) == 5 and len(tree("out/overlays")) == 4


class Killed(BaseException):
    pass


def test_a_conversion_that_is_killed_leaves_the_old_folder_as_it_was(project, shadescan, monkeypatch):
    def dying(act):
        def step(*args):
            if next(steps) == fatal:
                raise Killed
            return act(*args)

        return step

    for owner, name in [(store.Store, "save_page"), (migration, "rename"), (folder.Folder, "mark")]:
        before, steps, fatal = contents(), count(), 2 * (name == "save_page")
        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(owner, name, dying(getattr(owner, name)))
            opened(shadescan)
        old = {path: data for path, data in before.items() if ".sqlite" not in path}
        assert old.items() <= contents().items()
    opened(shadescan)


def test_a_label_of_format_1_goes_when_a_run_with_captions_does_not_find_it(old, upgrade):
    for path in Path("out/.shadescan/pages").iterdir():
        page = json.loads(path.read_text())
        page["grids"][0]["label"] = {"number": None, "author": None, "difficulty": "prize"}
        path.write_text(json.dumps(page))
    Path("out/corrections.jsonl").write_text(Path("out/corrections.jsonl").read_text().splitlines()[0])
    bitmap("shelf/x.bmp", BOTH)
    bitmap("shelf/y.bmp", MISREAD)
    upgrade()
    assert [row["difficulty"] for row in table() if row["difficulty"]] == ["prize"] * 2
    upgrade(reading_of(A_HITORI), flags=["--captions"])
    assert [row["verdict"] for row in table() if row["difficulty"]] == ["confirmed"]
