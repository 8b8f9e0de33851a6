import numpy as np
import pytest

from scanner.read.flatten import MARGIN, PITCH
from scanner.read.handwriting import handwriting_evidence, written_shares

BLACK, RED = (0.7, 0.7, 0.7), (0.1, 0.7, 0.7)  # how much darker than the paper, in red, green and blue


def row(ink, light=0.0, others=(BLACK,) * 5, texts=(1,) * 6):
    """A row of numbers, with the first in this ink. The network takes each for print, 50 to 1."""
    edge = round(MARGIN * PITCH)
    flat = np.zeros((3, 2 * edge + 2 * PITCH, 2 * edge + len(texts) * PITCH), np.float32)
    flat[:, edge + 28 : edge + PITCH, edge : edge + PITCH] = -light
    for col in range(len(texts)):
        x = edge + col * PITCH
        flat[:, edge + 10 : edge + 27, x + 18 : x + 22] = np.reshape((ink, *others)[col], (3, 1, 1))
    filled = np.outer([1, 1e-6], np.ones(len(texts)))
    return flat, 0.98 * filled, 0.02 * filled, filled > 0, np.array([texts] * 2)


def share(ink):
    return written_shares(*row(ink))[0, 0]


def test_a_number_like_the_others_is_print():
    assert share(BLACK) < 0.001


@pytest.mark.parametrize(("ink", "least"), [(RED, 0.2), ((0.3, 0.3, 0.3), 0.02)], ids=["red", "pencil"])
def test_a_number_in_another_ink_is_doubted(ink, least):
    assert share(ink) > least


def test_lit_paper_beside_a_shadow_is_no_other_hue():
    assert handwriting_evidence(*row(BLACK, light=0.75))[1]["hue"][0] == 0
    assert handwriting_evidence(*row(RED))[1]["hue"][0] > 0


@pytest.mark.parametrize(("ink", "doubted"), [(BLACK, True), (RED, False)], ids=["a note", "print"])
def test_where_each_number_has_its_colour_a_note_lacks_that_of_its_twins(ink, doubted):
    green, blue = (0.7, 0.1, 0.7), (0.7, 0.7, 0.1)
    others, texts = (RED, RED, RED, green, green, green, blue, blue, blue), (1, 1, 1, 1, 2, 2, 2, 3, 3, 3)
    shares = written_shares(*row(ink, others=others, texts=texts))[0]
    assert (shares[0] > 0.05, shares[1:].max() < 0.01) == (doubted, True)
