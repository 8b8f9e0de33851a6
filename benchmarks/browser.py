"""What the site's benchmark and the browser tests share: Chromium, and a plain static host."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as driver, driver.chromium.launch(executable_path=CHROMIUM, args=QUIET) as browser:
        yield browser


class Host:
    """Serves a folder on loopback, as a sub-folder and with no special headers, until it is stopped.

    `requests` lists each as "METHOD path". While `flowing` is cleared, files of WebAssembly are held back.
    """

    def __init__(self, folder: Path) -> None:
        self.requests: list[str] = []
        self.flowing = threading.Event()
        self.flowing.set()
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *_: object) -> None:
                pass

            def parse_request(self) -> bool:
                parsed = super().parse_request()
                host.requests.append(f"{self.command} {self.path}")
                if self.path.endswith(".wasm"):
                    host.flowing.wait()
                return parsed

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder.parent)))
        self.address = f"http://127.0.0.1:{self._server.server_port}/{folder.name}/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self) -> None:
        self.flowing.set()
        self._server.shutdown()
        self._server.server_close()


def camera_flags(film: Path) -> list[str]:
    """They have Chromium play a Motion-JPEG file as its camera, over and over, and allow that unasked."""
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    return [*fake, f"--use-file-for-fake-video-capture={film}"]
