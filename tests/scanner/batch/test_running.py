import errno
import json
import os
import shutil
import sys
from itertools import count
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

import solver
from scanner.batch import folder, pictures, results, schedule, store
from scanner.errors import OutputError
from scanner.model.report import REPORT_FORMAT, Report
from tests.scanner.batch import shelves
from tests.scanner.batch.shelves import (
    A_HEYAWAKE,
    A_HITORI,
    BLANK,
    BOTH,
    BUG,
    HEYAWAKE,
    HITORI,
    LATIN,
    MISREAD,
    reports,
    scan,
    statuses,
    table,
    tree,
)

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")


def test_a_shelf_becomes_a_collection(batch):
    scan("shelf/a.png", BOTH)
    scan("shelf/春 号/cover.png", BLANK)
    scan("shelf/春 号/sudoku.png", LATIN)
    Path("shelf/notes.txt").write_text("not a scan")
    result = batch()
    assert (result.code, result.out) == (0, "")
    assert "3 files, 3 pages: 2 solved, 1 skipped." in result.err
    assert statuses() == {
        "shelf/a.png": ["solved"] * 2,
        "shelf/春 号/cover.png": [],
        "shelf/春 号/sudoku.png": [],
    }
    report = reports()["shelf/a.png"]
    assert report["format"] == REPORT_FORMAT == results.REPORT_FORMAT
    assert [each.puzzle for each in Report.from_json(report).puzzles] == [A_HEYAWAKE, A_HITORI]
    assert [solver.parse(Path("out", row["file"]).read_text()) for row in table()] == [A_HEYAWAKE, A_HITORI]
    assert [solver.parse(row["link"]) for row in table()] == [A_HEYAWAKE, A_HITORI]
    assert [(row["genre"], row["size"], row["page"]) for row in table()[:1]] == [("heyawake", "4x5", "1")]
    assert tree("out/overlays") == ["shelf/a.png.solved.png"]
    with Image.open(Path("out", report["overlay"])) as overlay:
        red, _, blue = overlay.getpixel((55, 75))  # r1c1, which is shaded
        assert overlay.size == shelves.SIZE and blue > red + 50


def test_the_report_is_that_of_solve_with_more_keys(batch, shadescan):
    scan("shelf/a.png", BOTH)
    batch()
    alone, ours = shadescan("solve", Path("shelf/a.png"), "--json").json, reports()["shelf/a.png"]
    for theirs, mine in zip(alone.pop("puzzles"), ours["puzzles"], strict=True):
        assert theirs.items() <= mine.items()
    assert alone.items() <= ours.items()


def test_paged_files(batch):
    scan("shelf/a.pdf", BLANK, HEYAWAKE, BLANK, HITORI)
    scan("shelf/b.tif", HITORI, BLANK, HEYAWAKE)
    assert batch().code == 0
    assert [[each["page"] for each in report["puzzles"]] for report in reports().values()] == [[2, 4], [1, 3]]
    with Image.open("out/overlays/shelf/b.tif.solved.tif") as tiff:
        assert tiff.n_frames == 2
    pdf = pypdfium2.PdfDocument("out/overlays/shelf/a.pdf.solved.pdf")
    assert [pypdfium2.raw.FPDFPage_GetAnnotCount(page) > 0 for page in pdf] == [False, True, False, True]
    pdf.close()


def test_chosen_pages_are_not_read_again_with_the_rest(batch):
    scan("shelf/a.tif", HITORI, BLANK, HEYAWAKE)
    scan("shelf/b.png", HITORI)
    assert batch("--pages", "3-9").read == [3, 1]
    assert batch().read == [1, 2]


