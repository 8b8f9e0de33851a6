"""The audit on its own: each test gives it a true picture and a reading with one thing wrong. No network runs."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from samples import puzzles, scenes
from samples.colours import of_hue
from samples.sheet import of_puzzle
from samples.style import Style
from scanner.interpret import interpret
from scanner.interpret.coaching import check
from scanner.model.finding import Skipped
from scanner.model.lattice import Lattice
from scanner.model.notes import NoteKind
from scanner.model.options import Options
from scanner.model.reading import Kind, Mark
from scanner.read.audit import audited
from scanner.read.audit.glyphs import OTHER_GLYPH, _apart
from scanner.read.flatten import flatten
from solver import Puzzle, solve
from tests.scanner.conftest import reading_of

HEYAWAKE, HITORI = puzzles.heyawake(8, 8, 3), puzzles.hitori(8, 8, 3)
CAPTURES = pytest.mark.parametrize("capture", ["screen", "scan", "photo"])


def read_as(puzzle, sheet, capture, style=None, marks=None, lines=np.s_[:]):
    """The audited reading of an eye that sees `puzzle` in a picture of `sheet`, through these upright lines."""
    scene = scenes.picture([sheet], style or Style(), capture, 50, np.random.default_rng(5), upright=True)
    lattice = Lattice(scene.grids[0].crossings[:, lines])
    reading = replace(reading_of(puzzle, marks), lattice=lattice)
    return audited(reading, flatten(scene.pixels, lattice)[0], np.zeros((puzzle.rows, puzzle.cols), bool))


def places(misfits):
    return [tuple(place) for place in np.argwhere(misfits > 1).tolist()]


def with_clues(puzzle, changes):
    clues = [[changes.get((r, c), clue) for c, clue in enumerate(row)] for r, row in enumerate(puzzle.clues)]
    return replace(puzzle, clues=clues)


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


@CAPTURES
@pytest.mark.parametrize("is_wall", [False, True])
def test_an_edge_that_was_misread_is_unlike_its_kind(capture, is_wall):
    r, c = next(
        (r, c) for r, c in np.ndindex(8, 7) if r > 2 and ((r, c, r, c + 1) in HEYAWAKE.walls) == is_wall
    )
    misread = Puzzle.from_walls("heyawake", [[None] * 8] * 8, HEYAWAKE.walls ^ {(r, c, r, c + 1)})
    misfits = read_as(misread, replace(of_puzzle(HEYAWAKE), texts={}), capture).misfits
    assert np.argwhere(misfits.right > 0.8).tolist() == [[r, c]]
    assert misfits.below.max() < 0.7


@CAPTURES
@pytest.mark.parametrize(
    "lines", [[0, 1, 2, 3, 5, 6, 7, 8], [0, 1, 2, 3, 4, 5, 6, 7]], ids=["inside", "at the side"]
)
def test_a_lost_column_is_noticed(capture, lines):
    narrow = Puzzle("hitori", 8, 7, [[row[c] for c in lines[:-1]] for row in HITORI.clues])
    reading = read_as(narrow, of_puzzle(HITORI), capture, lines=lines)
    assert reading.misfits.cols.max() > 1
    assert interpret(reading, Options(genre="hitori")).status == "uncertain"


@CAPTURES
def test_shading_that_was_passed_over_gets_no_all_clear(capture):
    solution = solve(HITORI).solution
    right = next((r, c) for r, c in np.ndindex(8, 8) if solution[r][c] == "#")
    wrong = next((r, c) for r, c in np.ndindex(8, 8) if r > right[0] + 2 and c > 0 and solution[r][c] == ".")
    sheet = replace(of_puzzle(HITORI), marks={right: "solid", wrong: "solid"})
    seen = ["".join(".#"[(r, c) == right] for c in range(8)) for r in range(8)]
    reading = read_as(HITORI, sheet, capture, Style(solid="grey"), seen)
    verdict = check(interpret(reading, Options(shading_is_work=True)))
    assert (verdict.ok, verdict.mistakes, verdict.finding.unsure_marks) == (False, (), (wrong,))


@CAPTURES
def test_a_mistake_that_touches_other_shading_is_not_passed_over_with_it(capture):
    shaded = [(r, c) for r, c in np.ndindex(8, 7) if solve(HITORI).solution[r][c] == "#"]
    (r, c), read = shaded[0], shaded[-7:-1]
    sheet = replace(of_puzzle(HITORI), marks=dict.fromkeys([(r, c), (r, c + 1), *shaded[-7:]], "solid"))
    seen = ["".join(".#"[(row, col) in read] for col in range(8)) for row in range(8)]
    reading = read_as(HITORI, sheet, capture, Style(solid="grey"), seen)
    verdict = check(interpret(reading, Options(shading_is_work=True)))
    assert (r, c + 1) in verdict.finding.unsure_marks and not verdict.ok


@pytest.mark.parametrize(
    "style",
    [
        Style(ground=(0.3, 0.65, 0.45), ink=(1, 1, 1), thin_ink=(0.45, 0.75, 0.55), wall=0.12),
        Style(badge="disc", digit_height=0.4),
    ],
    ids=["light walls among dark numbers", "light numbers on dark discs"],
)
def test_walls_are_compared_in_their_own_colour(style):
    right = read_as(HEYAWAKE, of_puzzle(HEYAWAKE), "screen", style).misfits
    assert max(right.right.max(), right.below.max()) < 0.7
    sheet = of_puzzle(HEYAWAKE)
    scene = scenes.picture([sheet], style, "screen", 50, np.random.default_rng(5), upright=True)
    reading = replace(reading_of(HEYAWAKE), lattice=Lattice(scene.grids[0].crossings))
    walls = [
        (r, c) for r, c, r2, c2 in HEYAWAKE.walls if r == r2 and not {(r, c), (r, c2)} & sheet.texts.keys()
    ]
    reading.walls_right[min(walls)] = 0
    misfits = audited(reading, flatten(scene.pixels, reading.lattice)[0], np.zeros((8, 8), bool)).misfits
    assert np.argwhere(misfits.right > 0.8).tolist() == [list(min(walls))]


@pytest.mark.parametrize(
    ("tint", "mistakes"),
    [((255, 240, 60), 1), ((185, 185, 185), 0), ((255, 245, 120), 0)],
    ids=["highlighter", "a grey shadow", "half erased"],
)
def test_only_what_is_like_the_other_shading_is_a_mistake(tint, mistakes):
    shaded = np.array([list(row) for row in solve(HITORI).solution]) == "#"
    odd = next(cell for cell in np.ndindex(8, 8) if cell[0] > 2 and not shaded[cell])
    scene = scenes.print_page([of_puzzle(HITORI)], Style(), 40, np.random.default_rng(0), furnished=False)
    lattice = Lattice(scene.grids[0].crossings)
    for cell in [*map(tuple, np.argwhere(shaded)), odd]:
        x, y = lattice.crossings[cell].round().astype(int) + 3
        part = scene.pixels[y : y + 34, x : x + 34]
        part[:] = np.minimum(part, tint if cell == odd else (255, 240, 60))
    seen = ["".join(".#"[int(shaded[r, c] or (r, c) == odd)] for c in range(8)) for r in range(8)]
    reading = replace(reading_of(HITORI, seen), lattice=lattice)
    reading.marks[odd] = (0.006, 0, 0.994, 0)
    reading = audited(reading, flatten(scene.pixels, lattice)[0], np.zeros((8, 8), bool))
    verdict = check(interpret(reading, Options(shading_is_work=True)))
    assert (verdict.ok, verdict.mistakes) == (False, (odd,) * mistakes)


@pytest.mark.parametrize(
    ("mark", "solid", "seen", "skipped"),
    [
        ("solid", "grey", (0, 0, 0.98, 0.02), True),
        ("solid", "grey", (1, 0, 0, 0), True),
        ("solid", "hatched", (0, 0, 0.999, 0.001), True),
        ("shaded", "grey", (0, 0, 0.8, 0.2), True),
        ("shaded", "grey", (0, 0, 0.995, 0.005), False),
        ("", "grey", (1, 0, 0, 0), False),
    ],
    ids=[
        "a fill seen as pen",
        "a fill not seen",
        "hatching seen as pen",
        "may be print in every cell",
        "pen",
        "bare",
    ],
)
def test_print_on_the_solution_is_a_printed_answer_whatever_the_network_sees(mark, solid, seen, skipped):
    shaded = np.array([list(row) for row in solve(HITORI).solution]) == "#"
    marks = dict.fromkeys(map(tuple, np.argwhere(shaded).tolist()), mark) if mark else {}
    sheet = replace(of_puzzle(HITORI), marks=marks)
    scene = scenes.picture([sheet], Style(solid=solid), "scan", 50, np.random.default_rng(5), upright=True)
    reading = replace(reading_of(HITORI), lattice=Lattice(scene.grids[0].crossings))
    reading.marks[shaded] = seen
    reading = audited(reading, flatten(scene.pixels, reading.lattice)[0], np.zeros((8, 8), bool))
    assert isinstance(interpret(reading, Options()), Skipped) == skipped


def painted_answer(paint, seen, ground=lambda rng: 255):
    """The audited reading of a Hitori, with `paint(y, x, rng)` in the cells of its solution, and these marks `seen`."""
    pixels, lattice = hitori_page()
    shaded, rng = np.array([list(row) for row in solve(HITORI).solution]) == "#", np.random.default_rng(0)
    for cell in np.ndindex(8, 8):
        x, y = lattice.crossings[cell].round().astype(int) + 2
        part = pixels[y : y + 36, x : x + 36]
        part[:] = np.minimum(part, paint(*np.indices((36, 36, 1))[:2], rng) if shaded[cell] else ground(rng))
    reading = replace(reading_of(HITORI), lattice=lattice)
    reading.marks[shaded] = seen
    return audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 8), bool))


def scribble(y, x, rng):
    """Fine strokes on one slant, at no regular spacing."""
    return rng.choice([130, 255], 72)[x + y]


@pytest.mark.parametrize(
    ("paint", "solid", "skipped"),
    [
        (lambda y, x, rng: 200 + 50 * np.sin((x + y) * 0.5), 0.002, True),
        (scribble, 0.05, False),
    ],
    ids=["coarse and blurred hatching", "a scribble that may be print"],
)
def test_hatching_is_told_from_a_scribble_by_its_even_spacing(paint, solid, skipped):
    reading = painted_answer(paint, (0, 0, 1 - solid, solid))
    assert isinstance(interpret(reading, Options()), Skipped) == skipped


def test_grey_on_the_solution_among_colours_of_its_own_tone_is_a_printed_answer():
    reading = painted_answer(
        lambda y, x, rng: 178, (1, 0, 0, 0), lambda rng: rng.permutation([230, 170, 144])
    )
    assert isinstance(interpret(reading, Options()), Skipped)


@pytest.mark.parametrize(("doubt", "all_clear"), [(0.05, False), (0.001, True)])
def test_shading_that_can_hardly_be_seen_is_no_surer_for_being_all_alike(doubt, all_clear):
    reading = painted_answer(lambda y, x, rng: 225, (doubt, 0, 1 - doubt, 0))
    assert check(interpret(reading, Options(shading_is_work=True))).ok == all_clear


def hitori_page(marks=(), style=None):
    sheet = replace(of_puzzle(HITORI), marks=dict.fromkeys(marks, "solid"))
    scene = scenes.print_page(
        [sheet], style or Style(solid="grey"), 40, np.random.default_rng(0), furnished=False
    )
    return scene.pixels, Lattice(scene.grids[0].crossings)


def rivals_gain(pixels, lattice, marks=None):
    """For each number, how many times likelier the audit makes another."""
    reading = replace(reading_of(HITORI, marks), lattice=lattice)
    reading.numbers[..., 0] = 1e-4
    return audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 8), bool)).numbers[..., 0] / 1e-4


def test_a_damaged_number_is_trusted_less_than_the_whole_ones():
    pixels, lattice = hitori_page()
    x, y = np.round(lattice.at(np.array(3.5), np.array(3.5))).astype(int)
    pixels[y : y + 16, x - 15 : x + 15] = 255
    gain = rivals_gain(pixels, lattice)
    assert gain[3, 3] > 10
    assert np.sort(gain.ravel())[-2] < 2


@pytest.mark.parametrize("slant", [0, 0.03])
@pytest.mark.parametrize("turned", [False, True], ids=["down", "across"])
def test_a_number_under_both_shading_and_a_streak_is_trusted_less(slant, turned):
    pixels, lattice = hitori_page([(3, 3), (6, 6)])
    marks = ["".join(".#"[(r, c) in ((3, 3), (6, 6))] for c in range(8)) for r in range(8)]
    assert rivals_gain(pixels, lattice, marks)[3, 3] < 2
    middle, way = lattice.at(np.array(3.5), np.array(3.5)), np.array([1, slant] if turned else [slant, 1])
    cv2.line(
        pixels, *(np.round(middle + side * 900 * way).astype(int).tolist() for side in (-1, 1)), (40,) * 3, 2
    )
    gain = rivals_gain(pixels, lattice, marks)
    assert (gain[3, 3] > 10, gain[6, 6] < 2) == (True, True)


def test_a_wall_that_is_faint_for_a_wall_is_trusted_less():
    pixels, lattice = blank_page()
    r, c = next((r, c) for r, c, r2, _ in sorted(HEYAWAKE.walls) if r == r2)
    x, y = lattice.crossings[r, c + 1].round().astype(int)
    pixels[y + 3 : y + 37, x - 4 : x + 5] = 255 - (255 - pixels[y + 3 : y + 37, x - 4 : x + 5]) // 2
    reading = replace(
        reading_of(Puzzle.from_walls("heyawake", [[None] * 8] * 8, HEYAWAKE.walls)), lattice=lattice
    )
    walls = reading.walls_right > 0.5
    reading.walls_right[walls] = 0.999
    doubts = (1 - audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 8), bool)).walls_right) * walls
    assert [tuple(each) for each in np.argwhere(doubts > 0.005).tolist()] == [(r, c)]
    assert doubts[r, c] < 0.5


def blank_reading(mark, cell, pixels, lattice):
    """The audited reading of a Heyawake's rooms, with one cell marked, and a doubt of 1 in 10,000 at every place."""
    reading = replace(
        reading_of(Puzzle.from_walls("heyawake", [[None] * 8] * 8, HEYAWAKE.walls)), lattice=lattice
    )
    for odds in (reading.walls_right, reading.walls_below, reading.kinds[..., Kind.NUMBER]):
        odds[:] = odds.clip(1e-4, 1 - 1e-4)
    reading.marks[cell] = np.eye(len(Mark))[mark]
    return audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 8), bool))


