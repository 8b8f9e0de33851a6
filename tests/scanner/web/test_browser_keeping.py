"""The page never loses work: not to a reload, another tab, a double tap, a failing storage or a new release."""

import io
import json
import re
from pathlib import Path

import pytest
from PIL import Image

from samples import puzzles
from tests.browsing import Visitor, expect, full_size, needs_chromium, shaded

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
# No other write ends while this transaction goes on, which is for as long as the page does.
HOLD_UP_WRITES = """() => new Promise((resolve) => {
    indexedDB.open("shadescan").onsuccess = ({ target }) => {
        const records = target.result.transaction("records", "readwrite").objectStore("records");
        const goOn = () => resolve(void (records.count().onsuccess = goOn));
        goOn();
    };
})"""
DEAF = "BroadcastChannel = class { postMessage() {} }; document.addEventListener = () => {};"


def store_as_format_1(visitor, change=lambda record: None):
    """The tab is left holding the database open, as that release would."""
    record = json.loads((FORMAT_1 / "record.json").read_text(encoding="utf-8"))
    change(record)
    address = visitor.page.url
    visitor.page.goto(f"{address}static/icon.svg")
    visitor.page.evaluate(STORE_AS_FORMAT_1, [record, list((FORMAT_1 / "misprint.png").read_bytes())])
    return address


def mark(visitor, cell):
    visitor.tap("Marks")
    visitor.tap(visitor.cell(*cell))
    visitor.tap("Kept")


def test_a_full_size_photo_outlives_a_reload_and_a_restart(visitor, heyawake):
    visitor.page.add_init_script("navigator.storage.persist = async () => (window.persists = true)")
    visitor.page.reload()
    visitor.upload(full_size(heyawake))
    visitor.sees("Solved")
    visitor.leave("Heyawake 10x10")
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
    newer.lists("4 hints")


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
    visitor.leave("3 corrections")

    visitor.tap("Delete Hitori 4x4")
    visitor.lists()
    mark(other, (2, 2))
    visitor.lists("4 corrections")


def deaf_tab(visitor):
    visitor.profile.context.add_init_script(DEAF)
    tab = visitor.second_tab()
    expect(tab.cell(0, 0)).to_be_visible()
    tab.sees("Solved")
    return tab


def outdated_tab(visitor, printed):
    """A second tab on a puzzle, which has missed two corrections made in the first."""
    visitor.upload(printed(puzzles.hitori(4, 4, 1)))
    visitor.sees("Solved")
    visitor.edit()
    asleep = deaf_tab(visitor)
    mark(visitor, (1, 1))
    mark(visitor, (1, 2))
    visitor.tap("Done")
    visitor.leave("2 corrections")
    return asleep


def test_a_tab_that_missed_the_news_overwrites_nothing(visitor, printed):
    asleep = outdated_tab(visitor, printed)
    mark(asleep, (3, 3))
    expect(asleep.alert).to_contain_text("Both versions")
    asleep.tap("Dismiss")
    asleep.tap("Done")
    asleep.leave("1 correction", "2 corrections")


@pytest.mark.parametrize("ending", ["reload", "close", "quit"])
def test_work_that_is_still_being_written_outlasts_the_page(visitor, printed, ending):
    visitor.upload(printed(puzzles.hitori(4, 4, 1)))
    visitor.sees("Solved")
    visitor.edit()
    visitor.page.evaluate(HOLD_UP_WRITES)
    mark(visitor, (1, 1))
    mark(visitor, (1, 2))
    if ending == "reload":
        visitor.page.reload()
    elif ending == "close":
        closed, visitor = visitor, Visitor(visitor.profile, visitor.page.url.partition("#")[0])
        closed.page.close()
    else:
        visitor.restart()
    if ending != "reload":
        visitor.tap(re.compile("^Hitori 4x4 2 corrections"))
        visitor.edit()
    expect(visitor.page.get_by_role("gridcell", name="your dot")).to_have_count(2)
    visitor.tap("Done")
    visitor.leave("2 corrections")
    assert not [key for key in visitor.page.evaluate("Object.keys(localStorage)") if "unwritten" in key]