def test_names_do_not_collide(batch):
    for salt, path in enumerate(["x/scans/a.jpg", "x/scans/a.png", "y/scans/a.jpg", "z/scans/A.JPG"]):
        scan(path, HITORI, salt=salt)
    batch(paths=["x/scans", "y/scans"])
    assert tree("out/overlays") == [
        "x/scans/a.jpg.solved.jpg",
        "x/scans/a.png.solved.png",
        "y/scans/a.jpg.solved.jpg",
    ]
    scan("w/scans/a.jpg", HITORI, salt=9)
    batch(paths=["w/scans"])
    batch(paths=["z/scans"])
    assert tree("out/overlays/scans") == ["A (2).JPG.solved.JPG", "a.jpg.solved.jpg"]
    assert len(reports()) == len(tree("out/puzzles")) == 5


@posix
def test_the_longest_name_gets_an_overlay(batch):
    scan(f"shelf/{'春' * 83}.png", HITORI)
    assert batch().code == 0
    assert len(tree("out/overlays")) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only text in names")
def test_a_name_that_is_not_text(batch, monkeypatch):
    monkeypatch.setattr(sys.stderr, "write", len)  # The real one escapes such names, and pytest's raises.
    name = os.fsdecode(b"shelf/\x8ft\xe2\x80\xa8.png")
    scan(name, HITORI)
    assert batch().code == 0
    assert statuses() == {name: ["solved"]}
    assert batch().read == []


def test_duplicates_are_marked_and_copies_read_once(batch):
    scan("shelf/a.png", HITORI)
    scan("shelf/b.png", BOTH)
    shutil.copy("shelf/a.png", "shelf/c.png")
    assert len(batch().read) == 2
    first = table()[0]["id"]
    assert [row["duplicate_of"] for row in table()] == ["", "", first, first]
    assert len(tree("out/overlays")) == 3


def test_a_second_run_does_only_what_changed(batch):
    for salt, name in enumerate("abc"):
        scan(f"shelf/{name}.bmp", HITORI, salt=salt)
    Path("shelf/empty.jpg").touch()
    batch()
    before, overlay = reports(), Path("out/overlays/shelf/a.bmp.solved.bmp").stat()
    again = batch()
    assert (again.code, again.read, reports()) == (1, [], before)
    assert "4 files (4 unchanged)" in again.err and "empty.jpg: This file is empty" in again.err
    scan("shelf/d.bmp", HEYAWAKE)
    os.utime("shelf/a.bmp", (1e9, 1e9))
    Path("shelf/empty.jpg").unlink()
    assert batch().read == [1]
    assert list(statuses().values()) == [["solved"]] * 4
    assert Path("out/overlays/shelf/a.bmp.solved.bmp").stat().st_mtime_ns == overlay.st_mtime_ns


def test_other_options_or_a_new_release_read_again(batch, monkeypatch):
    scan("shelf/a.png", LATIN)
    batch()
    assert batch("--jobs", "1").read == []
    assert batch("--genre", "hitori").read == [1]
    assert len(tree("out/overlays")) == 1
    assert batch().read == [1]
    monkeypatch.setattr(schedule, "version", lambda name: "99")
    assert batch().read == [1]


def test_results_stay_until_a_run_with_other_options_replaces_them(batch, monkeypatch):
    def read_page(page, options):
        raise KeyboardInterrupt

    scan("shelf/a.png", HITORI)
    batch()
    before = reports()
    monkeypatch.setattr("scanner.api.read_grids", read_page)
    assert (batch("--timeout", "5").code, reports()) == (130, before)
    assert batch().code == 0


def test_a_moved_shelf_is_not_read_again(batch):
    scan("old/shelf/a.png", HITORI)
    Path("old/shelf/empty.png").touch()
    batch(paths=["old/shelf"])
    Path("old/shelf").rename("shelf")
    assert batch().read == []
    assert list(reports()) == ["shelf/a.png", "shelf/empty.png"]
    assert tree("out/overlays") == ["shelf/a.png.solved.png"]


