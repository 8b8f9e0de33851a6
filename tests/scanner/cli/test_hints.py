"""Hints in stages, questions about some cells, and marks on their way in and out."""

import re
import time
from pathlib import Path

import pytest
from PIL import Image

import scanner
import solver
from solver.formats import read_all
from solver.hints import guide

HITORI = solver.parse("3 2 3 4\n3 4 3 2\n2 1 4 3\n3 3 3 4")  # Its solution is #..# ..#. .... #.#.
MARKS = ("....", "....", "o...", "#o#.")
WRONG = (".#..", "....", "...#", "#o#.")


@pytest.fixture
def saved(tmp_path):
    def saved(marks=None, format="pzprv3"):
        (tmp_path / "saved.txt").write_text(solver.write(HITORI, format, marks=marks))
        return tmp_path / "saved.txt"

    return saved


@pytest.fixture
def photo(tmp_path):
    Image.new("RGB", (300, 300), "white").save(tmp_path / "photo.png")
    return tmp_path / "photo.png"


def test_each_stage_gives_away_one_thing_more(shadescan, saved):
    where, technique, cells = (
        shadescan("hint", saved(), "--reveal", stage) for stage in ("where", "technique", "cells")
    )
    assert where.out == "Hitori 4x4\nLook along row 4.\n" and "--reveal technique" in where.err
    assert technique.out.startswith(where.out + "Technique: Three in a row\n")
    assert not re.search(r"r\dc\d", technique.out)
    assert "r4c1 and r4c3 must be shaded" in cells.out and cells.out == shadescan("hint", saved()).out


@pytest.mark.parametrize("near", [["r2c2"], ["R2C2:r2c2"], ["r3c2:r2c2"], ["r2c2", "r3c2"]])
def test_a_hint_about_a_cell_or_a_block(shadescan, saved, near):
    result = shadescan("hint", saved(), "--json", *(f"--near={each}" for each in near))
    (step,) = result.json["puzzles"][0]["steps"]
    assert [1, 1] in step["keep"] and all(col == 1 for _, col in step["keep"])


def test_a_cell_that_has_to_wait_and_one_that_is_done(shadescan, saved):
    assert "r1c4 cannot be settled yet" in shadescan("hint", saved(), "--near", "r1c4").out
    way = shadescan("hint", saved(), "--near", "r1c4", "--all").out
    assert way.endswith("so r1c4 must be shaded.\n") and "Rating" not in way
    assert "nothing left to mark there" in shadescan("hint", saved(MARKS), "--near", "r4c1").out


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--near", "r5c1"], "4 rows"),
        (["--near", "3,4"], "like r3c4"),
        (["--near", "r0c1"], "count from 1"),
        (["--near", "r1c1:r9999c9999"], "more than 100"),
        (["--all", "--reveal", "where"], "not both"),
    ],
)
def test_a_question_that_makes_no_sense_is_wrong_usage(shadescan, saved, flags, words):
    result = shadescan("hint", saved(), *flags)
    assert result.code == 2 and words in result.err


def test_python_refuses_such_questions_too(saved):
    (finding,) = scanner.scan(saved()).puzzles
    for arguments in ({"reveal": "some"}, {"reveal": None}, {"near": "r1c1"}, {"near": [(9, 9)]}):
        with pytest.raises(solver.UsageError):
            scanner.hint(finding, **arguments)


@pytest.mark.parametrize("format", ["pzprv3", "text", "json"])
def test_hint_and_check_go_on_from_saved_marks(shadescan, saved, format):
    assert "r1c4 must be shaded" in shadescan("hint", saved(MARKS, format)).out
    assert "Rating of what is left" in shadescan("hint", saved(MARKS, format), "--all").out
    result = shadescan("check", saved(WRONG, format))
    assert result.code == 1 and "2 mistakes: r1c2 and r3c4" in result.out
    assert "1 mistake: r3c4" in shadescan("check", saved(WRONG, format), "--mark", "r1c2=none").out


def test_check_can_give_only_the_count(shadescan, saved):
    result = shadescan("check", saved(WRONG), "--count")
    assert (result.code, result.out) == (1, "Hitori 4x4\n2 mistakes\n")


def test_the_report_of_a_hint_keeps_the_marks(shadescan, saved):
    Path("report.json").write_text(shadescan("hint", saved(MARKS), "--json").out)
    assert "r1c4 must be shaded" in shadescan("hint", "report.json").out