@pytest.mark.parametrize("mark", list(Mark))
def test_pen_may_make_a_wall_or_hide_a_number_and_a_fill_may_hide_a_wall(mark):
    cell = 3, 3
    reading = blank_reading(mark, cell, *blank_page())
    beside = {edge for edge in reading.wall_odds() if cell in (edge[:2], edge[2:])}
    expected = {Mark.SHADED: beside & HEYAWAKE.walls, Mark.SOLID: beside - HEYAWAKE.walls}
    assert all(expected.values())
    assert {edge for edge, p in reading.wall_odds().items() if 0.002 < p < 0.998} == expected.get(mark, set())
    assert (reading.kinds[cell][Kind.NUMBER] > 2e-4) == (mark == Mark.SHADED)


def test_a_wall_beside_pen_that_is_heavier_than_the_others_is_trusted_less_still():
    pixels, lattice = blank_page()
    r, c = next((r, c) for r, c, r2, _ in sorted(HEYAWAKE.walls) if r == r2)
    like_the_others = 1 - blank_reading(Mark.SHADED, (r, c), pixels, lattice).walls_right[r, c]
    x, y = lattice.crossings[r, c + 1].round().astype(int)
    pixels[y + 3 : y + 37, x - 5 : x + 4] = 0
    assert 1 - blank_reading(Mark.SHADED, (r, c), pixels, lattice).walls_right[r, c] > 3 * like_the_others


