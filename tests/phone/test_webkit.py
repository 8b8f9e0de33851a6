"""The site in WebKitGTK, which has Safari's engine, driven by WebDriver on a virtual screen."""

import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from shutil import which

import httpx
import pytest

from tests.browsing import shaded

pytestmark = pytest.mark.skipif(
    not (which("WebKitWebDriver") and which("xvfb-run")),
    reason="This needs Debian's webkit2gtk-driver and xvfb.",
)

PATIENCE = 180  # seconds
HEADLINE = "document.querySelector('#puzzle[aria-busy=false] #panel h2')?.textContent"
SHADED = (
    "[...document.querySelectorAll('#workspace [aria-label$=\", shaded\"]')].map((cell) => cell.dataset.cell)"
)


def eventually(look):
    """The first true result of `look`."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(httpx.ConnectError):
            if seen := look():
                return seen
        time.sleep(0.2)
    raise TimeoutError


class WebKit:
    def __init__(self, client):
        self._client, self._session = client, "/session"
        self._session += "/" + self.do("", capabilities={})["sessionId"]

    def do(self, path, **given):
        answer = self._client.post(self._session + path, json=given)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def value(self, expression):
        return self.do("/execute/sync", script=f"return {expression}", args=[])

    def element(self, selector):
        (name,) = self.do("/element", using="css selector", value=selector).values()
        return f"/element/{name}"

    def tap(self, selector):
        eventually(lambda: self.value(f"document.querySelector('{selector}')?.offsetWidth"))
        eventually(lambda: self.value("!document.querySelector('.resting')"))
        self.do(self.element(selector) + "/click")

    def sees(self, headline):
        message = "document.querySelector('#message:not([hidden])')?.textContent"
        assert eventually(lambda: self.value(f"{message} ?? ({HEADLINE} === {headline!r})")) is True


@contextmanager
def webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    settings = {f"XDG_{name}_HOME": str(home) for name in ("DATA", "CACHE", "CONFIG")}
    settings["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # With no GPU, it takes a core.
    with (
        subprocess.Popen(command, env=os.environ | settings, start_new_session=True) as driver,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False) as client,
    ):
        try:
            eventually(lambda: client.get("/status").is_success)
            yield WebKit(client)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_with_the_host_gone_a_photo_is_solved_and_hints_resume_after_a_reload(host, heyawake, tmp_path):
    with webkit(tmp_path) as browser:
        browser.do("/url", url=host.address)
        eventually(lambda: browser.value("Boolean(navigator.serviceWorker.controller)"))
        host.close()
        browser.do("/refresh")
        browser.tap("#sample")
        browser.sees("Solved")
        assert set(browser.value(SHADED)) == {f"[{row},{col}]" for row, col in shaded(heyawake.solution)}

        browser.tap("#tabs [value=hint]")
        browser.sees("Hint 1")
        browser.tap("#other")
        browser.tap("#main")
        browser.sees("Hint 2")
        browser.tap("#more")
        browser.tap("#edit")
        eventually(lambda: browser.value("document.querySelector('.underlay[href]') !== null"))
        browser.do("/back")
        browser.sees("Hint 2")
        browser.do("/refresh")
        browser.sees("Hint 2")
