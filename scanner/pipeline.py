"""The eye, from end to end: a page in, the reading of each of its grids out."""

from pathlib import Path

from scanner.locate import SEARCH_SIZE, find_lattices, survey
from scanner.locate.search import without_overlaps
from scanner.options import Options
from scanner.page import Page
from scanner.read import tesseract
from scanner.read.fit import Fit, fit
from scanner.read.grid import read_grid
from scanner.read.order import reading_order
from scanner.read.upright import as_photographed
from scanner.reading import Reading

SHOW_THROUGH = (
    0.3  # a grid this faint beside the darkest on its page is printed on the other side of the leaf
)


def _printed(fits: list[Fit]) -> list[Fit]:
    """Each grid once, without those that only show through."""
    darkest = max((each.contrast for each in fits), default=0)
    by_lattice = {each.lattice: each for each in fits if each.contrast > SHOW_THROUGH * darkest}
    return [by_lattice[lattice] for lattice in without_overlaps(list(by_lattice))]


def read_page(page: Page, options: Options, debug: Path | None = None) -> list[Reading]:
    """Every grid on the page, upright and in reading order. `debug` is a folder for pictures of each stage."""
    if options.captions or options.ocr == "tesseract":
        tesseract.require("--captions" if options.captions else "--ocr tesseract")
    heats = survey(page.grey(SEARCH_SIZE / max(page.width, page.height)))
    lattices = [each.turned(as_photographed(each)) for each in find_lattices(heats, page.width, page.height)]
    fits = _printed([found for lattice in lattices for found in fit(page, lattice)])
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
