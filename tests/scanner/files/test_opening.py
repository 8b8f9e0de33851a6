import io
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pillow_heif
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageOps

from scanner.errors import InputError, UsageError
from scanner.files import document, opening
from scanner.files.memory import OpenCvPage
from scanner.files.opening import Text, open_document, open_input

pillow_heif.register_heif_opener()

GREY = np.kron(np.array([[0, 255, 255], [128, 255, 64]], np.uint8), np.ones((32, 32), np.uint8))
PICTURE = Image.fromarray(GREY)
FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "BMP", "GIF", "JPEG2000", "PPM", "TIFF"]


def saved(image, kind, **settings):
    stream = io.BytesIO()
    image.save(stream, kind, **settings)
    return stream.getvalue()


def assert_shows(source, expected=GREY, number=1):
    with open_document(source) as opened:
        page = opened.page(number)
        assert (page.height, page.width) == expected.shape
        rgb, colour = page.rgb(1), page.colour()
    assert colour.mode == "RGB"
    assert rgb.dtype == np.uint8 and rgb.flags.c_contiguous and rgb.shape == (*expected.shape, 3)
    for pixels in (np.asarray(Image.fromarray(rgb).convert("L")), np.asarray(colour.convert("L"))):
        assert np.abs(pixels.astype(int) - expected).mean() < 4


@pytest.mark.parametrize("kind", FORMATS)
def test_the_content_decides_not_the_name(kind, tmp_path):
    path = tmp_path / "へやわけ 1.txt"
    path.write_bytes(saved(PICTURE.convert("RGB"), kind))
    assert_shows(path)


@pytest.mark.parametrize(
    ("mode", "kind", "settings"),
    [
        ("RGB", "JPEG", {"progressive": True}),
        ("CMYK", "JPEG", {}),
        ("RGB", "MPO", {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}),
        ("P", "GIF", {"save_all": True, "append_images": [Image.new("L", (96, 64))]}),
        ("P", "PNG", {}),
        ("LA", "PNG", {}),
        ("CMYK", "TIFF", {"compression": "tiff_lzw"}),
        ("RGB", "TIFF", {"compression": "jpeg"}),
        ("F", "TIFF", {}),
    ],
)
def test_every_flavour_shows_the_same(mode, kind, settings):
    assert_shows(saved(PICTURE.convert(mode), kind, **settings))


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("factor", [257, 16])
def test_deep_grey_is_scaled_not_clipped(kind, factor):
    assert_shows(saved(Image.fromarray(GREY.astype(np.uint16) * factor), kind))


def test_transparency_lies_over_white():
    ink = Image.new("RGBA", PICTURE.size, "black")
    ink.putalpha(ImageOps.invert(PICTURE))
    assert_shows(saved(ink, "PNG"))
    assert_shows(saved(PICTURE.convert("P"), "PNG", transparency=0), np.where(GREY == 0, 255, GREY))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF"])
def test_exif_turns(kind, orientation):
    image = PICTURE.convert("RGB")
    image.getexif()[0x0112] = orientation
    upright = np.asarray(ImageOps.exif_transpose(image).convert("L"))
    data = saved(image, kind, exif=image.getexif().tobytes())
    assert_shows(data, upright)
    with Image.open(io.BytesIO(data)) as opened:
        assert_shows(opened, upright)


def test_jpeg_is_reduced_in_decoding_and_never_enlarged():
    with open_document(saved(PICTURE.resize((963, 641)), "JPEG")) as opened:
        page = opened.page(1)
        page.prefetch_colour()
        assert page.rgb(0.25).shape == (161, 241, 3)
        assert page.rgb(0.2) is page.rgb(0.25)
        assert page.rgb(0.3).shape == (321, 482, 3)
        assert page.rgb(4).shape == (641, 963, 3)
        assert page.colour() is not page.colour()


def test_a_fax_gets_square_pixels():
    fax = PICTURE.point(lambda value: 255 * (value > 100)).convert("1")
    data = saved(fax.resize((96, 32)), "TIFF", compression="group4", dpi=(200, 100))
    assert_shows(data, np.asarray(fax.convert("L")))


