import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from scanner.batch.folder import existing_batch
from scanner.review.app import create_app
from scanner.review.applier import Applier
from scanner.review.desk import Desk
from scanner.web import network
from tests.scanner.batch.conftest import batch, reads

__all__ = ["batch", "reads"]


@contextmanager
def reviewing():
    folder = existing_batch(Path("out").resolve())
    applier = Applier(folder)
    server = network.server_for(create_app(Desk(folder), applier))
    with network.listen(network.LOOPBACK, 0) as listener:
        address = f"http://{network.LOOPBACK}:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            with httpx.Client(base_url=address, timeout=60, trust_env=False, verify=False) as client:
                yield SimpleNamespace(
                    address=address, client=client, applier=applier, settle=lambda: applier.finish(len)
                )
        finally:
            server.should_exit = True
            thread.join()
            applier.finish(len)


@pytest.fixture
def review(batch):
    """`review()` serves out/. Its `settle()` waits until the stored corrections are applied."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(reviewing())
