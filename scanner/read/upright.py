"""Which way is up, and whether the picture is mirrored: the grid's pose.

Pose 0 is upright. Poses 1 to 3 are that many turns of `np.rot90`, and 4 to 7 the same after a flip from left to right.
"""

import math

import numpy as np

from scanner.model.lattice import Lattice
from scanner.model.reading import Kind
from scanner.nets import log_softmax
from scanner.read.cells import Look, look

#: How often each pose is met, once the grid is turned as near to the picture's own top as it can be.
POSE_SHARES = np.array([0.7, 0.1, 0.07, 0.1, 0.021, 0.003, 0.003, 0.003])
MOST_LOOKS = 3
SAME_IN_ANY_POSE = (0, 1, 8)
# The network gives a mean over the cells, which understates what more numbers than these show.
FEW_NUMBERS = 3
MOST_WEIGHT = 2.0
ASTRAY = 0.05  # share of numbers that stand anywhere in their room, in a grid that puts them first
MOST_FROM_CORNERS = 3.0  # nats: some publishers choose another corner
ILLEGIBLE = 2.0  # nats: the most that one glyph counts against a look
LEGIBILITY_WEIGHT = 15.0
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


def _telling_numbers(seen: Look) -> int:
    """How many numbers would look different in another pose."""
    return sum(number not in SAME_IN_ANY_POSE for number in seen.numbers[seen.numbered].tolist())


def _legibility(seen: Look) -> float:
    """The mean log probability of each number or letter that was read. It is low for those that lie upside down."""
    kinds, printed = log_softmax(seen.kinds), np.isin(seen.kinds.argmax(axis=2), (Kind.NUMBER, Kind.SYMBOL))
    numbers = kinds[printed, Kind.NUMBER] + log_softmax(seen.values[printed]).max(axis=1)
    letters = kinds[printed, Kind.SYMBOL] + log_softmax(seen.letters[printed])[:, :-1].max(axis=1)
    return float(np.maximum(numbers, letters).clip(-ILLEGIBLE).sum() / max(printed.sum(), FEW_NUMBERS))


def corner_evidence(rooms: np.ndarray, numbered: np.ndarray) -> np.ndarray:
    """The nats for each pose from where the numbers stand: a room's only number is mostly in its first cell."""
    sizes, counts = np.bincount(rooms.ravel()), np.bincount(rooms[numbered], minlength=rooms.max() + 1)
    evidence = np.zeros(len(POSE_SHARES))
    for pose in range(len(evidence)):
        firsts = np.unique(upright(rooms, pose), return_index=True)[1]
        there = upright(numbered, pose).ravel()[firsts]
        evidence[pose] = np.log(np.where(there, (1 - ASTRAY) * sizes + ASTRAY, ASTRAY))[counts == 1].sum()
    return np.asarray(np.clip(evidence, 0, MOST_FROM_CORNERS))


def find_pose(flat: np.ndarray, rooms: np.ndarray) -> tuple[int, float, Look]:
    """A flat grid's pose, the probability of a wrong pose that matters, and a look at the grid once it is upright.

    The grid is looked at as it lies, and again in each pose that then seems likeliest. All the looks count alike,
    and so does how well each one reads.
    """
    pose, looks = 0, {0: look(flat)}
    before = np.log(POSE_SHARES) + corner_evidence(rooms, looks[0].numbered)
    while True:
        poses = [
            log_softmax(seen.poses.mean(axis=(0, 1)))[_SEEN_AS[undone]] for undone, seen in looks.items()
        ]
        weight = np.clip(math.sqrt(_telling_numbers(looks[pose]) / FEW_NUMBERS), 1, MOST_WEIGHT)
        legible = np.zeros(len(before))  # A pose not yet looked at may be as legible as the best.
        if len(looks) > 1:
            legible[list(looks)] = [_legibility(seen) for seen in looks.values()]
            legible[list(looks)] -= legible[list(looks)].max()
        odds = np.exp(log_softmax(weight * np.mean(poses, axis=0) + before + LEGIBILITY_WEIGHT * legible))
        pose = int(odds.argmax()) if len(looks) < MOST_LOOKS else max(looks, key=lambda each: odds[each])
        if pose in looks:
            # Where every number looks the same in any pose, a wrong turn does no harm, and a wrong mirror does.
            same = odds[pose] if _telling_numbers(looks[pose]) else odds.reshape(2, 4)[pose // 4].sum()
            return pose, float(1 - same) * bool(looks[pose].numbered.any()), looks[pose]
        looks[pose] = look(upright(flat, pose, (1, 2)))
