"""The names of inputs and outputs on the command line."""

import json
import sys
from pathlib import Path

import pytest

import solver
from scanner import cli


@pytest.fixture
def on_windows(monkeypatch, tmp_path, capsys):
    """Runs a command line as Windows hands it over, with nothing expanded."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "WINDOWS", True)

    def call(*args):
        monkeypatch.setattr(sys, "argv", ["shadescan", *args])
        cli.run()
        return capsys.readouterr()

    return call


@pytest.mark.parametrize(
    "name", ["scan[1].txt", "100%%.txt", "$HOME.txt", "%HOME%.txt", "~root", "https://a.b/p?c%%2"]
)
def test_windows_leaves_names_and_links_alone(on_windows, name):
    Path("scan1.txt").touch()
    assert json.loads(on_windows("solve", name, "--json").out)["source"] == name


def test_windows_expands_wildcards_and_the_home_folder(on_windows, monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    Path("box[1]").mkdir()
    for name in ("a.jpg", "b.jpg", "c.png", "d1.png"):
        Path("box[1]", name).touch()
    on_windows("batch", "box[1]/*.jpg", "~/box[1]/d?.png", "-o", "out", "--jobs", "1")
    lines = Path("out/results.jsonl").read_text().splitlines()
    assert sorted(Path(json.loads(line)["source"]).name for line in lines) == ["a.jpg", "b.jpg", "d1.png"]


@pytest.mark.parametrize(
    ("target", "name", "advice"),
    [
        ("svg", "one.pdf", ".svg"),
        ("svg", "a.PNG", "solve"),
        ("json", "a.svg", ".json"),
        ("url", "a.json", ".txt"),
    ],
)
def test_convert_refuses_the_extension_of_another_format(shadescan, examples, target, name, advice):
    link = solver.write(examples.hitori, "url")
    result = shadescan("convert", link, "--to", target, "-o", name)
    assert result.code == 2 and advice in result.err and not Path(name).exists()
    assert shadescan("convert", link, "--to", target, "-o", f"a.{target}").code == 0
