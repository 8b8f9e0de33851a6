"""The page on the server's engine: answers, hints, checks, the editor, and work that is never lost."""

import io
import json
import re

import pytest
from PIL import Image

import solver
from samples import puzzles
from scanner.web.guard import Access
from scanner.web.misprints import with_clue
from tests.browsing import (
    blue_cells,
    expect,
    is_blue,
    needs_chromium,
    on,
    shaded,
)

pytestmark = needs_chromium


def take_hint(visitor):
    visitor.tap(re.compile("Show all|Show the cells"))
    visitor.to_last_part()
    visitor.tap("Next hint")


def open_sample_for_hints(visitor):
    visitor.tap("Hint")
    visitor.tap("Try a sample")
    visitor.sees("Hint 1")


@on("narrow", "desktop")
def test_a_photo_gets_its_answer_to_see_and_to_take_away(visitor, heyawake):
    visitor.upload(heyawake.data)
    visitor.sees("Solved")
    answer = shaded(heyawake.solution)
    assert visitor.cells_called("shaded") == answer
    screen = visitor.screenshot()
    boxes = visitor.each_cell("getBoundingClientRect()")
    spots = [(box["x"] + box["width"] * 0.7, box["y"] + box["height"] * 0.65) for box in boxes]
    assert {divmod(n, 10) for n, spot in enumerate(spots) if is_blue(screen, *spot)} == answer

    name, data = visitor.download("Save the picture")
    assert name == "photo.solved.jpg"
    assert blue_cells(data, heyawake) == answer
    name, data = visitor.download("Download the puzzle")
    assert (name, solver.parse(data.decode())) == ("photo.json", heyawake.puzzle)
    visitor.tap("More")
    link = visitor.page.get_by_role("link", name="Open on puzz.link").get_attribute("href")
    assert solver.parse(link) == heyawake.puzzle


def test_a_slip_onto_answer_shows_nothing_and_the_next_photo_opens_unsolved(visitor, heyawake):
    open_sample_for_hints(visitor)
    visitor.tap("Answer")
    visitor.sees("Solved")
    assert visitor.cells_called("shaded") == set()
    expect(visitor.page.locator("#save")).to_be_disabled()
    visitor.edit()
    visitor.sees("Solved")
    assert visitor.cells_called("shaded") == set()
    visitor.tap("Done")
    visitor.tap("Show the answer")
    assert visitor.cells_called("shaded") == shaded(heyawake.solution)
    visitor.upload(heyawake.data)
    visitor.sees("Hint 1")


@on("narrow", "desktop")
def test_a_hint_comes_in_three_steps_and_the_answer_is_never_glimpsed(visitor, heyawake):
    views = []
    visitor.page.on("response", lambda each: each.url.endswith("/view") and views.append(each))
    open_sample_for_hints(visitor)
    marks, known = [["."] * 10 for _ in range(10)], set()
    for number in (1, 2):
        visitor.sees(f"Hint {number}")
        (step,) = solver.hint(heyawake.puzzle, ["".join(row) for row in marks])
        expect(visitor.lines).to_have_text(step.look)
        assert visitor.cells_called("look here") == set(step.area)
        visitor.tap("Which technique?")
        expect(visitor.lines).to_contain_text(f"{step.name}. {step.idea}")
        assert visitor.cells_called("shade this") == visitor.cells_called("keep this white") == set()
        visitor.tap("Show the cells")
        visitor.sees(f"Hint {number}")
        expect(visitor.lines).to_contain_text(step.text.splitlines()[0])
        visitor.to_last_part()
        assert visitor.cells_called("shade this") == set(step.shade)
        assert visitor.cells_called("keep this white") == set(step.keep)
        assert visitor.cells_called("shaded") == known
        for r, c in step.shade + step.keep:
            marks[r][c] = "#" if (r, c) in step.shade else "o"
        known |= set(step.shade)
        visitor.double_tap("Next hint")
    visitor.sees("Hint 3")
    expect(visitor.button("Which technique?")).to_be_visible()

    row, col = secret = min(shaded(heyawake.solution) - known)
    if visitor.touch:
        visitor.tap("Show the whole grid")
    visitor.tap(visitor.cell(*secret))
    assert visitor.cells_called("shaded") == known
    visitor.tap(f"Reveal r{row + 1}c{col + 1}")
    expect(visitor.page.locator("#notice")).to_contain_text("is shaded")
    assert visitor.cells_called("shaded") == known | {secret}
    visitor.tap("Leave this cell")
    visitor.page.keyboard.press("Control+z")
    expect(visitor.cell(*secret)).not_to_have_accessible_name(re.compile("shaded"))
    visitor.tap("Previous hint")
    visitor.sees("Hint 2")
    assert views and all("steps" in each.json()["found"] for each in views)