@pytest.mark.parametrize("printed", [True, False], ids=["a column of numbers", "bare paper"])
def test_numbers_beside_a_grid_that_lacks_a_column_leave_its_size_in_doubt(printed):
    pixels, lattice = hitori_page(style=Style(thin=0, frame=0))
    lattice = Lattice(lattice.crossings[:, 1:])
    if not printed:
        pixels[:, : round(lattice.crossings[0, 0, 0])] = 255
    reading = replace(reading_of(Puzzle("hitori", 8, 7, [row[1:] for row in HITORI.clues])), lattice=lattice)
    misfits = audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 7), bool)).misfits
    assert (misfits.cols[0] > 0.9) == printed


def blank_page():
    blank = replace(of_puzzle(HEYAWAKE), texts={})
    scene = scenes.print_page([blank], Style(), 40, np.random.default_rng(0), furnished=False)
    return scene.pixels, Lattice(scene.grids[0].crossings)


def misfits_of(walls, pixels, lattice):
    reading = replace(reading_of(Puzzle.from_walls("heyawake", [[None] * 8] * 8, walls)), lattice=lattice)
    return audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 8), bool)).misfits


@pytest.mark.parametrize("turned", [False, True], ids=["down", "across"])
def test_a_crease_that_has_wiped_out_the_walls_may_have_taken_a_number(turned):
    pixels, lattice = blank_page()
    assert misfits_of(HEYAWAKE.walls, pixels, lattice).cells.max() < 0.3
    x, y = lattice.crossings[4, 4].round().astype(int)
    pixels[np.s_[y + 10 : y + 30] if turned else np.s_[:, x + 10 : x + 30]] = 255
    doubted = misfits_of(HEYAWAKE.walls, pixels, lattice).cells > 1
    assert np.array_equal(doubted, np.indices((8, 8))[int(not turned)] == 4)


