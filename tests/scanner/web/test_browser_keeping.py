"""The page never loses work: not to a reload, another tab, a double tap, a failing storage or a new release."""

import json
import re
from pathlib import Path

import pytest

from samples import puzzles
from tests.browsing import expect, full_size, needs_chromium, shaded

pytestmark = needs_chromium

FORMAT_1 = Path(__file__).with_name("format-1")  # what release 0.3.0 stored for a picture with work on it
STORE_AS_FORMAT_1 = """async ([record, bytes]) => {
    const settled = (request) => new Promise((resolve) => (request.onsuccess = resolve));
    await settled(indexedDB.deleteDatabase("shadescan"));
    const request = indexedDB.open("shadescan", 1);
    request.onupgradeneeded = () => {
        request.result.createObjectStore("records", { keyPath: "id" }).put(record);
        const [parts, part] = [request.result.createObjectStore("parts"), { bytes: new Uint8Array(bytes).buffer }];
        parts.put({ ...part, name: record.name, type: "" }, [record.id, "file"]);
        parts.put({ ...part, type: "image/png" }, [record.id, "picture"]);
    };
    await settled(request);
    window.held = request.result;
}"""
# A phone closes the connection without a word, or fails the next write.
BREAKABLE = """{
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
        const fault = given[1] === "readwrite" && window.faults?.shift();
        if (fault === "close") this.close();
        const made = transaction.apply(this, given);
        if (fault === "abort") queueMicrotask(() => made.abort());
        return made;
    };
}"""
DEAF = "BroadcastChannel = class { postMessage() {} }; document.addEventListener = () => {};"


def store_as_format_1(visitor, change=lambda record: None):
    """The tab is left holding the database open, as that release would."""
    record = json.loads((FORMAT_1 / "record.json").read_text(encoding="utf-8"))
    change(record)
    address = visitor.page.url
    visitor.page.goto(f"{address}static/icon.svg")
    visitor.page.evaluate(STORE_AS_FORMAT_1, [record, list((FORMAT_1 / "misprint.png").read_bytes())])
    return address


def listed(visitor):
    return visitor.page.locator("#records li")


def mark(visitor, cell):
    visitor.tap("Marks")
    visitor.tap(visitor.cell(*cell))
    visitor.tap("Kept")


def leave(visitor, *entries):
    """Go back to the opening screen, which lists these once they are written."""
    visitor.tap("Recent puzzles")
    expect(listed(visitor)).to_have_text([re.compile(each) for each in entries])


def test_a_full_size_photo_outlives_a_reload_and_a_restart(visitor, heyawake):
    visitor.page.add_init_script("navigator.storage.persist = async () => (window.persists = true)")
    visitor.page.reload()
    visitor.upload(full_size(heyawake))
    visitor.sees("Solved")
    leave(visitor, "Heyawake 10x10")
    assert visitor.page.evaluate("window.persists")
    visitor.tap(re.compile("^Heyawake 10x10"))
    visitor.sees("Solved")
    visitor.page.reload()
    visitor.sees("Solved")
    visitor.restart()
    visitor.tap(re.compile("^Heyawake 10x10"))
    visitor.sees("Solved")
    assert visitor.cells_called("shaded") == shaded(heyawake.solution)


def with_a_grid_before(record):
    """As if that release had found one grid more, and so numbered this one otherwise."""
    record["scan"]["grids"].insert(0, {"title": None, "lattice": [[[0, 0], [9, 0]], [[0, 9], [9, 9]]]})
    record["works"], record["index"] = {"1,1,7,7": record["works"]["1,0,7,7"]}, 1


def with_the_grid_elsewhere(record):
    """As if that release had found the grid with its corners over half a cell from where this one does."""
    lattice = record["scan"]["grids"][0]["lattice"]
    lattice[0][0] = [value - 24 for value in lattice[0][0]]


