"""No picture is a dead end: the user places the grid on the page, by touch or by keyboard."""

import io
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import solver
from samples import puzzles
from scanner.draw.clean import PITCH, clean_picture
from tests.browsing import expect, needs_chromium, on, shaded

pytestmark = needs_chromium

CORNERS = ["Top left corner", "Top right corner", "Bottom right corner", "Bottom left corner"]
ON_SCREEN = """(image, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(image.getScreenCTM());
    return [point.x, point.y];
}"""
IS_DARKENED = """() => {
    const [image, canvas] = [document.querySelector(".corners .board image"), new OffscreenCanvas(400, 400)];
    const context = canvas.getContext("2d");
    if (image) context.drawImage(image, 0, 0, 400, 400);
    return context.getImageData(0, 0, 400, 400).data.some((level) => level > 0 && level < 128);
}"""
TILT = 4  # degrees


def faded_column(page, left, top, right, bottom):
    box = (right - PITCH + 4, top - 8, right + 8, bottom + 8)
    page.paste(page.crop(box).point(lambda level: 225 + level * 30 // 255), box)


def white_crease(page, left, top, right, bottom):
    middle = left + 4 * PITCH
    ImageDraw.Draw(page).rectangle((middle + 6, 0, middle + 20, page.height), "white")


def pale_grid(page, left, top, right, bottom):
    page.paste(page.point(lambda level: 241 + level * 12 // 255))


def misleading_frame(page, left, top, right, bottom):
    ImageDraw.Draw(page).rectangle(
        (left + PITCH - 4, top + PITCH - 4, right + 4, bottom + 4), None, "black", 8
    )


def photographed(puzzle, spoil=None, degrees=TILT):
    """A JPEG of a tilted print, and the corners of its grid."""
    page, lattice = clean_picture(puzzle, above=1, below=1)
    if spoil:
        spoil(page, *lattice.corners[[0, 2]].round().astype(int).ravel().tolist())
    photo, stream = (
        page.rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor=page.getpixel((0, 0))),
        io.BytesIO(),
    )
    photo.filter(ImageFilter.GaussianBlur(0.7)).save(stream, "JPEG", quality=92)
    points = (lattice.corners - np.array(page.size) / 2) @ (1, 1j) * np.exp(-1j * np.radians(degrees))
    return stream.getvalue(), np.stack([points.real, points.imag], axis=1) + np.array(photo.size) / 2


def settled(visitor):
    expect(visitor.headline).not_to_have_text("Working…")
    visitor.sees(re.compile("."))


def handle(visitor, name):
    box = visitor.box_of(visitor.button(name))
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def on_screen(visitor, point):
    visitor.box_of(image := visitor.page.locator(".corners .board image"))
    return np.array(image.evaluate(ON_SCREEN, point.tolist()))


def drag_corners(visitor, corners):
    """Each is left an eighth of a cell off."""
    handle(visitor, CORNERS[0])
    if visitor.button("Show the whole page").is_visible():
        visitor.tap("Show the whole page")
    for name, corner, slip in zip(CORNERS, corners, [(1, 1), (1, -1), (-1, 1), (1, 1)], strict=True):
        start, end = handle(visitor, name), on_screen(visitor, corner + np.array(slip) * PITCH / 11)
        visitor.drag(start.tolist(), (start + 30).tolist(), end.tolist())
        assert handle(visitor, name) == pytest.approx(end, abs=1.5)


def has_size(visitor, rows, cols):
    expect(visitor.button("Add a row at the top")).to_be_visible()
    for name, count in (("Rows", rows), ("Columns", cols)):
        expect(visitor.page.locator(".editor").get_by_label(name, exact=True)).to_have_value(str(count))
    settled(visitor)


def make_it_agree(visitor, puzzle):
    """Compare the reading with the page as a user would, mend what differs, and say that it is right."""
    visitor.tap("Rules")
    visitor.tap(puzzle.genre.title())
    settled(visitor)
    for n, label in enumerate(visitor.each_cell("ariaLabel")):
        row, col = divmod(n, puzzle.cols)
        clue, words = puzzle.clues[row][col], label.split(", ")
        keys = []
        if [each for each in words if "number" in each] != [f"number {clue}"] * (clue is not None):
            keys.append(("Numbers", "No number" if clue is None else str(clue)))
        for side, wall, edge in (
            ("Right", "wall on the right", (row, col + 1)),
            ("Bottom", "wall below", (row + 1, col)),
        ):
            if (wall in words) != ((row, col, *edge) in puzzle.walls):
                keys.append(("Walls", side))
        for tool, key in keys:
            visitor.tap("Numbers")
            visitor.tap(visitor.cell(row, col))
            visitor.tap(tool)
            visitor.tap(key)
    settled(visitor)
    if visitor.headline.inner_text() == "Uncertain":
        visitor.tap("The reading is right")


@pytest.mark.parametrize(
    ("spoil", "genre"),
    [
        (faded_column, "hitori"),
        (white_crease, "heyawake"),
        (pale_grid, "heyawake"),
        (misleading_frame, "hitori"),
    ],
)
def test_the_true_answer_is_reached_by_touch_and_found_again(visitor, spoil, genre):
    puzzle = getattr(puzzles, genre)(8, 8, 2)
    answer = shaded(solver.solve(puzzle).solution)
    data, corners = photographed(puzzle, spoil)
    visitor.upload(data)
    settled(visitor)
    visitor.more("Adjust the grid")
    drag_corners(visitor, corners)
    for name in ("Rows", "Columns"):
        visitor.page.locator(".editor").get_by_label(name, exact=True).fill("8")
    if spoil is pale_grid:
        visitor.page.reload()  # Corners that have not been read are kept too.
        visitor.page.wait_for_function(IS_DARKENED)
    visitor.tap("Read this grid")
    has_size(visitor, 8, 8)
    make_it_agree(visitor, puzzle)
    visitor.tap("Done")
    visitor.sees("Solved")
    assert visitor.cells_called("shaded") == answer

    visitor.page.reload()
    visitor.sees("Solved")
    assert visitor.cells_called("shaded") == answer
    visitor.restart()
    visitor.tap(re.compile(f"^{genre.title()} 8x8"))
    visitor.sees("Solved")
    assert visitor.cells_called("shaded") == answer
    visitor.tap("Hint")
    visitor.sees("Hint 1")


@on("narrow")
def test_each_move_of_the_grid_is_one_step_of_undo_and_keeps_corrections_on_their_paper(visitor):
    data, corners = photographed(puzzles.hitori(5, 6, 1))
    visitor.upload(data)
    visitor.sees("Solved")
    visitor.edit()
    visitor.tap(visitor.cell(1, 2))
    visitor.tap("Marks")
    visitor.tap("Kept")
    visitor.tap("Grid")
    steps = [
        (None, (5, 6), (1, 2)),
        ("Remove a column at the left", (5, 5), (1, 1)),
        ("Add a row at the top", (6, 5), (2, 1)),
        ("Remove a row at the bottom", (5, 5), (2, 1)),
        ("Add a column at the right", (5, 6), (2, 1)),
        ("Turn", (6, 5), (1, 2)),
    ]
    for forwards, (control, size, cell) in [
        *((True, step) for step in steps[1:]),
        *((False, step) for step in steps[-2::-1]),
    ]:
        visitor.tap(control if forwards else "Undo")
        has_size(visitor, *size)
        visitor.tap("Marks")
        assert visitor.cells_called("your dot") == {cell}
        visitor.tap("Grid")
    visitor.sees("Solved")

    visitor.drag(handle(visitor, CORNERS[0]).tolist(), (on_screen(visitor, corners[2]) + 20).tolist())
    visitor.page.reload()
    visitor.tap("Done")
    expect(visitor.alert).to_contain_text("The sides cross")
    visitor.tap("Undo")
    assert handle(visitor, CORNERS[0]) == pytest.approx(on_screen(visitor, corners[0]), abs=5)
    visitor.sees("Solved")


@on("desktop")
def test_a_grid_that_was_not_found_is_placed_by_keyboard_alone(visitor):
    def found_nothing(route):
        route.fulfill(json=route.fetch(post_data=data).json() | {"grids": [], "message": "None was found."})

    puzzle, keys = puzzles.hitori(5, 5, 1), visitor.page.keyboard
    data, corners = photographed(puzzle, degrees=90 + TILT)
    visitor.page.route("**/scans/pages/*", found_nothing)
    visitor.upload(data)
    visitor.sees("No puzzle on this page")
    visitor.button("Place a grid").press("Enter")
    expect(visitor.button(CORNERS[0])).to_be_focused()
    visitor.button("Turn").press("Enter")
    visitor.button(CORNERS[0]).focus()
    for name, corner in zip(CORNERS, corners, strict=True):
        expect(visitor.button(name)).to_be_focused()
        for held, pixels in (("Shift+", 30), ("", 3)):
            across, down = ((on_screen(visitor, corner) - handle(visitor, name)) / pixels).round().astype(int)
            for key, count in (("Right", across), ("Left", -across), ("Down", down), ("Up", -down)):
                for _ in range(count):
                    keys.press(f"{held}Arrow{key}")
        expect(visitor.page.locator(".magnifier")).to_be_visible()
        keys.press("Tab" if name != CORNERS[-1] else "Enter")
    has_size(visitor, 5, 5)
    visitor.sees("Solved")
    keys.press("Escape")
    expect(visitor.button("More")).to_be_visible()
    assert visitor.cells_called("shaded") == shaded(solver.solve(puzzle).solution)

    visitor.edit()
    keys.press("Control+z")
    visitor.sees("Place the grid")
