"""released-0.1.0.txt holds the examples of the first release's Python manual. Never change it."""

import runpy
import shutil
from dataclasses import fields
from pathlib import Path

import pytest

import scanner

FIELDS = {
    "Check": "finding mistakes text finished certain",
    "Corrections": "clues walls marks",
    "Doubt": "cell edge seen used probability",
    "Finding": "page status puzzle corridor solution forced conflict lattice engines repairs doubts flawed notes "
    "caption marks unsure_marks reading",
    "Hint": "finding steps text rating failed",
    "PageSize": "page width height",
    "Report": "source pages puzzles skipped error",
    "Skipped": "page reason corners reading",
}


def test_its_examples_run_unchanged(tmp_path, monkeypatch, capsys):
    shutil.copytree(Path(__file__).parents[2] / "samples/ready", tmp_path / "samples/ready")
    monkeypatch.chdir(tmp_path)
    names = runpy.run_path(str(Path(__file__).with_name("released-0.1.0.txt")))
    assert capsys.readouterr().out.startswith("solved heyawake")
    assert names["second"].puzzles[0].puzzle.clues[0][3] == 4
    assert all(Path(name).stat().st_size for name in ("answer.jpg", "hint.png", "clean.pdf"))


@pytest.mark.parametrize("name", FIELDS)
def test_its_fields_keep_their_order(name):
    released = FIELDS[name].split()
    assert [each.name for each in fields(getattr(scanner, name))][: len(released)] == released
