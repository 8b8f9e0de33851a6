"""Which way is up, and whether the picture is mirrored: the grid's pose.

Pose 0 is upright. Poses 1 to 3 are that many turns of `np.rot90`, and 4 to 7 the same after a flip from left to right.
"""

import math

import numpy as np

from scanner.model.lattice import Lattice
from scanner.model.reading import Kind
from scanner.nets import log_softmax
from scanner.read.cells import Cells, read_cells

#: How often each pose is met, once the grid is turned as near to the picture's own top as it can be.
POSE_SHARES = np.array([0.7, 0.1, 0.07, 0.1, 0.021, 0.003, 0.003, 0.003])
MOST_LOOKS = 3
SAME_IN_ANY_POSE = (0, 1, 8)
FEW_NUMBERS = (
    3  # The network gives a mean over the cells, which understates what more numbers than these show.
)
MOST_WEIGHT = 2.0
_CORNERS = np.arange(4).reshape(2, 2)


def upright(array: np.ndarray, pose: int, axes: tuple[int, int] = (0, 1)) -> np.ndarray:
    """An array that is in this pose, set upright."""
    turned = np.rot90(array, -pose, axes)
    return np.flip(turned, axes[1]) if pose >= 4 else turned


_UNDONE = [upright(_CORNERS, pose).tolist() for pose in range(8)]
#: `_SEEN_AS[undone][pose]`: the pose in which a grid in `pose` is seen, once the pose `undone` is undone.
_SEEN_AS = np.argsort(
    [[_UNDONE.index(upright(np.array(undone), seen).tolist()) for seen in range(8)] for undone in _UNDONE]
)


def as_photographed(lattice: Lattice) -> int:
    """The turns that make the lattice's rows run most nearly left to right in the picture."""
    x, y = (lattice.crossings[:, -1] - lattice.crossings[:, 0]).sum(axis=0)
    return round(-math.atan2(y, x) / (math.pi / 2)) % 4


def _telling_numbers(cells: Cells) -> int:
    """How many numbers would look different in another pose."""
    numbers = cells.numbers.argmax(axis=2)[cells.kinds.argmax(axis=2) == Kind.NUMBER]
    return sum(number not in SAME_IN_ANY_POSE for number in numbers.tolist())


def read_upright(flat: np.ndarray) -> tuple[Cells, int, float]:
    """The cells of a flat grid as they read upright, its pose, and the probability of a wrong pose that matters.

    The grid is read as it lies, and again in each pose that then seems likeliest. All the looks count alike.
    """
    looks: dict[int, Cells] = {}
    pose, odds = 0, POSE_SHARES
    while pose not in looks:
        looks[pose] = read_cells(upright(flat, pose, (1, 2)))
        evidence = np.mean([cells.poses[_SEEN_AS[undone]] for undone, cells in looks.items()], axis=0)
        weight = np.clip(math.sqrt(_telling_numbers(looks[pose]) / FEW_NUMBERS), 1, MOST_WEIGHT)
        odds = np.exp(log_softmax(weight * evidence + np.log(POSE_SHARES)))
        pose = int(odds.argmax()) if len(looks) < MOST_LOOKS else max(looks, key=lambda each: odds[each])
    return looks[pose], pose, float(1 - odds[pose]) * bool(_telling_numbers(looks[pose]))
