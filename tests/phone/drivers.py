"""Firefox and WebKitGTK, as Debian has them, which Playwright cannot drive. Each has a profile on disk."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from shutil import which

import httpx

FIREFOX = which("firefox-esr") or which("firefox")
WEBKIT = which("WebKitWebDriver") and which("xvfb-run")
PATIENCE = 300  # seconds
HEADLINE = "document.querySelector('#puzzle[aria-busy=false] #panel h2')?.textContent"
# When each snapshot was written, perhaps after it is cut short. A start that cannot use one writes it anew.
SNAPSHOTS = """((cut) => Promise.all(["python", "networks"].map(async (name) => {
    const held = (handle) => (window.handles ??= []).push(handle) && handle;
    const root = held(await navigator.storage.getDirectory());
    const folder = held(await root.getDirectoryHandle(`shadescan ${encodeURIComponent(location.pathname)}`));
    const handle = held(await folder.getFileHandle(name));
    const stream = cut && held(await handle.createWritable({ keepExistingData: true }));
    if (cut) await stream.truncate(1e6).then(() => stream.close());
    const { size, lastModified } = await handle.getFile();
    return size > 1e6 && lastModified;
})))"""


def eventually(look):
    """The first true result of `look`."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(httpx.ConnectError, ConnectionRefusedError):
            if seen := look():
                return seen
        time.sleep(0.2)
    raise TimeoutError


class Browser:
    """`send(name, path, **given)` gives a command of WebDriver, by its name in Marionette and its path over HTTP."""

    def __init__(self, send):
        self._send = send

    def open(self, address):
        self._send("Navigate", "/url", url=address)

    def reload(self):
        """Not by WebDriver's own command, which in Firefox goes round the service worker."""
        address = self.value("location.href")
        self.open("about:blank")
        self.open(address)

    def back(self):
        self._send("Back", "/back")

    def value(self, expression):
        return self._send("ExecuteScript", "/execute/sync", script=f"return {expression}", args=[])

    def wait_for(self, expression):
        return eventually(lambda: self.value(expression))

    def _element(self, selector):
        (name,) = self._send("FindElement", "/element", using="css selector", value=selector).values()
        return name

    def tap(self, selector):
        self.wait_for(f"document.querySelector('{selector}')?.offsetWidth")
        self.wait_for("!document.querySelector('.resting')")
        name = self._element(selector)
        self._send("ElementClick", f"/element/{name}/click", id=name)

    def choose_file(self, path):
        name = self._element("#file")
        self._send("ElementSendKeys", f"/element/{name}/value", id=name, text=str(path))

    def sees(self, headline):
        message = "document.querySelector('#message:not([hidden])')?.textContent"
        assert self.wait_for(f"{message} ?? ({HEADLINE} === {headline!r})") is True

    def shaded_cells(self):
        cells = "[...document.querySelectorAll('#workspace [aria-label$=\", shaded\"]')]"
        return {tuple(json.loads(cell)) for cell in self.value(f"{cells}.map((cell) => cell.dataset.cell)")}


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def _running(command, home, **settings):
    settings |= {f"XDG_{name}_HOME": str(home) for name in ("DATA", "CACHE", "CONFIG")}
    with subprocess.Popen(command, env=os.environ | settings, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def webkit(home):
    port = _free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with (
        _running(command, home, WEBKIT_DISABLE_COMPOSITING_MODE="1"),  # With no GPU, that takes a core.
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False) as client,
    ):

        def post(path, given):
            answer = client.post(path, json=given)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        eventually(lambda: client.get("/status").is_success)
        session = post("/session", {"capabilities": {}})["sessionId"]
        yield Browser(lambda _, path, **given: post(f"/session/{session}{path}", given))


@contextmanager
def firefox(home, preferences):
    """Through Marionette, which is built in. Each of its messages is a length, a colon, and JSON."""
    port = _free_port()
    preferences = preferences | {"marionette.port": port}
    (home / "user.js").write_text(
        "".join(f'user_pref("{name}", {value});' for name, value in preferences.items())
    )
    with (
        _running([FIREFOX, "--headless", "--marionette", "--profile", home], home, HOME=str(home)),
        closing(eventually(lambda: socket.create_connection(("127.0.0.1", port), PATIENCE))) as connection,
        connection.makefile("rb") as answers,
    ):

        def receive():
            length = b"".join(iter(lambda: answers.read(1).strip(b":"), b""))
            return json.loads(answers.read(int(length)))

        def send(name, _, **given):
            message = json.dumps([0, 1, f"WebDriver:{name}", given]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            *_, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        send("NewSession", None)
        yield Browser(send)
