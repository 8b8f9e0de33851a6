"""The site, built once, and a static host for it."""

import io
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from shutil import which

import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from benchmarks.browser import Host
from samples import puzzles
from solver import solve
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


@pytest.fixture(scope="session")
def magazine(heyawake):
    """A PDF, and the solution on its first page. That is a Hitori in fonts that it lacks; then comes a photo."""
    puzzle, stream = puzzles.hitori(8, 8, 0), io.BytesIO()
    registerFont(UnicodeCIDFont("HeiseiKakuGo-W5"))  # which needs a character map
    pdf = Canvas(stream)
    pdf.grid(range(100, 421, 40), range(300, 621, 40))
    for r, row in enumerate(puzzle.clues):
        pdf.setFont("HeiseiKakuGo-W5" if r == 3 else "Helvetica", 24)
        for c, clue in enumerate(row):
            pdf.drawCentredString(120 + 40 * c, 591 - 40 * r, str(clue))
    pdf.showPage()
    pdf.drawImage(ImageReader(heyawake.path), 50, 150, 500, 600, preserveAspectRatio=True)
    pdf.save()
    return stream.getvalue(), solve(puzzle).solution