@pytest.mark.parametrize(
    ("margin", "drift"), [(60, 0), (18, 0), (60, 8)], ids=["wide margin", "narrow margin", "curled margin"]
)
def test_a_streak_that_runs_on_past_the_grid_is_no_wall(margin, drift):
    pixels, lattice = blank_page()
    x = round(lattice.crossings[0, 3, 0])
    top, bottom = lattice.crossings[[0, -1], 0, 1].round().astype(int)
    for y in range(top - margin, bottom + 60):
        aside = max(top - y, y - bottom, 0) * drift // 60
        pixels[y, x + aside - 1 : x + aside + 2] = 20
    misfits = misfits_of(HEYAWAKE.walls | {(r, 2, r, 3) for r in range(8)}, pixels, lattice)
    assert places(misfits.right) == [(r, 2) for r in range(8)]


@pytest.mark.parametrize(("streaked", "doubted"), [(7, True), (8, False)], ids=["inside", "on the frame"])
def test_a_streak_that_was_taken_for_the_frame_leaves_the_size_in_doubt(streaked, doubted):
    scene = scenes.print_page([of_puzzle(HITORI)], Style(), 40, np.random.default_rng(0), furnished=False)
    lattice = Lattice(scene.grids[0].crossings[:, : streaked + 1])
    x = round(lattice.crossings[0, -1, 0])
    scene.pixels[:, x - 2 : x + 3] = 20
    read = Puzzle("hitori", 8, streaked, [row[:streaked] for row in HITORI.clues])
    reading = replace(reading_of(read), lattice=lattice)
    reading = audited(reading, flatten(scene.pixels, lattice)[0], np.zeros((8, streaked), bool))
    notes = interpret(reading, Options(genre="hitori")).notes
    assert (NoteKind.HARD_TO_FOLLOW in [note.kind for note in notes]) == doubted


