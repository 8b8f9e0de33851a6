"""Several readings of one grid make one."""

from dataclasses import replace

import numpy as np
import pytest

from samples import puzzles
from scanner import core
from scanner.live.merging import Shot, alike, merged
from scanner.live.trailer import MARK, reading_after, trailer_of
from scanner.model.options import Options
from scanner.model.reading import CLEAR, LETTERS, Kind, Misfits, Risks
from tests.scanner.conftest import reading_of

PUZZLES = {"heyawake": puzzles.heyawake(8, 8, 2), "hitori": puzzles.hitori(8, 8, 2)}
LEFT, RIGHT = np.s_[:, :2], np.s_[:, -2:]


@pytest.fixture(params=PUZZLES)
def puzzle(request):
    return PUZZLES[request.param]


def numbered(puzzle):
    return [(r, c) for r, row in enumerate(puzzle.clues) for c, clue in enumerate(row) if clue is not None]


def with_clues(puzzle, changes):
    clues = [[changes.get((r, c), clue) for c, clue in enumerate(row)] for r, row in enumerate(puzzle.clues)]
    return replace(puzzle, clues=tuple(map(tuple, clues)))


def misread(puzzle, *cells):
    return with_clues(puzzle, {(r, c): puzzle.clues[r][c] % 3 + 1 for r, c in cells})


def shot(puzzle, glare=None, clarity=1.0, **more):
    """Under glare, the networks are sure that they see bare paper."""
    reading, clarities = reading_of(puzzle, **more), np.full((puzzle.rows, puzzle.cols), clarity)
    if glare:
        clarities[glare] = 0
        reading.kinds[glare] = np.eye(len(Kind))[Kind.BLANK] + 1e-9
        reading.walls_below[(clarities[1:] + clarities[:-1]) == 0] = 1e-9
    return Shot(reading, clarities)


def finding(*shots):
    return core.answer(merged(alike(shots)), Options())


def test_a_cell_under_glare_is_read_from_another_frame(puzzle):
    found = finding(shot(puzzle, LEFT), shot(puzzle, RIGHT))
    assert (found.status, found.puzzle) == ("solved", puzzle)


def test_a_cell_that_is_under_glare_in_every_frame_is_never_taken_for_blank(puzzle):
    r, c = numbered(puzzle)[3]
    found = finding(*[shot(puzzle, np.s_[r : r + 1, c : c + 1])] * 5)
    assert found.status == "uncertain"
    assert (r, c) in {doubt.cell for doubt in found.doubts}


def test_nor_are_walls_and_marks_taken_to_be_absent_under_glare():
    reading = merged([shot(PUZZLES["heyawake"], LEFT)])
    assert reading.walls_below[LEFT].min() > 1 - CLEAR
    assert reading.marks[LEFT].max() < CLEAR


@pytest.mark.parametrize("remains", [None, 7])
def test_a_number_that_is_washed_out_beside_glare_is_no_dispute(remains):
    puzzle = PUZZLES["heyawake"]
    r, c = next(cell for cell in numbered(puzzle) if cell[1])
    washed = shot(with_clues(puzzle, {(r, c): remains}), np.s_[r : r + 1, c - 1 : c], clarity=0.3)
    found = finding(shot(puzzle), washed)
    assert (found.status, found.puzzle) == ("solved", puzzle)


def test_a_cell_under_a_finger_is_read_from_another_frame(puzzle):
    covered = with_clues(puzzle, {numbered(puzzle)[0]: "?"})
    found = finding(shot(puzzle, clarity=0.5), shot(covered))
    assert (found.status, found.puzzle) == ("solved", puzzle)


@pytest.mark.parametrize("repeats", [1, 6])
def test_where_frames_disagree_that_is_a_doubt_however_many_take_one_side(puzzle, repeats):
    cell = numbered(puzzle)[0]
    for one, other in ((puzzle, misread(puzzle, cell)), (misread(puzzle, cell), puzzle)):
        found = finding(shot(other, clarity=0.5), *[shot(one)] * repeats)
        assert found.status == "uncertain"
        assert cell in {doubt.cell for doubt in found.doubts}


