"""The page in headless Chromium, used as a person would: by its words and labels."""

import io
import re
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from benchmarks.browser import CHROMIUM, QUIET

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="The browser tests need chromium on the PATH.")
expect.set_options(timeout=60_000)

TOUCH = {"is_mobile": True, "has_touch": True}
SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 720}, **TOUCH},
    "narrow": {"viewport": {"width": 320, "height": 568}, **TOUCH},
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "dark"},
}
# The controls that are cut off by the screen or too small for their words. Those in a list may be scrolled to.
MISFITS = """() => [...document.querySelectorAll("button, a")].filter((each) => {
    const box = each.getBoundingClientRect();
    if (!box.width || each.closest(".recent, .handle, dialog")) return false;
    const outside = box.left < 0 || box.top < 0 || box.right > innerWidth + 0.5 || box.bottom > innerHeight + 0.5;
    return outside || each.scrollWidth > each.clientWidth;
}).map((each) => each.outerHTML)"""
# The board follows a change of its window's size in the next frame.
NEXT_FRAME = "() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))"
# Stops the page's clock and its new timers, until `startClock` is called.
STOP_CLOCK = """() => {
    const [start, now, held] = [setTimeout, performance.now(), []];
    [window.setTimeout, performance.now] = [(...timer) => void held.push(timer), () => now];
    window.startClock = () => {
        window.setTimeout = start;
        delete performance.now;
        for (const timer of held) start(...timer);
    };
}"""


def on(*screens):
    """Run a test with its `visitor` on each of these screens."""
    return pytest.mark.parametrize("visitor", screens, indirect=True)


class Profile:
    """A browser that stores on disk, as a user's does and a private context does not.

    Its pages may raise no error, and load nothing from elsewhere.
    """

    def __init__(self, driver, folder, screen, flags):
        self.touch, self.faults, self.requests = screen != "desktop", [], []
        self._launch = lambda: driver.chromium.launch_persistent_context(
            folder,
            executable_path=CHROMIUM,
            args=[*QUIET, *flags],
            reduced_motion="reduce",
            **SCREENS[screen],
        )
        self.start()

    def start(self):
        self.context = self._launch()
        self.context.set_default_timeout(60_000)

    def close(self):
        for page in self.context.pages:
            page.unroute_all(behavior="ignoreErrors")  # A handler may be waiting for the server.
        self.context.close()

    def open(self, address):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and self.faults.append(line.text))
        page.on("request", lambda request: self.requests.append(request.url))
        page.goto(address)
        return page


