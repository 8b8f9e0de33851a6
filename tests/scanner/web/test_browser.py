"""The page in headless Chromium, used as a person would: by its words and labels."""

import io
import json
import re
import shutil
from dataclasses import replace

import pytest
from PIL import Image

import solver
from samples import puzzles
from scanner.web.guard import Access

playwright = pytest.importorskip("playwright.sync_api", reason="The browser tests need Playwright.")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="The browser tests need chromium on the PATH.")
expect = playwright.expect
expect.set_options(timeout=20_000)

SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "dark"},
}
on_both = pytest.mark.parametrize("visitor", SCREENS, indirect=True)
on_phone = pytest.mark.parametrize("visitor", ["phone"], indirect=True)


class Visitor:
    def __init__(self, page, touch):
        self.page, self.touch, self.requests = page, touch, []
        page.on("request", lambda request: self.requests.append(request.url))

    @property
    def uploads(self):
        return sum("/scans/pages/" in address for address in self.requests)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, target, **where):
        target = self.button(target) if isinstance(target, str | re.Pattern) else target
        (target.tap if self.touch else target.click)(**where)

    def cell(self, row, col):
        return self.page.get_by_role("gridcell", name=re.compile(rf"Row {row + 1}, column {col + 1}\b"))

    def upload(self, data, name="photo.jpg"):
        with self.page.expect_file_chooser() as chooser:
            self.tap("Take a photo" if self.touch else "Choose a picture")
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})

    def sees(self, headline):
        expect(self.page.locator("body")).not_to_have_class(re.compile("asking"))
        expect(self.page.locator("#headline")).to_have_text(headline)
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]

    def each_cell(self, member):
        return self.page.get_by_role("gridcell").evaluate_all(f"(all) => all.map((cell) => cell.{member})")

    def cells_called(self, words):
        """The cells whose label for a screen reader has these words."""
        labels = self.each_cell("ariaLabel")
        places = (re.findall(r"\d+", label) for label in labels if words in label.split(", "))
        return {(int(row) - 1, int(col) - 1) for row, col, *_ in places}

    def download(self, button):
        with self.page.expect_download() as download:
            self.tap(button)
        return download.value.suggested_filename, download.value.path().read_bytes()

    def screenshot(self):
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser


@pytest.fixture
def visitor(request, browser, client):
    screen, faults = getattr(request, "param", "desktop"), []
    with browser.new_context(**SCREENS[screen]) as context:
        visitor = Visitor(context.new_page(), screen == "phone")
        visitor.page.on("pageerror", lambda error: faults.append(error))
        visitor.page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        visitor.page.goto(str(client.base_url))
        yield visitor
    assert faults == []
    assert all(address.startswith("http://127.0.0.1:") for address in visitor.requests)


def shaded(solution):
    return {(r, c) for r, row in enumerate(solution) for c, sign in enumerate(row) if sign == "#"}


def with_clue(puzzle, cell, clue):
    clues = [list(row) for row in puzzle.clues]
    clues[cell[0]][cell[1]] = clue
    return replace(puzzle, clues=clues)


def is_blue(image, x, y):
    red, _, blue = image.getpixel((int(x), int(y)))
    return blue > red + 40


@on_both
def test_a_photo_gets_its_answer_to_see_and_to_take_away(visitor, heyawake):
    visitor.upload(heyawake.data)
    visitor.sees("Solved")
    answer = shaded(heyawake.solution)
    assert visitor.cells_called("shaded") == answer
    screen = visitor.screenshot()
    boxes = visitor.each_cell("getBoundingClientRect()")
    spots = [(box["x"] + box["width"] * 0.75, box["y"] + box["height"] * 0.7) for box in boxes]
    assert {divmod(n, 10) for n, spot in enumerate(spots) if is_blue(screen, *spot)} == answer

    name, data = visitor.download("Save the picture")
    saved, lattice = Image.open(io.BytesIO(data)), heyawake.truths[0]["lattice"]
    assert (name, saved.size) == ("photo.solved.jpg", Image.open(io.BytesIO(heyawake.data)).size)
    for r, c in answer:
        assert is_blue(
            saved, *((a + 3 * b) / 4 for a, b in zip(lattice[r][c], lattice[r + 1][c + 1], strict=True))
        )
    name, data = visitor.download("Download the puzzle")
    assert (name, solver.parse(data.decode())) == ("photo.json", heyawake.puzzle)
    link = visitor.page.get_by_role("link", name="Open on puzz.link").get_attribute("href")
    assert solver.parse(link) == heyawake.puzzle


