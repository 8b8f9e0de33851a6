from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import scanner
from samples import puzzles
from samples.page import print_page
from samples.sheet import of_puzzle
from samples.style import Style
from scanner.model.lattice import Lattice
from scanner.ocr import engine, glyphs
from scanner.read.flatten import flatten, ink_of

HITORI = puzzles.hitori(11, 11, 1)
JAPANESE = Path(__file__).with_name("japanese.png")  # a caption set in IPAGothic
needs_program = pytest.mark.skipif(not engine.installed(), reason="the Tesseract program is not installed")


def printed(caption=""):
    page = print_page([of_puzzle(HITORI)], Style(), 60, np.random.default_rng(0), furnished=False)
    picture, crossings = Image.fromarray(page.pixels), page.grids[0].crossings
    font = ImageFont.load_default(34)
    ImageDraw.Draw(picture).text(tuple(crossings[0, 0] - (0, 24)), caption, 0, font, anchor="ls")
    return np.asarray(picture), Lattice(crossings)


@needs_program
def test_it_reads_nearly_every_number_and_none_wrongly():
    read = glyphs.read_numbers(ink_of(flatten(*printed())[0]), list(np.ndindex(11, 11)))
    assert len(read) > 110
    assert all(number == HITORI.clues[r][c] for (r, c), number in read.items())


@needs_program
def test_as_the_chosen_engine():
    (finding,) = scanner.scan(printed()[0], ocr="tesseract").puzzles
    assert (finding.status, finding.puzzle, finding.engines) == ("solved", HITORI, ("net", "tesseract"))


def test_a_second_opinion_is_asked_on_doubted_cells_alone_and_makes_a_rival(eye, monkeypatch):
    reading, asked = eye(HITORI), []
    reading.numbers[2, 3] = np.eye(100)[5] * 0.95 + np.eye(100)[6] * 0.05
    monkeypatch.setattr(engine, "can_read_numbers", lambda: True)
    monkeypatch.setattr(glyphs, "read_numbers", lambda ink, cells: asked.extend(cells) or {(2, 3): 8})
    odds = glyphs.with_opinion(reading, flatten(*printed())[0], every_number=False).numbers[2, 3]
    assert asked == [(2, 3)]
    assert np.argsort(-odds)[:3].tolist() == [5, 8, 6]


@needs_program
@pytest.mark.parametrize("caption", ["Problem 12", ""])
def test_captions(caption):
    assert scanner.scan(printed(caption)[0], captions=True).puzzles[0].caption == (caption or None)


@needs_program
def test_a_japanese_caption():
    import pytesseract

    if "jpn" not in pytesseract.get_languages():
        pytest.skip("Tesseract's Japanese data is not installed")
    blank, lattice = printed()
    pixels = Image.fromarray(blank)
    with Image.open(JAPANESE) as caption:
        pixels.paste(caption, tuple((lattice.corners[0] - (0, 60)).astype(int).tolist()))
    assert scanner.scan(pixels, captions=True, lang="jpn").puzzles[0].caption == "ひとりにしてくれ"


@needs_program
def test_dust_is_no_part_of_a_caption():
    report = scanner.scan(Path(__file__).parents[3] / "samples/ready/page.jpg", captions=True)
    assert [each.caption for each in report.puzzles] == ["Problem 43", "Problem 68"]


@needs_program
def test_a_missing_language_is_named():
    with pytest.raises(scanner.ShadescanError, match=r"'xyz'.*--list-langs"):
        scanner.scan(printed("Problem 12")[0], captions=True, lang="xyz")


@pytest.mark.parametrize("options", [{"ocr": "tesseract"}, {"captions": True}])
def test_a_flag_that_needs_the_missing_program_says_how_to_install_it(monkeypatch, options):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(
        scanner.ShadescanError, match=r"apt install tesseract-ocr.*Windows.*Tesseract-OCR to the PATH"
    ):
        scanner.scan(printed()[0], **options)
    assert scanner.scan(printed()[0]).puzzles[0].engines == ("net",)
