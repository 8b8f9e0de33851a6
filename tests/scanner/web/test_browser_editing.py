"""Typing in the editor, with a picture or without."""

import io
import re
from dataclasses import replace

import numpy as np
from PIL import Image

import solver
from samples import puzzles
from scanner.web.misprints import with_clue
from solver.formats import write
from tests.browsing import expect, needs_chromium, on, shaded

pytestmark = needs_chromium

PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def sees_the_answer(visitor, puzzle):
    visitor.sees("Solved")
    assert visitor.cells_called("shaded") == shaded(solver.solve(puzzle).solution)


def start_empty(visitor, puzzle):
    visitor.tap("Type or paste")
    visitor.tap(puzzle.genre.title())
    for name, count in (("Rows", puzzle.rows), ("Columns", puzzle.cols)):
        visitor.page.get_by_role("dialog").get_by_label(name).fill(str(count))
    visitor.tap("Start with an empty grid")
    expect(visitor.page.locator("[role=gridcell]:focus")).to_be_visible()


def test_two_digits_join_only_where_the_number_fits(visitor, printed):
    visitor.upload(printed(puzzles.hitori(8, 11, 1)))
    visitor.edit()
    visitor.sees("Solved")
    for cell, digits, number in [((1, 1), "89", 9), ((1, 2), "10", 10), ((1, 3), "12", 2)]:
        visitor.tap(visitor.cell(*cell))
        visitor.type(digits)
        assert cell in visitor.cells_called(f"number {number}")
    visitor.tap("Make it 12")
    assert visitor.cells_called("number 12") == {(1, 3)}
    for _ in range(3):
        visitor.page.keyboard.press("Control+z")
    expect(visitor.button("Undo")).to_be_disabled()
    visitor.page.keyboard.press("Escape")
    expect(visitor.button("More")).to_be_visible()


def test_next_doubt_skips_none_however_the_last_was_settled(visitor):
    puzzle, hidden = puzzles.hitori(6, 6, 1), [(0, 4), (2, 1), (3, 3), (5, 0)]
    unknown = puzzle
    for cell in hidden:
        unknown = with_clue(unknown, cell, "?")

    def with_doubts(route):
        view = route.fetch(post_data='{"grid": 0, "mode": "solve"}').json()
        view["found"]["doubts"] = [{"cell": cell} for cell in hidden[::-1]]
        route.fulfill(json=view)

    visitor.page.route("**/view", with_doubts)
    visitor.upload(write(unknown, "json").encode(), "puzzle.json")
    visitor.edit()
    for row, col in hidden[:-1]:
        expect(visitor.cell(row, col)).to_have_attribute("tabindex", "0")
        visitor.tap("7")
        visitor.sees(re.compile("."))  # or the button could move between the two taps
        visitor.cell(row, col).focus()
        visitor.double_tap("Next doubt")
    expect(visitor.cell(*hidden[-1])).to_be_focused()


def test_what_was_read_leaves_the_print_in_sight_and_no_button_covers_a_cell(visitor, printed):
    visitor.upload(printed(puzzles.hitori(12, 12, 1)))
    visitor.edit()
    visitor.sees("Solved")
    visitor.page.locator(".editor .board:visible").hover()
    visitor.page.mouse.wheel(0, -300)
    expect(visitor.button("Show the whole grid")).to_be_visible()
    window = visitor.box_of(visitor.page.locator(".window:visible"))
    assert visitor.box_of(visitor.button("Show the whole grid"))["y"] >= window["y"] + window["height"]

    def darkness(shown):
        only = f"(all) => all.forEach((each) => (each.style.opacity = +each.matches('{shown}')))"
        visitor.page.locator(".editor .board :is(path, text, .underlay)").evaluate_all(only)
        return np.asarray(Image.open(io.BytesIO(visitor.page.screenshot(clip=window))).convert("L")) < 110

    visitor.page.locator(".underlay > image").evaluate("(image) => image.decode()")
    print_, read = darkness(".underlay"), darkness("text")
    assert min(print_.sum(), read.sum()) > 1000
    assert (print_ & read).sum() < 0.02 * read.sum()


