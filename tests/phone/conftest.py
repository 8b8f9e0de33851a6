"""The site, built once, and a static host for it."""

from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from shutil import which

import pytest

from benchmarks.browser import Host
from tests.ready import Sample

DOWNLOADS = Path(__file__).parents[2] / "build" / "downloads"

if not find_spec("phone"):  # The site is built from a clone, and is no part of the wheel.
    collect_ignore_glob = ["*"]


@pytest.fixture(scope="session")
def site():
    """Its files, by their paths."""
    from phone.build import site_files

    if not which("npm"):
        pytest.skip("The site is built with npm.")
    return site_files(DOWNLOADS)


@pytest.fixture
def publish(site, tmp_path):
    """Puts the site on the host, with some files changed."""
    from phone.build import write_site

    return lambda changed: write_site(site | changed, tmp_path / "puzzles")


@pytest.fixture
def host(publish, tmp_path):
    publish({})
    with closing(Host(tmp_path / "puzzles")) as host:
        yield host


@pytest.fixture(scope="session")
def heyawake():
    return Sample("heyawake.jpg")