def test_repeating_a_view_makes_nothing_surer(puzzle):
    rng, sure = np.random.default_rng(0), shot(puzzle, risks=Risks(misfit=0.2)).reading
    blur = {
        name: 0.7 * odds + 0.3 * rng.dirichlet(np.ones(odds.shape[2]), odds.shape[:2])
        for name, odds in {"kinds": sure.kinds, "numbers": sure.numbers, "marks": sure.marks}.items()
    }
    blur["numbers"] /= blur["numbers"].sum(axis=2, keepdims=True)
    view = Shot(replace(sure, walls_right=0.2 + 0.6 * sure.walls_right, **blur), np.ones((8, 8)))
    again = merged(alike([view] * 8))
    assert again.risks == sure.risks
    for name in (*blur, "walls_right", "walls_below"):
        assert getattr(again, name) == pytest.approx(getattr(view.reading, name), abs=1e-6)


def test_the_clearest_frame_is_believed_and_not_the_surest(puzzle):
    vague = shot(puzzle)
    vague.reading.numbers[:] = 0.6 * vague.reading.numbers + 0.004
    assert merged([shot(puzzle, clarity=0.5), vague]).numbers.max() < 0.61


def test_another_puzzle_is_never_mixed_in(puzzle):
    make = getattr(puzzles, puzzle.genre)
    middle = [cell for cell in numbered(puzzle) if 1 < cell[1] < 6]
    for other in (make(8, 8, 3), make(8, 9, 2), misread(puzzle, *middle[:2])):
        last = shot(other, RIGHT)
        assert alike([shot(puzzle, LEFT), last]) == [last]


def test_frames_with_too_little_in_common_are_not_taken_for_one_puzzle(puzzle):
    assert len(alike([shot(puzzle, np.s_[:, :4]), shot(puzzle, np.s_[:, 4:])])) == 1


def test_the_audit_goes_with_the_frame_that_a_place_is_read_from(puzzle):
    def audit(level):
        shapes = (8, 8), (8, 7), (7, 8), (8, 8), (8,), (8,)
        return Misfits(*(np.full(shape, level) for shape in shapes))

    shots = shot(puzzle, LEFT, misfits=audit(0.25)), shot(puzzle, clarity=0.1, misfits=audit(3.0))
    misfits = merged(shots).misfits
    assert misfits.cells[0].tolist() == [3, 3, *[0.25] * 6]
    assert not puzzle.rooms or misfits.below[0].tolist() == [3, 3, *[0.25] * 6]
    assert finding(*shots).status == "uncertain"


def test_letters_are_merged_and_disputed_as_numbers_are():
    def lettered(puzzle, glare):
        made = shot(puzzle, glare)
        made.reading.kinds[:] = made.reading.kinds[..., [0, 2, 1, 3]]
        letters = np.eye(len(LETTERS))[np.array(puzzle.clues) + LETTERS.index("A") - 1]
        return replace(made, reading=replace(made.reading, letters=letters))

    hitori = PUZZLES["hitori"]
    found = finding(lettered(hitori, LEFT), lettered(hitori, RIGHT))
    assert (found.status, found.puzzle, found.puzzle.letter_a) == ("solved", hitori, 1)
    assert len(alike([lettered(hitori, LEFT), lettered(puzzles.hitori(8, 8, 3), RIGHT)])) == 1


def test_a_photo_carries_its_reading_and_a_damaged_one_is_passed_over(puzzle, monkeypatch):
    trailer = trailer_of(merged([shot(puzzle, LEFT), shot(puzzle, RIGHT)]))
    data = b"\xff\xd8 a photo \xff\xd9" + trailer.encode()
    assert core.answer(reading_after(data), Options()).puzzle == puzzle
    for damaged in (data[:-40], data + b"!", data[:12], MARK.encode()):
        assert reading_after(damaged) is None
    monkeypatch.setattr("scanner.live.trailer.LARGEST_READING", 1000)
    assert reading_after(data) is None
