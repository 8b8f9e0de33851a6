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
