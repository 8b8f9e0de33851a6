import pytest

from scanner import Corrections, UsageError
from scanner.model.corrections import parse_corrections
from scanner.model.options import parse_pages


def test_corrections_count_from_one_and_forgive_case_and_spaces():
    assert parse_corrections(
        {
            "set": ["r3c4=7", "R1C1 = None", "r2c2=?", "r3c4=12"],
            "wall": ["r3c5:r3c4"],
            "no-wall": ["r1c1:r2c1"],
            "mark": ["r1c2=Kept"],
        }
    ) == Corrections(
        {(2, 3): 12, (0, 0): None, (1, 1): "?"}, {(2, 3, 2, 4): True, (0, 0, 1, 0): False}, {(0, 1): "o"}
    )


@pytest.mark.parametrize(
    "given",
    [
        {"set": ["r0c1=1"]},
        {"set": ["r1c1=-1"]},
        {"set": ["r1c1=1 2"]},
        {"set": ["r1c1=" + "9" * 5000]},
        {"wall": ["r1c1:r2c2"]},
        {"wall": ["r1c1:r1c1"]},
        {"wall": ["r1c1:r1c2"], "no-wall": ["r1c2:r1c1"]},
        {"mark": ["r1c1=black"]},
    ],
)
def test_bad_corrections(given):
    with pytest.raises(UsageError):
        parse_corrections(given)


def test_pages():
    assert parse_pages("12, 3 - 5,4") == (3, 4, 5, 12)


@pytest.mark.parametrize("text", ["", "0", "5-3", "1-999999999", "1,,2", "a", "1 2"])
def test_bad_pages(text):
    with pytest.raises(UsageError):
        parse_pages(text)


EVERYTHING = {
    "clues": {"r3c4": 7, "r1c1": None, "r2c2": "?"},
    "walls": {"r3c4:r3c5": False},
    "marks": {"r1c1": "shaded"},
    "genre": "hitori",
    "corridor": "rooms",
    "corners": [[0, 0], [9, 0], [9, 9.5], [0, 9]],
    "size": [4, 5],
    "confirm": True,
    "puzzle": {"genre": "hitori", "rows": 1, "cols": 2, "clues": [[1, 1]]},
    "reject": True,
    "label": {"author": "X", "number": None},
}


@pytest.mark.parametrize("data", [EVERYTHING, {"turn": 0}, {}])
def test_the_json_holds_just_what_was_said(data):
    said = Corrections.from_json(data)
    assert (said.to_json(), bool(said)) == (data, bool(data))


@pytest.mark.parametrize("name", [*EVERYTHING, "turn", "unknown"])
@pytest.mark.parametrize("junk", [7, "x", [[]], {"r1c1": []}, {"r1c1:r1c2": {}}])
def test_junk_in_the_json_is_refused(name, junk):
    with pytest.raises(UsageError):
        Corrections.from_json({name: junk})


def test_the_later_word_wins():
    first = Corrections({(0, 0): 1, (0, 1): 2}, genre="hitori", confirm=True, reject=True)
    assert first.then(Corrections(label={"author": "X"})).reject
    amended = first.then(Corrections({(0, 0): 3}))
    assert amended == Corrections({(0, 0): 3, (0, 1): 2}, genre="hitori", confirm=True)
    assert not amended.then(Corrections(genre="heyawake")).confirm
    assert not amended.then(Corrections(turn=90)).confirm
