import io
import json
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest
from PIL import Image

import solver
from scanner import api
from scanner.cli.terminal import grid_lines
from scanner.model.reading import Risks

ROOT = Path(solver.__file__).parent.parent


@pytest.fixture
def photo(tmp_path):
    (tmp_path / "in").mkdir()
    Image.new("RGB", (600, 300), "white").save(tmp_path / "in" / "頁 1.jpg")
    return tmp_path / "in" / "頁 1.jpg"


@pytest.fixture
def url(examples):
    return solver.write(examples.hitori, "url")


def written():
    return sorted(path.name for path in Path().iterdir() if path.is_file())


def python(*args, **more):
    env = {**os.environ, "PYTHONPATH": str(ROOT), **more.pop("env", {})}
    return subprocess.run([sys.executable, *args], capture_output=True, env=env, check=False, **more)


@pytest.mark.parametrize(("command", "word"), [("solve", "solved"), ("hint", "hint"), ("check", "checked")])
def test_the_picture_goes_to_the_current_folder(shadescan, eye, examples, photo, command, word):
    eye(examples.heyawake, marks=examples.solution(examples.heyawake))
    result = shadescan(command, photo)
    assert result.code == 0
    assert written() == [f"頁 1.{word}.jpg"] and written()[0] in result.err
    assert ("█" in result.out) == (command == "solve")


def test_json_writes_no_picture_and_decodes_no_colour(shadescan, eye, examples, photo, monkeypatch):
    monkeypatch.delattr("scanner.files.pixels.to_rgb")
    eye(examples.heyawake)
    result = shadescan("solve", photo, "--json")
    (found,) = result.json["puzzles"]
    assert (result.code, result.err, written()) == (0, "", [])
    assert result.json["pages"] == [{"page": 1, "width": 600, "height": 300}]
    assert tuple(found["solution"]) == examples.solution(examples.heyawake)
    assert solver.parse(found["url"]).rooms == examples.heyawake.rooms


def test_a_png_on_standard_output_is_all_that_is_there(shadescan, eye, examples, photo):
    eye(examples.hitori)
    result = shadescan("solve", photo, "-o", "-")
    assert result.data.endswith(b"IEND\xaeB`\x82")
    assert Image.open(io.BytesIO(result.data)).size == (600, 300)
    assert "solved" in result.err


def test_text_is_drawn_only_where_asked(shadescan, url):
    assert (shadescan("solve", url).code, written()) == (0, [])
    assert (shadescan("solve", url, "-o", "a.png").code, written()) == (0, ["a.png"])


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        (["--genre", "go"], 2, "heyawake"),
        (["--bogus"], 2, "--help"),
        (["-o", "-"], 2, "standard output"),
        (["-o", "a.doc"], 2, ".jpg"),
        (["--set", "x"], 2, "r3c4=7"),
        (["--pages", "2"], 2, "no page 2"),
        (["--timeout", "0"], 2, "timeout"),
        (["-o", "out.png"], 3, "No Heyawake or Hitori"),
        (["-o", "in/頁 1.jpg"], 4, "never overwritten"),
        (["-o", "nowhere/a.png"], 4, "no folder"),
    ],
)
def test_a_failure_is_one_line_and_a_report(shadescan, eye, photo, args, code, words):
    before = photo.read_bytes()
    result = shadescan("solve", photo, "--json", *args)
    assert result.code == code
    assert result.err == f"shadescan: {result.json['error']}\n" and words in result.err
    assert (result.json["puzzles"], written(), photo.read_bytes()) == ([], [], before)


@pytest.mark.parametrize(("failure", "code"), [(ZeroDivisionError("oops"), 70), (KeyboardInterrupt(), 130)])
def test_a_bug_and_ctrl_c(shadescan, photo, monkeypatch, failure, code):
    def fail(*_):
        raise failure

    monkeypatch.delenv("SHADESCAN_TRACEBACK", raising=False)
    monkeypatch.setattr(api, "read_grids", fail)
    result = shadescan("solve", photo, "--json")
    assert result.code == code and result.json["error"] and "Traceback" not in result.err


def test_a_skipped_grid_gives_its_reason_and_is_still_inspected(shadescan, eye, examples, photo):
    eye(examples.hitori, cut_off=True)
    result = shadescan("solve", photo, "--json")
    assert result.code == 3 and "cut off" in result.err and len(result.json["skipped"]) == 1
    assert "cut off" in shadescan("inspect", photo).out
    (grid,) = shadescan("inspect", photo, "--json").json["grids"]
    assert grid["cut_off"] and grid["numbers"] == [list(row) for row in examples.hitori.clues]


def test_inspect_without_a_grid(shadescan, eye, photo):
    result = shadescan("inspect", photo, "--json")
    assert (result.code, result.json["grids"]) == (3, [])


