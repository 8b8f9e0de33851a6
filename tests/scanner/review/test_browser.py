"""The review page in headless Chromium, by keyboard."""

import re
import shutil
import time
from pathlib import Path

import solver
from samples import puzzles
from samples.pictures import picture_of
from scanner.api import read_placed
from tests.browsing import expect, needs_chromium, visiting
from tests.scanner.batch.shelves import (
    A_HITORI,
    ANSWERS,
    BLANK,
    BOTH,
    HEYAWAKE,
    HIDDEN_CLUE,
    HITORI,
    LATIN,
    MISREAD,
    log,
    scan,
    table,
)

pytestmark = needs_chromium
NAME = "<img src=x onerror=alert(1)> さくら"


def pause(page):
    """A second verdict that follows at once is taken for a slip."""
    page.wait_for_timeout(600)


def test_what_needs_a_look_is_settled_by_keyboard_and_outlasts_the_next_batch(batch, review):
    scan("shelf/a/1.png", MISREAD)
    scan("shelf/b.tif", BOTH, ANSWERS)
    batch()
    server = review()
    with visiting("desktop", server.address) as visitor:
        page, keys = visitor.page, visitor.page.keyboard
        expect(page.locator("#name")).to_contain_text("answer differs")
        assert visitor.cells_called("mistake") == {(0, 1)}
        expect(page.get_by_alt_text("The printed answer")).to_be_visible()
        keys.press("c")
        expect(visitor.headline).to_have_text("Uncertain")
        pause(page)
        keys.press("c")
        expect(visitor.alert).to_contain_text("a clue is still unknown")
        expect(visitor.cell(0, 1)).to_be_focused()
        keys.press(str(HIDDEN_CLUE))
        expect(visitor.headline).to_have_text("Solved")
        keys.press("l")
        expect(page.get_by_label("Number", exact=True).last).to_be_focused()
        keys.type("7")
        page.get_by_label("Author").fill(NAME)
        keys.press("Escape")
        expect(page.locator("[role=gridcell]:focus")).to_be_visible()
        pause(page)
        keys.press("c")
        expect(page.get_by_text("Nothing needs a look.")).to_be_visible()
        visitor.tap(re.compile("^Puzzles 3"))
        page.get_by_label("Search").fill("no. 7")
        expect(page.get_by_label("Author")).to_have_value(NAME)
    server.publish()
    result = batch("--timeout", "9")
    assert (result.code, len(result.read)) == (0, 3)
    first = table()[0]
    assert (solver.parse(first["link"]), first["number"], first["author"]) == (A_HITORI, "7", NAME)
    assert [row["verdict"] for row in table()] == ["confirmed", "", "confirmed"]


def test_many_are_rejected_at_once_and_one_is_taken_back(batch, review):
    scan("shelf/a.tif", HITORI, HEYAWAKE, HITORI, LATIN)
    batch()
    ids, server = [row["id"] for row in table()], review()
    with visiting("desktop", server.address) as visitor:
        page = visitor.page
        expect(visitor.headline).to_have_text("Solved")
        for key in ("m", "n", "m", "Shift+R"):
            page.keyboard.press(key)
        expect(visitor.button("Rejected 2")).to_be_visible()
        server.publish()
        assert [row["id"] for row in table()] == [ids[1]]
        expect(page.locator("#name")).to_contain_text("Heyawake")
        small = visitor.box_of(visitor.cell(0, 0))["width"]
        page.keyboard.press("z")
        page.wait_for_function(
            "(small) => document.querySelector('.cell').getBoundingClientRect().width > small", arg=small + 1
        )
        page.keyboard.press("z")
        visitor.tap("Rejected 2")
        expect(visitor.headline).to_have_text("Rejected")
        visitor.tap("Undo the last of these")
        expect(visitor.button("Puzzles 2")).to_be_visible()
    server.publish()
    assert [row["id"] for row in table()] == ids[:2]


def test_a_double_click_confirms_one_entry_and_undo_outlasts_a_restart(batch, review):
    scan("shelf/a.tif", HITORI, HEYAWAKE, HITORI, BLANK)
    batch()
    with visiting("desktop", review().address) as visitor:
        page = visitor.page
        expect(visitor.headline).to_have_text("Solved")
        visitor.button("Confirm").dblclick(delay=60)
        expect(page.locator("#name")).to_contain_text("Heyawake")
        pause(page)
        keys, now = page.context.new_cdp_session(page), time.time()
        for late in (0, 0.1):  # Each has its own time, so a busy machine cannot make them two verdicts.
            keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "r", "timestamp": now + late})
        expect(visitor.button("Rejected 1")).to_be_visible()
        pause(page)
        assert [line["verdict"] for line in log()] == ["confirmed", "rejected"]
        visitor.tap("Undo that")
        expect(visitor.button("Rejected 0")).to_be_visible()
        page.goto(review().address)
        history = page.get_by_role("region", name="History")
        expect(history).to_contain_text("confirmed")
        visitor.tap("Undo the last of these")
        expect(history).to_contain_text("undone")
        visitor.tap("Update the gallery and the files")
        expect(visitor.button("Update the gallery and the files")).to_be_hidden()
    assert [row["verdict"] for row in table()] == [""] * 3 and len(log()) == 4


def test_with_no_scan_a_missed_grid_is_placed_resized_turned_and_confirmed(batch, review, monkeypatch):
    from PIL import Image

    picture = picture_of([puzzle := puzzles.hitori(6, 6, seed=2)], "scan", 0, upright=True)
    lattice, (height, width) = picture.truths[0]["lattice"], picture.pixels.shape
    Path("shelf").mkdir()
    Image.fromarray(picture.pixels).save("shelf/a.png")
    monkeypatch.setattr("scanner.api.read_grids", lambda page, options: [])
    monkeypatch.setattr("scanner.api.read_placed", read_placed)
    batch("--ocr", "net")
    shutil.rmtree("shelf")
    server = review()
    with visiting("desktop", server.address) as visitor:
        page = visitor.page
        expect(visitor.button("No grid 1")).to_have_attribute("aria-pressed", "true")
        corners = {"Top left": (0, 0), "Top right": (0, -1), "Bottom right": (-1, -1), "Bottom left": (-1, 0)}
        for name, (row, col) in corners.items():
            page.get_by_role("button", name=f"{name} corner").hover()
            box = visitor.box_of(page.get_by_role("img", name="The page").locator("image"))
            x, y = lattice[row][col]
            page.mouse.down()
            page.mouse.move(
                box["x"] + x / width * box["width"], box["y"] + y / height * box["height"], steps=3
            )
            page.mouse.up()
        visitor.tap("Read this grid")
        expect(visitor.headline).to_have_text("Solved")
        rows = page.get_by_label("Rows", exact=True)
        for words, count in [("Remove a row at the top", "5"), ("Add a row at the top", "6")]:
            visitor.tap(words)
            expect(rows).to_have_value(count)
        expect(visitor.headline).to_have_text("Solved")
        visitor.tap("Turn")
        expect(visitor.headline).not_to_have_text(re.compile("Working|Solving"))
        visitor.tap("Undo")
        expect(visitor.headline).to_have_text("Solved")
        visitor.tap("Confirm")
        expect(visitor.button("Puzzles 1")).to_be_visible()
        expect(visitor.button("No grid 0")).to_be_visible()
    server.publish()
    assert [(solver.parse(row["link"]), row["verdict"]) for row in table()] == [(puzzle, "confirmed")]