class Visitor:
    """One tab of a profile."""

    def __init__(self, profile, address):
        self.profile, self.touch, self.requests = profile, profile.touch, profile.requests
        self._open(address)

    def _open(self, address):
        self.page = page = self.profile.open(address)
        self.headline = page.locator(".heading h2:visible")
        self.lines = page.locator(".lines:visible")
        self.alert = page.get_by_role("alert").filter(has_text=re.compile("."))

    def second_tab(self):
        return Visitor(self.profile, self.page.url)

    def restart(self):
        """Quit the browser, start it again, and go to the opening screen."""
        address = self.page.url.partition("#")[0]
        self.page.close()  # Playwright's own way to quit is a crash to the page, which gets no last event.
        self.profile.close()
        self.profile.start()
        self._open(address)

    @property
    def uploads(self):
        return sum("/scans/pages/" in address for address in self.requests)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, target, **where):
        target = self.button(target) if isinstance(target, str | re.Pattern) else target
        (target.tap if self.touch else target.click)(**where)

    @contextmanager
    def at_once(self):
        """To the page, all that is done within takes no time, however busy the machine is."""
        expect(self.page.locator(".resting")).to_have_count(0)
        self.page.evaluate(STOP_CLOCK)
        yield
        self.page.evaluate("startClock()")

    def double_tap(self, name):
        expect(self.button(name)).to_be_visible()
        with self.at_once():
            self.button(name).dblclick(delay=60)

    def type(self, text):
        with self.at_once():
            self.page.keyboard.type(text)

    @contextmanager
    def holding(self, pattern):
        """Gives a list, which afterwards holds the route of the first such request. That has not been sent."""
        held = []
        self.page.route(pattern, lambda route: route.fallback() if held else held.append(route))
        with self.page.expect_request(pattern):
            yield held
        while not held:
            self.page.wait_for_timeout(20)

    def box_of(self, element):
        self.page.evaluate(NEXT_FRAME)
        return element.bounding_box()

    def drag(self, *points):
        """One finger, or the mouse, through these (x, y) on the screen."""
        expect(self.page.locator(".resting")).to_have_count(0)
        if not self.touch:
            self.page.mouse.move(*points[0])
            self.page.mouse.down()
            for point in points[1:]:
                self.page.mouse.move(*point, steps=3)
            return self.page.mouse.up()
        finger = self.page.context.new_cdp_session(self.page)
        for kind, point in (("touchStart", points[0]), *(("touchMove", each) for each in points[1:])):
            finger.send(
                "Input.dispatchTouchEvent",
                {"type": kind, "touchPoints": [dict(zip("xy", point, strict=True))]},
            )
        return finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def more(self, action):
        self.tap("More")
        self.tap(self.page.get_by_role("dialog").get_by_role("button", name=action))

    def to_last_part(self):
        """Of a hint whose cells are being shown, if it has several."""
        expect(self.button(re.compile("Skip to the end|Next hint"))).to_be_visible()
        if self.button("Skip to the end").is_visible():
            self.tap("Skip to the end")

    def leave(self, *entries):
        """Go back to the opening screen, which lists these once they are written."""
        self.tap("Recent puzzles")
        self.lists(*entries)

    def lists(self, *entries):
        """A tap can be lost while the list of recent puzzles is replaced, so wait for this before tapping it."""
        expect(self.page.locator("#records li")).to_have_text([re.compile(each) for each in entries])

    def edit(self):
        self.more("Correct the reading")
        expect(self.button("Done")).to_be_visible()

    def cell(self, row, col):
        return self.page.get_by_role("gridcell", name=re.compile(rf"Row {row + 1}, column {col + 1}\b"))

    def upload(self, data, name="photo.jpg"):
        with self.page.expect_file_chooser() as chooser:
            self.tap(re.compile("Take a photo|Choose a picture|New picture"))
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})

    def sees(self, headline):
        """Wait for the verdict, and check that every control fits on the screen."""
        expect(self.page.locator("#waiting")).to_be_hidden()
        expect(self.page.locator("#puzzle")).to_have_attribute("aria-busy", "false")
        expect(self.headline).to_have_text(headline)
        self.page.evaluate(NEXT_FRAME)
        assert self.page.evaluate(MISFITS) == []

    def in_view(self, cell):
        """Whether the whole cell is in the board's window."""
        window, box = self.box_of(self.page.locator(".window:visible")), self.cell(*cell).bounding_box()
        return all(
            window[start] <= box[start] and box[start] + box[size] <= window[start] + window[size]
            for start, size in (("x", "width"), ("y", "height"))
        )

    def each_cell(self, member):
        return self.page.get_by_role("gridcell").evaluate_all(f"(all) => all.map((cell) => cell.{member})")

    def cells_called(self, words):
        """The cells whose label for a screen reader has these words."""
        labels = self.each_cell("ariaLabel")
        places = (re.findall(r"\d+", label) for label in labels if words in label.split(", "))
        return {(int(row) - 1, int(col) - 1) for row, col, *_ in places}

    def download(self, action):
        with self.page.expect_download() as download:
            self.more(action)
        return download.value.suggested_filename, download.value.path().read_bytes()

    def screenshot(self):
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")


@contextmanager
def visiting(screen, address, flags=()):
    """A new visitor at the address, in a Chromium with these flags and a profile on disk."""
    with sync_playwright() as driver, TemporaryDirectory() as folder:
        profile = Profile(driver, folder, screen, flags)
        try:
            yield Visitor(profile, address)
        finally:
            profile.close()
    assert profile.faults == []
    assert all(each.removeprefix("blob:").startswith("http://127.0.0.1:") for each in profile.requests)


def full_size(sample):
    """The sample as a phone's camera would give it: a JPEG of 12 megapixels."""
    photo, stream = Image.open(io.BytesIO(sample.data)), io.BytesIO()
    zoom = (12e6 / (photo.width * photo.height)) ** 0.5
    photo.resize((round(zoom * photo.width), round(zoom * photo.height))).save(stream, "JPEG", quality=95)
    return stream.getvalue()


def shaded(solution):
    return {(r, c) for r, row in enumerate(solution) for c, sign in enumerate(row) if sign == "#"}


def is_blue(image, x, y):
    red, _, blue = image.getpixel((int(x), int(y)))
    return blue > red + 40


def blue_cells(data, sample):
    """The cells that are shaded in a saved picture, which must be the whole photo."""
    saved, lattice = Image.open(io.BytesIO(data)), sample.truths[0]["lattice"]
    assert (saved.format, saved.size) == ("JPEG", Image.open(io.BytesIO(sample.data)).size)
    cells = [(r, c) for r in range(sample.puzzle.rows) for c in range(sample.puzzle.cols)]
    spots = {
        (r, c): [(a + 3 * b) / 4 for a, b in zip(lattice[r][c], lattice[r + 1][c + 1], strict=True)]
        for r, c in cells
    }
    return {cell for cell, spot in spots.items() if is_blue(saved, *spot)}