def test_a_shelf_that_is_out_of_reach_stays_in_the_collection(batch):
    scan("disk/a.png", MISREAD)
    scan("shelf/b.png", HEYAWAKE)
    assert batch(paths=["disk"]).code == 1
    shutil.rmtree("disk")
    assert batch().code == 0
    assert statuses() == {"disk/a.png": ["uncertain"], "shelf/b.png": ["solved"]}


@pytest.mark.parametrize("lost", ["overlays", "puzzles", "crops", ".shadescan"])
def test_lost_outputs_are_made_again(batch, lost):
    scan("shelf/a.png", BOTH)
    batch()
    before = tree("out")
    shutil.rmtree(Path("out", lost))
    batch()
    assert tree("out") == before


def test_a_damaged_store_is_named_and_left_alone(batch):
    scan("shelf/a.png", BOTH)
    batch()
    Path("out", folder.STORE).write_bytes(damaged := b"not a database" * 100)
    before, result = tree("out"), batch()
    assert result.code == 4 and "Restore it from a backup" in result.err
    assert (tree("out"), Path("out", folder.STORE).read_bytes()) == (before, damaged)
    Path("out", folder.STORE).unlink()
    assert "has lost its" in batch().err and len(table()) == 2


def test_the_store_keeps_the_rollback_journal(batch):
    scan("shelf/a.png", BOTH)
    batch()
    with store.Store(folder.Folder(Path("out"))) as opened:
        assert opened.one("PRAGMA journal_mode") == "delete"


def test_it_never_reads_its_own_outputs(batch, shadescan):
    scan("shelf/a.png", HITORI)
    scan("shelf/a.solved.png", HITORI, salt=1)
    Path("shelf/._a.png").write_bytes(b"\0\5\26\7")
    for out in ("shelf/inner", "shelf", "shelf"):
        assert shadescan("batch", "shelf", "-o", out).code == 0
        assert list(reports(out)) == ["shelf/a.png"]
    assert shadescan("batch", "shelf/crops", "-o", "shelf").code == 3


@posix
def test_links_pipes_and_misnamed_files(batch):
    scan("shelf/a.png", HITORI)
    shutil.copy("shelf/a.png", "shelf/scan0001")
    Path("shelf/loop").symlink_to(".")
    Path("shelf/link.png").symlink_to("a.png")
    Path("shelf/nowhere.png").symlink_to("gone.png")
    os.mkfifo("shelf/pipe.png")
    assert batch(paths=["shelf", "shelf/a.png"]).code == 1
    failed = {source: bool(report["error"]) for source, report in reports().items()}
    assert failed == {"shelf/a.png": 0, "shelf/nowhere.png": 1, "shelf/pipe.png": 1, "shelf/scan0001": 0}


def test_a_broken_page_costs_that_page_alone(batch):
    pages = [Image.new("L", shelves.SIZE, grey) for grey in (HITORI, BLANK, BUG, HEYAWAKE)]
    Path("shelf").mkdir()
    pages[0].save("shelf/a.tif", save_all=True, append_images=pages[1:], compression="tiff_adobe_deflate")
    with Image.open("shelf/a.tif") as tiff:
        tiff.seek(1)
        strip = tiff.tag_v2[273][0]
    with Path("shelf/a.tif").open("r+b") as stream:
        stream.seek(strip)
        stream.write(b"\xff" * 20)
    result, report = batch(), reports()["shelf/a.tif"]
    assert (result.code, report["failed_pages"], statuses()) == (1, [2, 3], {"shelf/a.tif": ["solved"] * 2})
    assert "Page 2: This file is damaged" in report["error"] and "ZeroDivisionError" in report["error"]
    assert Path("out", report["overlay"]).is_file()
    assert batch().read == [3]  # Damage lasts, and is not tried again.


def test_a_file_that_changes_while_it_is_read_is_not_believed(batch, monkeypatch):
    def read_page(page, options):
        scan("shelf/a.png", HEYAWAKE, salt=1)
        return shelves.read_page(page, options)

    scan("shelf/a.png", HITORI)
    with monkeypatch.context() as patch:
        patch.setattr("scanner.api.read_grids", read_page)
        assert "changed while it was being read" in batch().err
    assert batch().code == 0
    assert [row["genre"] for row in table()] == ["heyawake"]