def test_a_hint_may_be_asked_for_one_cell_and_is_saved_only_as_far_as_it_is_shown(visitor, heyawake):
    visitor.tap("Hint")
    visitor.upload(heyawake.data)
    visitor.sees("Hint 1")
    marks = ["." * 10] * 10
    cell, step = next(
        (cell, step)
        for cell in sorted(shaded(heyawake.solution))
        for step in solver.hint(heyawake.puzzle, marks, near=[cell])
        if step.shade and not step.chain and step != solver.hint(heyawake.puzzle, marks)[0]
    )
    visitor.tap(visitor.cell(*cell))
    visitor.tap(re.compile("Hint for r"))
    expect(visitor.lines).to_contain_text(step.look)
    assert blue_cells(visitor.download("Save the picture")[1], heyawake) == set()
    visitor.tap("Show all")
    visitor.to_last_part()
    assert visitor.cells_called("shade this") == set(step.shade)
    assert blue_cells(visitor.download("Save the picture")[1], heyawake) == set(step.shade)


def test_on_a_tall_grid_the_hint_is_in_view_and_two_fingers_zoom(visitor, printed):
    visitor.tap("Hint")
    visitor.upload(printed(puzzles.heyawake(22, 8, 1)))
    visitor.sees(re.compile("int 1"))
    assert all(map(visitor.in_view, visitor.cells_called("look here")))
    visitor.tap("Show all")
    visitor.to_last_part()
    expect(visitor.button("Show the whole grid")).to_be_visible()
    area = visitor.cells_called("shade this") | visitor.cells_called("keep this white")
    assert area and all(map(visitor.in_view, area))
    assert visitor.box_of(visitor.cell(*min(area)))["width"] > 27
    expect(visitor.lines.locator("p").first).to_be_in_viewport(ratio=1)
    expect(
        visitor.page.locator(".rows:visible").get_by_text(str(min(area)[0] + 1), exact=True)
    ).to_be_in_viewport()

    visitor.tap("Show the whole grid")
    assert visitor.in_view((0, 0)) and visitor.in_view((21, 7))
    before, fingers = visitor.box_of(visitor.cell(0, 0)), visitor.page.context.new_cdp_session(visitor.page)
    for kind, gaps in (("touchStart", [30]), ("touchMove", [45]), ("touchMove", [60]), ("touchEnd", [])):
        points = [{"x": 200, "y": 250 + side * gap, "id": side + 1} for gap in gaps for side in (-1, 1)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert visitor.box_of(visitor.cell(0, 0))["width"] == pytest.approx(2 * before["width"], rel=0.05)
    assert visitor.cells_called("chosen") == set()

    visitor.page.emulate_media(reduced_motion="no-preference")  # The view now glides.
    visitor.tap("Show the whole grid")
    for cell in ((0, 0), (21, 7)):
        expect(visitor.cell(*cell)).to_be_in_viewport(ratio=0.99)


@on("phone", "desktop")
def test_a_wrong_number_and_a_wall_are_corrected_without_another_upload(visitor, heyawake, printed):
    visitor.upload(printed(with_clue(heyawake.puzzle, (0, 2), 3)))  # in a room of 2x2
    visitor.sees("Unsolvable")
    visitor.tap("Correct the reading")
    expect(visitor.cell(0, 2)).to_be_focused()
    visitor.tap(str(heyawake.puzzle.clues[0][2]))
    visitor.sees("Solved")
    assert visitor.cells_called("shaded") == shaded(heyawake.solution)

    walled, size = visitor.cells_called("wall on the right"), visitor.box_of(visitor.cell(0, 0))
    by_the_edge = {"x": size["width"] * 0.9, "y": size["height"] / 2}
    visitor.tap(visitor.cell(0, 0), position=by_the_edge)
    assert visitor.cells_called("wall on the right") == walled
    visitor.tap("Walls")
    visitor.tap(visitor.cell(0, 0), position=by_the_edge)
    assert visitor.cells_called("wall on the right") == walled | {(0, 0)}
    visitor.tap("Done")
    visitor.sees(re.compile("."))
    assert json.loads(visitor.download("Download the puzzle")[1])["inner_walls"] == [[0, 0, 0, 1]]
    visitor.edit()
    visitor.tap("Undo")
    visitor.sees("Solved")
    assert visitor.cells_called("wall on the right") == walled

    visitor.cell(0, 0).press("Shift+ArrowDown")
    visitor.type("12")
    visitor.tap("Make it 12")
    expect(visitor.cell(0, 0)).to_have_accessible_name(re.compile("number 12, wall below"))
    visitor.tap("Undo")
    expect(visitor.cell(0, 0)).to_have_accessible_name(re.compile("column 1, wall below"))
    assert visitor.uploads == 1


@on("narrow")
def test_a_misprint_leads_from_doubt_to_doubt_and_to_a_mend(visitor, printed):
    twins = [[(r + c) % 12 + 1 for c in range(12)] for r in range(12)]
    twins[11][8:] = [5, 5, 5, 5]
    visitor.upload(printed(solver.Puzzle("hitori", 12, 12, twins)))
    visitor.sees("Unsolvable")
    clashing, visited = visitor.cells_called("clashing clue"), set()
    visitor.tap("Correct the reading")
    for _ in clashing:
        visitor.sees("Unsolvable")
        cell = tuple(json.loads(visitor.page.locator(".editor [tabindex='0']").get_attribute("data-cell")))
        assert visitor.in_view(cell)
        visited.add(cell)
        visitor.tap("Next doubt")
    assert len(visited) > 1 and visited == clashing


def test_a_misprint_can_be_mended_with_one_tap(visitor, heyawake, printed):
    visitor.upload(printed(with_clue(heyawake.puzzle, (0, 2), 3)))
    visitor.tap(re.compile(r"Try \d at r1c3"))
    visitor.sees("Solved")


def test_work_outlives_a_reload_back_a_bad_file_and_a_new_picture(visitor, heyawake, printed):
    page = visitor.page
    open_sample_for_hints(visitor)
    take_hint(visitor)
    visitor.sees("Hint 2")
    visitor.edit()
    visitor.tap(visitor.cell(4, 4))
    visitor.tap("9")
    visitor.sees(re.compile("Unsolvable|Uncertain"))
    page.reload()
    expect(visitor.cell(4, 4)).to_have_accessible_name(re.compile("number 9"))
    visitor.tap("Undo")
    visitor.sees("Solved")
    page.go_back()
    visitor.sees("Hint 2")

    visitor.upload(b"not a picture", "notes.jpg")
    expect(visitor.alert).to_contain_text("notes.jpg")
    visitor.sees("Hint 2")
    visitor.tap("Dismiss")
    visitor.upload(printed(puzzles.hitori(4, 4, 1)))
    visitor.sees("Hint 1")
    page.go_back()
    visitor.lists("Hitori 4x4", "10x10 1 hint")

    visitor.tap("Delete Heyawake 10x10")
    visitor.lists("Hitori 4x4")
    visitor.tap("Undo")
    visitor.lists("Hitori 4x4", "10x10 1 hint")
    visitor.tap("Delete Hitori 4x4")
    visitor.lists("10x10 1 hint")
    page.reload()
    visitor.lists("10x10 1 hint")
    page.route("**/scans/**", lambda route: route.abort())
    visitor.tap(re.compile("^Heyawake 10x10"))
    visitor.sees("Hint 2")


def test_after_a_failed_or_hung_request_nothing_stale_is_shown_or_saved(visitor, heyawake):
    page = visitor.page
    open_sample_for_hints(visitor)
    page.route("**/view", lambda route: route.abort(), times=1)
    take_hint(visitor)
    visitor.sees("No answer yet")
    assert visitor.cells_called("shade this") == set()
    for action in ("#save", "#download", "#link"):
        expect(page.locator(action)).to_have_attribute("aria-disabled", "true")
    visitor.tap("Try again")
    visitor.sees("Hint 2")

    with visitor.holding("**/view"):
        take_hint(visitor)
    visitor.tap("Cancel")
    visitor.sees("No answer yet")
    with visitor.holding("**/view"):
        visitor.tap("Try again")
    expect(visitor.headline).to_have_text("Working…")
    visitor.upload(heyawake.data)
    visitor.sees("Hint 1")


def test_errors_are_sentences_and_the_page_goes_on(visitor, heyawake):
    visitor.upload(heyawake.data[:9000], "<i>cut.jpg")
    expect(visitor.alert).to_contain_text("<i>cut.jpg is damaged or cut short")
    blank = io.BytesIO()
    Image.new("L", (300, 200), "white").save(blank, "PNG")
    visitor.upload(blank.getvalue())
    expect(visitor.lines).to_contain_text("No Heyawake or Hitori was found.")
    visitor.leave("^photo.jpg No puzzle found")
    visitor.tap("Delete photo.jpg")
    visitor.lists()

    visitor.page.route("**/scans/pages/*", lambda route: route.abort(), times=1)
    visitor.upload(heyawake.data)
    expect(visitor.alert).to_contain_text("cannot be reached")
    visitor.lists("photo.jpg Not read yet")
    refusal = {"status": 403, "json": {"error": "The token is wrong."}}  # as after a restart of the server
    visitor.page.route("**/scans/pages/*", lambda route: route.fulfill(**refusal), times=1)
    visitor.tap("Try again")
    expect(visitor.alert).to_contain_text("The token is wrong.")
    expect(visitor.button("Try again")).to_be_visible()
    visitor.page.reload()
    visitor.tap(re.compile("^photo.jpg"))
    visitor.sees("Solved")


@on("desktop")
def test_work_is_checked_and_hints_reach_the_end_by_keyboard_alone(visitor, printed):
    puzzle, keys = puzzles.hitori(4, 4, 1), visitor.page.keyboard
    solution = solver.solve(puzzle).solution
    col = solution[1].index(".")
    visitor.button("Check my work").press("Enter")
    visitor.upload(printed(puzzle))
    visitor.sees("Not fully checked")
    expect(visitor.lines).to_contain_text("No marks were seen")
    visitor.button("More").press("Enter")
    keys.press("Enter")
    expect(visitor.cell(0, 0)).to_be_focused()
    for key in ["ArrowDown", *["ArrowRight"] * col, "Space"]:
        keys.press(key)
    visitor.sees("1 mistake")
    visitor.button("Done").press("Enter")
    expect(visitor.button("Show where")).to_be_visible()
    assert visitor.cells_called("mistake") == set()
    assert not re.search(r"r\d+c\d+", visitor.lines.inner_text())
    visitor.button("Show where").press("Enter")
    assert visitor.cells_called("mistake") == {(1, col)}
    assert visitor.cells_called("shaded") == {(1, col)}

    visitor.button("Hint").press("Enter")
    visitor.sees("A mistake first")
    visitor.button("Show the cells").press("Enter")
    assert visitor.cells_called("mistake") == {(1, col)}
    for _ in range(6 * 16):
        if visitor.headline.inner_text() != "Finished":
            keys.press("Enter")
            visitor.page.wait_for_selector("#puzzle[aria-busy=false]")
    visitor.sees("Finished")
    assert visitor.cells_called("shaded") == shaded(solution)


@on("narrow")
def test_each_puzzle_of_each_page_can_be_chosen_behind_a_token(visitor, serve, two_puzzles):
    visitor.page.goto(str(serve(Access("secret", lan=True)).base_url.join("/secret/")))
    pages, magazine = Image.open(io.BytesIO(two_puzzles.data)), io.BytesIO()
    Image.new("RGB", (400, 600), "white").save(magazine, "TIFF", save_all=True, append_images=[pages.copy()])
    visitor.upload(magazine.getvalue(), "magazine.tif")
    visitor.sees("No puzzle on this page")
    visitor.tap("Next page")
    for number, title in enumerate(["Heyawake 8x8", "Hitori 8x8"], 1):
        visitor.tap("Page 2 of 2, grid 1 of 2")
        visitor.tap(f"Grid {number} {title}")
        visitor.sees(re.compile("Solved|Uncertain"))
        assert visitor.cells_called("shaded") == shaded(two_puzzles.truths[number - 1]["solution"])
        assert visitor.download("Download the puzzle")[0] == f"magazine-page2-grid{number}.json"
    assert visitor.uploads == 1


def test_a_skipped_grid_is_read_on_request_even_after_the_server_forgot_it(visitor, printed):
    square = solver.Puzzle("hitori", 5, 5, [[(r + c) % 5 + 1 for c in range(5)] for r in range(5)])
    visitor.upload(printed(square))
    visitor.sees("Not read as a puzzle")
    for path in ("**/view", "**/scans/*/pages/1"):
        visitor.page.route(path, lambda route: route.fulfill(status=410), times=1)
    visitor.tap("Read as Hitori")
    visitor.sees(re.compile("Multiple solutions|Uncertain"))
    assert visitor.uploads == 2


@pytest.mark.parametrize("event", ["drop", "paste"])
def test_a_picture_may_be_dropped_or_pasted_and_shows_its_progress(visitor, event):
    with visitor.holding("**/scans/pages/*") as held:
        visitor.page.evaluate(
            """async (name) => {
                const data = new DataTransfer();
                data.items.add(new File([await (await fetch("static/sample.jpg")).blob()], "image.jpg"));
                const Kind = name === "drop" ? DragEvent : ClipboardEvent;
                dispatchEvent(new Kind(name, { dataTransfer: data, clipboardData: data }));
            }""",
            event,
        )
    expect(visitor.page.get_by_role("progressbar")).to_be_visible()
    held[0].continue_()
    visitor.sees("Solved")
