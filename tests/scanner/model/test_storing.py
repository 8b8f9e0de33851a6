"""A stored reading opens, in this release and in later ones."""

import json
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import scanner
from scanner import InputError, Label, core
from scanner.model.notes import Note, NoteKind
from scanner.model.options import Options
from scanner.model.report import finding_to_json
from scanner.model.storing import reading_from_bytes, reading_to_bytes
from tests.ready import Sample


@pytest.fixture(scope="module")
def reading():
    (found,) = scanner.inspect(Sample("hitori-pencil.jpg").path, ocr="net")
    return replace(found, advice=(Note(NoteKind.COME_CLOSER),), caption="ひとり", label=Label("7"))


def rewritten(data, change):
    line, _, arrays = zlib.decompress(data[1:]).partition(b"\n")
    return data[:1] + zlib.compress(json.dumps(change(json.loads(line))).encode() + b"\n" + arrays)


def test_it_gives_the_same_finding_in_a_fraction_of_the_room(reading):
    data = reading_to_bytes(reading)
    stored = reading_from_bytes(data)
    assert len(data) < reading.numbers.nbytes / 4
    for name, value in vars(reading).items():
        if isinstance(value, np.ndarray):
            assert np.allclose(getattr(stored, name), value, rtol=0, atol=1e-4)
        elif name != "lattice":
            assert repr(getattr(stored, name)) == repr(value)
    assert stored.advice[0].kind == NoteKind.COME_CLOSER
    assert finding_to_json(core.answer(stored, Options())) == finding_to_json(core.answer(reading, Options()))


def test_a_missing_field_has_its_default_and_an_unknown_one_is_passed_over(reading):
    def older(data):
        del data["engines"], data["risks"]["misfit"]
        return data | {"gone": 1, "advice": [{"kind": "GONE", "facts": [], "text": "hold still"}]}

    stored = reading_from_bytes(rewritten(reading_to_bytes(replace(reading, engines=("x",))), older))
    assert (stored.engines, stored.risks.misfit, stored.advice) == (("net",), 0, ("hold still",))


def test_format_1_still_opens():
    """reading-1.bin is a reading of the ready sample hitori-pencil.jpg. Never change it."""
    stored = reading_from_bytes(Path(__file__).with_name("reading-1.bin").read_bytes())
    assert core.answer(stored, Options()).puzzle == Sample("hitori-pencil.jpg").puzzle


@pytest.mark.parametrize(("data", "words"), [(b"", "damaged"), (b"\1junk", "damaged"), (b"\2", "newer")])
def test_other_bytes_are_refused(data, words):
    with pytest.raises(InputError, match=words):
        reading_from_bytes(data)
