"""The audit of what is printed in the cells."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from samples.sheet import of_puzzle
from scanner.interpret import interpret
from scanner.model.notes import NoteKind
from scanner.model.options import Options
from scanner.read.audit.glyphs import OTHER_GLYPH, _apart
from tests.scanner.read.auditing import (
    CAPTURES,
    HEYAWAKE,
    HITORI,
    places,
    read_as,
    with_clues,
)


@CAPTURES
@pytest.mark.parametrize("puzzle", [HEYAWAKE, HITORI], ids=["heyawake", "hitori"])
def test_a_right_reading_explains_its_picture(puzzle, capture):
    reading = read_as(puzzle, of_puzzle(puzzle), capture)
    assert max(each.max() for each in vars(reading.misfits).values()) < 0.7
    assert interpret(reading, Options()).status == "solved"


@CAPTURES
def test_a_number_that_was_passed_over_is_doubted(capture):
    cell = sorted(of_puzzle(HEYAWAKE).texts)[3]
    reading = read_as(with_clues(HEYAWAKE, {cell: None}), of_puzzle(HEYAWAKE), capture)
    finding = interpret(reading, Options())
    assert places(reading.misfits.cells) == [cell]
    assert (finding.status, [doubt.cell for doubt in finding.doubts]) == ("uncertain", [cell])
    assert NoteKind.UNEXPLAINED in [note.kind for note in finding.notes]


def test_stray_ink_in_a_room_that_has_its_number_changes_nothing():
    sheet = of_puzzle(HEYAWAKE)
    room = next(cells for cells in HEYAWAKE.room_cells if len(cells) > 3 and cells[0] in sheet.texts)
    reading = read_as(HEYAWAKE, replace(sheet, texts=sheet.texts | {room[-1]: "A"}), "scan")
    assert places(reading.misfits.cells) == [room[-1]]
    assert interpret(reading, Options()).status == "solved"


@CAPTURES
def test_a_letter_that_was_taken_for_a_number_is_unlike_its_twins(capture):
    sheet = of_puzzle(HITORI)
    fours = [cell for cell, text in sheet.texts.items() if text == "4"]
    letters = [fours[0], next(cell for cell in fours if cell[0] != fours[0][0] and cell[1] != fours[0][1])]
    reading = read_as(HITORI, replace(sheet, texts=sheet.texts | dict.fromkeys(letters, "A")), capture)
    assert places(reading.misfits.cells) == sorted(letters)


def test_a_hairline_glyph_is_like_its_twin_half_a_pixel_on():
    fine = np.zeros((320, 960), np.uint8)
    for left, shift, digit in (
        (104, 0, [(40, 0), (40, 88)]),
        (424, 4, [(40, 0), (40, 88)]),
        (744, 0, [(8, 88)]),
    ):
        stroke = np.array([(8, 0), *digit, (88, 88), (88, 40)], np.int32) + np.int32(
            (left + shift + 4, 116 + shift)
        )
        cv2.polylines(fine, [stroke], False, 255, 5)
    excess = cv2.resize(fine, (120, 40), interpolation=cv2.INTER_AREA).astype(np.float32)
    one, twin, other = np.array([(20, 20), (20, 60), (20, 100)])
    assert _apart(excess, one, twin) < OTHER_GLYPH < _apart(excess, one, other)
