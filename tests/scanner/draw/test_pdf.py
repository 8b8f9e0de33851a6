"""Answers on PDFs, as PDFium and poppler each show them."""

import errno
import io
import logging
import random
import re
import shutil
import subprocess
import zlib
from contextlib import closing, suppress
from dataclasses import replace

import cv2
import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from pikepdf import Dictionary, Name
from PIL import Image

from scanner import Finding, InputError, ShadescanError, render, save
from scanner.draw.pictures import write_overlay
from scanner.files.kinds import PDF
from scanner.files.opening import open_document
from solver import Status

pytestmark = pytest.mark.filterwarnings("ignore:This document has . form widget")  # as the product does

SIDE = 480  # points; such a page is 2,000 pixels
SCAN = np.kron(np.array([[230, 170], [200, 140]], np.uint8), np.ones((200, 200), np.uint8))
SHOW_SCAN = b"q 480 0 0 480 0 0 cm /Scan Do Q"
WHOLE = [0, 0, SIDE, SIDE]


@pytest.fixture
def finding(examples):
    puzzle, lattice = examples.hitori, examples.lattice(5, 5, 200, 300, 500)
    return Finding(1, Status.SOLVED, puzzle, solution=examples.solution(puzzle), lattice=lattice)


def with_pdfium(data, number=1):
    with open_document(data) as document:
        return np.asarray(document.page(number).colour())


def with_poppler(data, number=1):
    if not shutil.which("pdftoppm"):
        pytest.skip("poppler's pdftoppm is not installed")
    command = ["pdftoppm", "-cropbox", "-scale-to", "1000", "-f", str(number), "-l", str(number), "-"]
    shown = subprocess.run(command, input=data, capture_output=True, check=True).stdout
    return np.asarray(Image.open(io.BytesIO(shown)))


renderers = pytest.mark.parametrize("show", [with_pdfium, with_poppler])


def scanned(content=SHOW_SCAN):
    pdf = pikepdf.new()
    page = pdf.add_blank_page(page_size=(SIDE, SIDE))
    scan = pdf.make_stream(zlib.compress(SCAN.tobytes(), 1), Filter=Name.FlateDecode, Subtype=Name.Image)
    scan.Width, scan.Height, scan.BitsPerComponent, scan.ColorSpace = 400, 400, 8, Name.DeviceGray
    page.Resources, page.Contents = Dictionary(XObject={"/Scan": scan}), pdf.make_stream(content)
    return pdf


def data_of(pdf, **settings):
    pdf.save(stream := io.BytesIO(), **settings)
    return stream.getvalue()


def answered(what, source):
    with open_document(source) as document:
        document.page(what.page).rgb(0.3)  # as reading it does
        write_overlay(document, [what], PDF, stream := io.BytesIO())
    return stream.getvalue()


def assert_answer_on_scan(show, finding, source):
    """Each shaded cell is blue, and each other one shows the scan."""
    shown = cv2.resize(show(answered(finding, source)), SCAN.shape).astype(int)
    for r, c in np.ndindex(5, 5):
        x, y = (finding.lattice.at(r + 0.3, c + 0.3) / 5).astype(int)
        if finding.solution[r][c] == "#":
            assert shown[y, x, 2] - shown[y, x, 0] > 100
        else:
            assert shown[y, x].tolist() == pytest.approx([SCAN[y, x]] * 3, abs=3)


@renderers
@pytest.mark.parametrize(
    "ending",
    [
        b"",
        b"0 0 1 1 re W n",
        b"q q 0 0 1 1 re W n q",
        b"Q Q .01 0 0 .01 0 0 cm",
        b"BT 7 Tr (open",
        b"/X BMC 0 0 m",
    ],
)
def test_whatever_state_the_content_leaves(show, ending, finding):
    assert_answer_on_scan(show, finding, data_of(scanned(SHOW_SCAN + b" " + ending)))


@renderers
def test_a_form_that_borrows_the_pages_resources(show, finding):
    pdf = scanned(b"/Bare Do")
    pdf.pages[0].Resources.XObject.Bare = pdf.make_stream(SHOW_SCAN, Subtype=Name.Form, BBox=WHOLE)
    assert_answer_on_scan(show, finding, data_of(pdf))


def scan_in_annotation(kind):
    pdf = scanned(b"")
    look = pdf.make_stream(SHOW_SCAN, Subtype=Name.Form, BBox=WHOLE, Resources=pdf.pages[0].Resources)
    holder = pdf.make_indirect(Dictionary(Subtype=Name.Stamp, F=4, Rect=WHOLE, AP={"/N": look}))
    pdf.pages[0].Annots = [None, holder]
    if kind != "stamp":
        holder.Subtype, holder.FT, holder.Ff, holder.T = Name.Widget, Name.Btn, 1 << 16, "scan"
        holder.MK = Dictionary(I=look, TP=1)
    if kind in ("field", "field drawn anew"):
        pdf.Root.AcroForm = Dictionary(Fields=[holder], NeedAppearances=kind != "field")
    return data_of(pdf)