@pytest.mark.parametrize("change", [lambda record: None, with_a_grid_before])
def test_a_puzzle_of_format_1_opens_whole(visitor, change):
    visitor.page.goto(store_as_format_1(visitor, change))
    visitor.tap(re.compile("^Heyawake 6x6 4 hints, 3 corrections, 1 revealed cell"))
    visitor.sees("Hint 4")
    expect(visitor.button("Show the cells")).to_be_visible()
    assert visitor.cells_called("shaded") == {(0, 1), (2, 1)}
    assert visitor.cells_called("white") >= {(0, 0), (1, 0), (0, 2)}

    visitor.edit()
    visitor.sees("Solved")
    assert (0, 0) in visitor.cells_called("number 2")
    assert visitor.cells_called("your dot") == {(5, 5)}
    visitor.tap("Rules")
    for rule in ("Touches two rooms at most", "Crosses one wall at most"):
        expect(visitor.button(rule)).to_have_attribute("aria-pressed", "true")
        visitor.tap("Undo")
        visitor.sees("Solved")
    assert visitor.cells_called("your dot") == set()
    visitor.tap("Undo")
    expect(visitor.cell(0, 0)).to_have_accessible_name(re.compile("number 9"))
    expect(visitor.button("Undo")).to_be_disabled()


def test_work_stays_on_its_paper_where_a_new_release_finds_the_grid_otherwise(visitor):
    visitor.page.goto(store_as_format_1(visitor, with_the_grid_elsewhere))
    visitor.tap(re.compile("^Heyawake 6x6"))
    visitor.tap("Grid 2 of 2")
    expect(visitor.button("Grid 2 placed by you")).to_have_attribute("aria-pressed", "true")
    visitor.tap("Close")
    visitor.edit()
    expect(visitor.cell(5, 5)).to_have_accessible_name(re.compile("your dot"))
    assert (0, 0) in visitor.cells_called("number 2")


def test_an_older_release_in_another_tab_is_named_and_waited_for(visitor):
    address = store_as_format_1(visitor)
    newer = visitor.second_tab()
    newer.page.goto(address)
    expect(newer.alert).to_contain_text("older Shadescan in another tab")
    expect(newer.button("Try a sample")).to_be_visible()
    visitor.page.close()
    expect(listed(newer)).to_have_text([re.compile("4 hints")])


def test_two_tabs_build_on_each_others_work(visitor, printed):
    visitor.upload(printed(puzzles.hitori(4, 4, 1)))
    visitor.sees("Solved")
    visitor.edit()
    other = visitor.second_tab()
    for count, tab in enumerate([other, visitor, other]):
        expect(tab.page.get_by_role("gridcell", name="your dot")).to_have_count(count)
        tab.sees("Solved")
        mark(tab, (1, count))
    expect(visitor.page.get_by_role("gridcell", name="your dot")).to_have_count(3)
    visitor.tap("Done")
    leave(visitor, "3 corrections")

    visitor.tap("Delete Hitori 4x4")
    expect(listed(visitor)).to_have_count(0)
    mark(other, (2, 2))
    expect(listed(visitor)).to_have_text([re.compile("4 corrections")])


def test_a_tab_that_missed_the_news_overwrites_nothing(visitor, printed):
    visitor.upload(printed(puzzles.hitori(4, 4, 1)))
    visitor.sees("Solved")
    visitor.edit()
    visitor.profile.context.add_init_script(DEAF)
    asleep = visitor.second_tab()
    expect(asleep.cell(0, 0)).to_be_visible()
    asleep.sees("Solved")
    mark(visitor, (1, 1))
    mark(visitor, (1, 2))
    visitor.tap("Done")
    leave(visitor, "2 corrections")
    mark(asleep, (3, 3))
    expect(asleep.alert).to_contain_text("Both versions")
    asleep.tap("Dismiss")
    asleep.tap("Done")
    leave(asleep, "1 correction", "2 corrections")


