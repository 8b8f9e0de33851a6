"""The stand-in for OpenCV has all that the core calls, and gives what OpenCV gives."""

import ast
import json
import subprocess
import sys
from functools import reduce
from pathlib import Path

import cv2
import numpy as np
import pytest

from phone.python import cv2 as stand_in

ROOT = Path(__file__).parents[2]
LIST_CORE = """
import json, sys
from phone.python.bridge import Bridge
Bridge()
print(json.dumps([module.__file__ for name, module in sys.modules.items() if name.startswith("scanner.")]))
"""


def noise(shape, kind, seed=0):
    return (np.random.default_rng(seed).random(shape) * 255).astype(kind)


def assert_same(ours, theirs):
    """Whole numbers may be rounded the other way."""
    assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
    np.testing.assert_allclose(ours.astype(float), theirs, atol=1 if ours.dtype == np.uint8 else 0.01, rtol=0)


def test_every_name_that_the_core_takes_from_opencv_is_there():
    listed = subprocess.run([sys.executable, "-c", LIST_CORE], cwd=ROOT, capture_output=True, check=True)
    trees = [ast.parse(Path(path).read_bytes()) for path in json.loads(listed.stdout)]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    assert not [node for node in nodes if isinstance(node, ast.ImportFrom) and node.module == "cv2"]
    dotted = {ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute)}
    names = {name for name in dotted if name.startswith("cv2.") and "(" not in name}
    assert {"cv2.resize", "cv2.dnn.readNetFromONNX"} <= names
    for name in names:
        ours, theirs = (reduce(getattr, name.split(".")[1:], module) for module in (stand_in, cv2))
        assert not isinstance(theirs, int) or ours == theirs, name


@pytest.mark.parametrize("kind", [np.uint8, np.float32])
@pytest.mark.parametrize("shape", [(64, 48), (45, 67, 3), (301, 903, 3)])
@pytest.mark.parametrize(
    ("interpolation", "dsize", "zoom"),
    [
        *((cv2.INTER_AREA, None, zoom) for zoom in (0.5, 0.125, 0.61, 0.89)),
        *((cv2.INTER_LINEAR, None, zoom) for zoom in (0.7, 2)),
        *((interpolation, (33, 22), 0) for interpolation in (cv2.INTER_AREA, cv2.INTER_LINEAR)),
        (cv2.INTER_LINEAR, [200, 150], 0),
    ],
)
def test_resize(shape, kind, interpolation, dsize, zoom):
    picture, how = noise(shape, kind)[:, 1:], {"fx": zoom, "fy": zoom, "interpolation": interpolation}
    assert_same(stand_in.resize(picture, dsize, **how), cv2.resize(picture, dsize, **how))


@pytest.mark.parametrize("shape", [(40, 50), (40, 50, 3)])
def test_remap_also_beyond_the_picture(shape):
    picture = noise(shape, np.uint8)
    x, y = (noise((400, 500), np.float32, seed) / 4 - 5 for seed in (1, 2))
    ours, theirs = (
        module.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        for module in (stand_in, cv2)
    )
    assert_same(ours, theirs)


@pytest.mark.parametrize("kind", [np.uint8, np.float32])
@pytest.mark.parametrize("shape", [(60, 45), (30, 40, 3), (6, 9)])
@pytest.mark.parametrize("size", [(21, 21), (15, 3), (2, 2)])
def test_blur(shape, kind, size):
    assert_same(stand_in.blur(noise(shape, kind), size), cv2.blur(noise(shape, kind), size))


def test_split_lookup_and_dilate():
    picture, table, kernel = noise((20, 30, 3), np.uint8), noise(256, np.float32), np.ones((3, 5), np.uint8)
    for ours, theirs in zip(stand_in.split(picture), cv2.split(picture), strict=True):
        levels = cv2.LUT(theirs, table)
        assert_same(stand_in.LUT(ours, table), levels)
        assert_same(stand_in.dilate(levels, kernel), cv2.dilate(levels, kernel))


@pytest.mark.parametrize("seed", range(5))
def test_a_polygon_is_filled_alike_but_for_a_few_pixels_of_its_outline(seed):
    angles, radii = np.linspace(0, 2 * np.pi, 24, endpoint=False), 30 + noise(24, float, seed) / 12
    corners = np.clip(45 + radii * [np.cos(angles), np.sin(angles)], 0, 89).T.astype(np.int32)
    ours, theirs = (
        module.fillPoly(np.ones((90, 90), np.float32), [corners], 0) for module in (stand_in, cv2)
    )
    outline = cv2.polylines(np.zeros((90, 90), np.uint8), [corners], True, 1, 3)
    assert (ours == theirs)[outline == 0].all()
    assert (ours != theirs).sum() < 0.02 * (theirs == 0).sum()


@pytest.mark.parametrize("share", [0.001, 0.02, 0.3])
def test_each_pixel_gets_the_label_of_the_same_zero(share):
    picture = (noise((70, 90), float) > 255 * share).astype(np.uint8)
    ours, theirs = (
        module.distanceTransformWithLabels(picture, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL)
        for module in (stand_in, cv2)
    )
    assert_same(ours[0], theirs[0])
    np.testing.assert_array_equal(ours[1], theirs[1], strict=True)
