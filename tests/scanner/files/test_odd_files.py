"""Pictures as scanners and editors really write them."""

import io
import struct
import zlib

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageOps, PngImagePlugin
from PIL.TiffImagePlugin import AppendingTiffWriter

from scanner.draw.pictures import write_overlay
from scanner.errors import InputError
from scanner.files.opening import open_document
from tests.scanner.files.test_opening import GREY, PICTURE, assert_shows, saved

THUMBNAIL = PICTURE.resize((12, 8))
MIRRORED = ImageOps.mirror(PICTURE)


def tiff_of(*frames, **settings):
    """Each frame is a picture and its tags."""
    writer = AppendingTiffWriter(stream := io.BytesIO())
    for image, tags in frames:
        writer.write(saved(image, "TIFF", tiffinfo=tags, **settings))
        writer.newFrame()
    return stream.getvalue()


def with_tag(data, tag, old, new, order="<"):
    before, after = (struct.pack(f"{order}HHIH", tag, 3, 1, value) for value in (old, new))
    assert data.count(before) == 1
    return data.replace(before, after)


@pytest.mark.parametrize("tags", [{254: 1}, {254: 3}, {254: 4}, {255: 2}])
@pytest.mark.parametrize("place", range(3))
def test_a_thumbnail_or_a_mask_is_no_page(tags, place):
    frames = [(PICTURE, {254: 2}), (MIRRORED, {})]
    frames.insert(place, (THUMBNAIL, tags))
    with open_document(data := tiff_of(*frames)) as opened:
        assert opened.page_count == 2
    assert_shows(data)
    assert_shows(data, np.asarray(MIRRORED), 2)


def test_a_mask_that_cannot_be_decoded_is_passed_over():
    data = tiff_of((PICTURE, {}), (THUMBNAIL.convert("1"), {254: 4, 262: 0}), (MIRRORED, {}))
    assert_shows(with_tag(data, 262, 0, 4), np.asarray(MIRRORED), 2)


def test_a_tiff_of_nothing_but_a_thumbnail_is_read():
    assert_shows(tiff_of((PICTURE, {254: 1})))


def test_a_big_tiff():
    assert_shows(saved(PICTURE, "TIFF", big_tiff=True))


@pytest.mark.parametrize(
    ("kind", "white", "compression"),
    [
        ("u1", 255, "raw"),
        ("<u2", 65535, "raw"),
        ("<u2", 4095, "tiff_lzw"),
        (">u2", 65535, "raw"),
        ("f4", 1, "raw"),
    ],
)
def test_white_is_zero(kind, white, compression):
    negative = Image.fromarray(((1 - GREY / 255) * white).astype(kind))
    data = saved(negative, "TIFF", compression=compression, dpi=(300, 300))
    data = with_tag(data, 262, 1, 0, "<" if data.startswith(b"II") else ">")
    assert_shows(data)
    with Image.open(io.BytesIO(data)) as opened:
        assert_shows(opened)
    with open_document(data) as opened:
        assert opened.page(1).colour().info["dpi"] == (300, 300)


def test_a_tiff_that_overstates_the_length_of_its_pixels():
    true, overstated = (struct.pack("<HHII", 279, 4, 1, count) for count in (GREY.size, 10 * GREY.size))
    data = saved(PICTURE, "TIFF")
    assert true in data
    assert_shows(data.replace(true, overstated))


def test_a_bmp_with_its_reserved_bytes_in_use():
    data = saved(PICTURE, "BMP")
    assert_shows(data[:6] + b"PAIN" + data[10:])


