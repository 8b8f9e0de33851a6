"""format-1/ is a batch folder as the first release wrote it. Every release must open it, so never change it."""

import shutil
import struct
from pathlib import Path

import pytest

import solver
from tests.scanner.batch.shelves import (
    A_HEYAWAKE,
    A_HITORI,
    BOTH,
    LATIN,
    MISREAD,
    REPRINT,
    SIZE,
    reports,
    scan,
    table,
)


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
