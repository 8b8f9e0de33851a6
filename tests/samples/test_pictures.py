import numpy as np
import pytest

from samples import fonts, puzzles, scenes
from samples.pictures import picture_of, random_picture
from samples.style import Style


def test_a_seed_gives_the_same_picture():
    first, again, other = (picture_of([puzzles.hitori(5, 5, 0)], "hard", seed) for seed in (1, 1, 2))
    assert np.array_equal(first.pixels, again.pixels)
    assert not np.array_equal(first.pixels, other.pixels)


@pytest.mark.parametrize("capture", sorted(set(scenes.CAPTURES) - {"screen"}))
def test_the_true_crossings_lie_on_the_printed_lines(capture):
    style = Style(thin=0.1, thin_tone=0.1, digit_height=0.3)
    picture = picture_of([puzzles.hitori(6, 6, 0)], capture, 3, style=style)
    at = np.array(picture.truths[0]["lattice"])
    beside = 0.8 * at[:-1, :-1] + 0.2 * at[1:, 1:]
    on, off = (picture.pixels[tuple(each.round().astype(int).T[::-1])] for each in (at[:-1, :-1], beside))
    assert (on < off).all()
    assert on.mean() < 0.7 * off.mean()


def test_a_random_picture_shows_a_puzzle_with_one_solution(monkeypatch):
    monkeypatch.setattr(fonts, "installed", lambda held_out: ())  # Pillow's own font is the same everywhere.
    (truth,) = random_picture(0, pencil=True).truths
    assert truth["status"] == "solved"
    assert "#" in "".join(truth["marks"])
