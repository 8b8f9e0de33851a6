"""Play, and hints in parts, on the server's engine."""

import json
import re
import time

import pytest

import solver
from samples import puzzles
from tests.browsing import blue_cells, expect, needs_chromium, on, shaded
from tests.ready import Sample

pytestmark = needs_chromium

SMALL = "3 2 3 4\n3 4 3 2\n2 1 4 3\n3 3 3 4"  # Its solution is #..# ..#. .... #.#.
PLAYING = re.compile("Your move|broken")


def start(visitor, data, name="puzzle.txt", mode="Play"):
    visitor.tap(mode)
    visitor.upload(data.encode() if isinstance(data, str) else data, name)
    visitor.sees(PLAYING if mode == "Play" else "Hint 1")


def has(visitor, cell, words):
    expect(visitor.cell(*cell)).to_have_accessible_name(re.compile(f", {words}(,|$)"))


def lacks(visitor, cell, words):
    expect(visitor.cell(*cell)).not_to_have_accessible_name(re.compile(f", {words}(,|$)"))


def middle(visitor, cell):
    box = visitor.box_of(visitor.cell(*cell))
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(visitor, start, end, hold=False):
    """With one finger. A finger that holds waits until its cell shows a dot."""
    expect(visitor.page.locator(".resting")).to_have_count(0)
    finger, (first, last) = (
        visitor.page.context.new_cdp_session(visitor.page),
        (middle(visitor, start), middle(visitor, end)),
    )
    now = time.time()
    if hold:
        finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [first]})
        has(visitor, start, "white")
    else:  # The events of a swipe carry their own times, so a busy machine cannot turn it into a hold.
        finger.send(
            "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [first], "timestamp": now}
        )
    for kind, points in (("touchMove", [last]), ("touchEnd", [])):
        finger.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": points, **({} if hold else {"timestamp": now + 0.05})},
        )


@pytest.mark.parametrize("name", ["hitori-pencil.jpg", "heyawake.jpg"])
def test_a_photographed_puzzle_is_played_to_the_end(visitor, name):
    sample = Sample(name)
    answer = shaded(sample.solution)
    start(visitor, sample.data, name)
    pencil = visitor.cells_called("shaded")
    assert bool(pencil) == ("pencil" in name) and pencil <= answer
    *_, (row, col) = sorted(answer)
    right, wrong = (row, col), (row - 1, col)

    visitor.tap(visitor.cell(*right))
    visitor.tap(visitor.cell(*wrong))
    expect(visitor.lines).to_contain_text("touch")
    assert visitor.cells_called("breaks a rule") >= {right, wrong}
    visitor.tap("Undo")
    visitor.sees("Your move")
    lacks(visitor, wrong, "shaded")
    visitor.page.reload()
    has(visitor, right, "shaded")
    visitor.tap("Redo")
    has(visitor, wrong, "breaks a rule")

    visitor.tap("Check my work")
    visitor.sees("1 mistake")
    visitor.tap("Go back to the last right position")
    visitor.sees("Your move")
    assert visitor.cells_called("shaded") == pencil | {right}

    visitor.tap("Hint")
    visitor.sees("Hint 1")
    visitor.tap("Show all")
    visitor.to_last_part()
    given = {
        words: visitor.cells_called(told)
        for words, told in (("shaded", "shade this"), ("white", "keep this white"))
    }
    visitor.tap("Play on")
    for words, cells in given.items():
        for cell in cells:
            has(visitor, cell, words)
    for cell in answer - visitor.cells_called("shaded"):
        visitor.tap(visitor.cell(*cell))
    visitor.sees("You solved it")
    expect(visitor.lines).to_contain_text("You used 1 hint.")

    _, text = visitor.download("Download the puzzle")
    assert solver.parse(text.decode()) == sample.puzzle and shaded(json.loads(text)["marks"]) == answer
    file_name, picture = visitor.download("Save the picture")
    assert file_name.endswith(".played.jpg")
    assert blue_cells(picture, sample) - given["white"] == answer - pencil  # A dot is bluish too.


@on("desktop")
def test_a_puzzle_is_played_by_keyboard_alone(visitor):
    keys = visitor.page.keyboard

    def press(*names):
        for name in names:
            keys.press(name)

    visitor.button("Play").press("Enter")
    visitor.upload(SMALL.encode(), "puzzle.txt")
    visitor.sees("Your move")
    expect(visitor.cell(0, 0)).to_be_focused()
    press("d", "ArrowDown", "d")
    expect(visitor.lines).to_contain_text("The number 3 is unshaded 2 times in column 1.")
    press("Control+z", "Control+z", "Control+Shift+z")
    visitor.sees("Your move")
    has(visitor, (0, 0), "white")
    press("c")
    visitor.sees("1 mistake")
    press("p")
    visitor.sees("Your move")
    press("ArrowUp", "Delete", "Space", "End", "s", "ArrowDown", "ArrowLeft", "Enter", "h")
    visitor.sees("Hint 1")
    visitor.page.reload()
    visitor.sees("Hint 1")
    press("Shift+Tab", "p")
    visitor.sees("Your move")
    press("ArrowDown", "ArrowDown", "ArrowDown", "s", "ArrowRight", "ArrowRight", "s")
    visitor.sees("You solved it")
    expect(visitor.lines).to_contain_text("You used 1 hint.")


