"""A Tesseract that is installed, but cannot read."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import scanner
from scanner.ocr import engine, glyphs

pytestmark = pytest.mark.skipif(not engine.installed(), reason="the Tesseract program is not installed")

PAGE = Path(__file__).parents[3] / "samples/ready/page.jpg"  # It has two puzzles.


@pytest.fixture(params=["no data for the language 'eng'", "Tesseract failed"])
def fault(request, tmp_path, monkeypatch):
    """Takes the English data away, or damages it, and has every number doubted. Gives the words for that."""
    (data := tmp_path / "tessdata").mkdir()
    if "failed" in request.param:
        (data / "eng.traineddata").write_text("Not found")
    monkeypatch.setenv("TESSDATA_PREFIX", str(data))
    monkeypatch.setattr(glyphs, "DOUBTED", 2)
    forget()
    yield request.param
    forget()


def forget():
    engine.languages.cache_clear()
    engine.go_on_without.cache_clear()


def test_it_is_not_asked_about_puzzles_that_are_solved_without_it(fault, shadescan):
    result = shadescan("solve", PAGE, "--json")
    assert (result.code, result.err) == (0, "")


def test_by_default_it_warns_once_and_goes_on(fault, shadescan, monkeypatch):
    monkeypatch.setattr("scanner.interpret.verdict.confidence", lambda evidence, fit: 0.5)
    result = shadescan("solve", PAGE, "--json")
    assert [each["engines"] for each in result.json["puzzles"]] == [["net"], ["net"]]
    assert result.err.count(fault) == 1 and result.json["error"] is None


def test_as_the_chosen_engine_it_is_an_error(fault):
    with pytest.raises(scanner.ShadescanError, match=fault):
        scanner.scan(PAGE, ocr="tesseract")


def test_python_prints_nothing(fault):
    script = (
        f"import scanner.ocr.glyphs as g, scanner; g.DOUBTED = 2; assert scanner.scan({str(PAGE)!r}).puzzles"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize("fault", ["no data for the language 'eng'"], indirect=True)
def test_a_batch_warns_once_and_goes_on(fault, shadescan):
    Path("in").mkdir()
    for name in ("page.jpg", "hitori.jpg"):
        shutil.copy(PAGE.with_name(name), "in")
    result = shadescan("batch", "in", "-o", "out", "--jobs", "2")
    reports = map(json.loads, Path("out/results.jsonl").read_text().splitlines())
    assert sorted(len(report["puzzles"]) for report in reports) == [1, 2]
    assert result.err.count(fault) == 1
