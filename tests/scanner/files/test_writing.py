import errno
import os
from pathlib import Path

import pytest

from scanner.errors import OutputError
from scanner.files import writing
from scanner.files.kinds import HEIF, JPEG, PNG, result_suffix
from scanner.files.outputs import Output
from scanner.files.writing import whole_file


def write_whole(path, data):
    with whole_file(path) as stream:
        stream.write(data)


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), OutputError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_write_leaves_the_old_file_and_no_other(failure, raised, tmp_path):
    path = tmp_path / "out.png"
    write_whole(path, b"old")
    with pytest.raises(raised), whole_file(path) as stream:
        stream.write(b"half")
        raise failure
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


def test_an_input_is_known_under_any_name(tmp_path):
    source = tmp_path / "a.jpg"
    source.write_bytes(b"photo")
    os.link(source, tmp_path / "b.jpg")
    with source.open("rb") as redirected:
        for given in (source, tmp_path / "b.jpg", redirected.fileno()):
            with pytest.raises(OutputError, match="never overwritten"):
                Output(source, [given])


@pytest.mark.parametrize("name", [".", "missing/out.png", "x" * 300 + ".png"])
def test_a_place_that_cannot_be_written(name, tmp_path):
    with pytest.raises(OutputError):
        Output(tmp_path / name)
        write_whole(tmp_path / name, b"data")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_whole(tmp_path / "pipe", b"data")
    assert os.read(reader, 10) == b"data"
    os.close(reader)


@pytest.mark.parametrize(
    ("name", "kind", "suffix"),
    [("a.JPEG", JPEG, ".JPEG"), ("a.heic", HEIF, ".jpg"), ("a.jpg", PNG, ".png"), ("-", PNG, ".png")],
)
def test_a_result_is_named_by_its_content(name, kind, suffix):
    assert result_suffix(name, kind) == suffix


@pytest.mark.parametrize(("refusals", "content"), [(2, b"new"), (3, b"old")])
def test_a_file_that_another_program_holds_is_tried_again(refusals, content, tmp_path, monkeypatch):
    path, replace, errors = tmp_path / "out.png", Path.replace, [PermissionError()] * refusals
    path.write_bytes(b"old")

    def held(source, target):
        if errors:
            raise errors.pop()
        return replace(source, target)

    monkeypatch.setattr(writing, "RENAME_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", held)
    if content == b"new":
        write_whole(path, b"new")
    else:
        with pytest.raises(OutputError, match="open in another program"):
            write_whole(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [content]
