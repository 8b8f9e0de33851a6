from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from scanner.batch.folder import existing_batch
from scanner.review.app import create_app
from scanner.review.applier import Applier
from scanner.review.desk import Desk
from tests.scanner.batch.conftest import batch, reads
from tests.scanner.web.conftest import running

__all__ = ["batch", "reads"]


@contextmanager
def reviewing():
    folder = existing_batch(Path("out").resolve())
    applier = Applier(folder)
    with running(create_app(Desk(folder), applier)) as client:
        yield SimpleNamespace(
            address=str(client.base_url), client=client, applier=applier, settle=lambda: applier.finish(len)
        )
    applier.finish(len)


@pytest.fixture
def review(batch):
    """`review()` serves out/. Its `settle()` waits until the stored corrections are applied."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(reviewing())
