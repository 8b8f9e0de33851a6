"""What people share holds nothing that its pages do not show."""

import base64
import io
import zlib

import numpy as np
import pikepdf
import pytest
from pikepdf import Dictionary, Name
from PIL import Image, PngImagePlugin

from scanner.draw.pictures import write_overlay
from scanner.files.kinds import KINDS, PDF
from scanner.files.opening import open_document
from tests.scanner.draw.test_pdf import WHOLE, data_of, scanned
from tests.scanner.files.test_opening import saved

pytestmark = pytest.mark.filterwarnings("ignore:This document has . form widget")  # as the product does

SECRET = "51 Secret Street"
PHOTO = Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8))


def tagged(kind, **settings):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x010E] = exif.get_ifd(0x8825)[0x1C] = SECRET
    text.add_text("Comment", SECRET)
    secret = SECRET.encode()
    data = saved(PHOTO, kind, exif=exif.tobytes(), xmp=secret, comment=secret, pnginfo=text, **settings)
    assert secret in data
    return data


def overlaid(source, kind=PDF):
    with open_document(source) as document:
        write_overlay(document, [], kind, stream := io.BytesIO())
    return stream.getvalue()


def look(data):
    with open_document(data) as document:
        return document.page(1).rgb(0.1)


def holds_secret(data):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        level = pikepdf.StreamDecodeLevel.specialized
        plain = data_of(pdf, compress_streams=False, stream_decode_level=level, fix_metadata_version=False)
    return SECRET.encode() in plain


@pytest.mark.parametrize("output", KINDS, ids=lambda kind: kind.name)
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "TIFF", "JPEG2000"])
def test_a_picture_in_any_kind(kind, output):
    assert SECRET.encode() not in overlaid(tagged(kind), output)


def test_a_picture_for_python_remembers_no_position():
    with open_document(tagged("JPEG")) as document:
        image = document.page(1).colour()
    assert not image.getexif() and set(image.info) <= {"dpi"}


JPEG = tagged("JPEG")
XML_BOX = (8 + len(SECRET)).to_bytes(4) + b"xml " + SECRET.encode()
PHOTOS = {
    "JPEG": (JPEG, ["/DCTDecode"]),
    "progressive, with restarts": (tagged("JPEG", progressive=True, restart_marker_rows=1), ["/DCTDecode"]),
    "with a video after it": (JPEG + SECRET.encode(), ["/DCTDecode"]),
    "as text": (base64.a85encode(JPEG) + b"~>", ["/ASCII85Decode", "/DCTDecode"]),
    "compressed again": (zlib.compress(JPEG), ["/FlateDecode", "/DCTDecode"]),
    "JPEG 2000": (tagged("JPEG2000") + XML_BOX, ["/JPXDecode"]),
    "a codestream": (tagged("JPEG2000", no_jp2=True), ["/JPXDecode"]),
}


@pytest.mark.parametrize("locked", [False, True])
@pytest.mark.parametrize("photo", PHOTOS)
def test_a_photo_in_a_pdf_keeps_its_pixels_alone(photo, locked):
    pdf, (data, filters) = scanned(), PHOTOS[photo]
    scan = pdf.pages[0].Resources.XObject.Scan
    scan.write(data, filter=list(map(Name, filters)))
    scan.Width, scan.Height, scan.ColorSpace = *PHOTO.size, Name.DeviceRGB
    source = data_of(pdf, encryption=locked and pikepdf.Encryption(owner="o"), compress_streams=locked)
    result = overlaid(source)
    assert np.array_equal(look(result), look(source)) and look(source).std() > 10
    with pikepdf.open(io.BytesIO(result)) as new:
        bare = new.pages[0].Resources.XObject.Scan.read_raw_bytes()
    assert SECRET.encode() not in bare and Image.open(io.BytesIO(bare)).size == PHOTO.size


