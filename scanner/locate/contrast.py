"""What the crossing network is shown: each pixel against its surroundings, in each colour."""

import cv2
import numpy as np

from scanner.nets import LOG_LEVELS

SURROUNDINGS = 21  # pixels
SOFT_KNEE = np.float32(0.15)  # the difference in log brightness that comes out as one half
PALE = 0.3  # share of the paper's brightness: a page whose darkest print is fainter is deepened to this
MOST_DEEPENING = 8.0


def deepened(rgb: np.ndarray, darkest: float, paper: float) -> np.ndarray:
    """The picture with its contrast raised, if its `darkest` print is pale, as in a scan that is far too light."""
    gain = min(PALE * paper / max(paper - darkest, 1), MOST_DEEPENING)
    if gain <= 1:
        return rgb
    return np.asarray(cv2.LUT(rgb, (paper + gain * (np.arange(256) - paper)).clip(0, 255).astype(np.uint8)))


def local_contrast(rgb: np.ndarray, contrast: np.ndarray | None = None) -> np.ndarray:
    """(3, height, width) in -1..1, positive where darker than nearby, squeezed so that faint lines count.

    It is written into `contrast`, where that is given.
    """
    contrast = np.empty((3, *rgb.shape[:2]), np.float32) if contrast is None else contrast
    for plane, out in zip(cv2.split(rgb), contrast, strict=True):
        level: np.ndarray = cv2.LUT(plane, LOG_LEVELS)
        np.subtract(cv2.blur(level, (SURROUNDINGS, SURROUNDINGS)), level, out=out)
        np.abs(out, out=level)
        level += SOFT_KNEE
        out /= level
    return contrast