def test_a_line_that_a_crease_has_bleached_may_have_been_a_wall():
    pixels, lattice = blank_page()
    col = next(c for r, c, r2, _ in sorted(HEYAWAKE.walls) if r == r2)
    x = round(lattice.crossings[0, col + 1, 0])
    pixels[:, x - 3 : x + 4] = 255 - (255 - pixels[:, x - 3 : x + 4]) // 5
    misfits = misfits_of(HEYAWAKE.walls - {(r, col, r, col + 1) for r in range(8)}, pixels, lattice)
    assert places(misfits.right) == [(r, col) for r in range(8)]


@pytest.mark.parametrize("colour", [0, 1])
def test_the_dark_squares_of_a_chequered_board_are_no_mistakes(colour):
    dark = {(r, c): "solid" for r, c in np.ndindex(8, 8) if r > 2 and (r + c) % 2 == colour}
    seen = ["".join(".#"[(r, c) in dark] for c in range(8)) for r in range(8)]
    reading = read_as(HITORI, replace(of_puzzle(HITORI), marks=dark), "screen", marks=seen)
    verdict = check(interpret(reading, Options(shading_is_work=True)))
    assert (verdict.ok, verdict.mistakes) == (False, ())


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


def cropped(pixels, lattice, above, below):
    """With so many pixels left above and below the frame's middle."""
    top, bottom = lattice.crossings[[0, -1], 0, 1].round().astype(int)
    return pixels[top - above : bottom + below], Lattice(lattice.crossings - (0, top - above))


