"""The trained networks on a few seeded pictures of everything that the generator makes."""

from collections import Counter

import pytest

import scanner
from benchmarks.judging import judge
from samples import fonts, settings
from samples.handwriting import Writer
from samples.pictures import NOVELTIES, random_picture


@pytest.fixture(autouse=True)
def the_same_on_every_machine(monkeypatch):
    monkeypatch.setattr(fonts, "installed", lambda held_out, handwritten: ())
    monkeypatch.setattr(settings, "random_writer", lambda held_out, rng: Writer())
    monkeypatch.setattr(settings, "real_papers", tuple)


def judged(picture):
    report = scanner.scan(picture.colour, ocr="net", finished=picture.event == "marks")
    return judge(report, list(picture.truths))


def test_most_legible_pictures_are_exact_and_none_is_wrong():
    counts = {True: Counter(), False: Counter()}
    for picture in map(random_picture, range(40)):
        counts[picture.legible] += judged(picture)
    assert counts[True]["wrong"] + counts[False]["wrong"] == 0
    assert counts[True]["exact"] >= 0.6 * counts[True]["puzzles"] > 15


@pytest.mark.parametrize("novelty", NOVELTIES)
def test_a_kind_of_page_that_was_never_trained_on_is_not_confidently_wrong(novelty):
    assert [judged(random_picture(seed, novelty=novelty))["wrong"] for seed in range(2)] == [0, 0]
