import numpy as np
import pytest

from samples import fonts, puzzles, scenes
from samples.handwriting import Writer
from samples.pictures import picture_of
from samples.sheet import of_puzzle, random_sheet
from samples.style import LOOKS, Style, random_style
from solver import Puzzle


def test_a_seed_gives_the_same_picture():
    first, again, other = (picture_of([puzzles.hitori(5, 5, 0)], "hard", seed) for seed in (1, 1, 2))
    assert np.array_equal(first.pixels, again.pixels)
    assert not np.array_equal(first.pixels, other.pixels)


@pytest.mark.parametrize("capture", sorted(set(scenes.CAPTURES) - {"screen"}))
def test_the_true_crossings_lie_on_the_printed_lines(capture):
    style = Style(thin=0.1, thin_ink=(0.1, 0.1, 0.1), digit_height=0.3)
    picture = picture_of([puzzles.hitori(6, 6, 0)], capture, 3, style=style)
    at = np.array(picture.truths[0]["lattice"])
    beside = 0.8 * at[:-1, :-1] + 0.2 * at[1:, 1:]
    on, off = (picture.pixels[tuple(each.round().astype(int).T[::-1])] for each in (at[:-1, :-1], beside))
    assert (on < off).all()
    assert on.mean() < 0.7 * off.mean()


def test_a_part_solved_picture_gives_its_marks():
    (truth,) = picture_of([puzzles.heyawake(6, 6, 0)], "photo", 0, pencil=True).truths
    assert truth["status"] == "solved"
    assert "#" in "".join(truth["marks"])


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("seed", range(5))
def test_any_sheet_prints_in_any_look_with_its_crossings_in_the_picture(look, seed):
    rng = np.random.default_rng(seed)
    sheet = random_sheet(5, 6, rng)
    style = random_style(look, ((fonts.BUILT_IN,),), Writer(), bool(sheet.rooms.any()), rng)
    scene = scenes.picture([sheet], style, "photo", 30, rng)
    assert scene.pixels.dtype == np.uint8 and scene.pixels.shape[2] == 3
    assert ((scene.grids[0].crossings > 0) & (scene.grids[0].crossings < scene.pixels.shape[1::-1])).all()


def test_a_font_that_cannot_be_opened_is_passed_over(tmp_path, monkeypatch):
    (tmp_path / "Emoji.ttf").write_bytes(b"no outlines")
    monkeypatch.setattr(fonts, "FONT_FOLDERS", (str(tmp_path),))
    assert fonts.installed.__wrapped__(False, False) == fonts.installed.__wrapped__(True, False) == ()


def test_tinted_rooms_that_touch_never_share_a_colour_however_few_there_are():
    puzzle = Puzzle("heyawake", 2, 2, [[None] * 2] * 2, [[0, 1], [2, 2]])
    style = Style(fills="rooms", palette=((1.0, 0.5, 0.5), (0.5, 0.5, 1.0)))
    scene = scenes.print_page([of_puzzle(puzzle)], style, 40, np.random.default_rng(0), furnished=False)
    corners = scene.grids[0].crossings[:2, :2].reshape(-1, 2).round().astype(int)
    assert len({tuple(scene.pixels[y + 20, x + 20]) for x, y in corners}) == 3
