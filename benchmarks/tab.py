"""One tab of Chromium on Linux, driven over its debugging pipe, with its CPU time and its peak memory.

Playwright will not do for this: it has the tab keep a copy of every download, which adds a tenth to its memory.
"""

import json
import os
import re
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.browser import CHROMIUM, QUIET

PATIENCE = 300  # seconds
POLL = 0.02  # seconds between two looks at the page, or at its memory


class Tab:
    def __init__(self, profile: Path, address: str, more_flags: Sequence[str] = ()) -> None:
        flags = [
            *more_flags,
            "--headless",
            "--disable-gpu",
            "--no-first-run",
            "--remote-debugging-pipe",
            *QUIET,
        ]
        flags += [
            "--window-size=390,720",
            f"--user-data-dir={profile}",
            *["--no-sandbox"] * (os.geteuid() == 0),
        ]
        on_pipes = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "-", str(CHROMIUM), *flags]
        self._browser = subprocess.Popen(on_pipes, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        target = self._send("Target.createTarget", url=address)["targetId"]
        self._session = self._send("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        self.wait_for("document.body?.innerText.includes('Shadescan')")
        self._peaks = {each["id"]: Counter[str]() for each in self._renderers()}
        threading.Thread(target=self._watch_memory, daemon=True).start()

    def close(self) -> None:
        self._send("Browser.close")
        self._browser.communicate()

    def value(self, script: str) -> Any:
        """The script's value, or that of its promise."""
        found = self._send(
            "Runtime.evaluate", self._session, expression=script, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in found:
            raise RuntimeError(found["exceptionDetails"])
        return found["result"].get("value")

    def wait_for(self, script: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not self.value(script):
            if time.monotonic() > deadline:
                raise TimeoutError(script)
            time.sleep(POLL)

    def choose_file(self, script: str, path: Path) -> None:
        """Give a file to the <input> that is the script's value."""
        element = self._send("Runtime.evaluate", self._session, expression=script)["result"]["objectId"]
        self._send("DOM.setFileInputFiles", self._session, objectId=element, files=[str(path.resolve())])

    def cpu_seconds(self) -> float:
        return float(max(each["cpuTime"] for each in self._renderers()))

    def peak_megabytes(self) -> tuple[float, float]:
        """So far: its own memory, as Chromium's task manager counts it, and all that is resident in its process.

        The second adds Chromium's code, which all tabs share, and caches that the system may take back.
        """
        own, resident = max((each["RssAnon"], each["VmRSS"]) for each in self._peaks.values())
        return own * 1024 / 1e6, resident * 1024 / 1e6

    def _renderers(self) -> list[dict[str, Any]]:
        return [
            each
            for each in self._send("SystemInfo.getProcessInfo")["processInfo"]
            if each["type"] == "renderer"
        ]

    def _watch_memory(self) -> None:
        """Chromium resets the peak that Linux keeps, so it is sampled."""
        while self._browser.poll() is None:
            for process, peaks in self._peaks.items():
                try:
                    status = Path(f"/proc/{process}/status").read_text()
                except OSError:  # a spare renderer, which has ended
                    continue
                peaks |= Counter({name: int(size) for name, size in re.findall(r"(\w+):\s*(\d+) kB", status)})
            time.sleep(POLL)

    def _send(self, method: str, session: str | None = None, **params: object) -> dict[str, Any]:
        requests, answers = self._browser.stdin, self._browser.stdout
        assert requests and answers
        message = {"id": 1, "method": method, "params": params} | ({"sessionId": session} if session else {})
        requests.write(json.dumps(message).encode() + b"\0")
        requests.flush()
        while True:
            answer = json.loads(b"".join(iter(lambda: answers.read(1).strip(b"\0"), b"")))
            if "error" in answer:
                raise RuntimeError(answer["error"])
            if "id" in answer:
                return dict(answer["result"])