@on_both
def test_a_wrong_number_and_a_wall_are_corrected_without_another_upload(visitor, heyawake, printed):
    misprinted = with_clue(heyawake.puzzle, (0, 2), 3)  # in a room of 2x2
    visitor.upload(printed(misprinted))
    visitor.sees(re.compile("No solution|Uncertain"))
    visitor.tap("Correct the reading")
    expect(visitor.cell(0, 2)).to_have_accessible_name(re.compile("number 3"))
    visitor.tap(visitor.cell(0, 2))
    visitor.page.keyboard.type(str(heyawake.puzzle.clues[0][2]))
    visitor.sees("Solved")
    assert visitor.cells_called("shaded") == shaded(heyawake.solution)

    walled = visitor.cells_called("wall on the right")
    size = visitor.cell(0, 0).bounding_box()
    visitor.tap(visitor.cell(0, 0), position={"x": size["width"] * 0.9, "y": size["height"] / 2})
    assert visitor.cells_called("wall on the right") == walled | {(0, 0)}
    visitor.tap("Done")
    visitor.sees(re.compile("."))
    assert json.loads(visitor.download("Download the puzzle")[1])["inner_walls"] == [[0, 0, 0, 1]]
    visitor.tap("Correct the reading")
    visitor.tap("Undo")
    visitor.sees("Solved")
    assert visitor.cells_called("wall on the right") == walled

    visitor.cell(0, 0).press("Shift+ArrowDown")
    visitor.page.keyboard.type("12")
    expect(visitor.cell(0, 0)).to_have_accessible_name(re.compile("number 12, wall below"))
    visitor.page.keyboard.press("Enter")
    visitor.page.keyboard.press("Backspace")
    expect(visitor.cell(0, 0)).to_have_accessible_name(re.compile("column 1, wall below"))
    assert visitor.uploads == 1


@on_both
def test_hints_come_one_at_a_time_and_the_answer_is_never_glimpsed(visitor, heyawake):
    visitor.tap("Hint")
    visitor.page.reload()
    visitor.tap("Try a sample")
    marks, known = [["."] * 10 for _ in range(10)], set()
    for number in (1, 2, 3):
        visitor.sees(f"Hint {number}")
        (step,) = solver.hint(heyawake.puzzle, ["".join(row) for row in marks])
        expect(visitor.page.locator("#lines")).to_contain_text(step.text.splitlines()[0])
        assert visitor.cells_called("shade this") == set(step.shade)
        assert visitor.cells_called("keep this white") == set(step.keep)
        assert visitor.cells_called("shaded") == known
        for r, c in step.shade + step.keep:
            marks[r][c] = "#" if (r, c) in step.shade else "o"
        known |= set(step.shade)
        visitor.tap("Next hint")
    visitor.sees("Hint 4")
    secret = min(shaded(heyawake.solution) - known)
    visitor.tap(visitor.cell(*secret))
    assert visitor.cells_called("shaded") == known | {secret}
    visitor.tap("Previous hint")
    visitor.sees("Hint 3")
    assert not any("solve" in address for address in visitor.requests)