def test_unwritten_work_overwrites_nothing_of_another_tab(visitor, printed):
    asleep = outdated_tab(visitor, printed)
    asleep.page.evaluate(HOLD_UP_WRITES)
    mark(asleep, (3, 3))
    asleep.page.goto(visitor.page.url)
    asleep.lists("1 correction", "2 corrections")
    asleep.tap(re.compile("^Hitori 4x4 1 correction"))
    asleep.edit()
    assert asleep.cells_called("your dot") == {(3, 3)}


def test_work_on_a_page_whose_picture_was_not_written_yet_outlasts_a_reload(visitor, printed):
    first, second = (Image.open(io.BytesIO(printed(puzzles.hitori(side, side, 1)))) for side in (4, 5))
    first.save(both := io.BytesIO(), "TIFF", save_all=True, append_images=[second.copy()])
    visitor.upload(both.getvalue(), "two.tif")
    visitor.sees("Solved")
    visitor.page.evaluate(HOLD_UP_WRITES)
    visitor.tap("Page 1 of 2")
    visitor.tap("Next page")
    expect(visitor.cell(4, 4)).to_be_visible()
    visitor.edit()
    mark(visitor, (4, 4))
    visitor.page.reload()
    expect(visitor.cell(4, 4)).to_have_accessible_name(re.compile("your dot"))
    expect(visitor.button("Done")).to_be_visible()


def test_a_double_tap_deletes_one_and_undo_brings_back_all(visitor, printed):
    for size in (4, 5, 6):
        visitor.upload(printed(puzzles.hitori(size, size, 1)))
        visitor.sees("Solved")
    visitor.double_tap("Recent puzzles")
    visitor.lists("6x6", "5x5", "4x4")
    visitor.double_tap("Delete Hitori 6x6")
    expect(visitor.alert).to_have_text("photo.jpg is deleted from this list.")
    visitor.lists("5x5", "4x4")
    visitor.tap("Delete Hitori 4x4")
    expect(visitor.alert).to_contain_text("2 puzzles")
    visitor.lists("5x5")
    visitor.page.keyboard.press("Control+z")
    visitor.lists("6x6", "5x5", "4x4")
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
    visitor.leave("2 corrections")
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
    visitor.leave("5x5 1 correction", "4x4 さくら")
    visitor.tap("Save or restore puzzles")
    with visitor.page.expect_download() as download:
        visitor.tap("Save the recent puzzles to a file")
    name, data = download.value.suggested_filename, download.value.path().read_bytes()

    visitor.tap("Delete Hitori 4x4")
    visitor.lists("5x5")
    visitor.tap(re.compile("^Hitori 5x5"))
    visitor.edit()
    mark(visitor, (2, 2))
    visitor.tap("Done")
    visitor.leave("2 corrections")
    restore(data[:-1], "cut short")
    restore(printed(puzzles.hitori(4, 4, 1)), "is not a file of recent puzzles")
    restore(data.replace(b"puzzles 2 ", b"puzzles 9 ", 1), "from a newer Shadescan")
    restore(data, "Restored 2 puzzles")
    restore(data, "are here already")
    visitor.lists("2 corrections", "1 correction", "4x4 さくら")
    visitor.tap(re.compile("^Hitori 5x5 1 correction"))
    visitor.edit()
    visitor.sees("Solved")
    assert visitor.cells_called("your dot") == {(1, 1)}


def test_no_puzzle_leaves_the_list_by_itself(visitor, printed):
    for seed in range(14):
        visitor.upload(printed(puzzles.hitori(4, 4, seed)))
        visitor.sees("Solved")
    visitor.leave(*["4x4"] * 14)
