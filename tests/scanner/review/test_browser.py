"""The review page in headless Chromium, by keyboard."""

import re

import solver
from tests.browsing import expect, needs_chromium, visiting
from tests.scanner.batch.shelves import (
    A_HITORI,
    ANSWERS,
    BOTH,
    HEYAWAKE,
    HIDDEN_CLUE,
    HITORI,
    LATIN,
    MISREAD,
    scan,
    table,
)

pytestmark = needs_chromium
NAME = "<img src=x onerror=alert(1)> さくら"


def test_what_needs_a_look_is_settled_by_keyboard_and_outlasts_the_next_batch(batch, review):
    scan("shelf/a/1.png", MISREAD)
    scan("shelf/b.tif", BOTH, ANSWERS)
    batch()
    desk = review()
    with visiting("desktop", desk.address) as visitor:
        page, keys = visitor.page, visitor.page.keyboard
        expect(page.locator("#name")).to_contain_text("answer differs")
        assert visitor.cells_called("mistake") == {(0, 1)}
        expect(page.get_by_alt_text("The printed answer")).to_be_visible()
        keys.press("c")
        expect(visitor.headline).to_have_text("Uncertain")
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
        keys.press("c")
        expect(page.get_by_text("Nothing needs a look.")).to_be_visible()
        visitor.tap(re.compile("^Puzzles 3"))
        page.get_by_label("Search").fill("no. 7")
        expect(page.get_by_label("Author")).to_have_value(NAME)
    desk.settle()
    result = batch("--timeout", "9")
    assert (result.code, len(result.read)) == (0, 3)
    first = table()[0]
    assert (solver.parse(first["link"]), first["number"], first["author"]) == (A_HITORI, "7", NAME)
    assert [row["verdict"] for row in table()] == ["confirmed", "", "confirmed"]


def test_many_are_rejected_at_once_and_one_is_taken_back(batch, review):
    scan("shelf/a.tif", HITORI, HEYAWAKE, HITORI, LATIN)
    batch()
    ids, desk = [row["id"] for row in table()], review()
    with visiting("desktop", desk.address) as visitor:
        page = visitor.page
        expect(visitor.headline).to_have_text("Solved")
        for key in ("m", "n", "m", "Shift+R"):
            page.keyboard.press(key)
        expect(visitor.button("Rejected 2")).to_be_visible()
        desk.settle()
        assert [row["id"] for row in table()] == [ids[1]]
        expect(page.locator("#name")).to_contain_text("Heyawake")
        small = visitor.cell(0, 0).bounding_box()["width"]
        page.keyboard.press("z")
        page.wait_for_function(
            "(small) => document.querySelector('.cell').getBoundingClientRect().width > small", arg=small + 1
        )
        page.keyboard.press("z")
        visitor.tap("Rejected 2")
        visitor.tap("Read as Hitori")
        expect(visitor.button("Puzzles 2")).to_be_visible()
    desk.settle()
    assert [row["id"] for row in table()] == ids[:2]
