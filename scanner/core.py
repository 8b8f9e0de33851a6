"""The eye, from end to end: a page in, the reading of each of its grids out."""

from pathlib import Path

import numpy as np

from scanner.locate import SEARCH_SIZE, Search, survey
from scanner.model.lattice import Lattice
from scanner.model.options import Options
from scanner.model.page import Page
from scanner.model.reading import Reading
from scanner.read import tesseract
from scanner.read.fit import Fit, fit
from scanner.read.grid import read_grid
from scanner.read.order import reading_order
from scanner.read.upright import as_photographed

SHOW_THROUGH = 0.33  # a grid this faint beside the darkest on its page is on the other side of the leaf
OVERLAP = 0.3  # share of a grid that may lie on a better one


def _distinct(fits: list[Fit]) -> list[Fit]:
    """Of the fits that cover one grid, the trusted one with the most cells; and none that only shows through."""
    darkest = max((each.contrast for each in fits), default=0)
    fits = [each for each in fits if each.contrast > SHOW_THROUGH * darkest]
    kept: list[Fit] = []
    for each in sorted(fits, key=lambda each: (not each.trusted, -each.lattice.rows * each.lattice.cols)):
        lattice, steps = each.lattice, np.array([0.2, 0.5, 0.8])
        probes = lattice.at(*np.meshgrid(steps * lattice.rows, steps * lattice.cols)).reshape(-1, 2)
        if not any(other.lattice.holds(probes).mean() > OVERLAP for other in kept):
            kept.append(each)
    return kept


def _fit_grids(page: Page, search: Search) -> tuple[list[Lattice], list[Fit]]:
    """The lattices as they grew, and the grids that they turned out to hold."""
    grown, fits = [], []
    for lattice in search:
        grown.append(lattice)
        for found in fit(page, lattice.turned(as_photographed(lattice))):
            fits.append(found)
            if found.trusted or found.extent.cut_off:
                search.claim(found.lattice)
    return grown, _distinct(fits)


def read_page(page: Page, options: Options, debug: Path | None = None) -> list[Reading]:
    """Every grid on the page, upright and in reading order. `debug` is a folder for pictures of each stage."""
    if options.captions or options.ocr == "tesseract":
        tesseract.require("--captions" if options.captions else "--ocr tesseract")
    heats = survey(page.grey(SEARCH_SIZE / max(page.width, page.height)))
    lattices, fits = _fit_grids(page, Search(heats, page.width, page.height))
    read = [read_grid(page.number, each) for each in fits]
    read = [read[i] for i in reading_order([reading.lattice for reading, _ in read])]
    if options.ocr != "net" and tesseract.installed():
        read = [(tesseract.with_opinion(each, ink, options.ocr == "tesseract"), ink) for each, ink in read]
    if debug:
        from scanner.draw.debug import draw_stages

        draw_stages(debug, page, heats, lattices, read)
    return [
        tesseract.with_caption(each, page, options.lang) if options.captions else each for each, _ in read
    ]