@pytest.mark.parametrize("as_text", [False, True])
def test_a_photo_among_a_pages_operators(as_text):
    filters, data = (b"[/A85 /DCT]", base64.a85encode(JPEG) + b"~>") if as_text else (b"/DCT", JPEG)
    content = b"q 480 0 0 480 0 0 cm BI /W 96 /H 64 /BPC 8 /CS /RGB /F %b ID %b\nEI Q" % (filters, data)
    source = data_of(scanned(content))
    result = overlaid(source)
    assert np.array_equal(look(result), look(source)) and look(source).std() > 10
    with pikepdf.open(io.BytesIO(result)) as new:
        kept = new.pages[0].Contents.read_bytes().partition(b" ID ")[2]
    assert SECRET.encode() not in (base64.a85decode(kept.partition(b"~>")[0]) if as_text else kept)


def annotated(pdf, **entries):
    pdf.pages[0].Annots = [pdf.make_indirect(Dictionary(Rect=WHOLE, **entries))]


def xmp(pdf):
    return pdf.make_stream(SECRET.encode(), Type=Name.Metadata, Subtype=Name.XML)


HIDING = {
    "author": lambda pdf: setattr(pdf.docinfo, "Author", SECRET),
    "a path as the title": lambda pdf: setattr(pdf.docinfo, "Title", f"/home/{SECRET}/scan.jpg"),
    "XMP": lambda pdf: setattr(pdf.Root, "Metadata", xmp(pdf)),
    "a picture's XMP": lambda pdf: setattr(pdf.pages[0].Resources.XObject.Scan, "Metadata", xmp(pdf)),
    "a layer's XMP": lambda pdf: setattr(
        pdf.pages[0].Resources, "Properties", {"/A": {"/Metadata": xmp(pdf)}}
    ),
    "an editor's data": lambda pdf: setattr(pdf.pages[0], "PieceInfo", {"/App": {"/Private": SECRET}}),
    "an editor's data on the whole": lambda pdf: setattr(
        pdf.Root, "PieceInfo", {"/App": {"/Private": SECRET}}
    ),
    "thumbnail": lambda pdf: setattr(pdf.pages[0], "Thumb", pdf.make_stream(SECRET.encode())),
    "attachment": lambda pdf: pdf.attachments.__setitem__("notes.txt", SECRET.encode()),
    "pinned file": lambda pdf: annotated(pdf, Subtype=Name.FileAttachment, FS=SECRET),
    "sticky note": lambda pdf: annotated(pdf, Subtype=Name.Text, Contents=SECRET),
    "who drew": lambda pdf: annotated(pdf, Subtype=Name.Ink, T=SECRET, InkList=[[0, 0, 9, 9]]),
    "link to a file": lambda pdf: annotated(pdf, Subtype=Name.Link, A={"/S": Name.Launch, "/F": SECRET}),
    "signer": lambda pdf: annotated(pdf, Subtype=Name.Widget, FT=Name.Sig, V={"/Location": SECRET}),
}


@pytest.mark.parametrize("place", HIDING)
def test_the_rest_of_a_pdf(place):
    HIDING[place](pdf := scanned())
    source = data_of(pdf, fix_metadata_version=False)
    assert holds_secret(source) and not holds_secret(overlaid(source))


def test_what_was_drawn_or_typed_on_a_page_stays():
    for entries in (
        dict(Subtype=Name.Ink, InkList=[[0, 0, 400, 400]], C=[1, 0, 0], BS={"/W": 20}),  # noqa: C408
        dict(Subtype=Name.FreeText, Contents=SECRET),  # noqa: C408
    ):
        annotated(pdf := scanned(), **entries)
        result = overlaid(source := data_of(pdf))
        assert np.array_equal(look(result), look(source))
        assert holds_secret(result) == ("Contents" in entries)


@pytest.mark.parametrize(
    "action", [{"S": Name.Launch, "F": SECRET}, {"S": Name.URI, "URI": f"file:///home/{SECRET}"}]
)
def test_a_bookmark_or_an_opening_action_names_no_file(action):
    pdf = scanned()
    pdf.Root.OpenAction = Dictionary(**action)
    with pdf.open_outline() as outline:
        outline.root.append(pikepdf.OutlineItem("Answers", action=Dictionary(**action)))
    source = data_of(pdf)
    result = overlaid(source)
    assert holds_secret(source) and not holds_secret(result)
    with pikepdf.open(io.BytesIO(result)) as new:
        assert new.Root.Outlines.First.Title == "Answers"
