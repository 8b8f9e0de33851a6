"""Headings in many layouts, around grids whose place is given."""

import io
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfgen.canvas import Canvas

from scanner.files.opening import open_document
from scanner.model.label import Label
from scanner.model.lattice import Lattice
from scanner.model.page import ArrayPage
from scanner.ocr import captions, engine
from scanner.ocr.captions import with_captions
from scanner.ocr.sheets import OcrLine
from tests.scanner.batch.shelves import A_HITORI, answer_reading
from tests.scanner.conftest import reading_of, square_lattice

needs_program = pytest.mark.skipif(not engine.installed(), reason="the Tesseract program is not installed")
FONT = str(files("scanner.export") / "fonts" / "BIZUDPGothic-Regular.ttf")
PITCH, SIDE = 80, 400


class Sheet:
    def __init__(self, *corners):
        self.image = Image.new("RGB", (1400, 1300), (235, 232, 222))
        self.pen = ImageDraw.Draw(self.image)
        self.readings = [
            replace(reading_of(A_HITORI), lattice=square_lattice(5, 5, PITCH, *at)) for at in corners
        ]
        for x, y in corners:
            self.pen.rectangle([x - 2, y - 2, x + SIDE + 2, y + SIDE + 2], outline="black", width=5)
            self.text((x + 30, y + 20), "5")

    def text(self, place, words, anchor="la", ink="black"):
        self.pen.text(place, words, ink, ImageFont.truetype(FONT, 26), anchor=anchor)

    def labels(self, lang="eng"):
        return [each.label for each in with_captions(self.readings, ArrayPage(np.asarray(self.image)), lang)]


@needs_program
@pytest.mark.parametrize(
    ("shape", "ground", "ink"),
    [
        ("rectangle", "black", "white"),
        ("ellipse", "#c02020", "white"),
        ("rectangle", "gold", "black"),
        ("ellipse", None, "black"),
    ],
)
def test_a_badge_with_the_author_below(shape, ground, ink):
    sheet = Sheet((200, 200))
    getattr(sheet.pen, shape)([200, 125, 260, 185], ground, ground or "black", 3)
    sheet.text((230, 155), "8", "mm", ink)
    sheet.text((280, 150), "Medium")
    sheet.text((600, 615), "Author: Night Owl", "ra")
    assert sheet.labels() == [Label("8", "Night Owl", "Medium")]


@needs_program
def test_each_of_two_close_grids_keeps_the_text_beside_and_between_them():
    sheet = Sheet((300, 150), (300, 680))
    sheet.text((300, 565), "by Quince")
    sheet.text((300, 635), "No. 42")
    sheet.text((730, 150), "No. 41")
    sheet.text((270, 680), "Tricky", "ra", "#204090")
    assert sheet.labels() == [Label("41", "Quince"), Label("42", None, "Tricky")]


@needs_program
def test_the_heading_of_a_grid_that_is_out_of_the_picture_is_not_taken():
    sheet = Sheet((200, 200))
    sheet.text((200, 140), "41.")
    sheet.text((200, 620), "43.      by Quince")
    assert sheet.labels() == [Label("41")]


@needs_program
def test_an_answer_with_no_numbers_is_read_as_the_page_lies():
    sheet = Sheet((200, 200))
    sheet.text((200, 160), "No. 16")
    lattice = Lattice(sheet.readings[0].lattice.crossings[::-1]).turned(1)
    sheet.readings = [replace(answer_reading(A_HITORI, bare=True), lattice=lattice)]
    assert sheet.labels() == [Label("16")]


@needs_program
@pytest.mark.parametrize("lang", ["eng", "jpn"])
def test_japanese(lang):
    if "jpn" not in engine.languages():
        pytest.skip("Tesseract's Japanese data is not installed")
    sheet = Sheet((200, 200))
    sheet.text((200, 155), "第12問")
    sheet.text((600, 155), "たいへん", "ra")
    sheet.text((600, 615), "作：ねこまんま", "ra")
    assert sheet.labels(lang) == [Label("12", "ねこまんま", "たいへん")]


@needs_program
@pytest.mark.parametrize("place", [(760, 690), (480, 690), (300, 80)])
def test_a_page_number_is_not_the_puzzles(place):
    sheet = Sheet((300, 200))
    sheet.text(place, "24")
    assert sheet.labels() == [Label()]


@needs_program
@pytest.mark.parametrize("place", [(300, 160), (480, 615), (245, 205)])
def test_a_bare_number_close_to_the_grid_is_its_own(place):
    sheet = Sheet((300, 200))
    sheet.text(place, "24")
    assert sheet.labels() == [Label("24")]


@needs_program
@pytest.mark.parametrize("number", ["11", "14", "20"])
def test_a_large_box_in_the_margin_with_the_label_under_it(number):
    sheet = Sheet((400, 200))
    sheet.pen.rounded_rectangle([120, 200, 240, 320], 14, "black")
    sheet.pen.text((180, 260), number, "white", ImageFont.truetype(FONT, 58), "mm", stroke_width=1)
    sheet.text((120, 345), "Medium")
    sheet.text((860, 690), "24")
    assert sheet.labels() == [Label(number, None, "Medium")]


@needs_program
def test_the_last_line_of_a_paragraph_is_no_label():
    sheet = Sheet((200, 200))
    sheet.text((200, 160), "No. 46")
    sheet.text((200, 620), "Those who know this trick will find it")
    sheet.text((200, 652), "easy")
    assert sheet.labels() == [Label("46")]


@needs_program
def test_blots_give_no_label():
    sheet, rng = Sheet((200, 200)), np.random.default_rng(0)
    for x in range(200, 600, 70):
        sheet.pen.polygon((rng.random((5, 2)) * 40 + (x, 130)).ravel().tolist(), "black")
    assert sheet.labels() == [Label()]


@pytest.mark.parametrize("quarters", range(4))
def test_a_pdfs_own_text_needs_no_tesseract_in_any_turn(monkeypatch, quarters):
    monkeypatch.setenv("PATH", "")
    canvas = Canvas(plain := io.BytesIO(), (720, 720))
    for x, y, words in [
        (240, 486, "No. 7"),
        (400, 486, "Gentle"),
        (240, 222, "by Élan Vital"),
        (250, 450, "5"),
    ]:
        canvas.drawString(x, y, words)
    canvas.save()
    with pikepdf.open(plain) as pdf:
        pdf.pages[0].Rotate = 90 * quarters
        pdf.save(turned := io.BytesIO())
    reading = replace(reading_of(A_HITORI), lattice=square_lattice(5, 5, 200, 1000, 1000).turned(quarters))
    with open_document(turned.getvalue()) as document:
        (read,) = with_captions([reading], document.page(1), "eng")
    assert (read.caption, read.label) == ("No. 7 Gentle", Label("7", "Élan Vital", "Gentle"))


@needs_program
@pytest.mark.parametrize(("second", "number"), [("No. 18", None), ("No. 13", "13")])
def test_a_field_needs_two_readings_that_agree(second, number, monkeypatch):
    lines = [OcrLine(text, 90) for text in ("No. 13", second, "No. 15")]
    monkeypatch.setattr(captions, "read_blocks", lambda blocks, lang: [lines] * len(blocks))
    sheet = Sheet((200, 200))
    sheet.text((200, 160), "No. 13")
    assert sheet.labels() == [Label(number)]
