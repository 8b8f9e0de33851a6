"""Pictures as scanners and editors really write them."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps, PngImagePlugin
from PIL.TiffImagePlugin import AppendingTiffWriter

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