def test_tiff_pages_in_any_order():
    pages = [PICTURE, ImageOps.mirror(PICTURE), PICTURE.transpose(Image.Transpose.ROTATE_90)]
    data = saved(pages[0], "TIFF", save_all=True, append_images=pages[1:], compression="tiff_lzw")
    with open_document(data) as opened:
        for number in (3, 1, 2):
            assert np.array_equal(opened.page(number).rgb(1)[..., 0], pages[number - 1])
        assert opened.select(None) == [1, 2, 3]
        with pytest.raises(UsageError, match="no page 4"):
            opened.page(4)


@pytest.mark.parametrize("dpi", [0.5, 12, 2000])
def test_a_pdf_page_has_a_sane_size_whatever_it_claims(dpi):
    with open_document(saved(PICTURE, "PDF", resolution=dpi)) as opened:
        page = opened.page(1)
        assert 2000 <= page.width <= 5000
        grey = page.rgb(96 / page.width)[..., 0]
    assert np.abs(grey[:64, :96].astype(int) - GREY).mean() < 8


def test_pdfs_from_several_threads():
    data = saved(PICTURE, "PDF")

    def middle(_):
        with open_document(data) as opened:
            return int(opened.page(1).rgb(0.1)[100, 20, 0])

    with ThreadPoolExecutor(4) as pool:
        assert all(abs(value - 128) < 4 for value in pool.map(middle, range(16)))


def test_arrays_are_bgr_and_stay_unchanged():
    assert_shows(GREY)
    assert_shows(np.dstack([GREY] * 3)[::-1], GREY[::-1])
    assert_shows(GREY.astype(np.uint16) * 257)
    assert OpenCvPage(np.full((2, 2, 3), (255, 0, 0), np.uint8)).colour().getpixel((0, 0)) == (0, 0, 255)
    assert OpenCvPage(np.zeros((2, 2, 4), np.uint8)).rgb(1).min() == 255


@pytest.mark.parametrize("array", [np.zeros(5, np.uint8), np.zeros((4, 4)), np.zeros((0, 4), np.uint8)])
def test_odd_arrays_are_refused(array):
    with pytest.raises(InputError):
        OpenCvPage(array)


@pytest.mark.parametrize("share", [0.02, 0.6])
@pytest.mark.parametrize("kind", [*FORMATS, "PDF"])
def test_a_file_cut_short_says_so_and_nothing_else(kind, share, capfd):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (64, 64, 3), np.uint8))
    data = saved(noise, kind)
    with (
        pytest.raises(InputError, match="cut short"),
        open_document(data[: int(len(data) * share)]) as opened,
    ):
        opened.page(1).rgb(1)
    assert capfd.readouterr() == ("", "")


def test_a_compressed_tiff_cut_short_after_its_header(capfd):
    data = saved(PICTURE, "TIFF")[:-3000]
    raw, packed = (struct.pack("<HHIH", 259, 3, 1, compression) for compression in (1, 32773))
    assert raw in data
    with pytest.raises(InputError, match="cut short"), open_document(data.replace(raw, packed)) as opened:
        opened.page(1).rgb(1)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("side", [16_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    data = saved(PICTURE, "PNG")
    data = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    with pytest.raises(InputError, match="250 megapixels"), open_document(data) as opened:
        opened.page(1)


def test_too_many_pages_are_refused():
    stream = io.BytesIO()
    with closing(pdfium.PdfDocument.new()) as pdf:
        for _ in range(document.MAX_PAGES + 1):
            pdf.new_page(10, 10).close()
        pdf.save(stream)
    with pytest.raises(InputError, match="2,000 pages"), open_document(stream.getvalue()) as opened:
        opened.select([1])


def test_a_locked_pdf_says_so():
    keys = b"/O <" + b"11" * 32 + b"> /U <" + b"22" * 32 + b">"
    lock = b"trailer\n<< /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 " + keys + b" >> /ID [<00> <00>]"
    data = saved(PICTURE, "PDF").replace(b"trailer\n<<", lock)
    with pytest.raises(InputError, match="locked"), open_document(data):
        pass


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_as_editors_and_shells_save_it(encoding):
    with open_input("hitori\r\n1 1".encode(encoding)) as opened:
        assert opened == Text("the input", "hitori\r\n1 1")


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"", "empty"), (b"PK\3\4\0\0", "neither"), (b"1 " * 5_000_001, "10 MB"), (None, "no file")],
    ids=["empty", "zip", "long", "missing"],
)
def test_what_is_no_input(content, words, tmp_path):
    if content is not None:
        (tmp_path / "a.jpg").write_bytes(content)
    with pytest.raises(InputError, match=words), open_input(tmp_path / "a.jpg"):
        pass


