"""The viewfinder on the served page, in Chromium with a film as its camera, and its route."""

import json
import re

import pytest

from samples import puzzles
from solver import solve
from tests.browsing import expect, needs_chromium, shaded, visiting
from tests.filming import SIZE, camera_showing

ONE, OTHER = puzzles.heyawake(8, 8, 1), puzzles.hitori(8, 8, 1)
# Keeps each track, and gives it a torch, which Chromium's fake camera lacks.
WATCH_CAMERA = """() => {
    const { mediaDevices } = navigator, ask = mediaDevices.getUserMedia.bind(mediaDevices);
    window.tracks = [];
    mediaDevices.getUserMedia = async (wanted) => {
        const stream = await ask(wanted), [track] = stream.getTracks();
        track.getCapabilities = () => ({ torch: true });
        track.applyConstraints = async ({ advanced: [{ torch }] }) => (window.torch = torch);
        tracks.push(track);
        return stream;
    };
}"""
CAMERAS_ON = "tracks.filter((track) => track.readyState === 'live').length"
HIDE = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
FAIL = (
    "(name) => { navigator.mediaDevices.getUserMedia = async () => { throw new DOMException('', name); }; }"
)


def advice(visitor):
    return visitor.page.get_by_role("dialog", name="Viewfinder").get_by_role("status")


@needs_chromium
def test_a_live_answer_is_shown_when_asked_for_and_never_under_hint(client, tmp_path):
    with visiting("phone", str(client.base_url), camera_showing(tmp_path, [ONE])) as visitor:
        page = visitor.page
        with visitor.holding("**/frames/look*") as held:
            visitor.tap("Scan")
        visitor.tap("Live answer")
        held[0].continue_()
        expect(advice(visitor)).to_have_text("Solved")
        cells = shaded(solve(ONE).solution)
        expect(page.locator(".viewfinder .shading")).to_have_attribute(
            "d", re.compile(f"^(M[^M]+){{{len(cells)}}}$")
        )
        visitor.tap("Take the picture")
        visitor.sees("Solved")
        assert visitor.cells_called("shaded") == cells

        visitor.tap("Recent puzzles")
        visitor.tap("Hint")
        replies = []
        page.on("response", lambda response: "/frames/look" in response.url and replies.append(response))
        visitor.tap("Scan")
        visitor.sees("Hint 1")
        assert replies and not any(reply.json()["shading"] for reply in replies)
        assert visitor.cells_called("shaded") == set()


@needs_chromium
@pytest.mark.parametrize("by", ["picture", "button"])
def test_a_tap_chooses_the_other_grid(client, tmp_path, by):
    flags = camera_showing(tmp_path, [ONE, OTHER], span=0.8, offset=(0.05, 0))
    with visiting("phone", str(client.base_url), flags) as visitor:
        with visitor.holding("**/frames/take*") as held:
            visitor.tap("Scan")
        target = (
            visitor.page.locator(".viewfinder .others") if by == "picture" else visitor.button("Another grid")
        )
        box = visitor.box_of(target)
        expect(visitor.page.locator(".resting")).to_have_count(0)
        visitor.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        held[0].continue_()
        visitor.sees("Solved")
        assert visitor.cells_called("shaded") == shaded(solve(OTHER).solution)


@needs_chromium
def test_the_camera_is_on_only_while_it_is_in_view_and_its_failures_are_told(client, tmp_path):
    with visiting("narrow", str(client.base_url), camera_showing(tmp_path, [])) as visitor:
        page = visitor.page
        page.evaluate(WATCH_CAMERA)
        visitor.tap("Scan")
        expect(advice(visitor)).to_have_text("Point the camera at a puzzle")
        visitor.tap("Torch")
        expect(visitor.button("Torch")).to_have_attribute("aria-pressed", "true")
        assert page.evaluate("torch") is True
        page.evaluate(HIDE, True)
        assert page.evaluate(CAMERAS_ON) == 0
        page.evaluate(HIDE, False)
        expect(advice(visitor)).to_have_text("Point the camera at a puzzle")
        assert page.evaluate(CAMERAS_ON) == 1
        page.keyboard.press("Escape")
        page.wait_for_function(f"() => {CAMERAS_ON} === 0")
        visitor.tap("Scan")
        expect(advice(visitor)).to_have_text("Point the camera at a puzzle")
        page.evaluate("tracks.at(-1).dispatchEvent(new Event('ended'))")
        expect(visitor.alert).to_contain_text("another app")
        visitor.tap("Scan")
        expect(advice(visitor)).to_have_text("Point the camera at a puzzle")
        assert page.evaluate(CAMERAS_ON) == 1

        with page.expect_response("**/scans/pages/*") as read:
            visitor.tap("Take the picture")
        assert (read.value.json()["width"], read.value.json()["height"]) == SIZE
        expect(visitor.button("Place a grid")).to_be_visible()
        assert page.evaluate(CAMERAS_ON) == 0

        visitor.tap("Recent puzzles")
        failures = {
            "NotAllowedError": "not allowed",
            "NotFoundError": "No camera",
            "NotReadableError": "another app",
        }
        for name, words in failures.items():
            page.evaluate(FAIL, name)
            visitor.tap("Scan")
            expect(visitor.alert).to_contain_text(words)
            with page.expect_file_chooser():
                visitor.tap("Choose a picture")


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("look", "[]", "not one that the page sends"),
        ("look", json.dumps({"seconds": "now", "width": 1}), "expected a number"),
        ("look", json.dumps({"seconds": 0, "width": 1, "tap": [1]}), "expected a number"),
        ("stare", "{}", "expected look or take"),
    ],
)
def test_a_bad_request_about_a_frame_gets_a_clear_error(client, heyawake, name, body, words):
    response = client.post(f"/frames/{name}", params={"body": body}, content=heyawake.data)
    assert response.status_code == 400
    assert words in response.json()["error"]
