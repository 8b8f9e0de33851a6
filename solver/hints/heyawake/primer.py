"""The idea behind the count of loops, taught on a 3x3 grid before the count is first used."""

from solver.hints.parts import Example, MaskedPart

TOP_LEFT, TOP_RIGHT, LOW_LEFT, LOW_RIGHT = (0, 0, 1, 1), (0, 1, 1, 2), (1, 0, 2, 1), (1, 1, 2, 2)

LOOPS = (
    MaskedPart(
        "A new idea first: loops. Join each unshaded cell to its unshaded neighbours, like a net. "
        "Each hole in the net is a loop. So every 2x2 block with no shading is one, and this small grid has 4.",
        example=Example(("...", "...", "..."), (TOP_LEFT, TOP_RIGHT, LOW_LEFT, LOW_RIGHT)),
    ),
    MaskedPart(
        "Shade the middle cell, and the 4 loops become 1, which runs round it. "
        "A shaded cell away from the edge of the grid always uses up 3 loops.",
        example=Example(("...", ".#.", "..."), ((0, 0, 2, 2),)),
    ),
    MaskedPart(
        "A shaded cell on the edge of the grid uses up only 2.",
        example=Example((".#.", "...", "..."), (LOW_LEFT, LOW_RIGHT)),
    ),
    MaskedPart(
        "One in a corner of the grid uses up only 1.",
        example=Example(("#..", "...", "..."), (TOP_RIGHT, LOW_LEFT, LOW_RIGHT)),
    ),
    MaskedPart(
        "Here all 4 loops are used up, and shading any more would cut the white cells apart. "
        "So loops are a budget. A room with a large number needs nearly all that it has, and can waste few.",
        example=Example(("#.#", "...", "#.#"), ()),
    ),
)
