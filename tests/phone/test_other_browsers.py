"""The site in Firefox, and in WebKitGTK, which has Safari's engine."""

import time

import pytest

from tests.browsing import full_size, shaded
from tests.phone.drivers import FIREFOX, SNAPSHOTS, WEBKIT, firefox, webkit

READY = "document.querySelector('#readiness')?.textContent.match(/^Ready.*/)?.[0]"
IDLE = 3  # seconds, after which Firefox is here told to end a service worker; it waits for as long again


@pytest.mark.skipif(not FIREFOX, reason="This needs Firefox.")
def test_in_firefox_a_slow_download_ends_and_a_photo_and_a_pdf_are_solved_offline(
    host, heyawake, magazine, tmp_path
):
    (photo := tmp_path / "photo.jpg").write_bytes(full_size(heyawake))
    (pdf := tmp_path / "magazine.pdf").write_bytes(magazine[0])
    limits = {f"dom.serviceWorkers.{name}_timeout": 1000 * IDLE for name in ("idle", "idle_extended")}
    host.flowing.clear()
    with firefox(tmp_path, limits) as browser:
        browser.open(host.address)
        browser.wait_for("document.querySelector('#readiness')?.textContent.startsWith('Downloading')")
        time.sleep(3 * IDLE)
        host.flowing.set()
        assert browser.wait_for(READY) == "Ready, with or without a connection."
        written = browser.value(f"{SNAPSHOTS}()")
        host.close()
        browser.reload()
        browser.wait_for(READY)
        browser.choose_file(photo)
        browser.sees("Solved")
        browser.reload()
        browser.sees("Solved")
        assert browser.shaded_cells() == shaded(heyawake.solution)

        browser.choose_file(pdf)
        browser.wait_for("document.querySelector('#title').textContent.includes('Hitori')")
        browser.sees("Solved")
        assert browser.shaded_cells() == shaded(magazine[1])
        assert all(written) and browser.value(f"{SNAPSHOTS}()") == written


@pytest.mark.skipif(not WEBKIT, reason="This needs Debian's webkit2gtk-driver and xvfb.")
def test_in_webkit_a_photo_is_solved_offline_and_hints_resume_after_a_reload(host, heyawake, tmp_path):
    """WebKitGTK has no private file system, so this is also the test of a browser that keeps no snapshots."""
    with webkit(tmp_path) as browser:
        browser.open(host.address)
        browser.wait_for(READY)
        host.close()
        browser.reload()
        browser.tap("#sample")
        browser.sees("Solved")
        assert browser.shaded_cells() == shaded(heyawake.solution)

        browser.tap("#tabs [value=hint]")
        browser.sees("Hint 1")
        browser.tap("#other")
        if browser.value("document.querySelector('#other').textContent") == "Skip to the end":
            browser.tap("#other")
        browser.tap("#main")
        browser.sees("Hint 2")
        browser.tap("#more")
        browser.tap("#edit")
        browser.wait_for("document.querySelector('.underlay > [href]') !== null")
        browser.back()
        browser.sees("Hint 2")
        browser.reload()
        browser.sees("Hint 2")