@on_both
def test_errors_are_sentences_and_the_page_goes_on(visitor, heyawake):
    alert = visitor.page.get_by_role("alert")
    visitor.upload(heyawake.data[:9000], "<i>cut.jpg")
    expect(alert).to_contain_text("<i>cut.jpg is damaged or cut short")
    blank = io.BytesIO()
    Image.new("L", (300, 200), "white").save(blank, "PNG")
    visitor.upload(blank.getvalue())
    expect(alert).to_contain_text("No Heyawake or Hitori was found.")

    visitor.page.route("**/scans/pages/*", lambda route: route.abort(), times=1)
    visitor.upload(heyawake.data)
    expect(alert).to_contain_text("cannot be reached")
    visitor.tap("Try again")
    visitor.sees("Solved")
    expect(alert).to_be_hidden()


def test_work_is_checked_and_hints_reach_the_end_by_keyboard_alone(visitor, printed):
    puzzle, keys = puzzles.hitori(4, 4, 1), visitor.page.keyboard
    solution = solver.solve(puzzle).solution
    col = solution[1].index(".")
    visitor.button("Check my work").press("Enter")
    visitor.upload(printed(puzzle))
    visitor.sees("So far, so good")
    visitor.button("Correct the reading").press("Enter")
    expect(visitor.cell(0, 0)).to_be_focused()
    for key in ["ArrowDown", *["ArrowRight"] * col]:
        keys.press(key)
    expect(visitor.cell(1, col)).to_be_focused()
    for key in ("Enter", "Tab", "Tab", "Space"):  # to the number, past None, and on to Shaded
        keys.press(key)
    visitor.sees("Not quite")
    visitor.button("Done").press("Enter")
    assert visitor.cells_called("mistake") == {(1, col)}
    assert visitor.cells_called("shaded") == set()

    visitor.button("Hint").press("Enter")
    visitor.sees("A mistake first")
    for _ in range(16):
        if visitor.page.locator("#headline").inner_text() != "Finished":
            visitor.button("Next hint").press("Enter")
            visitor.page.wait_for_selector("body:not(.asking)")
    visitor.sees("Finished")
    assert visitor.cells_called("shaded") == shaded(solution)


@on_phone
def test_each_puzzle_of_each_page_can_be_chosen_behind_a_token(visitor, serve, two_puzzles):
    visitor.page.goto(str(serve(Access("secret", lan=True)).base_url.join("/secret/")))
    pages, magazine = Image.open(io.BytesIO(two_puzzles.data)), io.BytesIO()
    Image.new("RGB", (400, 600), "white").save(magazine, "TIFF", save_all=True, append_images=[pages.copy()])
    visitor.upload(magazine.getvalue(), "magazine.tif")
    visitor.sees("No puzzle on this page")
    visitor.tap("Next page")
    for name, truth in zip(["Grid 1 Heyawake 8x8", "Grid 2 Hitori 8x8"], two_puzzles.truths, strict=True):
        visitor.tap(name)
        visitor.sees(re.compile("Solved|Uncertain"))
        assert visitor.cells_called("shaded") == shaded(truth["solution"])
    assert visitor.uploads == 1


def test_a_skipped_grid_is_read_on_request_even_after_the_server_forgot_it(visitor, printed):
    square = solver.Puzzle("hitori", 5, 5, [[(r + c) % 5 + 1 for c in range(5)] for r in range(5)])
    visitor.upload(printed(square))
    visitor.sees("Not read as a puzzle")
    visitor.page.route("**/solve.json", lambda route: route.fulfill(status=410), times=1)
    visitor.tap("Read as Hitori")
    visitor.sees(re.compile("Several solutions|Uncertain"))
    assert visitor.uploads == 2


@pytest.mark.parametrize("event", ["drop", "paste"])
def test_a_picture_may_be_dropped_or_pasted_and_shows_its_progress(visitor, event):
    held = []
    visitor.page.route("**/scans/pages/*", lambda route: held.append(route))
    with visitor.page.expect_request("**/scans/pages/*"):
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
