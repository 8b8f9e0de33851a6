"""What the crossing network is shown: each pixel against its surroundings."""

import cv2
import numpy as np

SURROUNDINGS = 21  # pixels
DARKEST = 16.0  # grey levels added below the fraction, so that noise in deep shadow is not amplified
SOFT_KNEE = 0.12  # the contrast that comes out as one half


def local_contrast(grey: np.ndarray) -> np.ndarray:
    """Values in -1..1, positive where darker than nearby, squeezed so that faint lines count beside walls."""
    pixels = grey.astype(np.float32)
    around = cv2.blur(pixels, (SURROUNDINGS, SURROUNDINGS))
    darker = around - pixels
    return np.asarray(darker / (np.abs(darker) + SOFT_KNEE * (around + DARKEST)), np.float32)


def unsqueezed(contrast: np.ndarray) -> np.ndarray:
    """The share of the surrounding brightness for which a `local_contrast` from 0 to 1 stands."""
    return np.asarray(SOFT_KNEE * contrast / (1 - contrast))
