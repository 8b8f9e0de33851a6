from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from scanner.batch.opening import open_collection
from scanner.review.app import create_app
from tests.scanner.batch.conftest import batch, reads
from tests.scanner.web.conftest import running

__all__ = ["batch", "reads"]


@contextmanager
def reviewing():
    with (
        open_collection(Path("out").resolve(), print) as store,
        running(create_app(store, "secret")) as client,
    ):
        client.base_url = client.base_url.join("/secret/")
        yield SimpleNamespace(
            address=str(client.base_url),
            client=client,
            publish=lambda: client.post("publish", json={}).raise_for_status(),
        )


@pytest.fixture
def review(batch):
    """`review()` serves out/. Its `publish()` has the collection's files written."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(reviewing())