@pytest.mark.parametrize("orientation", [1, 6])
@pytest.mark.parametrize(("size", "dpi"), [((48, 64), (150, 300)), ((96, 32), (300, 150))])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF"])
def test_oblong_pixels_are_stretched_square(kind, size, dpi, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(PICTURE.resize(size, Image.Resampling.NEAREST), kind, dpi=dpi, exif=exif)
    upright = np.rot90(GREY, -(orientation == 6))
    assert_shows(data, upright)
    with Image.open(io.BytesIO(data)) as opened:
        assert_shows(opened, upright)
    with open_document(data) as opened:
        page = opened.page(1)
        small = page.rgb(0.25)
        assert small.shape[0] / small.shape[1] == page.height / page.width
        assert page.colour().info["dpi"] == pytest.approx((300, 300), abs=0.1)


def test_a_jpeg_that_gives_the_shape_of_its_pixels_and_no_unit():
    data = saved(PICTURE.resize((48, 64), Image.Resampling.NEAREST), "JPEG", dpi=(1, 2))
    assert_shows(data.replace(b"JFIF\0\1\1\1", b"JFIF\0\1\1\0"))


def test_a_copy_that_the_caller_has_stretched_is_not_stretched_again():
    with Image.open(io.BytesIO(saved(PICTURE.resize((48, 64)), "PNG", dpi=(150, 300)))) as opened:
        assert_shows(opened.resize(PICTURE.size))


def test_a_png_with_megabytes_of_metadata():
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", "<li>an earlier version</li>" * 100_000, zip=True)
    assert_shows(saved(PICTURE, "PNG", pnginfo=text))


def test_a_png_whose_turn_follows_its_pixels():
    exif = Image.Exif()
    exif[0x0112] = 6
    chunk = b"eXIf" + exif.tobytes().removeprefix(b"Exif\0\0")
    data = saved(PICTURE, "PNG")
    data = (
        data[:-12]
        + struct.pack(">I", len(chunk) - 4)
        + chunk
        + struct.pack(">I", zlib.crc32(chunk))
        + data[-12:]
    )
    assert_shows(data, np.rot90(GREY, -1))
    with Image.open(io.BytesIO(data)) as opened:
        assert_shows(opened, np.rot90(GREY, -1))


@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_a_jpeg_without_its_end_marker(mode):
    assert_shows(saved(PICTURE.convert(mode), "JPEG").removesuffix(b"\xff\xd9"))


@pytest.mark.parametrize("stated", [0, 65535])
def test_a_jpeg_that_gives_its_height_last_is_to_be_saved_again(stated, capfd):
    data = saved(PICTURE, "JPEG").replace(struct.pack(">HH", 64, 96), struct.pack(">HH", stated, 96), 1)
    data = data[:-2] + b"\xff\xdc" + struct.pack(">HH", 4, 64) + data[-2:]
    with pytest.raises(InputError, match="save it again"), open_document(data) as opened:
        opened.page(1).rgb(1)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("chunk", [b"iCCP", b"tEXt", b"pHYs"])
def test_a_png_with_a_wrong_checksum_on_an_optional_chunk(chunk):
    text = PngImagePlugin.PngInfo()
    text.add_text("Software", "a scanner")
    data = bytearray(saved(PICTURE, "PNG", pnginfo=text, icc_profile=b"profile", dpi=(300, 300)))
    start = data.index(chunk)
    data[start + 4 + int.from_bytes(data[start - 4 : start])] ^= 1
    assert_shows(bytes(data))


DEEP = GREY.astype(">u2") * 257
COLOUR = GREY.repeat(3)
ONE_BIT = np.where(GREY > 127, 255, 0)
PNMS = {
    "P1": (b"P1 96 64 " + b"".join(b"%d" % bit for bit in (ONE_BIT == 0).flat), ONE_BIT),
    "P2": (b"P2\n96 64\n15\n" + b" ".join(b"%d" % round(grey / 17) for grey in GREY.flat), GREY),
    "P3": (b"P3\r\n96 64\r\n255\r\n" + b" ".join(b"%d" % grey for grey in COLOUR), GREY),
    "P4": (b"P4\n96 64\n" + np.packbits(ONE_BIT == 0).tobytes(), ONE_BIT),
    "P5 from SANE": (b"P5\n# SANE data follows\n96 64\n255\n" + GREY.tobytes(), GREY),
    "P5 of 12 bits": (b"P5 96 64 4095\n" + (DEEP >> 4).astype(">u2").tobytes(), GREY),
    "P5 of 16 bits": (b"P5 96 64 65535\n" + DEEP.astype(">u2").tobytes(), GREY),
    "P6 of 7 bits": (b"P6 96 64 127\n" + (COLOUR >> 1).tobytes(), GREY),
    "P6 of 16 bits": (b"P6 96 64 65535\n" + (DEEP.repeat(3) & 0xFF00).astype(">u2").tobytes(), GREY),
    "Pf": (b"Pf\n96 64\n-1.0\n" + (GREY[::-1] / 255).astype("<f4").tobytes(), GREY),
}


@pytest.mark.parametrize("form", PNMS)
def test_each_form_of_pnm(form):
    data, expected = PNMS[form]
    assert_shows(data, expected)
    with pytest.raises(InputError, match="cut short"):
        assert_shows(data[: len(data) // 2])


def test_a_pnm_of_many_pages():
    pages = [PNMS[form] for form in PNMS if form.startswith(("P4", "P5", "P6"))]
    data = b"\n".join(page for page, _ in pages)
    with open_document(data) as opened:
        assert opened.page_count == len(pages)
        write_overlay(opened, [], opened.kind, copy := io.BytesIO())
    for number, (_, expected) in enumerate(pages, 1):
        assert_shows(data, expected, number)
        assert_shows(copy.getvalue(), expected, number)


def test_a_pam_is_named():
    with pytest.raises(InputError, match="PAM picture"):
        assert_shows(b"P7\nWIDTH 1\nHEIGHT 1\nDEPTH 1\nMAXVAL 255\nENDHDR\n\0")


@pytest.mark.parametrize("bare", [False, True])
@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA", "I;16"])
def test_each_form_of_jpeg_2000(mode, bare):
    image = Image.fromarray(DEEP.astype("<u2")) if mode == "I;16" else PICTURE.convert(mode)
    data = saved(image, "JPEG2000", no_jp2=bare)
    assert_shows(data)
    with open_document(data) as opened:
        write_overlay(opened, [], opened.kind, copy := io.BytesIO())
    assert copy.getvalue()[:4] == data[:4]
    assert_shows(copy.getvalue())
    with pytest.raises(InputError, match="cut short"):
        assert_shows(data[: len(data) * 3 // 4])


def test_pnm_and_jpeg_2000_are_held_to_the_limit():
    stated, huge = struct.pack(">II", 96, 64), struct.pack(">II", 20_000, 20_000)
    for data in (b"P5 20000 20000 255\n", saved(PICTURE, "JPEG2000", no_jp2=True).replace(stated, huge)):
        with pytest.raises(InputError, match="megapixels"):
            assert_shows(data)


def test_attached_scans_are_named(caplog):
    pdf = pikepdf.new()
    pdf.add_blank_page()
    pdf.attachments["scan.png"] = saved(PICTURE, "PNG")
    pdf.save(plain := io.BytesIO())
    with open_document(plain.getvalue()):
        assert "attachments, which are not read" in caplog.text and "scan.png" in caplog.text
    pdf.Root.Collection = pikepdf.Dictionary()
    pdf.save(portfolio := io.BytesIO())
    with pytest.raises(InputError, match=r"portfolio.*attachments.*scan\.png"):
        assert_shows(portfolio.getvalue())
