"""Candidate crossings, and where the middles of cells seem to be, in one reduced copy of the page."""

from typing import NamedTuple

import cv2
import numpy as np

from scanner import nets
from scanner.locate.contrast import local_contrast
from scanner.nets import sigmoid

STRIDE = 4  # pixels between the network's answers
BORDER = 8  # pixels of padding, so that a frame on the picture's very edge has room for its answer
SIZE_STEP = 32  # the network halves the picture five times
FAINTEST_CROSSING = 0.12  # probability
FAINTEST_MIDDLE = 0.45
NOTHING_FINE = -3.0  # the log odds of a grid that is too fine, under which there is no sign of one
WEAK_CROSSING, MOST_WEAK, FEWEST_STRONG = 0.6, 6, 25  # a probability, and counts in a copy that is plain


class Heat(NamedTuple):
    """Positions are (x, y) in the pixels of this copy."""

    size: np.ndarray  # (width, height)
    crossings: np.ndarray  # (n, 2)
    strengths: np.ndarray  # (n,)
    middles: np.ndarray  # (m, 2)
    middle_map: np.ndarray
    fine: np.ndarray  # (k, 2): places that seem to lie in a grid whose cells are too small for this copy
    owners: np.ndarray  # for each place of the maps, the index of the nearest crossing
    plain: bool  # it shows a grid clearly, and no sign of one that a larger copy would show better

    def _place(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        steps = ((points + (BORDER + 0.5)) * (1 / STRIDE)).astype(np.intp)
        height, width = self.owners.shape
        return np.minimum(np.maximum(steps[..., 1], 0), height - 1), np.minimum(
            np.maximum(steps[..., 0], 0), width - 1
        )

    def nearest(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The candidate crossing nearest to each point, and its strength."""
        index = self.owners[self._place(points)]
        return self.crossings[index], self.strengths[index]

    def middle_at(self, points: np.ndarray) -> np.ndarray:
        """How much each point looks like the middle of a cell, from 0 to 1."""
        return np.asarray(self.middle_map[self._place(points)])

    def erase(self, outline: np.ndarray) -> None:
        """Forget the middles of cells inside an (n, 2) outline."""
        cv2.fillPoly(self.middle_map, [np.stack(self._place(outline)[::-1], axis=1).astype(np.int32)], 0)

    def shows(self, points: np.ndarray) -> np.ndarray:
        """Whether each point lies in the picture, or within a step of it."""
        return np.asarray(((points > -STRIDE) & (points < self.size + STRIDE)).all(axis=-1))


def _peaks(heat: np.ndarray, faintest: float) -> np.ndarray:
    return np.asarray((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > faintest))


def _positions(peaks: np.ndarray) -> np.ndarray:
    return np.argwhere(peaks)[:, ::-1] * STRIDE + ((STRIDE - 1) / 2 - BORDER)


def find_heat(rgb: np.ndarray) -> Heat | None:
    """What the crossing network sees in a picture, or None where it sees no sign of a grid."""
    sides = [-(-(side + 2 * BORDER) // SIZE_STEP) * SIZE_STEP for side in rgb.shape[:2]]
    padded = np.zeros((3, *sides), np.float32)
    local_contrast(rgb, padded[:, BORDER : BORDER + rgb.shape[0], BORDER : BORDER + rgb.shape[1]])
    answer = nets.run("crossings", padded)
    crossing_map, middle_map = sigmoid(answer[:2])
    peaks, middles = _peaks(crossing_map, FAINTEST_CROSSING), _peaks(middle_map, FAINTEST_MIDDLE)
    fine = answer[2] > 0
    if not (fine.any() or (peaks.any() and middles.any())):
        return None
    peaks[0, 0] |= not peaks.any()
    # OpenCV numbers the zero pixels from 1 in raster order, which is the order of np.argwhere.
    _, labels = cv2.distanceTransformWithLabels(
        (~peaks).astype(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    weak = int((crossing_map[peaks] < WEAK_CROSSING).sum())
    return Heat(
        size=np.array(rgb.shape[1::-1]),
        crossings=_positions(peaks) + answer[3:, peaks].T * STRIDE,
        strengths=crossing_map[peaks],
        middles=_positions(middles),
        middle_map=middle_map,
        fine=_positions(fine),
        owners=labels - 1,
        plain=bool(answer[2].max() < NOTHING_FINE and weak <= MOST_WEAK and peaks.sum() >= FEWEST_STRONG),
    )