def test_check_finds_a_mistake_and_mark_corrects_it(shadescan, eye, examples, photo):
    col = examples.solution(examples.hitori)[0].index(".")
    marks = ["." * col + "#" + "." * (4 - col), *["....."] * 4]
    eye(examples.hitori, marks=marks)
    result = shadescan("check", photo, "--json")
    assert result.code == 1
    assert (result.json["puzzles"][0]["marks"], result.json["puzzles"][0]["mistakes"]) == (marks, [[0, col]])
    result = shadescan("check", photo, "--mark", f"r1c{col + 1}=kept")
    assert result.code == 0 and "no mistakes so far" in result.out
    result = shadescan("check", photo, "--mark", f"r1c{col + 1}=none")
    assert result.code == 1 and "No marks were seen" in result.out


@pytest.mark.parametrize(
    ("name", "words"), [("a.jpg", "a.jpg holds text, not a picture"), ("a.txt", "a.txt: Line 1")]
)
def test_text_that_is_no_puzzle_is_named(shadescan, name, words):
    Path(name).write_text("Not found")
    result = shadescan("solve", name)
    assert result.code == 4 and words in result.err


def test_check_needs_marks(shadescan, url):
    assert shadescan("check", url).code == 2


def test_a_walk_settles_every_cell(shadescan, url):
    (found,) = shadescan("hint", url, "--all", "--json").json["puzzles"]
    assert sum(len(step["shade"] + step["keep"]) for step in found["steps"]) == 25
    assert f"Rating: {found['rating']}" in shadescan("hint", url, "--all").out


def test_a_puzzle_without_one_solution_exits_with_1(shadescan):
    Path("a.txt").write_text("hitori\n1 1 1\n1 1 1\n1 1 1\n")
    result = shadescan("solve", "a.txt")
    assert result.code == 1 and "unsolvable" in result.out and "another genre" in result.err
    result = shadescan("hint", "a.txt")
    assert result.code == 1 and "no solution" in result.out
    assert shadescan("convert", "a.txt", "--to", "url").code == 0
    assert shadescan("convert", "a.txt", "--to", "svg", "--solution").code == 1


@pytest.mark.parametrize("target", ["json", "url", "pzprv3", "tatham", "text"])
def test_convert_round_trips(shadescan, url, target):
    assert shadescan("convert", url, "--to", target, "-o", "a").code == 0
    assert shadescan("convert", "a", "--to", "url").out == f"{url}\n"


def test_convert_of_several_and_of_an_uncertain_reading(shadescan, eye, examples, photo, url):
    eye(examples.hitori)
    eye(examples.hitori, left=300, risks=Risks(wrong_pose=0.4))
    result = shadescan("convert", photo, "--to", "url")
    assert (result.code, result.out) == (1, f"{url}\n{url}\n") and "uncertain" in result.err
    assert "--puzzle" in shadescan("convert", photo, "--to", "svg").err
    assert shadescan("convert", photo, "--to", "svg", "--puzzle", "1").code == 0


def test_a_caption_cannot_command_the_terminal(shadescan, eye, examples, photo):
    eye(examples.hitori, caption="Easy\x1b]0;title\x07")
    assert '"Easy?]0;title?"' in shadescan("solve", photo).out


def test_the_terminal_grid():
    lines = grid_lines([[1, None], [None, 12]], {(0, 0, 0, 1)}, ["#.", ".."])
    assert [click.unstyle(line) for line in lines] == [
        "     1    2",
        "  ┏━━━━┳━━━━┓",
        "1 ┃██1█┃    ┃",
        "  ┃    ╹    ┃",
        "2 ┃      12 ┃",
        "  ┗━━━━━━━━━┛",
    ]


def test_standard_input_and_utf8_whatever_the_locale(url):
    result = python("-m", "scanner", "solve", "-", input=url.encode(), env={"PYTHONIOENCODING": "cp1252"})
    assert result.returncode == 0 and "┏" in result.stdout.decode()


def test_a_new_process_writes_a_kind_that_it_has_not_read(url, tmp_path):
    assert python("-m", "scanner", "solve", url, "-o", tmp_path / "a.heic").returncode == 0
    assert b"ftyphei" in (tmp_path / "a.heic").read_bytes()[:16]


def test_help_imports_nothing_heavy():
    script = (
        "import sys, json, scanner.cli; scanner.cli.run(['--help']); print(json.dumps(list(sys.modules)))"
    )
    modules = json.loads(python("-c", script).stdout.splitlines()[-1])
    assert not {"numpy", "cv2", "PIL", "rich", "pysat"} & set(modules)


def test_shell_completion():
    words = {
        "_SHADESCAN_COMPLETE": "bash_complete",
        "COMP_WORDS": "shadescan solve --genre hi",
        "COMP_CWORD": "3",
    }
    assert python("-m", "scanner", env=words).stdout.split() == [b"plain,hitori"]
