import numpy as np
import pytest

from scanner import InputError
from scanner.model.page import ArrayPage


def test_an_array_is_given_in_rgb():
    colour = ArrayPage(np.array([[[255, 0, 0], [0, 255, 0], [255, 255, 255]]], np.uint8)[:, ::-1])
    assert colour.rgb(1).tolist() == [[[255, 255, 255], [0, 255, 0], [255, 0, 0]]]
    assert colour.rgb(0.5).flags.c_contiguous
    assert ArrayPage(np.array([[7, 9]], np.uint8)).rgb(1).tolist() == [[[7, 7, 7], [9, 9, 9]]]


@pytest.mark.parametrize(
    "array", [np.zeros((2, 2)), np.zeros((2, 2, 4), np.uint8), np.zeros((0, 2), np.uint8)]
)
def test_other_arrays_are_refused(array):
    with pytest.raises(InputError):
        ArrayPage(array)
