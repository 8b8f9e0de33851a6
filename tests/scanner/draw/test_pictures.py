from dataclasses import replace

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms

from scanner import Finding, OutputError, UsageError, render, save
from scanner.files.opening import open_document
from solver import Puzzle, Status

pillow_heif.register_heif_opener()

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
SECRET = b"35.6586N139.7454E"


@pytest.fixture
def finding(examples):
    puzzle = examples.hitori
    return Finding(
        1, Status.SOLVED, puzzle, solution=examples.solution(puzzle), lattice=examples.lattice(5, 5)
    )


@pytest.mark.parametrize("given", ["jpg", "tif", "heic"])
@pytest.mark.parametrize("wanted", ["jpg", "png", "webp", "avif", "heic", "tif"])
def test_a_photo_comes_back_upright_with_its_profile_and_no_position(finding, given, wanted, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    exif[0x010E] = SECRET.decode()
    exif.get_ifd(0x8825)[2] = (35.0, 39.0, 31.0)
    source, result = tmp_path / f"in.{given}", tmp_path / f"out.{wanted}"
    photo = Image.new("RGB", (240, 200), "white")
    photo.save(source, exif=exif.tobytes(), icc_profile=PROFILE, xmp=SECRET, comment=SECRET)
    save(finding, result, source)
    assert SECRET in source.read_bytes() and SECRET not in result.read_bytes()
    with Image.open(result) as image:
        assert image.size == (200, 240)
        assert image.info["icc_profile"] == PROFILE
        assert image.getexif().get(0x0112, 1) == 1
        assert not image.getexif().get_ifd(0x8825)


def test_a_profile_for_other_colours_is_not_put_on_an_rgb_picture(finding, tmp_path):
    Image.new("CMYK", (240, 240)).save(tmp_path / "in.jpg", icc_profile=PROFILE.replace(b"RGB ", b"CMYK", 1))
    assert "icc_profile" not in render(finding, tmp_path / "in.jpg").info


@pytest.mark.parametrize("suffix", ["tif", "pdf"])
def test_every_page_of_a_tiff_comes_back(finding, suffix, tmp_path):
    pages = [Image.new("1", (240, 240), 1) for _ in range(3)]
    pages[0].save(tmp_path / "in.tif", save_all=True, append_images=pages[1:], compression="group4")
    save(replace(finding, page=2), tmp_path / f"out.{suffix}", tmp_path / "in.tif")
    with open_document(tmp_path / f"out.{suffix}") as result:
        assert [result.page(n).rgb(0.2).mean() < 252 for n in result.select(None)] == [False, True, False]


def test_one_picture_cannot_hold_two_pages(finding, tmp_path):
    page = Image.new("L", (240, 240), 255)
    page.save(tmp_path / "in.tif", save_all=True, append_images=[page])
    with pytest.raises(UsageError, match="--pages"):
        save([finding, replace(finding, page=2)], tmp_path / "out.png", tmp_path / "in.tif")
    assert [path.name for path in tmp_path.iterdir()] == ["in.tif"]


def test_a_picture_too_large_for_its_format_is_an_output_error(finding, tmp_path):
    with pytest.raises(OutputError, match="try PNG"):
        save(finding, tmp_path / "out.webp", np.zeros((1, 17_000), np.uint8))


def test_drawing_leaves_the_callers_image_alone(finding):
    image = Image.new("RGB", (240, 240), "white")
    assert render(finding, image).getextrema() != image.getextrema() == ((255, 255),) * 3


@pytest.mark.parametrize("letter_a", [1, 10])
def test_a_clean_picture_shows_a_letter_as_printed(letter_a):
    def drawn(clue, letter_a):
        return render(
            Finding(1, Status.SOLVED, Puzzle("hitori", 1, 1, [[clue]], letter_a=letter_a))
        ).tobytes()

    assert drawn(letter_a, letter_a) == drawn(1, 1) != drawn(letter_a, None)
