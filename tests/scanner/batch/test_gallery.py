import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from scanner.batch.gallery import shell_word
from scanner.batch.table import as_text
from tests.scanner.batch import shelves
from tests.scanner.batch.shelves import BOTH, HITORI, LATIN, MISREAD, scan, table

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


def test_the_page_in_a_browser(collection, shadescan):
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        page, errors = driver.chromium.launch(executable_path=program).new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(Path("out/index.html").resolve().as_uri())

        def shown():
            return page.locator("article:not([hidden]) .status").all_text_contents()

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
        assert len(shown()) == 6 and NAME in page.locator("article:target").text_content()
        page.locator("article:target").get_by_text("Answer").click()
        page.wait_for_function("document.contentType == 'image/png'")
    assert not errors
    shadescan(*[word.replace("NUMBER", str(shelves.HIDDEN_CLUE)) for word in command[1:]])
    assert [(row["status"], row["verdict"]) for row in table()][2] == ("solved", "edited")


def test_searching_and_sorting(batch, shadescan):
    from benchmarks.browser import CHROMIUM, chromium

    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    scan("shelf/a.tif", HITORI, shelves.BLANK, shelves.BLANK, shelves.LABELLED)
    scan("shelf/page 014.png", shelves.REPRINT)
    batch()
    hitori, labelled, reprint = (row["id"] for row in table())
    shadescan("correct", "out", reprint, "--number", "9")
    with chromium() as browser:
        page = browser.new_page()
        page.goto(Path("out/index.html").resolve().as_uri())

        def found(search):
            page.get_by_label("Search").fill(search)
            return page.locator("article:not([hidden])").evaluate_all("all => all.map(each => each.id)")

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
    assert "<img src=x" not in html and "<i>a" not in html and "&lt;img src=x" in html
    assert (table()[0]["caption"], Path(table()[0]["source"]).name) == (f"'{CAPTION}", NAME)


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@a", " =1", "\t=1", "＝1"])
def test_no_cell_starts_a_formula(text):
    assert as_text(text).startswith("'")
    assert ";'" in as_text(f"a;{text}")


def test_ordinary_cells_are_left_alone():
    assert [as_text(each) for each in ("a-1=b", 3, None)] == ["a-1=b", "3", ""]


@pytest.mark.parametrize("name", ["$(x)", "`x`", 'a"b', "a!b", "%PATH%", "a\nb", "a;b", "a”b"])
def test_a_folder_that_no_quoting_makes_safe_is_not_named(tmp_path, name):
    assert shell_word(tmp_path / name) == "."


@pytest.mark.parametrize("name", ["out", "my scans", "Bob's (new) 春"])
def test_an_ordinary_folder_is_one_word(tmp_path, name):
    assert shlex.split(shell_word(tmp_path / name)) == [(tmp_path / name).resolve().as_posix()]