@renderers
@pytest.mark.parametrize("kind", ["stamp", "field", "field without a form"])
def test_a_scan_in_an_annotation_or_a_field(show, kind, finding):
    assert_answer_on_scan(show, finding, scan_in_annotation(kind))


def test_a_form_whose_fields_are_drawn_anew(finding):
    source = scan_in_annotation("field drawn anew")
    assert_answer_on_scan(with_pdfium, finding, source)
    shown = with_poppler(answered(finding, source)).astype(int)  # It draws no button's icon, so no scan.
    assert (shown[..., 2] - shown[..., 0]).max() > 100


def test_a_field_beside_the_grid_adds_no_field(finding):
    with pikepdf.open(io.BytesIO(scan_in_annotation("field"))) as pdf:
        pdf.Root.AcroForm.Fields[0].Rect = [0, 0, 50, 50]
        source = data_of(pdf)
    with pikepdf.open(io.BytesIO(answered(finding, source))) as pdf:
        assert len(pdf.Root.AcroForm.Fields) == 1


DAMAGE = {
    "padded": lambda data: data + bytes(80_000),
    "mail header": lambda data: b"Content-Type: application/pdf\r\n\r\n" + data,
    "no end marker": lambda data: data.replace(b"%%EOF", b""),
    "wrong offset": lambda data: re.sub(rb"startxref\n\d+", b"startxref\n17", data),
    "moved objects": lambda data: data.replace(b"\n1 0 obj", b"\n% more\n1 0 obj", 1),
    "wrong length": lambda data: re.sub(rb"/Length \d\d\b", b"/Length 11", data),
    "open dictionary": lambda data: data.replace(b"/Catalog >>", b"/Catalog   "),
    "no page type": lambda data: data.replace(b"/Type /Page ", b" " * 12),
}


@renderers
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_that_can_be_repaired(show, damage, finding, capfd, monkeypatch):
    monkeypatch.setattr(logging.getLogger("scanner"), "handlers", [])  # A command may have set its own.
    whole = data_of(scanned(), compress_streams=False)
    assert DAMAGE[damage](whole) != whole
    assert_answer_on_scan(show, finding, DAMAGE[damage](whole))
    assert capfd.readouterr() == ("", "")


def test_no_damage_changes_a_page_of_the_copy(caplog):
    pdf, rng, copied = scanned(b"q 200 0 0 200 0 0 cm /Scan Do Q 300 300 90 90 re f"), random.Random(0), 0
    scan = pdf.pages[0].Resources.XObject.Scan
    scan.write(bytes(range(0, 256, 16)))
    scan.Width = scan.Height = 4
    whole = data_of(pdf, compress_streams=False, static_id=True)
    for _ in range(150):
        at, length = rng.randrange(len(whole)), rng.choice([1, 3, 10, 40])
        with (
            suppress(ShadescanError),
            open_document(whole[:at] + b" " * length + whole[at + length :]) as old,
        ):
            before = old.thumbnail(1)
            write_overlay(old, [], PDF, copy := io.BytesIO())
            with open_document(copy.getvalue()) as new:
                assert np.array_equal(new.thumbnail(1), before)
            copied += 1
    assert copied > 75
    assert "may lack a part" in caplog.text


@pytest.mark.parametrize("damage", [b"\xff\xe9\x00\x20", b"\xff\xfe\xbc\x6f"])
def test_damage_that_looks_like_metadata_leaves_a_photo_as_it_was(damage):
    pdf, noise = scanned(), np.random.default_rng(0).integers(0, 256, SCAN.shape, np.uint8)
    jpeg = cv2.imencode(".jpg", noise)[1].tobytes()
    pdf.pages[0].Resources.XObject.Scan.write(jpeg[:9000] + damage + jpeg[9004:], filter=Name.DCTDecode)
    with open_document(data_of(pdf)) as old:
        write_overlay(old, [], PDF, copy := io.BytesIO())
        with open_document(copy.getvalue()) as new:
            assert np.array_equal(new.thumbnail(1), old.thumbnail(1))


def test_a_picture_with_a_damaged_filter_does_not_stop_the_copy(finding):
    pdf = scanned()
    pdf.pages[0].Resources.XObject.Other = pdf.make_stream(b"x", Filter=[85, Name.DCTDecode])
    assert_answer_on_scan(with_pdfium, finding, data_of(pdf))


@renderers
@pytest.mark.parametrize("padding", [0, 80_000])
def test_objects_packed_in_streams(show, padding, finding):
    packed = data_of(scanned(), object_stream_mode=pikepdf.ObjectStreamMode.generate)
    assert_answer_on_scan(show, finding, packed + bytes(padding))


def test_a_damaged_object_that_was_read_is_not_lost(finding):
    whole = scan_in_annotation("field")
    assert b"(scan) >>" in whole
    assert_answer_on_scan(with_pdfium, finding, whole.replace(b"(scan) >>", b"(scan)   "))