def test_a_folder_points_to_batch(tmp_path):
    with pytest.raises(InputError, match="batch"), open_input(tmp_path):
        pass


@pytest.mark.parametrize("prefetch", [False, True])
@pytest.mark.parametrize(("kind", "reduced"), [("JPEG", True), ("PDF", True), ("PNG", False)])
def test_rgb_keeps_the_channels_in_order_at_any_zoom(kind, reduced, prefetch):
    with open_document(saved(Image.new("RGB", (96, 64), (200, 100, 20)), kind)) as opened:
        page = opened.page(1)
        if prefetch:
            page.prefetch_colour()
        small, full = page.rgb(0.25), page.rgb(1)
        assert small.shape[1] == page.width // (4 if reduced else 1)
        assert full.shape == (page.height, page.width, 3)
        assert page.rgb(0.2) is small and page.rgb(0.6) is full
        for pixels in (small, full, np.asarray(page.colour())):
            assert pixels[5, 5].tolist() == pytest.approx([200, 100, 20], abs=3)


def test_a_large_photo_is_decoded_ahead_to_the_same_pixels():
    data = saved(PICTURE.convert("RGB").resize((2400, 1600)), "JPEG")
    with open_document(data) as one, open_document(data) as other:
        ahead, plain = one.page(1), other.page(1)
        ahead.prefetch_colour()
        assert ahead._reduced.result().tile == []  # Pillow has nothing left to decode.
        zoom = plain.first_look / 2400
        assert np.array_equal(first := ahead.rgb(zoom), plain.rgb(zoom)) and first.shape[1] == 1200
        assert ahead.colour() == plain.colour()
        assert ahead.rgb(zoom) is not first  # It was freed to make room.


def linear_grey_profile():
    """An ICC profile of two tags: the white point, and a tone curve that is straight."""
    white = struct.pack(">3i", 63190, 65536, 54061)
    tags = struct.pack(">I4sII4sII", 2, b"wtpt", 156, 20, b"kTRC", 176, 12)
    header = struct.pack(">I4xI12s12x4s28x12s48x", 188, 0x02100000, b"mntrGRAYXYZ ", b"acsp", white)
    return header + tags + b"XYZ " + bytes(4) + white + b"curv" + bytes(8)


def test_a_grey_profile_is_applied_and_not_kept():
    with open_document(
        saved(Image.new("L", (8, 8), 128), "PNG", icc_profile=linear_grey_profile())
    ) as opened:
        image = opened.page(1).colour()
    assert image.getpixel((0, 0)) == pytest.approx((188,) * 3, abs=2)  # half of the light, in sRGB
    assert "icc_profile" not in image.info


def test_the_transparent_grey_of_a_deep_png_is_white():
    deep = Image.fromarray(GREY.astype(np.uint16) * 257)
    assert_shows(saved(deep, "PNG", transparency=64 * 257), np.where(GREY == 64, 255, GREY))


def test_a_pipe_is_held_to_its_limit(monkeypatch):
    monkeypatch.setattr(opening, "MAX_PIPED", 1000)
    with pytest.raises(InputError, match="for a pipe"):
        opening.read_piped(io.BytesIO(saved(PICTURE, "BMP")), "standard input")