def test_the_saved_picture_shows_the_corrected_number(visitor, printed):
    def ink(data):
        return np.asarray(Image.open(io.BytesIO(data)).convert("L")) < 128

    puzzle = puzzles.heyawake(6, 6, 3)
    misprint = printed(with_clue(puzzle, (3, 3), 8))
    visitor.upload(misprint)
    visitor.edit()
    visitor.tap("Numbers")
    visitor.tap(visitor.cell(3, 3))
    visitor.tap(str(puzzle.clues[3][3]))
    visitor.tap("Done")
    sees_the_answer(visitor, puzzle)
    wrong_strokes = ink(misprint) & ~ink(printed(puzzle))
    assert ink(visitor.download("Save the picture")[1])[wrong_strokes].mean() < 0.5


@on("narrow")
def test_a_hitori_is_typed_cell_after_cell_and_outlasts_a_reload(visitor):
    puzzle = puzzles.hitori(4, 4, 1)
    start_empty(visitor, puzzle)
    for clue in np.ravel(puzzle.clues):
        visitor.tap(str(clue))
    visitor.tap("Done")
    sees_the_answer(visitor, puzzle)
    visitor.page.reload()
    sees_the_answer(visitor, puzzle)
    assert solver.parse(visitor.download("Download the puzzle")[1].decode()) == puzzle
    assert Image.open(io.BytesIO(visitor.download("Save the picture")[1])).format == "JPEG"


def test_a_heyawake_is_drawn_with_a_finger_and_gets_its_missing_row(visitor):
    def crossing(row, col):
        box = visitor.box_of(visitor.cell(0, 0))
        return box["x"] + col * box["width"], box["y"] + row * box["height"]

    rooms = [[0, 0, 1, 2, 2, 2]] * 3 + [[3, 3, 3, 4, 4, 4]] * 3
    clues = [[{(0, 0): 2, (0, 3): 0, (3, 0): 0, (3, 3): 0}.get((r, c)) for c in range(6)] for r in range(6)]
    puzzle = solver.Puzzle("heyawake", 6, 6, clues, rooms)
    start_empty(visitor, solver.Puzzle("heyawake", 5, 6, clues[:5], rooms[:5]))
    for row, col in zip(*np.nonzero(np.not_equal(clues, None)), strict=True):
        visitor.tap(visitor.cell(row, col))
        visitor.tap(str(clues[row][col]))
    visitor.tap("Grid")
    visitor.tap("Add a row at the bottom")
    expect(visitor.cell(5, 5)).to_be_visible()
    visitor.tap("Walls")
    for stroke in ([(0, 2), (3, 2), (3, 0)], [(0, 3), (6, 3)], [(3, 2), (3, 6)], [(1, 4), (1, 6)]):
        visitor.drag(*(crossing(*place) for place in stroke))
    expect(visitor.cell(0, 5)).to_have_accessible_name(re.compile("wall below, edge below doubtful"))
    visitor.tap("Undo")
    sees_the_answer(visitor, puzzle)


@on("desktop")
def test_a_link_is_pasted_and_bad_text_is_explained(visitor, heyawake):
    visitor.tap("Type or paste")
    text = visitor.page.get_by_role("textbox")
    text.fill("https://puzz.link/p?nurikabe/2/2/j")
    visitor.tap("Open the text")
    expect(visitor.alert).to_contain_text("nurikabe")
    visitor.tap("Type or paste")
    expect(text).to_have_value(re.compile("nurikabe"))
    visitor.page.keyboard.press("Escape")
    visitor.page.evaluate(PASTE, write(heyawake.puzzle, "url"))
    sees_the_answer(visitor, heyawake.puzzle)
    visitor.leave("Heyawake 10x10")


def test_a_hitori_in_letters_is_corrected_in_letters(visitor):
    puzzle = replace(puzzles.hitori(5, 5, 1), letter_a=1)
    first, second = (puzzle.symbol(clue) for clue in puzzle.clues[0][:2])
    visitor.tap("Type or paste")
    with visitor.page.expect_file_chooser() as chooser:
        visitor.tap("Open a puzzle file")
    unfinished = write(with_clue(with_clue(puzzle, (0, 0), "?"), (0, 1), "?"), "json")
    chooser.value.set_files(
        {"name": "letters.json", "mimeType": "application/json", "buffer": unfinished.encode()}
    )
    visitor.edit()
    visitor.tap(visitor.cell(0, 0))
    visitor.page.keyboard.press(first.lower())
    visitor.tap(second)
    sees_the_answer(visitor, puzzle)
    assert (0, 0) in visitor.cells_called(f"letter {first}")
    assert (0, 1) in visitor.cells_called(f"letter {second}")