def test_broken_marks_stop_only_the_commands_that_need_them(shadescan, saved):
    path = saved(MARKS, "json")
    path.write_text(path.read_text().replace("#o#.", "#o#"))
    assert [shadescan(command, path).code for command in ("solve", "hint", "check")] == [0, 4, 4]
    assert [shadescan("convert", path, "--to", to).code for to in ("url", "pzprv3")] == [0, 4]


@pytest.mark.parametrize(
    ("flags", "marks"),
    [
        (["pzprv3"], MARKS),
        (["pzprv3", "--no-marks"], None),
        (["pzprv3", "--mark", "r1c1=shaded"], ("#...", *MARKS[1:])),
        (["text"], None),
        (["text", "--marks"], MARKS),
        (["json", "--marks"], MARKS),
    ],
)
def test_convert_carries_the_work_so_far(shadescan, eye, photo, saved, flags, marks):
    eye(HITORI, marks=MARKS)
    for source in (photo, saved(MARKS)):
        result = shadescan("convert", source, "--to", *flags)
        (entry,) = read_all(result.out)
        assert (result.code, entry.puzzle, entry.marks) == (0, HITORI, marks)
        assert ("marks were left out" in result.err) == (flags == ["text"])


def test_convert_leaves_out_an_unclear_mark_and_says_so(shadescan, eye, photo):
    eye(HITORI, marks=MARKS).marks[3, 0] = (0.0, 0.4, 0.6, 0.0)
    result = shadescan("convert", photo, "--to", "pzprv3")
    assert read_all(result.out)[0].marks[3] == ".o#." and "r4c1 is unclear" in result.err


@pytest.mark.parametrize("flags", [["url", "--marks"], ["pzprv3", "--marks", "--solution"]])
def test_convert_refuses_marks_that_the_format_cannot_hold(shadescan, saved, flags):
    result = shadescan("convert", saved(MARKS), "--to", *flags)
    assert result.code == 2 and "--marks" in result.err


CORNER = "heyawake\na2 a b0\na a b\nb b b"  # Its first hint has two cases, of which one cuts off the corner.


def test_one_part_of_a_hint_comes_with_the_grid_as_it_then_is(shadescan, tmp_path):
    (path := tmp_path / "corner.txt").write_text(CORNER)
    assert "--part 1" in shadescan("hint", path).err
    result = shadescan("hint", path, "--part", "3")
    assert "part 3 of 4\n(B) Try shading r1c2 and r2c1" in result.out and "(A)" not in result.out
    assert re.search(r"1 ┃ +2/ .*!.*\n", result.out) and "/ cut off" in result.out
    assert "--part 4" in result.err
    beyond = shadescan("hint", path, "--part", "5")
    assert beyond.code == 2 and "this hint has 4 parts" in beyond.err
    assert shadescan("hint", path, "--part", "1", "--all").code == 2


def test_a_walk_has_no_step_that_only_keeps_neighbours(shadescan, saved):
    walk = shadescan("hint", saved(), "--all").out
    assert (
        "Next to the shaded cells, r3c1, r3c3 and r4c4 stay white" in walk and "No cell next to" not in walk
    )


def test_no_uniqueness_in_the_command_and_in_python(shadescan, saved):
    assert "second solution" in shadescan("hint", saved(), "--near", "r2c2").out
    assert "second solution" not in shadescan("hint", saved(), "--near", "r2c2", "--no-uniqueness").out
    finding = scanner.scan(saved()).puzzles[0]
    assert "second solution" not in scanner.hint(finding, near=[(1, 1)], uniqueness=False).text


def test_solving_and_the_hint_share_one_timeout(shadescan, saved, monkeypatch):
    clock, solve = [0.0], solver.solve

    def slow_solve(*given, **named):
        result = solve(*given, **named)
        clock[0] += 7
        return result

    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(solver, "solve", slow_solve)
    monkeypatch.setattr(guide, "solve", slow_solve)
    assert "--timeout" in shadescan("hint", saved(), "--timeout", "10").out
    assert shadescan("hint", saved(), "--timeout", "15").code == 0


def test_a_letter_corrects_a_hitori_in_letters(shadescan, tmp_path):
    (path := tmp_path / "letters.txt").write_text("hitori\nc ? c d\nc d c b\nb a d c\nc c c d")
    result = shadescan("solve", path, "--set", "r1c2=b")
    assert result.code == 0 and re.search(r"2 ┃ C +D ", result.out)
    puzzle = shadescan("solve", path, "--set", "r1c2=B", "--json").json["puzzles"][0]["puzzle"]
    assert (puzzle["clues"][0][1], puzzle["symbols"]["2"]) == (2, "B")
    path.write_text(CORNER)
    assert "give a number" in shadescan("solve", path, "--set", "r1c1=B").err