def test_a_double_tap_deletes_one_and_undo_brings_back_all(visitor, printed):
    for size in (4, 5, 6):
        visitor.upload(printed(puzzles.hitori(size, size, 1)))
        visitor.sees("Solved")
    visitor.button("Recent puzzles").dblclick(delay=60)
    expect(listed(visitor)).to_have_count(3)
    visitor.button("Delete Hitori 6x6").dblclick(delay=60)
    expect(visitor.alert).to_have_text("photo.jpg is deleted from this list.")
    visitor.tap("Delete Hitori 4x4")
    expect(visitor.alert).to_contain_text("2 puzzles")
    expect(listed(visitor)).to_have_text([re.compile("5x5")])
    visitor.page.keyboard.press("Control+z")
    expect(listed(visitor)).to_have_count(3)
    visitor.tap(re.compile("^Hitori 6x6"))
    visitor.sees("Solved")


def test_a_dropped_connection_is_opened_again_and_the_write_repeated(visitor, printed):
    visitor.page.add_init_script(BREAKABLE)
    visitor.page.reload()
    visitor.upload(printed(puzzles.hitori(4, 4, 1)))
    visitor.sees("Solved")
    visitor.edit()
    for col, fault in enumerate(["close", "abort"]):
        visitor.sees("Solved")
        visitor.page.evaluate("(fault) => (window.faults = [fault])", fault)
        mark(visitor, (1, col))
        visitor.page.wait_for_function("() => !window.faults.length")
    visitor.tap("Done")
    leave(visitor, "2 corrections")
    expect(visitor.alert).to_be_hidden()


@pytest.mark.parametrize(
    "fault",
    [
        "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }",
        "indexedDB.open = () => ({})",
        "IDBObjectStore.prototype.get = () => { throw new DOMException('', 'UnknownError'); }",
    ],
    ids=["refused", "hangs", "unreadable"],
)
def test_a_failing_storage_leaves_a_page_that_works(visitor, fault):
    visitor.tap("Try a sample")
    visitor.sees("Solved")
    visitor.page.add_init_script(fault)
    visitor.page.reload()
    visitor.tap("Try a sample")
    visitor.sees("Solved")
    if "throw" in fault:
        expect(visitor.alert).to_contain_text("cannot keep your work")


def test_recent_puzzles_are_saved_to_a_file_and_restored_beside_newer_work(visitor, printed):
    def restore(data, words):
        visitor.tap("Save or restore puzzles")
        with visitor.page.expect_file_chooser() as chooser:
            visitor.tap("Restore from a file")
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})
        expect(visitor.alert).to_contain_text(words)
        visitor.tap("Dismiss")

    for size in (4, 5):
        visitor.upload(printed(puzzles.hitori(size, size, 1)), "さくら.png")
        visitor.sees("Solved")
    visitor.edit()
    mark(visitor, (1, 1))
    visitor.tap("Done")
    leave(visitor, "5x5 1 correction", "4x4 さくら")
    visitor.tap("Save or restore puzzles")
    with visitor.page.expect_download() as download:
        visitor.tap("Save the recent puzzles to a file")
    name, data = download.value.suggested_filename, download.value.path().read_bytes()

    visitor.tap("Delete Hitori 4x4")
    visitor.tap(re.compile("^Hitori 5x5"))
    visitor.edit()
    mark(visitor, (2, 2))
    visitor.tap("Done")
    leave(visitor, "2 corrections")
    restore(data[:-1], "cut short")
    restore(printed(puzzles.hitori(4, 4, 1)), "is not a file of recent puzzles")
    restore(data, "Restored 2 puzzles")
    restore(data, "are here already")
    expect(listed(visitor)).to_have_text(
        [re.compile(each) for each in ("2 corrections", "1 correction", "4x4 さくら")]
    )
    visitor.tap(re.compile("^Hitori 5x5 1 correction"))
    visitor.edit()
    visitor.sees("Solved")
    assert visitor.cells_called("your dot") == {(1, 1)}


def test_no_puzzle_leaves_the_list_by_itself(visitor, printed):
    for seed in range(14):
        visitor.upload(printed(puzzles.hitori(4, 4, seed)))
        visitor.sees("Solved")
    visitor.tap("Recent puzzles")
    expect(listed(visitor)).to_have_count(14)