def test_one_finger_slides_a_wide_grid_and_after_a_hold_marks_it(visitor):
    start(visitor, solver.write(puzzles.heyawake(10, 18, 0), "json"))
    assert visitor.box_of(visitor.cell(0, 0))["width"] >= 40 and not visitor.in_view((3, 10))
    drag(visitor, (3, 6), (3, 1))
    assert visitor.in_view((3, 10)) and not visitor.cells_called("shaded")
    visitor.tap(visitor.cell(3, 9))
    visitor.tap("Dot")
    drag(visitor, (3, 7), (3, 11), hold=True)
    has(visitor, (3, 11), "white")
    assert visitor.cells_called("white") == {(3, 7), (3, 8), (3, 10), (3, 11)}
    visitor.tap("Undo")
    lacks(visitor, (3, 7), "white")
    assert (visitor.cells_called("white"), visitor.cells_called("shaded")) == (set(), {(3, 9)})


@on("narrow")
def test_a_drag_marks_a_small_grid_and_cut_off_cells_show(visitor):
    start(visitor, SMALL)
    drag(visitor, (2, 0), (2, 3))
    visitor.sees(re.compile("broken"))
    assert visitor.cells_called("cut off") == {(3, col) for col in range(4)}
    visitor.tap("Clear")
    drag(visitor, (2, 3), (2, 0))
    visitor.sees("Your move")
    assert not visitor.cells_called("shaded")


def test_pencil_can_be_taken_back_on_the_photo_or_a_clean_grid_and_is_no_correction(visitor):
    start(visitor, Sample("hitori-pencil.jpg").data, "photo.jpg")
    cell = min(visitor.cells_called("shaded"))
    visitor.tap("Clear")
    visitor.tap(visitor.cell(*cell))
    has(visitor, cell, "pencil taken back")
    visitor.tap("Clean grid")
    expect(visitor.page.get_by_role("grid", name="Your puzzle")).to_be_visible()
    lacks(visitor, cell, "(shaded|pencil taken back)")
    visitor.edit()
    has(visitor, cell, "your shading")


def test_moves_are_kept_while_the_engine_cannot_be_reached(visitor):
    start(visitor, SMALL)
    visitor.page.route("**/requests/play", lambda route: route.abort())
    visitor.tap(visitor.cell(0, 0))
    visitor.tap(visitor.cell(0, 1))
    visitor.sees("Not checked")
    visitor.page.reload()
    visitor.sees("Not checked")
    assert visitor.cells_called("shaded") == {(0, 0), (0, 1)}
    visitor.tap("Undo")
    lacks(visitor, (0, 1), "shaded")
    visitor.tap("Redo")
    visitor.sees("Not checked")
    visitor.page.unroute("**/requests/play")
    visitor.tap("Try again")
    visitor.sees("A broken rule")


def saved_before(puzzle, is_wanted):
    """The puzzle as a file, with the marks of its walk up to the first such step; and the hint from there."""
    marks = [["."] * puzzle.cols for _ in range(puzzle.rows)]
    for step in solver.walk(puzzle):
        if is_wanted(step):
            rows = list(map("".join, marks))
            return solver.write(puzzle, "json", marks=rows), solver.hint(puzzle, rows)[0]
        for sign, cells in (("#", step.shade), ("o", step.keep)):
            for row, col in cells:
                marks[row][col] = sign
    raise AssertionError("The puzzle needs no such step.")


@pytest.fixture(scope="module")
def crowded():
    """A 16 that fills a 7x7 grid, round a 1."""
    clues = [[None] * 7 for _ in range(7)]
    clues[0][0], clues[2][2] = 16, 1
    return solver.Puzzle(
        "heyawake", 7, 7, clues, [[int((r, c) == (2, 2)) for c in range(7)] for r in range(7)]
    )


def test_a_supposition_is_stepped_through_with_just_that_state_on_the_grid(visitor, crowded):
    text, step = saved_before(crowded, lambda step: step.chain)
    start(visitor, text, mode="Hint")
    visitor.tap("Show all")
    for number, part in enumerate(step.parts, 1):
        expect(visitor.page.locator("#count")).to_have_text(f"{number} of {len(step.parts)}")
        expect(visitor.lines).to_contain_text(part.text.splitlines()[-1])
        drawn = [
            visitor.cells_called(words)
            for words in ("supposed shaded", "supposed white", "breaks a rule", "cut off")
        ]
        assert drawn == [
            set(cells) for cells in (part.if_shaded, part.if_white, part.contradiction, part.cut_off)
        ]
        visitor.tap("Go on" if number < len(step.parts) else "Previous part")
    visitor.page.reload()
    expect(visitor.page.locator("#count")).to_have_text(f"{len(step.parts) - 1} of {len(step.parts)}")


def test_loops_are_taught_with_a_picture_the_first_time(visitor, crowded):
    text, _ = saved_before(crowded, lambda step: step.technique == "penalties")
    start(visitor, text, mode="Hint")
    visitor.tap("Show all")
    expect(visitor.page.get_by_role("img", name="A small grid with 4 loops")).to_be_visible()
    visitor.tap("Skip to the end")
    visitor.upload(text.encode(), "again.txt")
    visitor.tap("Show all")
    expect(visitor.lines).to_contain_text("Count the loops")
    visitor.tap("Previous part")
    expect(visitor.page.get_by_role("img", name="A small grid with 0 loops")).to_be_visible()


def test_hints_from_uniqueness_can_be_forbidden(visitor):
    start(visitor, SMALL, mode="Hint")
    visitor.tap(visitor.cell(1, 1))
    visitor.tap("Hint for r2c2")
    expect(visitor.lines).to_contain_text("on the way to r2c2")
    visitor.tap("Which technique?")
    expect(visitor.lines).to_contain_text("No repeat left")
    visitor.more("Forbid hints from uniqueness")
    expect(visitor.lines).to_contain_text("Look along row 2")
    visitor.tap("Which technique?")
    expect(visitor.lines).to_contain_text("Sandwich")
    visitor.page.reload()
    visitor.tap("More")
    expect(visitor.button("Allow hints from uniqueness")).to_be_visible()
