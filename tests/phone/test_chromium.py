"""The site in Chromium. Each start of Python there takes seconds, so each test goes a long way."""

import io
import re

import pikepdf
import pytest
from PIL import Image

import solver
from samples import puzzles
from scanner.files.raster import ORIENTATION
from tests.browsing import blue_cells, expect, needs_chromium, shaded, visiting
from tests.filming import SIZE, camera_showing
from tests.phone.drivers import SNAPSHOTS

pytestmark = needs_chromium

SHARE = """async (withFile) => {
    const form = Object.assign(document.createElement("form"), { innerHTML: "<input type=file>" });
    const { share_target: { action, method, enctype, params } } = await (await fetch("manifest.json")).json();
    const data = new DataTransfer();
    if (withFile) data.items.add(new File([await (await fetch("static/sample.jpg")).blob()], "shared.jpg"));
    Object.assign(form.firstChild, { name: params.files[0].name, files: data.files });
    document.body.appendChild(Object.assign(form, { action, method, enctype })).submit();
}"""
COLLECT_GARBAGE = b"""
const { createSyncAccessHandle } = FileSystemFileHandle.prototype;
FileSystemFileHandle.prototype.createSyncAccessHandle = function () {
    gc({ type: "major", execution: "async" });
    return createSyncAccessHandle.call(this);
};"""


def test_with_the_host_gone_a_photo_is_solved_and_everything_else_works(host, heyawake):
    with visiting("phone", host.address) as visitor:
        page = visitor.page
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        host.close()
        page.reload()
        visitor.upload(heyawake.data)
        visitor.sees("Solved")
        assert visitor.cells_called("shaded") == shaded(heyawake.solution)
        assert blue_cells(visitor.download("Save the picture")[1], heyawake) == shaded(heyawake.solution)
        assert solver.parse(visitor.download("Download the puzzle")[1].decode()) == heyawake.puzzle
        assert solver.parse(page.locator("#link").get_attribute("href")) == heyawake.puzzle

        visitor.upload(b"II*\0" + bytes(20), "scan.tiff")
        expect(visitor.alert).to_contain_text(re.compile("scan.tiff .* `shadescan solve FILE`"))
        visitor.tap("Dismiss")

        visitor.tap("Hint")
        visitor.tap("Show all")
        expect(visitor.lines).to_contain_text(solver.hint(heyawake.puzzle)[0].text.splitlines()[0])
        visitor.tap("Check my work")
        visitor.edit()
        expect(page.locator(".underlay > image")).to_have_attribute("href", re.compile("blob:"))
        visitor.tap(visitor.cell(*min(shaded(heyawake.solution))))
        visitor.tap("Kept")
        visitor.sees("1 mistake")
        visitor.tap("Done")

        huge, exif = io.BytesIO(), Image.Exif()
        exif[ORIENTATION] = 6
        sideways = Image.open(io.BytesIO(heyawake.data)).rotate(90, expand=True)
        sideways.resize((5 * sideways.width, 5 * sideways.height), Image.Resampling.BILINEAR).save(
            huge, "JPEG", exif=exif
        )
        visitor.upload(huge.getvalue())
        visitor.sees(re.compile("So far|Not fully"))
        visitor.tap("Answer")
        visitor.tap("Show the answer")
        assert visitor.cells_called("shaded") == shaded(heyawake.solution)
        saved = Image.open(io.BytesIO(visitor.download("Save the picture")[1]))
        assert 4e6 < saved.width * saved.height < 17e6
        assert saved.width / saved.height == pytest.approx(sideways.height / sideways.width, rel=0.01)
    assert all(request.startswith("GET /puzzles/") for request in host.requests)


def test_a_photo_taken_during_the_download_resumes_after_a_reload_and_an_update(
    host, publish, site, heyawake
):
    host.flowing.clear()
    with visiting("phone", host.address) as visitor:
        page = visitor.page
        visitor.tap("Hint")
        visitor.upload(heyawake.data)
        bar = page.get_by_role("dialog").get_by_role("progressbar", name="Downloading the reader")
        expect(bar).to_have_attribute("value", re.compile(r"0\.\d+"))
        host.flowing.set()
        for number in (1, 2):
            visitor.sees(f"Hint {number}")
            visitor.tap("Show all")
            visitor.to_last_part()
            expect(visitor.button("Next hint")).to_be_visible()
            hint = visitor.lines.inner_text()
            visitor.tap("Next hint")
        visitor.sees("Hint 3")

        host.requests.clear()
        publish({"index.html": site["index.html"].replace(b"<title>Shadescan", b"<title>Newer")})
        page.reload()
        visitor.sees("Hint 3")
        visitor.tap("Recent puzzles")
        expect(page).to_have_title("Shadescan")
        visitor.tap("Update now")
        expect(page).to_have_title("Newer")
        assert not [request for request in host.requests if "vendor" in request]
        host.close()
        visitor.tap(re.compile("^Heyawake 10x10 2 hints"))
        visitor.tap("Previous hint")
        visitor.sees("Hint 2")
        assert visitor.lines.inner_text() == hint


