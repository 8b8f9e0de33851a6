import shlex
import shutil
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.browser import chromium
from scanner.batch import inputs
from scanner.batch.table import as_text
from tests.browsing import expect, needs_chromium
from tests.scanner.batch import shelves
from tests.scanner.batch.shelves import BOTH, HITORI, LATIN, MISREAD, scan, table, tree

CAPTION = '=1+1 <img src=x onerror="document.title=1"> $entries'
NAME = "-a & 'b' #1 %41.png" if sys.platform == "win32" else '-<i>a & "b" #1 %41.png'


@pytest.fixture
def collection(batch, monkeypatch):
    def captioned(page, options):
        return [replace(each, caption=CAPTION) for each in shelves.read_page(page, options)]

    monkeypatch.setattr("scanner.api.read_grids", captioned)
    for name, grey in {NAME: BOTH, "b.png": LATIN, "c.png": MISREAD, "d.png": HITORI}.items():
        scan(f"shelf/{name}", grey)
    Path("shelf/e.png").touch()
    batch()


@contextmanager
def browser_page():
    with chromium() as browser:
        page, errors = browser.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors


@needs_chromium
def test_the_page_in_a_browser(collection, shadescan):
    with browser_page() as page:
        page.goto(Path("out/index.html").resolve().as_uri())

        def shown():
            return page.locator("article .status").all_text_contents()

        assert shown() == ["error", "uncertain", "solved", "solved", "solved", "skipped"]
        assert page.locator("q").first.text_content() == CAPTION
        assert NAME in page.locator(".source").nth(1).text_content()
        page.locator("img").first.hover(position={"x": 100, "y": 40})
        assert page.locator("img").first.get_attribute("title") == "r1c2"
        assert page.locator("img").first.evaluate("image => image.decode().then(() => image.naturalWidth)")
        command = shlex.split(page.locator(".command code").first.text_content())
        page.locator("label", has_text="skipped").click()
        assert shown() == ["skipped"]
        page.locator("label", has_text="all").click()
        page.get_by_label("Search").fill("D.PNG hitori")
        assert shown() == ["solved"]
        page.locator("a.tag").click()
        expect(page.locator("article:target")).to_contain_text(NAME)
        page.locator("article:target").get_by_text("Answer").click()
        page.wait_for_function("document.contentType == 'image/png'")
    shadescan(*[word.replace("NUMBER", str(shelves.HIDDEN_CLUE)) for word in command[1:]])
    assert [(row["status"], row["verdict"]) for row in table()][2] == ("solved", "edited")


@needs_chromium
def test_searching_and_sorting(batch, shadescan):
    scan("shelf/a.tif", HITORI, shelves.BLANK, shelves.BLANK, shelves.LABELLED)
    scan("shelf/page 014.png", shelves.REPRINT)
    batch()
    hitori, labelled, reprint = (row["id"] for row in table())
    shadescan("correct", "out", reprint, "--number", "9")
    with browser_page() as page:
        page.goto(Path("out/index.html").resolve().as_uri())

        def found(search):
            page.get_by_label("Search").fill(search)
            return page.locator("article").evaluate_all("all => all.map(each => each.id)")

        for search in [
            "4x5",
            "4×5",
            "４ x ５",
            "page 4",
            "Page4, heyawake",
            "no. 12",
            "#12",
            "inkwell",
            labelled,
        ]:
            assert found(search) == [labelled], search
        assert found("14x5") == found("4") == found("no. 1") == found(hitori[2:9]) == []
        assert found("page 14") == [reprint] and found("page 3") == [""]
        page.get_by_label("Order").select_option("By number")
        assert found("") == [reprint, labelled, hitori, ""]


def test_names_and_captions_stay_text(collection):
    html = Path("out/index.html").read_text("utf-8")
    assert "<img src=x" not in html and "<i>a" not in html and shelves.cards()[1]["caption"] == CAPTION
    assert (table()[0]["caption"], Path(table()[0]["source"]).name) == (f"'{CAPTION}", NAME)


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@a", " =1", "\t=1", "＝1"])
def test_no_cell_starts_a_formula(text):
    assert as_text(text).startswith("'")
    assert ";'" in as_text(f"a;{text}")


def test_ordinary_cells_are_left_alone():
    assert [as_text(each) for each in ("a-1=b", 3, None)] == ["a-1=b", "3", ""]


@needs_chromium
def test_the_commands_name_the_folder_only_where_that_is_safe_in_every_shell(collection):
    names = {"my scans": True, "Bob's (new) 春": True, "$(x)": False, "a!b": False, "%PATH%": False}
    with browser_page() as page:
        for name, is_safe in names.items():
            page.goto(Path(shutil.copytree("out", name), "index.html").resolve().as_uri())
            word = shlex.split(page.locator(".command code").first.text_content())[2]
            assert word == (Path(name).resolve().as_posix() if is_safe else ".")


@needs_chromium
def test_a_long_gallery_is_drawn_as_it_is_scrolled_and_searched_whole(batch):
    scan("shelf/a.tif", *[HITORI] * 50)
    batch()
    with browser_page() as page:
        page.goto(Path("out/index.html").resolve().as_uri())
        assert page.locator("article").count() < 50
        page.locator("article").last.scroll_into_view_if_needed()
        expect(page.locator("article")).to_have_count(50)
        page.get_by_label("Search").fill("page 50")
        expect(page.locator("article")).to_have_id(table()[-1]["id"])


def test_what_is_passed_on_does_not_tell_where_the_scans_lie(batch, shadescan, tmp_path):
    scan("private/shelf/a.tif", BOTH, shelves.BLANK, shelves.ANSWERS)
    Path("private/shelf/empty.png").touch()
    shadescan("batch", tmp_path / "private/shelf", "-o", tmp_path / "out")
    shadescan("correct", "out", table()[0]["id"], "--confirm")
    shadescan("export", "out", "--to", "json", "-o", "all.json")
    for path in ["../all.json", *tree("out")]:
        if path not in ("results.jsonl", "collection.sqlite"):  # A report's source is as the user gave it.
            data = Path("out", path).read_bytes()
            assert b"private" not in data and tmp_path.name.encode() not in data, path
    assert table()[0]["source"] == table()[0]["answer_source"] == "shelf/a.tif"
    assert shadescan("remove", "out", table()[0]["source"]).code == 0 and table() == []


def test_scans_that_lie_far_apart_are_not_named_from_the_top_of_the_disk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    typed = ["/home/quince/shelf", "/media/quince/disk/may/a.jpg", "/media/quince/disk/june/a.jpg", "desk"]
    places = inputs._places([*map(Path, typed)])
    assert [each.as_posix() for each in places] == ["shelf", "may/a.jpg", "june/a.jpg", "desk"]
