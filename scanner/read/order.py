"""Reading order: rows of grids from the top of the page as it reads, each from left to right."""

import numpy as np

from scanner.model.lattice import Lattice


def reading_order(lattices: list[Lattice]) -> list[int]:
    """The indices of upright lattices, in the order in which a person would meet them."""
    if not lattices:
        return []
    across = sum((each.crossings[:, -1] - each.crossings[:, 0]).sum(axis=0) for each in lattices)
    x, y = np.asarray(across)
    down = -1 if lattices[0].mirrored else 1
    corners = np.array([each.corners for each in lattices]) @ np.array([[x, -y * down], [y, x * down]])
    lefts, tops, bottoms = (
        corners[..., 0].min(axis=1),
        corners[..., 1].min(axis=1),
        corners[..., 1].max(axis=1),
    )
    order: list[int] = []
    waiting = np.argsort(tops).tolist()
    while waiting:
        first = waiting[0]
        row = [i for i in waiting if tops[i] <= (tops[first] + bottoms[first]) / 2]
        order += sorted(row, key=lambda i: lefts[i])
        waiting = [i for i in waiting if i not in row]
    return order