def test_a_shared_picture_opens_and_a_reading_that_hangs_can_be_cancelled(host, publish, site, heyawake):
    hang = b"async read(file, size, page, pageCount) { while (size[0] === 7);"
    publish({"static/worker.js": site["static/worker.js"].replace(hang.partition(b" while")[0], hang)})
    with visiting("phone", host.address) as visitor:
        page, endless = visitor.page, io.BytesIO()
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        page.reload()
        page.evaluate(SHARE, False)
        expect(visitor.alert).to_contain_text("came without a picture")
        assert page.url == host.address
        page.evaluate(SHARE, True)
        visitor.sees("Solved")
        assert not [request for request in host.requests if "POST" in request]

        Image.new("RGB", (7, 7)).save(endless, "PNG")
        visitor.upload(endless.getvalue())
        expect(page.get_by_role("dialog")).to_contain_text("Reading the puzzle")
        visitor.tap("Cancel")
        visitor.tap("Hint")
        visitor.sees("Hint 1")


def test_a_pdf_opens_offline_at_any_page_and_only_then_is_its_library_loaded(host, heyawake, magazine):
    with visiting("phone", host.address) as visitor:
        page, locked = visitor.page, io.BytesIO()
        expect(page.locator("#readiness")).to_contain_text("Ready, with or without")
        host.close()
        assert not [address for address in visitor.requests if "pdf" in address]

        with pikepdf.open(io.BytesIO(magazine[0])) as pdf:
            pdf.save(locked, encryption=pikepdf.Encryption(user="secret"))
        for data, words in ((locked.getvalue(), "is locked"), (b"%PDF-1.7\n", "is damaged or cut short")):
            visitor.upload(data, "magazine.pdf")
            expect(visitor.alert).to_contain_text(f"magazine.pdf {words}")
            visitor.tap("Dismiss")

        visitor.upload(magazine[0], "no extension")
        visitor.sees("Solved")
        assert visitor.cells_called("shaded") == shaded(magazine[1])
        visitor.tap(page.locator("#find"))
        visitor.tap("Next page")
        expect(page.locator("#title")).to_contain_text("Heyawake")
        page.reload()
        visitor.sees("Solved")
        assert visitor.cells_called("shaded") == shaded(heyawake.solution)
        assert Image.open(io.BytesIO(visitor.download("Save the picture")[1])).size == (2480, 3508)


def test_offline_one_tap_on_scan_ends_solved_and_that_outlasts_a_reload(host, tmp_path):
    """Every frame has glare somewhere, so no single one gives the answer, nor does the photo that is kept."""
    puzzle = puzzles.hitori(8, 8, 1)
    flags = camera_showing(tmp_path, [puzzle], range(7), glare=0.06, shake=0.005)
    with visiting("phone", host.address, flags) as visitor:
        expect(visitor.page.locator("#readiness")).to_contain_text("Ready, with or without")
        host.close()
        visitor.page.reload()
        visitor.tap("Scan")
        expect(visitor.headline).to_be_visible(timeout=300_000)
        visitor.sees("Solved")
        visitor.page.reload()
        visitor.sees("Solved")
        assert visitor.cells_called("shaded") == shaded(solver.solve(puzzle).solution)

        visitor.restart()
        visitor.tap(re.compile("^Hitori 8x8"))
        assert Image.open(io.BytesIO(visitor.download("Save the picture")[1])).size == SIZE
        visitor.tap("Hint")
        visitor.sees("Hint 1")


def test_a_later_visit_starts_from_snapshots_and_damaged_ones_are_replaced(host, publish, site, heyawake):
    publish({"static/snapshots.js": site["static/snapshots.js"] + COLLECT_GARBAGE})
    with visiting("phone", host.address, ["--js-flags=--expose-gc"]) as visitor:
        page = visitor.page
        expect(page.locator("#readiness")).to_contain_text("Ready, with or without")
        assert page.evaluate(SNAPSHOTS, True) == [False, False]
        written = []
        for _ in range(2):
            page.goto(host.address)
            visitor.upload(heyawake.data)
            visitor.sees("Solved")
            assert visitor.cells_called("shaded") == shaded(heyawake.solution)
            written.append(page.evaluate(SNAPSHOTS))
        assert all(written[0]) and written[0] == written[1]


def test_a_site_with_a_file_of_another_release_is_not_kept(host, tmp_path):
    script = tmp_path / "puzzles" / "static" / "main.js"
    script.write_bytes(script.read_bytes().replace(b"// Which", b"// WHICH", 1))
    with visiting("phone", host.address) as visitor:
        expect(visitor.page.locator("#readiness")).to_contain_text("cannot keep the site")