def test_a_wrong_count_of_pages_loses_none(finding):
    pdf = scanned()
    pdf.pages.append(pdf.pages[0])
    source = data_of(pdf).replace(b"/Count 2", b"/Count 1")
    assert_answer_on_scan(with_pdfium, finding, source)
    with pikepdf.open(io.BytesIO(answered(finding, source))) as result:
        assert len(result.pages) == 2


@pytest.mark.parametrize("share", [0.3, 0.6, 0.9])
def test_a_pdf_for_the_web_that_is_cut_short_is_refused(share):
    pdf = scanned()
    pdf.pages[0].Resources.XObject.Scan.write(np.random.default_rng(0).bytes(SCAN.size))
    data = data_of(pdf, linearize=True)
    with pytest.raises(InputError, match="cut short"):
        with_pdfium(data[: int(len(data) * share)])


@renderers
@pytest.mark.parametrize("revision", [3, 4, 6])
def test_an_owners_password_stays(show, revision, finding):
    modern = revision > 3
    lock = pikepdf.Encryption(owner="secret", user="", R=revision, aes=modern, metadata=modern)
    source = data_of(scanned(), encryption=lock)
    assert_answer_on_scan(show, finding, source)
    with pikepdf.open(io.BytesIO(source)) as old, pikepdf.open(io.BytesIO(answered(finding, source))) as new:
        assert all(new.trailer.Encrypt[key] == old.trailer.Encrypt[key] for key in ("/O", "/P", "/R"))


def test_content_resources_and_annotations_are_untouched(finding):
    pdf = scanned()
    link = Dictionary(Subtype=Name.Link, Rect=WHOLE, A={"/S": Name.URI, "/URI": "https://example.org"})
    pdf.pages[0].Annots = pdf.make_indirect(pikepdf.Array([link]))
    pdf.pages.append(pdf.pages[0])  # It shares the list of annotations.
    pdf.docinfo.Title = "Spring"
    source = data_of(pdf, compress_streams=False)
    with pikepdf.open(io.BytesIO(source)) as old, pikepdf.open(io.BytesIO(answered(finding, source))) as new:
        assert [len(page.Annots) for page in new.pages] == [2, 1] and new.docinfo.Title == "Spring"
        for before, after in zip(old.pages, new.pages, strict=True):
            assert after.Contents.read_raw_bytes() == SHOW_SCAN and after.Annots[0].A.URI == link.A.URI
            assert after.Resources.keys() == {"/XObject"} and after.Resources.XObject.keys() == {"/Scan"}
            assert (
                after.Resources.XObject.Scan.read_raw_bytes()
                == before.Resources.XObject.Scan.read_raw_bytes()
            )


@renderers
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_vectors_lie_where_a_picture_would_be_painted(show, rotation, finding, tmp_path):
    pdf = scanned()
    pdf.pages.append(pdf.pages[0])
    pdf.Root.Pages.Rotate, pdf.Root.Pages.CropBox = rotation, [30, 50, 430, 470]
    source, finding = data_of(pdf), replace(finding, page=2, status=Status.UNCERTAIN)
    save(finding, tmp_path / "out.pdf", source)
    result = (tmp_path / "out.pdf").read_bytes()
    assert np.array_equal(show(result, 1), show(source, 1))
    drawn = show(result, 2).astype(int)
    painted = np.asarray(render(finding, source).resize(drawn.shape[1::-1]))
    below_banner = len(drawn) // 4  # whose font differs
    differs = np.abs(drawn - painted)[below_banner:].max(axis=2) > 40
    assert not cv2.erode(differs.astype(np.uint8), np.ones((3, 3))).any()
    letters = [(each[:below_banner].min(axis=2) > 245).sum() for each in (drawn, painted)]
    assert letters[1] and 0.5 < letters[0] / letters[1] < 3


def test_a_long_file_gets_each_answer_on_its_page(finding, tmp_path):
    pdf = scanned()
    for _ in range(79):
        pdf.pages.append(pdf.pages[0])
    save([replace(finding, page=n) for n in range(2, 81, 2)], tmp_path / "out.pdf", data_of(pdf))
    with closing(pdfium.PdfDocument(tmp_path / "out.pdf")) as result:
        assert [pdfium.raw.FPDFPage_GetAnnotCount(page) for page in result] == [0, 1] * 40


@pytest.mark.parametrize("kind", ["plain", "locked", "picture"])
def test_a_full_disk_is_not_passed_over(kind, finding):
    class Disk(io.BytesIO):
        def __init__(self, room):
            self.room = room

        def write(self, data):
            if self.tell() + len(data) > self.room:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data)

    lock = kind == "locked" and pikepdf.Encryption(owner="secret")
    source = SCAN if kind == "picture" else data_of(scanned(), encryption=lock)
    size = len(answered(finding, source))
    for room in range(0, size - 100, size // 30):
        with open_document(source) as document, pytest.raises(OSError, match="No space"):
            write_overlay(document, [finding], PDF, Disk(room))