@pytest.mark.parametrize(("above", "below"), [(20, 20), (9, 9), (2, 60)])
@pytest.mark.parametrize("streak", [True, False], ids=["a streak", "a wall from frame to frame"])
def test_a_streak_shows_in_what_margin_the_picture_has(above, below, streak):
    pixels, lattice = blank_page()
    (x, top), (_, bottom) = lattice.crossings[[0, -1], 3].round().astype(int)
    pixels[np.s_[:] if streak else np.s_[top:bottom], x - 1 : x + 2] = 20
    walls = HEYAWAKE.walls | {(r, 2, r, 3) for r in range(8)}
    misfits = misfits_of(walls, *cropped(pixels, lattice, above, below))
    assert places(misfits.right) == [(r, 2) for r in range(8)] * streak


@pytest.mark.parametrize(
    ("beyond", "doubted"), [(100, True), (6, False)], ids=["a streak", "a window's border"]
)
def test_a_frame_that_runs_on_in_narrow_margins_may_have_cut_columns_off(beyond, doubted):
    pixels, lattice = hitori_page(style=Style())
    x = round(lattice.crossings[0, 5, 0])
    pixels[:, x - 2 : x + 3] = 20
    pixels, lattice = cropped(pixels[:, : x + beyond], Lattice(lattice.crossings[:, :6]), 20, 20)
    reading = replace(reading_of(Puzzle("hitori", 8, 5, [row[:5] for row in HITORI.clues])), lattice=lattice)
    misfits = audited(reading, flatten(pixels, lattice)[0], np.zeros((8, 5), bool)).misfits
    assert (misfits.cols[-1] > 0.9) == doubted


@CAPTURES
def test_a_wall_between_two_tints_cannot_be_passed_over(capture):
    style = Style("colour", wall=0, fills="rooms", palette=tuple(of_hue(n / 8, 0.25, 1) for n in range(8)))
    sheet, blank = replace(of_puzzle(HEYAWAKE), texts={}), [[None] * 8] * 8
    right = read_as(Puzzle.from_walls("heyawake", blank, HEYAWAKE.walls), sheet, capture, style).misfits
    assert max(right.right.max(), right.below.max()) < 0.7
    walls = sorted(HEYAWAKE.walls)
    for r, c, r2, c2 in walls[:: len(walls) // 4]:
        misread = Puzzle.from_walls("heyawake", blank, HEYAWAKE.walls - {(r, c, r2, c2)})
        misfits = read_as(misread, sheet, capture, style).misfits
        assert places(misfits.below if r2 > r else misfits.right) == [(r, c)]