class Killed(BaseException):
    pass


@pytest.mark.parametrize("death", [Killed, KeyboardInterrupt])
def test_a_run_may_die_before_any_of_its_writes(batch, monkeypatch, death):
    def contents():
        return {name: Path("out", name).read_bytes() for name in tree("out") if name != folder.STORE}

    def dying(path):
        if next(writes) == fatal:
            path.with_name(".0.shadescan-part").touch()
            raise death
        return whole_file(path)

    def rows(self, statement, *values, ask=store.Store.rows):
        if statement == "COMMIT" and next(writes) == fatal:
            raise death
        return ask(self, statement, *values)

    scan("shelf/a.bmp", HITORI)
    scan("shelf/b.gif", BLANK)
    whole_file, writes, fatal = folder.whole_file, count(), None
    monkeypatch.setattr(folder, "whole_file", dying)
    monkeypatch.setattr(store.Store, "rows", rows)
    batch()
    total, expected = next(writes), contents()
    assert total > 12
    for fatal in range(total):  # noqa: B007 - `dying` reads it
        shutil.rmtree("out")
        writes = count()
        if death is Killed:
            with pytest.raises(Killed):
                batch()
        else:
            assert batch().code == 130
        assert batch().code == 0
        assert contents() == expected


def test_a_full_disk_ends_the_run(batch, monkeypatch):
    def crop(*_):
        raise OutputError("Cannot write: no space.") from OSError(errno.ENOSPC, "no space")

    scan("shelf/a.png", HITORI)
    monkeypatch.setattr(pictures, "crop", crop)
    result = batch()
    assert (result.code, result.err) == (4, "shadescan: Cannot write: no space.\n")


def test_the_users_own_files_are_safe(batch, shadescan):
    scan("shelf/a.png", HITORI)
    Path("out").mkdir()
    Path("out/index.html").write_text("mine")
    assert (batch().code, tree("out")) == (4, ["index.html"])
    Path("out/index.html").unlink()
    batch()
    mine = ["puzzles/best.p1-1.json", "overlays/holiday.solved.jpg", "overlays/shelf/b.png.solved.png"]
    mine += ["overlays/shelf/a.png.solved.png", "puzzles/shelf/a.png.p1-1.json", f"crops/{'0' * 20}.jpg"]
    for path in mine:
        Path("out", path).write_text("mine")
    Path("out/overlays/empty").mkdir()
    scan("shelf/b.png", HEYAWAKE)
    batch()
    shadescan("correct", "out", table()[0]["id"], "--set", "r1c1=1")
    assert [each["overlay"] for each in reports().values()] == [
        f"overlays/shelf/{name}.png (2).solved.png" for name in "ab"
    ]
    assert shelves.puzzles() == [shelves.with_clue(A_HITORI, 0, 0, 1), A_HEYAWAKE]
    assert shadescan("remove", "out", *reports()).code == 0
    left = [path for path in tree("out") if path.startswith(("overlays/", "puzzles/", "crops/"))]
    assert left == sorted(mine) and {Path("out", path).read_text() for path in mine} == {"mine"}
    assert Path("out/overlays/empty").is_dir()


def test_refusals(batch, shadescan):
    Path("shelf").mkdir()
    assert batch().code == 3
    assert batch(paths=["shelf", "typo"]).code == 4
    assert batch(paths=["-"]).code == batch("--jobs", "0").code == 2
    assert not Path("out").exists()
    scan("shelf/a.png", HITORI)
    assert shadescan("batch", "shelf", "-o", "shelf/a.png").code == 4
    batch()
    Path("out/batch.json").write_text(json.dumps({"program": "shadescan", "format": 3}))
    assert "upgrade Shadescan" in batch().err
