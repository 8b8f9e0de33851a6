"""Real servers on loopback, and pictures for them to read."""

import io
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from scanner.draw.clean import clean_picture
from scanner.model.options import Options
from scanner.web import network
from scanner.web.app import Limits, create_app
from scanner.web.guard import Access
from tests.ready import Sample


def serving(access=None, **limits):
    return running(create_app(access or Access(), Options(), Limits(**limits)))


@contextmanager
def running(app):
    """A client whose base URL is that of a new server, without any token."""
    server = network.server_for(app)
    with network.listen(network.LOOPBACK, 0) as listener:
        address = f"http://{network.LOOPBACK}:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            with httpx.Client(base_url=address, timeout=60, trust_env=False, verify=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def client():
    with serving() as client:
        yield client


@pytest.fixture
def visitor(request, client):
    from tests.browsing import visiting

    with visiting(getattr(request, "param", "phone"), str(client.base_url)) as visitor:
        yield visitor


@pytest.fixture
def serve():
    """Starts a server with its own `Access` or limits."""
    with ExitStack() as stack:
        yield lambda *access, **limits: stack.enter_context(serving(*access, **limits))


@pytest.fixture(scope="session")
def heyawake():
    return Sample("heyawake.jpg")


@pytest.fixture(scope="session")
def two_puzzles():
    return Sample("page.jpg")


@pytest.fixture(scope="session")
def printed():
    """Makes the file of a clean print of a puzzle."""

    def file_of(puzzle, kind="PNG"):
        stream = io.BytesIO()
        clean_picture(puzzle)[0].save(stream, kind)
        return stream.getvalue()

    return file_of
