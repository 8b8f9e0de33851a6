"""released-0.1.0.txt holds the examples of the first release's Python manual. Never change it."""

import runpy
import shutil
from pathlib import Path


def test_its_examples_run_unchanged(tmp_path, monkeypatch, capsys):
    shutil.copytree(Path(__file__).parents[2] / "samples/ready", tmp_path / "samples/ready")
    monkeypatch.chdir(tmp_path)
    names = runpy.run_path(str(Path(__file__).with_name("released-0.1.0.txt")))
    assert capsys.readouterr().out.startswith("solved heyawake")
    assert names["second"].puzzles[0].puzzle.clues[0][3] == 4
    assert all(Path(name).stat().st_size for name in ("answer.jpg", "hint.png", "clean.pdf"))
