"""An output replaces only an earlier output."""

import io
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from PIL import Image

import scanner
from scanner.errors import OutputError
from scanner.files.kinds import KINDS
from scanner.files.outputs import DefaultOutput, Output, is_earlier_output

LINK = "https://puzz.link/p?hitori/5/5/3455232354214552314125232"
OTHER = "https://puzz.link/p?hitori/4/4/1123213432144321"
COMMANDS = [
    *((["solve"], f"out{kind.suffixes[0]}") for kind in KINDS),
    (["hint"], "out.png"),
    (["check", "--mark", "r1c1=kept"], "out.png"),
    *((["convert", "--to", form], "out.txt") for form in ("json", "url", "pzprv3", "tatham", "text", "svg")),
]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's permissions and pipes")


def write(output, data=b"answer"):
    with output.writing() as stream:
        stream.write(data)
    return output.path


def photo(name, colour):
    Path(name).parent.mkdir(exist_ok=True)
    Image.new("RGB", (300, 300), colour).save(name)
    return name


def written():
    return {
        path.name: Image.open(io.BytesIO(path.read_bytes())).getpixel((0, 0)) for path in Path().glob("*.png")
    }


@pytest.mark.parametrize(("command", "name"), COMMANDS)
def test_an_output_is_replaced_until_the_user_edits_it(command, name, shadescan):
    path = Path(name)
    assert shadescan(*command, LINK, "-o", name).code < 2
    first = path.read_bytes()
    assert shadescan(*command, OTHER, "-o", name).code < 2
    assert path.read_bytes() != first
    edited = bytearray(path.read_bytes())
    edited[-3] ^= 1
    path.write_bytes(edited)
    refused = shadescan(*command, LINK, "-o", name)
    assert (refused.code, refused.out, path.read_bytes()) == (4, "", edited)
    assert "--force" in refused.err
    assert shadescan(*command, LINK, "-o", name, "--force").code < 2
    assert is_earlier_output(path)


def test_save_keeps_the_users_file_unless_forced(tmp_path):
    path, report = tmp_path / "scan.png", scanner.scan(LINK)
    path.write_bytes(b"a scan")
    with pytest.raises(OutputError, match="force"):
        scanner.save(report, path)
    assert path.read_bytes() == b"a scan"
    scanner.save(report, path, force=True)
    scanner.save(report, path)
    assert path.read_bytes().startswith(b"\x89PNG")


def test_pictures_of_the_stages_keep_the_users_file_too(shadescan):
    command, mine = ("inspect", photo("a/p.png", "white"), "--debug", "a"), Path("a/page1-1-crossings.png")
    mine.write_bytes(b"mine")
    assert shadescan(*command).code == 4 and mine.read_bytes() == b"mine"
    assert shadescan(*command, "--force").code == shadescan(*command).code == 3  # There is no grid.
    assert is_earlier_output(mine)


def test_force_does_not_reach_the_input(shadescan):
    Path("p.txt").write_text(LINK)
    assert shadescan("convert", "p.txt", "--to", "text", "-o", "p.txt", "--force").code == 4
    assert Path("p.txt").read_text() == LINK


def test_an_output_is_known_in_a_moved_folder_and_not_once_renamed(tmp_path):
    (tmp_path / "a").mkdir()
    write(Output(tmp_path / "a/out.txt"))
    moved = (tmp_path / "a").rename(tmp_path / "b") / "out.txt"
    assert is_earlier_output(moved)
    assert not is_earlier_output(moved.rename(tmp_path / "keep.txt"))


def test_an_empty_file_such_as_a_temporary_one_is_filled(tmp_path):
    (tmp_path / "out").touch()
    assert write(Output(tmp_path / "out")).read_bytes() == b"answer"


def test_a_file_that_appears_during_the_work_is_kept(tmp_path):
    output = Output(tmp_path / "out")
    output.path.write_bytes(b"mine")
    with pytest.raises(OutputError, match="--force"):
        write(output)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"mine"]


@posix
def test_the_permissions_that_a_user_gave_count(tmp_path):
    path = write(Output(tmp_path / "out"))
    path.chmod(0o600)
    assert write(Output(path), b"again").stat().st_mode & 0o777 == 0o600
    path.chmod(0o400)
    with pytest.raises(OutputError, match="--force"):
        Output(path)


def test_an_account_with_no_home_knows_its_outputs(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "file/state"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert is_earlier_output(write(Output(tmp_path / "out")))


def test_a_second_photo_of_one_name_is_numbered_and_keeps_its_number(shadescan, eye, examples):
    eye(examples.hitori)
    red, green, blue = (200, 0, 0), (0, 200, 0), (0, 0, 200)
    for name in (photo("a/p.png", red), photo("b/p.png", green), "a/p.png", "b/p.png"):
        result = shadescan("solve", name)
    assert "Wrote p.2.solved.png" in result.err
    assert written() == {"p.solved.png": red, "p.2.solved.png": green}
    shadescan("solve", photo("a/p.png", blue), "--force")  # as a scanner uses one name for every scan
    assert written() == {"p.solved.png": red, "p.2.solved.png": green, "p.3.solved.png": blue}
    Path("p.solved.png").unlink()
    shadescan("solve", shutil.copytree("b", "c") + "/p.png")
    assert written() == {"p.2.solved.png": green, "p.3.solved.png": blue}


def test_the_users_own_file_at_the_default_name_is_kept(shadescan, eye, examples):
    eye(examples.hitori)
    Path("p.solved.png").write_bytes(b"mine")
    assert shadescan("solve", photo("a/p.png", "white")).code == 4
    assert Path("p.solved.png").read_bytes() == b"mine"
    assert shadescan("solve", "a/p.png", "--force").code == 0
    assert written() == {"p.solved.png": (255, 255, 255)}


def test_runs_at_once_get_different_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outputs = {source: DefaultOutput("p", "solved.png", (), force=False, source=source) for source in "abc"}
    paths = [write(output, source.encode()) for source, output in outputs.items()]
    assert [path.read_bytes() for path in paths] == [b"a", b"b", b"c"]


@posix
def test_the_picture_is_written_though_nobody_reads_what_is_printed(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "scanner", "solve", LINK, "-o", tmp_path / "out.png"]
    code = subprocess.run(command, stdout=writer, stderr=writer).returncode
    os.close(writer)
    assert code == 0
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")


@posix
def test_another_users_ledger_is_not_believed(tmp_path, monkeypatch):
    path, stranger = write(Output(tmp_path / "out")), os.geteuid() + 1
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: stranger)
    assert not is_earlier_output(path)
